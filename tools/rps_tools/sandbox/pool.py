"""This module spreads jobs over the computer's cores, with a pool of worker processes.

This is not the standard library's pool, since that cannot stop one job and go on with the rest.
"""

import hashlib
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator, Mapping
from multiprocessing.connection import wait
from typing import Any, Self, TypeVar

from rich.console import Console
from rich.progress import Progress

from rps_tools.sandbox.supervised_job import LOOK_EVERY_S, Limits, Outcome, Stop, SupervisedJob
from rps_tools.sandbox.worker import Worker

Key = TypeVar("Key")
Result = TypeVar("Result")

_MOST_PROCESSES = 61  # Windows can wait for no more than that.


def all_cores() -> int:
    return min(os.cpu_count() or 1, _MOST_PROCESSES)


class Pool:
    """Give it `limits` if its jobs will run users' files. Jobs must be picklable.

    It keeps every outcome until it is closed. So when a file has failed, the same jobs can be
    asked for again without it, at little cost.
    """

    def __init__(self, processes: int, limits: Limits | None = None) -> None:
        self._processes, self._limits = min(processes, _MOST_PROCESSES), limits
        self._idle: list[Worker] = []
        self._running: dict[SupervisedJob, tuple[int, bytes]] = {}  # Each job's number and digest.
        self._outcomes: dict[bytes, Outcome] = {}

    def __enter__(self) -> Self:
        # A worker that is deep in one long sum cannot see its parent go, so it must be stopped.
        self._on_term = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        return self

    def __exit__(self, *error: object) -> None:
        for worker in self._idle + [supervised.worker for supervised in self._running]:
            worker.stop()
        signal.signal(signal.SIGTERM, self._on_term)

    def call(self, job: Callable[[], Result]) -> Result:
        result: Result = dict(self._finish([job]))[0]
        return result

    def run(self, title: str, jobs: Mapping[Key, Callable[[], Result]]) -> dict[Key, Result]:
        """Each job's result under its key, in the order given. A terminal shows the progress."""
        console = Console(stderr=True)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            finished = self._finish(list(jobs.values()))
            results = dict(progress.track(finished, len(jobs), description=title))
        return {key: results[number] for number, key in enumerate(jobs)}

    def _finish(self, jobs: list[Callable[[], Any]]) -> Iterator[tuple[int, Any]]:
        """Each job's number and result, as it finishes.

        The failure that is raised is the first in the order of the jobs, whichever came first in
        time, so that the number of processes cannot change who is blamed.
        """
        if self._processes == 1 and not self._limits:
            yield from enumerate(job() for job in jobs)
            return
        waiting = list(enumerate(jobs))[::-1]
        failures: dict[int, Exception | Stop] = {}
        while self._running or (waiting and not failures):
            if waiting and not failures and len(self._running) < self._processes:
                finished = self._start(*waiting.pop())
            else:
                finished = self._collect()
            for number, (result, failure) in finished.items():
                if failure:
                    failures[number] = failure
                else:
                    yield number, result
        if failures:
            failure = failures[first := min(failures)]
            raise failure.explain(jobs[first]) if isinstance(failure, Stop) else failure

    def _start(self, number: int, job: Callable[[], Any]) -> dict[int, Outcome]:
        """Gives its outcome at once, if it has been run before."""
        pickled = pickle.dumps(job)
        digest = hashlib.sha256(pickled).digest()
        if digest in self._outcomes:
            return {number: self._outcomes[digest]}
        worker = self._idle.pop() if self._idle else Worker()
        self._running[SupervisedJob(worker, pickled, self._limits)] = number, digest
        return {}

    def _collect(self) -> dict[int, Outcome]:
        wait([supervised.worker.pipe for supervised in self._running], LOOK_EVERY_S)
        finished = {}
        for supervised in list(self._running):
            if outcome := supervised.outcome():
                number, digest = self._running.pop(supervised)
                finished[number] = self._outcomes[digest] = outcome
                if not isinstance(outcome.failure, Stop):
                    self._idle.append(supervised.worker)
        return finished
