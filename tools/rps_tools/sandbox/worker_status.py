"""A worker process writes its status to shared memory, to say whose code it is running.

The parent can read it even when that code has hung the worker, or ended it.
"""

import ctypes
import gc
from collections.abc import Callable

_NAME_BYTES = 400


class WorkerStatus(ctypes.Structure):
    _fields_ = (
        ("calls", ctypes.c_uint64),  # Into users' code, since the job began.
        ("starts", ctypes.c_uint32),  # Changes with each new game.
        ("busy", ctypes.c_bool),
        ("crowded", ctypes.c_bool),  # Set by the parent, when the worker holds much memory.
        ("round", ctypes.c_uint32),
        ("line", ctypes.c_uint32),  # Known only while a job is traced.
        ("name", ctypes.c_char * _NAME_BYTES),
    )

    def entrant(self) -> str:
        return str(self.name.decode(errors="surrogateescape"))

    def blame(self, name: str) -> None:
        self.name = name.encode(errors="surrogateescape")[-_NAME_BYTES:]


current = WorkerStatus()  # Nobody reads this one: a worker is handed another.
on_call: Callable[[], None] | None = None


def begin(name: str, round_: int) -> None:
    status = current
    if not round_:
        status.starts += 1
        if status.crowded:  # So that nobody is blamed for what an earlier game left behind.
            gc.collect()
    status.blame(name)
    status.round = round_
    status.calls += 1
    status.busy = True
    if on_call:
        on_call()


def end() -> None:
    current.busy = False
