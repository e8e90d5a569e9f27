"""One installation at a time on a drive. A serial port is locked as it is opened."""

import contextlib
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import filelock

from rps_tools.common.errors import CommandError


@contextlib.contextmanager
def exclusive(drive: Path) -> Iterator[None]:
    """Nothing is written to the drive for this, and the lock ends when the process does."""
    with contextlib.ExitStack() as held:
        try:
            _acquire(drive, held)
        except (BlockingIOError, filelock.Timeout):
            raise CommandError(
                f"another `rps flash` is at work on {drive}. Let it finish, and run this again"
            ) from None
        except OSError:
            pass  # A file system with no locks is still worth installing on.
        yield


def _acquire(drive: Path, held: contextlib.ExitStack) -> None:
    if sys.platform == "win32":  # Which opens no folder, and so cannot lock one.
        status = drive.stat()
        file = Path(tempfile.gettempdir(), f"rps-flash-{status.st_dev}-{status.st_ino}.lock")
        held.enter_context(filelock.FileLock(file, timeout=0))
    else:
        import fcntl

        folder = os.open(drive, os.O_RDONLY)
        held.callback(os.close, folder)
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
