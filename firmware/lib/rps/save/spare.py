"""The spare: two files on the drive, which hold the save while nvm is erased.

The installer makes them, and the machine only overwrites their inside, so the drive's FAT never
changes. Even that erases the flash around the file and around its folder. So each copy has a folder
to itself, with unused bytes on either side, and a power cut can destroy that copy and nothing else.
The copies take turns to hold the save. Both hold the rounds that wait for the game log.
"""

import struct
from binascii import crc32

from micropython import const

from rps.save.save_format import COPY_SIZE, SPARE_COPIES, is_sound_copy

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    class Drive(Protocol):
        """`with` lends it for writing, or raises RuntimeError if a computer may have it."""

        path: str
        board_id: bytes

        def may_be_free(self) -> bool: ...
        def __enter__(self) -> None: ...
        def __exit__(self, *error: object) -> None: ...
        def take_from_computer(self) -> None: ...


BLOCK = 512  # Whole ones are written with the fewest erases.
SECTOR = 4096  # What an erase takes.

# A copy is a header, the save, the log's pages, and then padding that is never written.
SAVE_AT = BLOCK
PAGES_AT = SAVE_AT + 4096
PAGES_END = COPY_SIZE - BLOCK - SECTOR
# The save's generation, length and checksum, and the checksum of the nvm that it was to replace.
_HEADER = "<IHII"
_PAGE_HEADER = "<HI"  # Length and checksum.
_PAGE_HEADER_SIZE = const(6)


class Spare:
    """`sound` lists the copies that can be written."""

    def __init__(self, drive: "Drive") -> None:
        self.drive = drive
        self._copies = [drive.path + copy for copy in SPARE_COPIES]
        self.sound = [copy for copy in self._copies if is_sound_copy(copy)]
        self._seed = crc32(drive.board_id)  # So that another board's copy fails every checksum.

    def _read(self, copy: str, place: int, length: int) -> bytes:
        """Empty if that copy is gone."""
        try:
            with open(copy, "rb") as file:
                file.seek(place)
                return file.read(length)
        except OSError:
            return b""

    def can_be_written(self) -> bool:
        try:
            with self.drive:
                return bool(self.sound)
        except RuntimeError:
            return False

    # The save.

    def _header(self, copy: str) -> "tuple[int, int, int]":
        """Its generation, its length and the nvm that it replaces. Zeros if it is torn, or gone."""
        try:
            with open(copy, "rb") as file:
                generation, length, expected, replaces = struct.unpack_from(
                    _HEADER, file.read(BLOCK) + bytes(BLOCK)
                )
                checksum = crc32(struct.pack("<I", generation), self._seed)
                for at in range(0, min(length, SECTOR), BLOCK):  # In play, RAM is in pieces.
                    checksum = crc32(file.read(min(BLOCK, length - at)), checksum)
        except OSError:
            return 0, 0, 0
        return (generation, length, replaces) if checksum == expected else (0, 0, 0)

    def newest_header(self) -> "tuple[int, int, int]":
        """The header of the newer copy. Unlike `newest`, this needs no big gap in the heap."""
        return max(map(self._header, self._copies))

    def newest(self) -> "tuple[int, int, bytes]":
        """Its generation, the nvm that it replaces, and the save without its blank end, if any."""
        (generation, length, replaces), copy = max([(self._header(c), c) for c in self._copies])
        return generation, replaces, self._read(copy, SAVE_AT, length).rstrip(b"\xff")

    def keep(self, generation: int, replaces: int, image: "bytes | bytearray", length: int) -> bool:
        """Put that much of an image of nvm in the older copy. False if it could not."""
        if not self.can_be_written():
            return False
        copy, view = min(self.sound, key=self._header), memoryview(image)
        checksum = crc32(view[:length], crc32(struct.pack("<I", generation), self._seed))
        header = struct.pack(_HEADER, generation, length, checksum, replaces)
        try:
            self._write(copy, header, view, length)
        except (OSError, RuntimeError):
            return False
        return self._header(copy) == (generation, length, replaces)

    def _write(self, copy: str, header: bytes, image: memoryview, length: int) -> None:
        with self.drive, open(copy, "r+b") as file:
            # An ESP32 erases for every block, so only those that differ are written. They are
            # found first, since a read between two writes costs an erase on the other chips.
            file.seek(SAVE_AT)
            places = range(0, length, BLOCK)
            changed = [at for at in places if file.read(BLOCK) != bytes(image[at : at + BLOCK])]
            file.seek(0)
            file.write(header + bytes(BLOCK - len(header)))
            for at in changed:
                file.seek(SAVE_AT + at)
                file.write(image[at : at + BLOCK])

    # The log's pages.

    def add_page(self, place: int, page: "bytes | bytearray") -> int:
        """Returns the place of the next, or 0 if it could not."""
        end = place + _PAGE_HEADER_SIZE + len(page)
        if PAGES_AT + end > PAGES_END or not self.can_be_written():
            return 0
        record = struct.pack(_PAGE_HEADER, len(page), crc32(page, self._seed)) + page
        try:
            for copy in self.sound:
                with self.drive, open(copy, "r+b") as file:
                    file.seek(PAGES_AT + place)
                    file.write(record)
        except (OSError, RuntimeError):
            return 0
        return end

    def pages(self, end: int) -> "list[bytes]":
        """Those before that place, each from a copy that has it whole."""
        pages, place = [], 0
        while place < end:
            page = self._page(self._copies[0], place) or self._page(self._copies[1], place)
            if not page:
                break
            pages.append(page)
            place += _PAGE_HEADER_SIZE + len(page)
        return pages

    def _page(self, copy: str, place: int) -> bytes:
        header = self._read(copy, PAGES_AT + place, _PAGE_HEADER_SIZE)
        length, checksum = struct.unpack_from(_PAGE_HEADER, header + bytes(_PAGE_HEADER_SIZE))
        page = self._read(copy, PAGES_AT + place + _PAGE_HEADER_SIZE, min(length, SECTOR))
        return page if crc32(page, self._seed) == checksum else b""
