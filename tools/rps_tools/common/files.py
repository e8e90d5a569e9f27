"""Writing a file in one step, and keeping a file or a drive to one process."""

import contextlib
import hashlib
import os
import secrets
import tempfile
from collections.abc import Iterator
from pathlib import Path

import filelock

from rps_tools.common.errors import CommandError


def write(path: Path, content: bytes | bytearray, draft: Path | None = None) -> None:
    """After a crash or a full disk, the path holds its old content or the new.

    The libraries for this either skip the fsync or call chmod, which a FAT drive may refuse.
    """
    path = path.resolve()
    draft = draft or path.with_name(f".rps-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise


@contextlib.contextmanager
def locked(path: Path, busy: str | None = None) -> Iterator[None]:
    """If another process has the path, fail with the message `busy`; with no message, wait.

    A lock ends when its process does.
    """
    lock = filelock.FileLock(_lock_file(path.resolve()))
    try:
        held = lock.acquire(blocking=busy is None)
    except filelock.Timeout:
        raise CommandError(busy) from None
    with held:
        yield


def _lock_file(path: Path) -> Path:
    if not path.is_dir():
        return path.with_name(f"{path.name}.lock")
    # A folder may be a board's drive, where any write restarts the board. Users may share the
    # temporary folder but cannot open each other's files, so each has a lock of their own.
    name = hashlib.sha256(bytes(Path.home()) + bytes(path)).hexdigest()[:16]
    return Path(tempfile.gettempdir(), f"rps-{name}.lock")
