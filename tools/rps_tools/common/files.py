"""This module writes a file atomically, and locks a file or a drive for one process."""

import contextlib
import errno
import hashlib
import os
import secrets
import tempfile
from collections.abc import Iterator
from pathlib import Path

import filelock

from rps_tools.common import paths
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
    file = _lock_file(path.resolve())
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        if not os.access(file.parent, os.W_OK):  # An old lock file would still open.
            raise PermissionError(errno.EACCES, "it is read-only")
        held = filelock.FileLock(file).acquire(blocking=busy is None)
    except filelock.Timeout:
        raise CommandError(busy) from None
    except OSError as error:
        advice = ", or set RPS_DATA_DIR to another" if file.parent == paths.data_folder() else ""
        raise CommandError(
            f"cannot write in {file.parent} ({error.strerror}). Make that folder writable{advice}"
        ) from error
    with held:
        yield


def _lock_file(path: Path) -> Path:
    if not path.is_dir():
        return path.with_name(f"{path.name}.lock")
    # A folder may be a board's drive, where any write restarts the board. Users may share the
    # temporary folder but cannot open each other's files, so each has a lock of their own.
    name = hashlib.sha256(bytes(Path.home()) + bytes(path)).hexdigest()[:16]
    return Path(tempfile.gettempdir(), f"rps-{name}.lock")
