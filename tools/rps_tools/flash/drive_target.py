"""This module reads and writes a board's files through its USB drive."""

import contextlib
import errno
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from rps_tools.common import files
from rps_tools.common.errors import CommandError
from rps_tools.flash import drives
from rps_tools.flash.target import PARTIAL, Fingerprint, Space, companion

# Windows does not tell. This is the most that is used on a drive small enough for it to matter.
_LARGEST_CLUSTER = 1024


class DriveTarget:
    def __init__(self, drive: Path) -> None:
        self.name = str(drive)
        self._drive = drive
        self._changed_folders: set[Path] = set()
        self._last_written: str | None = None

    def entries(self, folder: str) -> dict[str, int | None]:
        with os.scandir(self._drive / folder) as listing:
            return {
                entry.name: None
                if entry.is_dir(follow_symlinks=False)
                else entry.stat(follow_symlinks=False).st_size
                for entry in listing
            }

    def size(self, path: str) -> int | None:
        file = self._drive / path
        return file.stat().st_size if os.path.isfile(file) else None  # It hides every OSError.

    @files.patient
    def read(self, path: str) -> bytes:
        with (self._drive / path).open("rb") as file:
            if sys.platform == "linux":  # Or we would only read back the computer's own cache.
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
            return file.read()

    def fingerprint(self, path: str) -> Fingerprint:
        return Fingerprint.of(self.read(path))

    def space(self) -> Space:
        cluster = _LARGEST_CLUSTER if sys.platform == "win32" else os.statvfs(self._drive).f_frsize
        return Space(shutil.disk_usage(self._drive).free, cluster)

    def require_writable(self) -> None:
        if drives.is_read_only(self._drive):
            raise self._read_only()

    def write(self, path: str, content: bytes) -> None:
        with self._writing(path) as file:
            files.write(file, content, self._drive / PARTIAL)
        self._last_written = path

    def extend(self, path: str, count: int) -> None:
        with self._writing(path) as file, files.patient(lambda: file.open("ab", 0))() as opened:
            opened.write(bytes(count))
            os.fsync(opened.fileno())

    def rename(self, path: str, new_path: str) -> None:
        with self._writing(new_path) as destination:
            files.patient(self._changing(path).rename)(destination)
        self._last_written = None  # It may have moved.

    @files.patient
    def remove(self, path: str) -> None:
        # macOS takes a ._ companion away with its file.
        self._changing(path).unlink(missing_ok=True)

    def make_folder(self, path: str) -> None:
        with self._writing(path) as folder:
            files.patient(folder.mkdir)()

    @files.patient
    def remove_folder(self, path: str) -> None:
        self._changing(path).rmdir()

    @files.patient
    def sync(self) -> None:
        """Flush the names; each file's content was flushed as it was written."""
        if self._last_written:  # Windows opens no folder, but flushes a file's name with the file.
            with (self._drive / self._last_written).open("r+b") as file:
                os.fsync(file.fileno())
            self._drop_companion(self._last_written)
        for folder in self._changed_folders | {self._drive}:
            with contextlib.suppress(OSError):  # It may be gone, and Windows opens no folder.
                descriptor = os.open(folder, os.O_RDONLY)
                try:
                    os.fsync(descriptor)
                finally:
                    os.close(descriptor)

    @contextlib.contextmanager
    def _writing(self, path: str) -> Iterator[Path]:
        try:
            yield self._changing(path)
        except OSError as error:
            if error.errno == errno.EROFS or drives.is_read_only(self._drive):
                raise self._read_only() from error
            raise
        self._drop_companion(path)

    def _drop_companion(self, path: str) -> None:
        """At once: under some terminals macOS gives every new file one, which can fill a drive."""
        self.remove(companion(path))

    def _changing(self, path: str) -> Path:
        self._changed_folders.add((self._drive / path).parent)
        return self._drive / path

    def _read_only(self) -> CommandError:
        return CommandError(
            f"{self.name} is read-only. Eject it, and plug the board in again or press reset. If a "
            "boot.py on it calls storage.remount, install with --port PORT instead. If the drive "
            "is damaged, copy your files off it and run storage.erase_filesystem() at the REPL"
        )
