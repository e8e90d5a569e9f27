"""This module stands in for CircuitPython's storage module.

It also applies the rules of the CIRCUITPY drive to a Workbench's folder.
"""

import builtins
import errno
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from rps_tools.simulator.pins import bench

_BLOCK = 512


class Mount(NamedTuple):
    readonly: bool


class RunReason:
    STARTUP = "STARTUP"
    AUTO_RELOAD = "AUTO_RELOAD"
    REPL_RELOAD = "REPL_RELOAD"


class Runtime:
    """What supervisor.runtime says about the cable."""

    run_reason = RunReason.STARTUP

    @property
    def usb_connected(self) -> bool:
        return bench().computer_attached


def getmount(mount_path: str, /) -> Mount:
    if mount_path != "/":
        raise OSError(errno.EINVAL, "Invalid argument")
    return Mount(bench().drive_readonly)


def remount(mount_path: str, readonly: bool = False) -> None:
    getmount(mount_path)
    if bench().computer_attached:
        raise RuntimeError("Cannot remount path when visible via USB.")
    bench().drive_readonly = bool(readonly)


def _statvfs(path: str, /) -> tuple[int, ...]:
    sizes = [file.stat().st_size for file in bench().drive.rglob("*") if file.is_file()]
    blocks = bench().drive_size // _BLOCK
    free = max(0, blocks - sum(-(-size // _BLOCK) for size in sizes))
    return _BLOCK, _BLOCK, blocks, free, free, 0, 0, 0, 0, 255


def _open(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
    writing = isinstance(file, str) and set(mode) & set("wax+")
    if writing and bench().drive_readonly and Path(file).is_relative_to(bench().drive):
        raise OSError(errno.EROFS, "Read-only filesystem")
    return io.open(file, mode, *args, **options)  # noqa: UP020


def run_boot_py(settings: bytes, platform: str) -> None:
    """As on a board, that is before USB starts, and not at a reload."""
    from rps.start.power_on import look_after_memory

    if bench().run_reason == RunReason.STARTUP:
        is_attached, bench().computer_attached = bench().computer_attached, False
        with mounted():
            look_after_memory(settings, platform, str(bench().drive))
        bench().computer_attached = is_attached


@contextmanager
def mounted() -> Iterator[None]:
    """While the firmware runs, `open` and `os.statvfs` act as they do on a board."""
    before = builtins.open, vars(os).get("statvfs")  # Windows has none.
    vars(builtins)["open"], vars(os)["statvfs"] = _open, _statvfs
    try:
        yield
    finally:
        vars(builtins)["open"], vars(os)["statvfs"] = before
        if before[1] is None:
            del vars(os)["statvfs"]
