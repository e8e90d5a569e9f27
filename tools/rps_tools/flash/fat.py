"""This module writes a new FAT12 volume that holds the given files.

Users have no mtools, and the libraries that do this need a C compiler or are no longer kept up.
"""

import binascii
import itertools
import re
import struct
from typing import TypeAlias

_Folder: TypeAlias = "dict[str, _Folder | bytes]"

_SECTOR = 512
_ENTRY_BYTES = 32
_ROOT_ENTRIES = 512
_ROOT_SECTORS = _ROOT_ENTRIES * _ENTRY_BYTES // _SECTOR
_MOST_CLUSTERS = 4084  # With more, every reader takes it for FAT16.
_FIRST_CLUSTER = 2
_END_OF_CHAIN = 0xFFF
_FIXED_DISK = 0xF8
_DATE = (2020 - 1980) << 9 | 1 << 5 | 1  # Always 1 January 2020, so that the image is repeatable.

_LABEL, _FOLDER, _FILE, _LONG_NAME = 0x08, 0x10, 0x20, 0x0F
_SHOWN_IN_LOWER_CASE = 0x18
_LAST_PART = 0x40
_PART_BYTES = 26  # Of a long name, in UTF-16, in one entry.
_NEEDS_NO_LONG_NAME = re.compile(r"([a-z0-9_-]{1,8})(?:\.([a-z0-9_-]{1,3}))?")


class TooFullError(Exception):
    """Its argument is how many bytes too many there are."""


def volume(files: dict[str, bytes], size: int, label: str) -> bytes:
    """The start of a volume of `size` bytes. The rest is free, and so may hold anything."""
    sectors = size // _SECTOR
    per_cluster = next(1 << n for n in itertools.count() if sectors >> n <= _MOST_CLUSTERS)
    table_sectors = -(-(sectors // per_cluster + _FIRST_CLUSTER) * 3 // (2 * _SECTOR))
    clusters = _Clusters(per_cluster * _SECTOR)
    name = label.encode().ljust(11)
    root = _entry(name, _LABEL) + clusters.store_contents(_as_tree(files), 0)
    assert len(root) <= _ROOT_SECTORS * _SECTOR

    room = (sectors - 1 - table_sectors - _ROOT_SECTORS) // per_cluster * clusters.size
    if len(clusters.data) > room:
        raise TooFullError(len(clusters.data) - room)
    serial = binascii.crc32(clusters.data)
    return (
        _boot_sector(sectors, per_cluster, table_sectors, serial, name)
        + clusters.table().ljust(table_sectors * _SECTOR, b"\0")
        + root.ljust(_ROOT_SECTORS * _SECTOR, b"\0")
        + clusters.data
    )


class _Clusters:
    """The data area, filled from its start, so that every file is in one piece."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.data = bytearray()
        self._links = [0xF00 | _FIXED_DISK, _END_OF_CHAIN]  # For each cluster, the next.

    def store_contents(self, folder: _Folder, own_cluster: int) -> bytes:
        """Store all that is in a folder, and return the entries that list it."""
        entries = b""
        for number, (name, content) in enumerate(folder.items(), start=1):
            long_name, short_name, case = _names(name, number)
            if isinstance(content, bytes):
                first = self._reserve(len(content))
                self._fill(first, content)
                entries += long_name + _entry(short_name, _FILE, case, first, len(content))
            else:
                first = self._store_folder(content, own_cluster)
                entries += long_name + _entry(short_name, _FOLDER, case, first)
        return entries

    def table(self) -> bytes:
        """Twelve bits for each link."""
        pairs = itertools.zip_longest(self._links[::2], self._links[1::2], fillvalue=0)
        return b"".join((even | odd << 12).to_bytes(3, "little") for even, odd in pairs)

    def _store_folder(self, folder: _Folder, parent: int) -> int:
        long_names = sum(len(_names(name, 1)[0]) for name in folder)
        first = self._reserve((len(folder) + 2) * _ENTRY_BYTES + long_names)
        dots = _entry(b".", _FOLDER, cluster=first) + _entry(b"..", _FOLDER, cluster=parent)
        self._fill(first, dots + self.store_contents(folder, first))
        return first

    def _reserve(self, length: int) -> int:
        """The first cluster of a new chain. An empty file has none, which is written 0."""
        if not length:
            return 0
        first, count = len(self._links), -(-length // self.size)
        self._links += [*range(first + 1, first + count), _END_OF_CHAIN]
        self.data += bytes(count * self.size)
        return first

    def _fill(self, first: int, content: bytes) -> None:
        start = (first - _FIRST_CLUSTER) * self.size
        self.data[start : start + len(content)] = content


def _as_tree(files: dict[str, bytes]) -> _Folder:
    root: _Folder = {}
    for path, content in files.items():
        *parents, name = path.split("/")
        folder = root
        for parent in parents:
            inner = folder.setdefault(parent, {})
            assert isinstance(inner, dict)
            folder = inner
        folder[name] = content
    return root


def _names(name: str, number: int) -> tuple[bytes, bytes, int]:
    """The entries of its long name, its short name, and the flags for the case of that."""
    if plain := _NEEDS_NO_LONG_NAME.fullmatch(name):
        return b"", f"{plain[1]:8}{plain[2] or '':3}".upper().encode(), _SHOWN_IN_LOWER_CASE
    # Every long name needs a short one too. Nobody sees it, so it has only to be unique.
    short_name = f"FILE~{number}".ljust(11).encode()
    checksum = 0
    for byte in short_name:
        checksum = ((checksum & 1) << 7 | checksum >> 1) + byte & 0xFF
    text = name.encode("utf-16-le")
    count = -(-len(text) // _PART_BYTES)
    text = (text + b"\0\0").ljust(count * _PART_BYTES, b"\xff")
    entries = b""
    for index in reversed(range(count)):
        part = text[index * _PART_BYTES :][:_PART_BYTES]
        order = index + 1 | (0 if entries else _LAST_PART)
        fields = (order, part[:10], _LONG_NAME, checksum, part[10:22], part[22:])
        entries += struct.pack("<B10sBxB12s2x4s", *fields)
    return entries, short_name, 0


def _entry(name: bytes, kind: int, case: int = 0, cluster: int = 0, size: int = 0) -> bytes:
    created = accessed = written = _DATE
    fields = (name.ljust(11), kind, case, created, accessed, written, cluster, size)
    return struct.pack("<11sBB3xHH4xHHI", *fields)


def _boot_sector(sectors: int, per_cluster: int, table: int, serial: int, label: bytes) -> bytes:
    """As CircuitPython formats: one table, in a partition that starts at sector 1."""
    jump = struct.pack("<3s8s", b"\xeb\xfe\x90", b"MSDOS5.0")
    shape = struct.pack("<HBHBHH", _SECTOR, per_cluster, 1, 1, _ROOT_ENTRIES, sectors)
    disk = struct.pack("<BHHHI4x", _FIXED_DISK, table, 63, 255, 1)  # Made-up tracks and heads.
    identity = struct.pack("<BxBI11s8s", 0x80, 0x29, serial, label, b"FAT12   ")
    return (jump + shape + disk + identity).ljust(_SECTOR - 2, b"\0") + b"\x55\xaa"
