"""This module writes a file atomically, and locks a file or a drive for one process."""

import contextlib
import errno
import functools
import hashlib
import os
import secrets
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import ParamSpec, TypeVar

import filelock

from rps_tools.common import paths
from rps_tools.common.errors import CommandError

_HELD_ERRORS = (5, 32, 33)  # Access denied, a sharing violation and a lock violation.
_RETRIES, _RETRY_S = 20, 0.1
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def is_held(error: OSError) -> bool:
    """Is it how Windows says that another program, such as a virus scanner, has the file open?"""
    return getattr(error, "winerror", None) in _HELD_ERRORS or (
        sys.platform == "win32" and error.errno == errno.EACCES  # `open` gives no winerror.
    )


def patient(action: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Decorates a file operation so that it is tried again for a while if the file is held."""

    @functools.wraps(action)
    def retrying(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> _Result:
        for _ in range(_RETRIES):
            try:
                return action(*arguments, **options)
            except OSError as error:
                if not is_held(error):
                    raise
            time.sleep(_RETRY_S)
        return action(*arguments, **options)

    return retrying


def write(path: Path, content: bytes | bytearray, draft: Path | None = None) -> None:
    """After a crash or a full disk, the path holds its old content or the new.

    The libraries for this either skip the fsync or call chmod, which a FAT drive may refuse.
    """
    path = path.resolve()
    draft = draft or path.with_name(f".rps-{secrets.token_hex(8)}.tmp")
    try:
        with patient(lambda: draft.open("wb"))() as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        patient(draft.replace)(path)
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
