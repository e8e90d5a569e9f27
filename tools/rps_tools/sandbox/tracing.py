"""This module finds the line at which a user's file hangs, ends its process or eats memory.

None of these leaves a traceback. But the random numbers are seeded, so a fresh worker can play the
same job again, and write each line's number to its status before it runs that line. That is too
slow to do every time.
"""

import os
import sys
import tracemalloc
from collections import Counter, defaultdict
from enum import Enum, auto
from pathlib import PurePath
from types import FrameType
from typing import Any

from rps_tools.sandbox import worker_status
from rps_tools.sandbox.faults import runs_in

_STEPS_OF_A_LOOP = 20_000


class Trouble(Enum):
    HUNG = auto()
    SLOW = auto()
    DIED = auto()
    GREEDY = auto()


class Tracer:
    """Follows the job from that call on. Where it can tell the line, it ends the process there."""

    def __init__(self, trouble: Trouble, first_call: int, greedy_bytes: int) -> None:
        self.trouble, self.first_call, self.greedy_bytes = trouble, first_call, greedy_bytes
        self.status = worker_status.current
        self.file = ""
        self.steps: list[tuple[int, int]] = []  # The depth and the line of each.
        self.held = 0
        self.taken: defaultdict[str, Counter[int]] = defaultdict(Counter)  # By entrant and line.
        self.place = "", 0

    def on_call(self) -> None:
        if self.status.calls >= self.first_call:
            self.file = PurePath(self.status.entrant()).name
            self.status.line = 0
            if self.trouble is Trouble.GREEDY and not tracemalloc.is_tracing():
                tracemalloc.start()
            sys.settrace(self._enter)

    def _enter(self, frame: FrameType, event: str, argument: object) -> Any:
        return self._step if runs_in(frame, self.file) else None

    def _step(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            self.status.line = frame.f_lineno
            if self.trouble is Trouble.HUNG:
                self._find_the_loop(frame)
        if self.trouble is Trouble.GREEDY:
            self._find_the_hoard(frame)
        return self._step

    def _find_the_loop(self, frame: FrameType) -> None:
        """The first line of the outermost loop that is still going round."""
        depth, caller = 0, frame.f_back
        while caller:
            depth, caller = depth + 1, caller.f_back
        self.steps.append((depth, frame.f_lineno))
        if len(self.steps) == _STEPS_OF_A_LOOP:
            _, self.status.line = min(self.steps[_STEPS_OF_A_LOOP // 2 :])
            os._exit(0)

    def _find_the_hoard(self, frame: FrameType) -> None:
        """Whoever was running when memory ran out need not be the one who holds it."""
        before, (self.held, _) = self.held, tracemalloc.get_traced_memory()
        name, line = self.place
        self.taken[name][line] += self.held - before
        self.place = self.status.entrant(), frame.f_lineno
        if self.held > self.greedy_bytes:
            name = max(self.taken, key=lambda each: self.taken[each].total())
            self.status.blame(name)
            ((self.status.line, _),) = self.taken[name].most_common(1)
            os._exit(0)
