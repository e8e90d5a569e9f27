"""This module reads and writes UF2 files.

CircuitPython is distributed in that format for boards with a bootloader drive.
"""

import struct
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rps_tools.common.errors import CommandError

# The chip families that a block may be meant for.
RP2040 = 0xE48BFF56
RP2350 = 0xE48BFF59
ESP32_S2 = 0xBFDD4EEE
ESP32_S3 = 0xC47E5767
SAMD51 = 0x55114460

_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000


class Block(NamedTuple):
    address: int
    data: bytes
    family: int | None


def read(path: Path) -> list[Block]:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise CommandError(f"cannot read the UF2 file {path}: {error.strerror}") from error
    damaged = CommandError(f"{path} is not a whole UF2 file: download it again")
    if not content or len(content) % _BLOCK.size:
        raise damaged
    blocks = []
    for fields in _BLOCK.iter_unpack(content):
        start, second, flags, address, size, number, total, family, data, end = fields
        if (start, second, end) != _MAGIC:
            raise damaged
        blocks.append(Block(address, data[:size], family if flags & _HAS_FAMILY else None))
    if number != total - 1:
        raise damaged
    return blocks


def dump(blocks: Sequence[Block]) -> bytes:
    """The file, with its blocks numbered in this order."""
    start, second, end = _MAGIC
    packed = []
    for number, (address, data, family) in enumerate(blocks):
        flags = 0 if family is None else _HAS_FAMILY
        header = (start, second, flags, address, len(data), number, len(blocks), family or 0)
        packed.append(_BLOCK.pack(*header, data, end))
    return b"".join(packed)
