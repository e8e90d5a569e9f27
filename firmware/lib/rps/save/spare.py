"""The spare is two files on the drive, which hold a copy of the save while nvm is erased.

The installer makes them, and the machine only overwrites their inside, so the drive's FAT never
changes. Even that erases the flash around the file and around its folder. So each copy has a folder
to itself, with unused bytes on either side, and a power cut can destroy that copy and nothing else.
The copies take turns to hold the save. Both hold the rounds that wait for the game log.
"""

import struct
from binascii import crc32

from micropython import const

from rps.save_format import COPY_SIZE, SPARE_COPIES, is_intact_copy

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    class Drive(Protocol):
        """`with` makes the drive writable, or raises RuntimeError if a computer may have it."""

        path: str
        board_id: bytes

        def may_be_free(self) -> bool: ...
        def __enter__(self) -> None: ...
        def __exit__(self, *error: object) -> None: ...
        def reset_board(self) -> None: ...


BLOCK = 512  # Bytes. Writing whole blocks costs the fewest erases.
SECTOR = 4096  # Bytes of flash that one erase clears.

# A copy is a header, the save, the log's pages, and then padding that is never written.
_SAVE_AT = BLOCK
PAGES_AT = _SAVE_AT + 4096
_PAGES_END = COPY_SIZE - BLOCK - SECTOR
# The save's generation, length and CRC-32, and the CRC-32 that nvm had when the copy was written.
_HEADER = "<IHII"
_HEADER_SIZE = const(14)
_PAGE_HEADER = "<HI"  # Length and checksum.
_PAGE_HEADER_SIZE = const(6)


class Spare:
    """This reads and writes the spare. Only the `intact_copies` are ever written."""

    def __init__(self, drive: "Drive") -> None:
        self.drive = drive
        self._copies = [drive.path + copy for copy in SPARE_COPIES]
        self.intact_copies = [copy for copy in self._copies if is_intact_copy(copy)]
        self._seed = crc32(drive.board_id)  # With this, another board's copy fails every CRC.

    def _read(self, copy: str, offset: int, length: int) -> bytes:
        """Empty if that copy is gone."""
        try:
            with open(copy, "rb") as file:
                file.seek(offset)
                return file.read(length)
        except OSError:
            return b""

    def can_be_written(self) -> bool:
        try:
            with self.drive:
                return bool(self.intact_copies)
        except RuntimeError:
            return False

    # The save.

    def _header(self, copy: str) -> "tuple[int, int, int]":
        """The copy's generation, its length and its note of nvm's CRC. Zeros if it is damaged."""
        try:
            with open(copy, "rb") as file:
                header = file.read(_HEADER_SIZE) + bytes(_HEADER_SIZE)  # It may be cut short.
                generation, length, expected, nvm_crc = struct.unpack_from(_HEADER, header)
                file.seek(_SAVE_AT)
                checksum = crc32(struct.pack("<I", generation), self._seed)
                for at in range(0, min(length, SECTOR), BLOCK):  # The heap may be fragmented.
                    checksum = crc32(file.read(min(BLOCK, length - at)), checksum)
        except OSError:
            return 0, 0, 0
        return (generation, length, nvm_crc) if checksum == expected else (0, 0, 0)

    def newest_header(self) -> "tuple[int, int, int]":
        """The header of the newer copy. Unlike `newest`, this needs no big gap in the heap."""
        return max(map(self._header, self._copies))

    def newest(self) -> "tuple[int, int, bytes]":
        """The newer copy's generation, its note of nvm's CRC, and its save with no blank end."""
        (generation, length, nvm_crc), copy = max([(self._header(c), c) for c in self._copies])
        return generation, nvm_crc, self._read(copy, _SAVE_AT, length).rstrip(b"\xff")

    def write(self, generation: int, nvm_crc: int, image: "bytes | bytearray", length: int) -> bool:
        """Put that much of an image of nvm in the older copy. False if it could not."""
        if not self.can_be_written():
            return False
        copy, view = min(self.intact_copies, key=self._header), memoryview(image)
        checksum = crc32(view[:length], crc32(struct.pack("<I", generation), self._seed))
        header = struct.pack(_HEADER, generation, length, checksum, nvm_crc)
        try:
            self._overwrite(copy, header, view, length)
        except (OSError, RuntimeError):
            return False
        return self._header(copy) == (generation, length, nvm_crc)

    def _overwrite(self, copy: str, header: bytes, image: memoryview, length: int) -> None:
        with self.drive, open(copy, "r+b") as file:
            # An ESP32 erases for every block, so only those that differ are written. They are
            # found first, since a read between two writes costs an erase on the other chips.
            file.seek(_SAVE_AT)
            offsets = range(0, length, BLOCK)
            changed = [at for at in offsets if file.read(BLOCK) != bytes(image[at : at + BLOCK])]
            file.seek(0)
            file.write(header + bytes(BLOCK - len(header)))
            for at in changed:
                file.seek(_SAVE_AT + at)
                file.write(image[at : at + BLOCK])

    # The log's pages.

    def add_page(self, offset: int, page: "bytes | bytearray") -> int:
        """Write a page to both copies. Returns the offset for the next, or 0 if it could not."""
        end = offset + _PAGE_HEADER_SIZE + len(page)
        if PAGES_AT + end > _PAGES_END or not self.can_be_written():
            return 0
        record = struct.pack(_PAGE_HEADER, len(page), crc32(page, self._seed)) + page
        try:
            for copy in self.intact_copies:
                with self.drive, open(copy, "r+b") as file:
                    file.seek(PAGES_AT + offset)
                    file.write(record)
        except (OSError, RuntimeError):
            return 0
        return end

    def pages(self, end: int) -> "list[bytes]":
        """The pages before that offset, each from a copy that has it whole."""
        pages, offset = [], 0
        while offset < end:
            page = self._page(self._copies[0], offset) or self._page(self._copies[1], offset)
            if not page:
                break
            pages.append(page)
            offset += _PAGE_HEADER_SIZE + len(page)
        return pages

    def _page(self, copy: str, offset: int) -> bytes:
        header = self._read(copy, PAGES_AT + offset, _PAGE_HEADER_SIZE)
        length, checksum = struct.unpack_from(_PAGE_HEADER, header + bytes(_PAGE_HEADER_SIZE))
        page = self._read(copy, PAGES_AT + offset + _PAGE_HEADER_SIZE, min(length, SECTOR))
        return page if crc32(page, self._seed) == checksum else b""
