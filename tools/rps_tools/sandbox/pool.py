"""Handing jobs to workers, and stopping any whose user's code goes past a limit."""

import hashlib
import pickle
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from multiprocessing.connection import wait
from typing import Any, ClassVar, Self, TypeVar

from rps_tools.common.errors import CommandError
from rps_tools.sandbox.faults import Fault, when
from rps_tools.sandbox.tracing import Trouble
from rps_tools.sandbox.worker import Worker

Key = TypeVar("Key")

MEGABYTES = 1000  # For a worker, and so for both sides of a game.
_LOOK_EVERY_S = 0.05
_LONGEST_GAP_S = 1.0  # A longer one between looks means that the computer was asleep.
_TRACE_A_HANG_S = 1.0
_TRACE_AT_MOST_S = 20.0


@dataclass(frozen=True)
class Limits:
    move_s: float
    game_s: float = float("inf")
    advice: str = ""  # On how to raise them.


@dataclass
class _Stop:
    """Why a worker did not finish a job, and what its slate said."""

    trouble: Trouble
    name: str
    round: int
    call: int


class _Errand:
    """One job on one worker."""

    def __init__(self, worker: Worker, limits: Limits) -> None:
        self.worker, self.limits = worker, limits
        self.calls = self.starts = 0
        self.move_s = 0.0
        self.game_s: defaultdict[str, float] = defaultdict(float)
        self.looked = time.monotonic()

    def outcome(self) -> tuple[Any, Exception | _Stop | None] | None:
        """The result and the failure, once there is either."""
        slate = self.worker.slate
        try:
            if self.worker.pipe.poll():
                result, error = self.worker.pipe.recv()
                return result, error
            trouble = self._look()
        except (EOFError, OSError):
            if not slate.busy:
                raise CommandError("a worker process died") from None
            trouble = Trouble.DIED
        if trouble is None:
            return None
        self.worker.stop()
        name = slate.entrant()
        if trouble is Trouble.SLOW:
            name = max(self.game_s, key=self.game_s.__getitem__)
        return None, _Stop(trouble, name, slate.round, slate.calls)

    def _look(self) -> Trouble | None:
        """Time is sampled: whoever is found running is charged for all since the last look."""
        slate, now = self.worker.slate, time.monotonic()
        if now - self.looked < _LOOK_EVERY_S / 2:
            return None
        gap, self.looked = min(now - self.looked, _LONGEST_GAP_S), now
        if slate.starts != self.starts:
            self.starts = slate.starts
            self.game_s.clear()
        held_mb = self.worker.bytes_held() / 10**6
        slate.crowded = held_mb > MEGABYTES / 4
        if slate.calls and held_mb > MEGABYTES:
            return Trouble.GREEDY
        self.move_s = self.move_s + gap if slate.busy and slate.calls == self.calls else 0
        self.calls = slate.calls
        if slate.busy:
            self.game_s[slate.entrant()] += gap
        if self.move_s > self.limits.move_s:
            return Trouble.HUNG
        return Trouble.SLOW if max(self.game_s.values(), default=0) > self.limits.game_s else None


class Pool:
    """Keeps its workers, and every outcome, until it is closed.

    So when a file has failed, the same jobs can be asked for again without it, at little cost.
    """

    current: ClassVar["Pool | None"] = None

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._idle: list[Worker] = []
        self._outcomes: dict[bytes, tuple[Any, Exception | _Stop | None]] = {}

    def __enter__(self) -> Self:
        Pool.current = self
        return self

    def __exit__(self, *error: object) -> None:
        Pool.current = None
        while self._idle:
            self._idle.pop().stop()

    def run(
        self, jobs: Mapping[Key, Callable[[], Any]], processes: int
    ) -> Iterator[tuple[Key, Any]]:
        """Each job's key and result, as it finishes.

        The failure that is raised is the first in the order of the jobs, whichever came first in
        time, so that the number of processes cannot change who is blamed.
        """
        waiting = list(enumerate(jobs))[::-1]
        running: dict[_Errand, tuple[int, Key, bytes]] = {}
        failures: dict[int, tuple[Key, Exception | _Stop]] = {}
        try:
            while running or (waiting and not failures):
                finished = []
                if waiting and not failures and len(running) < processes:
                    number, key = waiting.pop()
                    job = pickle.dumps(jobs[key])
                    ticket = number, key, hashlib.sha256(job).digest()
                    if ticket[2] in self._outcomes:
                        finished.append(ticket)
                    else:
                        worker = self._idle.pop() if self._idle else Worker()
                        running[_Errand(worker, self._limits)] = ticket
                        worker.start(job)
                else:
                    finished = self._collect(running)
                for number, key, digest in finished:
                    result, failure = self._outcomes[digest]
                    if failure:
                        failures[number] = key, failure
                    else:
                        yield key, result
        finally:
            for errand in running:
                errand.worker.stop()
        if failures:
            key, failure = failures[min(failures)]
            raise self._explain(jobs[key], failure) if isinstance(failure, _Stop) else failure

    def _collect(
        self, running: dict[_Errand, tuple[int, Key, bytes]]
    ) -> list[tuple[int, Key, bytes]]:
        wait([errand.worker.pipe for errand in running], _LOOK_EVERY_S)
        finished = []
        for errand in list(running):
            if outcome := errand.outcome():
                finished.append(running.pop(errand))
                self._outcomes[finished[-1][2]] = outcome
                if not isinstance(outcome[1], _Stop):
                    self._idle.append(errand.worker)
        return finished

    def _explain(self, job: Callable[[], Any], stop: _Stop) -> Fault:
        limits = self._limits
        if stop.trouble is Trouble.SLOW:
            words = f"is too slow: it took over {limits.game_s:g} seconds in one game"
            return Fault(f"{stop.name} {words}{limits.advice}", stop.name)
        name, line = _trace(job, stop)
        place = [when(stop.round), f"at line {line}"] if line else [when(stop.round)]
        if stop.trouble is Trouble.GREEDY:
            # The round in which a look happens to find it differs from run to run.
            words, place = f"used over {MEGABYTES:,} MB of memory", place[1:]
        elif stop.trouble is Trouble.HUNG:
            words = f"gave no answer for {limits.move_s:g} seconds"
        else:
            words = "ended its process"
        return Fault(f"{name} {words}" + (f" ({', '.join(place)})" if place else ""), name)


def _trace(job: Callable[[], Any], stop: _Stop) -> tuple[str, int]:
    """Who is to blame and at which line, or 0 if the job goes another way this time."""
    worker = Worker()
    slate, greedy = worker.slate, stop.trouble is Trouble.GREEDY
    most_bytes = MEGABYTES * 10**6
    try:
        worker.start(pickle.dumps(job), (stop.trouble, 0 if greedy else stop.call, most_bytes // 4))
        deadline = time.monotonic() + _TRACE_AT_MOST_S
        while time.monotonic() < deadline and worker.bytes_held() < most_bytes:
            if wait([worker.pipe], _LOOK_EVERY_S):
                break
            if slate.calls == stop.call and slate.line and stop.trouble is not Trouble.DIED:
                deadline = min(deadline, time.monotonic() + _TRACE_A_HANG_S)
        timed_out = time.monotonic() >= deadline
    finally:
        worker.stop()
    if slate.busy and (slate.calls == stop.call or (greedy and not timed_out)):
        return slate.entrant(), slate.line
    return stop.name, 0
