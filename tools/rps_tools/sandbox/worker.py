"""A worker is a process that runs jobs for its parent, and discards whatever they print."""

import io
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import get_context, parent_process, util
from typing import Any

import psutil

from rps_tools.sandbox import worker_status
from rps_tools.sandbox.faults import EndlessPrinting
from rps_tools.sandbox.tracing import Tracer, Trouble

_MOST_PRINTS = 100_000  # For one move. A line of text is two: the words and the line end.
_MOST_PRINTED = 50 * 10**6

Trace = tuple[Trouble, int, int]  # The arguments of a Tracer.


class Worker:
    """The parent's end."""

    def __init__(self) -> None:
        # Not fork: the progress bar has a thread, and spawn behaves alike on every system.
        context = get_context("spawn")
        self.status = context.RawValue(worker_status.WorkerStatus)
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end, self.status), daemon=True)
        with _same_start_every_time():
            self.process.start()
        far_end.close()
        self._usage = psutil.Process(self.process.pid)

    def start(self, pickled_job: bytes, trace: Trace | None = None) -> None:
        self.status.calls = 0
        self.pipe.send((pickled_job, trace))

    def bytes_held(self) -> int:
        try:
            return int(self._usage.memory_info().rss)
        except psutil.Error:  # It has just ended, and its pipe will say so.
            return 0

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


@contextmanager
def _same_start_every_time() -> Iterator[None]:
    """Python orders a set of strings by a hash that it salts anew in each process, unless told.

    A worker would also inherit the parent's flags. With -E, which pipx gives, it could not be told.
    With -P, a pupil's random.py or copy.py in the current folder hides no module of Python's.
    """
    inherited = vars(util)["_args_from_interpreter_flags"]
    salt = os.environ.get("PYTHONHASHSEED", "")
    vars(util)["_args_from_interpreter_flags"] = lambda: ["-P"]
    os.environ["PYTHONHASHSEED"] = "0"
    try:
        yield
    finally:
        vars(util)["_args_from_interpreter_flags"] = inherited
        os.environ["PYTHONHASHSEED"] = salt  # Empty means the same as unset.


class _Bin(io.TextIOWrapper):
    """Takes any print and shows none. It also keeps them off a Windows console's own handles."""

    def __init__(self) -> None:
        super().__init__(open(os.devnull, "wb"), "utf-8", "replace")  # noqa: SIM115
        self.call = self.prints = self.letters = 0

    def write(self, text: str) -> int:
        if self.call != worker_status.current.calls:
            self.call, self.prints, self.letters = worker_status.current.calls, 0, 0
        self.prints += 1
        self.letters += len(text)
        if self.prints > _MOST_PRINTS or self.letters > _MOST_PRINTED:
            raise EndlessPrinting
        return len(text)

    def close(self) -> None:
        """The rival prints here too."""


def _end_with_parent() -> None:
    """Or a bot that hangs would outlive a command that was killed."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _serve(pipe: Any, shared: worker_status.WorkerStatus) -> None:
    worker_status.current = shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent ends us.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(nowhere, descriptor)
    silence = _Bin()
    while True:
        pickled_job, trace = pipe.recv()
        for stream in "stdout", "stderr", "__stdout__", "__stderr__":
            setattr(sys, stream, silence)
        sys.stdin = io.StringIO()
        if trace:
            worker_status.on_call = Tracer(*trace).on_call
        try:
            pipe.send((pickle.loads(pickled_job)(), None))
        except Exception as error:
            error.add_note(traceback.format_exc())  # Pickling drops the traceback.
            pipe.send((None, error))
