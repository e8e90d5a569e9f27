"""Spreading jobs over the cores, with a progress bar."""

import os
import signal
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from multiprocessing import get_context
from typing import TypeVar

from rich.console import Console
from rich.progress import Progress

from rps_tools.common.errors import CommandError
from rps_tools.sandbox import watch

Key = TypeVar("Key")
Result = TypeVar("Result")

_MOST_PROCESSES = 61  # Windows can wait for no more than that.


def all_cores() -> int:
    return min(os.cpu_count() or 1, _MOST_PROCESSES)


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def run_jobs(
    title: str, jobs: Mapping[Key, Callable[[], Result]], processes: int, watched: bool = False
) -> dict[Key, Result]:
    """Each job's result under its key, in the order given. Jobs must be picklable.

    `watched` is for jobs that run users' files, which may print or hang.
    """
    console = Console(stderr=True)
    processes = min(processes, _MOST_PROCESSES)
    results = {}
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        if watched:
            with closing(watch.run(jobs, processes)) as finished:
                results = dict(progress.track(finished, len(jobs), description=title))
            return {key: results[key] for key in jobs}
        if processes == 1 or len(jobs) <= 1:
            return {key: jobs[key]() for key in progress.track(jobs, description=title)}
        # Not fork: the progress bar has a thread, and spawn behaves alike on every system.
        pool = ProcessPoolExecutor(processes, get_context("spawn"), _leave_interrupts_to_the_parent)
        try:
            keys = {pool.submit(job): key for key, job in jobs.items()}
            for future in progress.track(as_completed(keys), len(keys), description=title):
                results[keys[future]] = future.result()
        except BrokenProcessPool as error:
            raise CommandError("a worker process died; try again with --jobs 1") from error
        finally:
            pool.shutdown(cancel_futures=True)
    return {key: results[key] for key in jobs}
