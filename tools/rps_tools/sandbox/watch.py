"""Running users' code in other processes, which can be silenced, and stopped if it hangs."""

from collections.abc import Callable, Generator, Mapping
from contextlib import nullcontext
from typing import TypeVar

from rps_tools.sandbox.faults import when as when
from rps_tools.sandbox.pool import Limits as _Limits
from rps_tools.sandbox.pool import Pool as _Pool
from rps_tools.sandbox.slate import begin as begin
from rps_tools.sandbox.slate import end as end

Key = TypeVar("Key")
Result = TypeVar("Result")

PATIENCE_S = 10.0  # For one move.


def run(
    jobs: Mapping[Key, Callable[[], Result]], processes: int
) -> Generator[tuple[Key, Result], None, None]:
    """Each job's key and result, as it finishes. Jobs must be picklable."""
    with nullcontext(_Pool.current) if _Pool.current else _Pool(_Limits(PATIENCE_S)) as pool:
        yield from pool.run(jobs, processes)
