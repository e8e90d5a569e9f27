"""The spare: two files on the drive, which hold the save while nvm is erased.

Writing a file erases the flash around it and around its folder. So each copy has a folder to
itself, with unused bytes on either side, and a power cut can destroy that copy and nothing else.
The copies take turns to hold the save. Both hold the rounds that wait for the game log.
"""

import os
import struct
from binascii import crc32

from micropython import const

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


FOLDER = "/rps_spare"
COPIES = ("/one", "/two")  # The folders. Each has one file.
FILE = "/copy"
BLOCK = 512  # Whole ones are written with the fewest erases.
SECTOR = 4096  # What an erase takes.

# A copy is a header, the save, the log's pages, the seal, and a sector that is never used.
SAVE_AT = BLOCK
PAGES_AT = SAVE_AT + 4096
SEAL_AT = PAGES_AT + 24 * 1024
COPY_SIZE = SEAL_AT + BLOCK + SECTOR
_HEADER = "<IHI"  # The save's generation, length and checksum.
_PAGE_HEADER = "<HI"  # Length and checksum.
_PAGE_HEADER_SIZE = const(6)


class Spare:
    def __init__(self, drive: "Drive") -> None:
        self.drive = drive
        self.folders = [drive.path + FOLDER + copy for copy in COPIES]
        self._seed = crc32(drive.board_id)  # So that another board's copy fails every checksum.

    def read(self, folder: str, place: int, length: int) -> bytes:
        """Empty if that copy is gone."""
        try:
            with open(folder + FILE, "rb") as file:
                file.seek(place)
                return file.read(length)
        except OSError:
            return b""

    def seal(self, folder: str) -> bytes:
        """It changes when a computer copies the folder, which may put it next to other files."""
        return self.drive.board_id + f"{int(os.stat(folder)[8])}.".encode()

    def is_whole(self) -> bool:
        """Are both copies there, and where this board put them?"""
        try:
            seals = {folder: self.seal(folder) for folder in self.folders}
        except OSError:
            return False
        return all(self.read(folder, SEAL_AT, len(seal)) == seal for folder, seal in seals.items())

    def can_be_written(self) -> bool:
        try:
            with self.drive:
                return self.is_whole()
        except RuntimeError:
            return False

    # The save.

    def _by_age(self) -> "list[tuple[int, int, str]]":
        """Each copy's generation, length and folder. The older comes first."""
        return sorted([self._header(folder) + (folder,) for folder in self.folders])

    def _header(self, folder: str) -> "tuple[int, int]":
        """Zeros for a copy that is torn, or gone."""
        try:
            with open(folder + FILE, "rb") as file:
                generation, length, expected = struct.unpack_from(
                    _HEADER, file.read(BLOCK) + bytes(BLOCK)
                )
                checksum = crc32(struct.pack("<I", generation), self._seed)
                for at in range(0, min(length, SECTOR), BLOCK):  # In play, RAM is in pieces.
                    checksum = crc32(file.read(min(BLOCK, length - at)), checksum)
        except OSError:
            return 0, 0
        return (generation, length) if checksum == expected else (0, 0)

    def generation(self) -> int:
        return self._by_age()[-1][0]

    def reaches(self, generation: int, length: int) -> bool:
        """Has it so much of that generation's save? This needs no big gap in the heap."""
        return self._by_age()[-1][:2] >= (generation, length)

    def newest(self) -> "tuple[int, bytes]":
        """The generation, and the save without the blank bytes at its end. It may be empty."""
        generation, length, folder = self._by_age()[-1]
        return generation, self.read(folder, SAVE_AT, length).rstrip(b"\xff")

    def keep(self, generation: int, image: "bytes | bytearray", length: int) -> bool:
        """Put that much of an image of nvm in the older copy. False if it could not."""
        try:
            if self.can_be_written():
                folder = self._by_age()[0][-1]
                self._write(folder, generation, memoryview(image), length)
                return self._header(folder) == (generation, length)
        except OSError:
            pass
        return False

    def _write(self, folder: str, generation: int, image: memoryview, length: int) -> None:
        checksum = crc32(image[:length], crc32(struct.pack("<I", generation), self._seed))
        header = struct.pack(_HEADER, generation, length, checksum)
        with self.drive, open(folder + FILE, "r+b") as file:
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
        if PAGES_AT + end > SEAL_AT or not self.can_be_written():
            return 0
        record = struct.pack(_PAGE_HEADER, len(page), crc32(page, self._seed)) + page
        try:
            for folder in self.folders:
                with self.drive, open(folder + FILE, "r+b") as file:
                    file.seek(PAGES_AT + place)
                    file.write(record)
        except OSError:
            return 0
        return end

    def pages(self, end: int) -> "list[bytes]":
        """Those before that place, each from a copy that has it whole."""
        pages, place = [], 0
        while place < end:
            page = self._page(self.folders[0], place) or self._page(self.folders[1], place)
            if not page:
                break
            pages.append(page)
            place += _PAGE_HEADER_SIZE + len(page)
        return pages

    def _page(self, folder: str, place: int) -> bytes:
        header = self.read(folder, PAGES_AT + place, _PAGE_HEADER_SIZE)
        length, checksum = struct.unpack_from(_PAGE_HEADER, header + bytes(_PAGE_HEADER_SIZE))
        page = self.read(folder, PAGES_AT + place + _PAGE_HEADER_SIZE, min(length, SECTOR))
        return page if crc32(page, self._seed) == checksum else b""
