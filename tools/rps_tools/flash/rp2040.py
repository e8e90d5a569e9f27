"""This module finds where CircuitPython keeps things in an RP2040's flash.

CircuitPython itself comes first, then nvm, then the drive. Its UF2 file says which board it is for
and where the drive starts, in the Pico SDK's "binary info".
"""

import struct
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from rps_tools.flash import uf2

FLASH_ADDRESS = 0x10000000
PAGE_BYTES = 256  # What the chip, and a UF2 block, writes at once.
SECTOR_BYTES = 4096  # The least that the chip can erase.
NVM_BYTES = SECTOR_BYTES
MACROPAD = "adafruit_macropad_rp2040"

_LARGEST_FLASH = 16 << 20
# The file gives only the least that a board may have: CircuitPython asks the chip as it starts.
_LARGER_FLASH = {MACROPAD: 8 << 20, "adafruit_feather_rp2040": 8 << 20}

_INFO_MARKER = struct.pack("<I", 0x7188EBF2)
_INFO_MARKER_WITHIN = 512
_TEXT_ENTRY, _DRIVE_ENTRY = b"\x06\x00RP", b"\x07\x00CP"  # A type, and whose entry it is.
_BOARD = b"BOARD="


class Layout(NamedTuple):
    """Places are counted from the start of flash."""

    board_id: str
    drive_start: int
    flash_bytes: int

    @property
    def nvm(self) -> slice:
        return slice(self.drive_start - NVM_BYTES, self.drive_start)

    @property
    def drive(self) -> slice:
        return slice(self.drive_start, self.flash_bytes)

    @property
    def drive_bytes(self) -> int:
        return self.flash_bytes - self.drive_start


def flash_contents(blocks: Sequence[uf2.Block]) -> bytes | None:
    """A blank chip after these blocks, up to the last of them. None if they are not an RP2040's."""
    image = bytearray()
    for address, data, family in blocks:
        start = address - FLASH_ADDRESS
        if family != uf2.RP2040 or not 0 <= start <= _LARGEST_FLASH - len(data):
            return None
        image += b"\xff" * (start - len(image))
        image[start : start + len(data)] = data
    return bytes(image)


def layout(image: bytes) -> Layout | None:
    """None if the program in this flash does not tell, or tells what cannot be."""
    board_id, start, size = None, 0, 0
    with suppress(struct.error):  # A pointer past the end of the program.
        for entry in _info_entries(image):
            kind, _, value, length = struct.unpack_from("<4s3I", image, entry)
            if kind == _DRIVE_ENTRY:
                start, size = value, length
            elif kind == _TEXT_ENTRY and image.startswith(_BOARD, value - FLASH_ADDRESS):
                text = image[value - FLASH_ADDRESS + len(_BOARD) :].partition(b"\0")[0]
                board_id = text.decode(errors="replace")
    whole_sectors = start % SECTOR_BYTES == size % SECTOR_BYTES == 0
    if not (board_id and whole_sectors and NVM_BYTES < start < start + size <= _LARGEST_FLASH):
        return None
    return Layout(board_id, start, max(start + size, _LARGER_FLASH.get(board_id, 0)))


def _info_entries(image: bytes) -> Iterator[int]:
    marker = image.find(_INFO_MARKER, 0, _INFO_MARKER_WITHIN)
    if marker < 0:
        return
    first, end = struct.unpack_from("<2I", image, marker + len(_INFO_MARKER))
    for pointer in range(first - FLASH_ADDRESS, end - FLASH_ADDRESS, 4):
        entry = struct.unpack_from("<I", image, pointer)[0] - FLASH_ADDRESS
        if 0 <= entry < len(image):  # Others are in RAM.
            yield entry
