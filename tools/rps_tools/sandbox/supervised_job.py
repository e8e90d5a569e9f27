"""This module runs one job on one worker, and stops it if a user's code goes past a limit."""

import pickle
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import wait
from typing import Any, NamedTuple

from rps_tools.common.errors import CommandError
from rps_tools.sandbox.faults import Fault, when
from rps_tools.sandbox.tracing import Trouble
from rps_tools.sandbox.worker import Worker

PATIENCE_S = 10.0  # For one move, unless a command sets another limit.
MEGABYTES = 1000  # For a worker, and so for both sides of a game.
LOOK_EVERY_S = 0.05
_LONGEST_GAP_S = 1.0  # A longer one between looks means that the computer was asleep.
_TRACE_A_HANG_S = 1.0
_TRACE_AT_MOST_S = 20.0


@dataclass(frozen=True)
class Limits:
    move_s: float
    game_s: float = float("inf")
    advice: str = ""  # On how to raise them.


def usual_limits() -> Limits:
    return Limits(PATIENCE_S)


@dataclass
class Stop:
    """Why a worker did not finish a job, and what its status said."""

    trouble: Trouble
    limits: Limits
    name: str
    round: int
    call: int

    def explain(self, job: Callable[[], Any]) -> Fault:
        """This may run the job again, to find the line."""
        if self.trouble is Trouble.SLOW:
            words = f"is too slow: it took over {self.limits.game_s:g} seconds in one game"
            return Fault(f"{self.name} {words}{self.limits.advice}", self.name)
        name, line = self._trace(job)
        place = [when(self.round), f"at line {line}"] if line else [when(self.round)]
        if self.trouble is Trouble.GREEDY:
            # The round in which a look happens to find it differs from run to run.
            words, place = f"used over {MEGABYTES:,} MB of memory", place[1:]
        elif self.trouble is Trouble.HUNG:
            words = f"gave no answer for {self.limits.move_s:g} seconds"
        else:
            words = "ended its process"
        return Fault(f"{name} {words}" + (f" ({', '.join(place)})" if place else ""), name)

    def _trace(self, job: Callable[[], Any]) -> tuple[str, int]:
        """Who is to blame and at which line, or 0 if the job goes another way this time."""
        worker = Worker()
        status, greedy = worker.status, self.trouble is Trouble.GREEDY
        most_bytes = MEGABYTES * 10**6
        first_call = 0 if greedy else self.call
        try:
            worker.start(pickle.dumps(job), (self.trouble, first_call, most_bytes // 4))
            deadline = time.monotonic() + _TRACE_AT_MOST_S
            while time.monotonic() < deadline and worker.bytes_held() < most_bytes:
                if wait([worker.pipe], LOOK_EVERY_S):
                    break
                if status.calls == self.call and status.line and self.trouble is not Trouble.DIED:
                    deadline = min(deadline, time.monotonic() + _TRACE_A_HANG_S)
            timed_out = time.monotonic() >= deadline
        finally:
            worker.stop()
        if status.busy and (status.calls == self.call or (greedy and not timed_out)):
            return status.entrant(), status.line
        return self.name, 0


class Outcome(NamedTuple):
    result: Any
    failure: Exception | Stop | None


class SupervisedJob:
    def __init__(self, worker: Worker, pickled_job: bytes, limits: Limits | None) -> None:
        self.worker, self.limits = worker, limits
        self.calls = self.starts = 0
        self.move_s = 0.0
        self.game_s: defaultdict[str, float] = defaultdict(float)
        self.looked = time.monotonic()
        worker.start(pickled_job)

    def outcome(self) -> Outcome | None:
        """None while the job goes on."""
        status, limits = self.worker.status, self.limits
        try:
            if self.worker.pipe.poll():
                return Outcome(*self.worker.pipe.recv())
            trouble = self._look(limits) if limits else None
        except (EOFError, OSError):
            if not (limits and status.busy):
                raise CommandError("a worker process died") from None
            trouble = Trouble.DIED
        if not (trouble and limits):
            return None
        self.worker.stop()
        name = status.entrant()
        if trouble is Trouble.SLOW:
            name = max(self.game_s, key=self.game_s.__getitem__)
        return Outcome(None, Stop(trouble, limits, name, status.round, status.calls))

    def _look(self, limits: Limits) -> Trouble | None:
        """Time is sampled: whoever is found running is charged for all since the last look."""
        status, now = self.worker.status, time.monotonic()
        if now - self.looked < LOOK_EVERY_S / 2:
            return None
        gap, self.looked = min(now - self.looked, _LONGEST_GAP_S), now
        if status.starts != self.starts:
            self.starts = status.starts
            self.game_s.clear()
        held_mb = self.worker.bytes_held() / 10**6
        status.crowded = held_mb > MEGABYTES / 4
        if status.calls and held_mb > MEGABYTES:
            return Trouble.GREEDY
        self.move_s = self.move_s + gap if status.busy and status.calls == self.calls else 0
        self.calls = status.calls
        if status.busy:
            self.game_s[status.entrant()] += gap
        if self.move_s > limits.move_s:
            return Trouble.HUNG
        return Trouble.SLOW if max(self.game_s.values(), default=0) > limits.game_s else None
