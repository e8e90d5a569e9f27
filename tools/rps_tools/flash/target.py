"""This module defines the interface through which the installer uses a board's file system.

Paths are relative, with forward slashes.
"""

import binascii
from typing import NamedTuple, Protocol

# A file is written under this name and then renamed, so that none is ever left half written.
PARTIAL = "rps_partial.tmp"


def companion(path: str) -> str:
    """Where macOS keeps a file's attributes on a FAT drive. Each takes about 4 KB."""
    folder, slash, name = path.rpartition("/")
    return f"{folder}{slash}._{name}"


class Fingerprint(NamedTuple):
    """Tells contents apart. CRC-32 is the one checksum that every supported board has built in."""

    size: int
    crc: int

    @classmethod
    def of(cls, content: bytes) -> "Fingerprint":
        return cls(len(content), binascii.crc32(content))


class Space(NamedTuple):
    free: int
    cluster: int  # A file takes up whole ones.


class Target(Protocol):
    name: str

    def entries(self, folder: str) -> dict[str, int | None]:
        """The names in a folder ("" is the top), with a file's size or None for a folder."""

    def size(self, path: str) -> int | None:
        """None unless it is a file that can be reached."""

    def read(self, path: str) -> bytes: ...

    def fingerprint(self, path: str) -> Fingerprint:
        """Of what the board holds now, read afresh."""

    def space(self) -> Space: ...

    def require_writable(self) -> None:
        """Raise a CommandError that gives the remedy if nothing can be written."""

    def write(self, path: str, content: bytes) -> None:
        """Replace a file in one step, and flush it to the board."""

    def extend(self, path: str, count: int) -> None:
        """Make a file, which may be new, longer by so many bytes of no matter what."""

    def rename(self, path: str, new_path: str) -> None: ...

    def remove(self, path: str) -> None:
        """The file may be gone already."""

    def make_folder(self, path: str) -> None: ...

    def remove_folder(self, path: str) -> None: ...

    def sync(self) -> None: ...
