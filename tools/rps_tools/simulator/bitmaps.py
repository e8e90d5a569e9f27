"""This module stands in for three functions of CircuitPython's bitmaptools.

Ours work a row at a time and keep CircuitPython's limits. Blinka's go pixel by pixel, and clip
where a board raises ValueError.
"""

from typing import Any

import bitmaptools

_blit_pixels: Any = bitmaptools.blit
_arrayblit_pixels: Any = bitmaptools.arrayblit
_fill_pixels: Any = bitmaptools.fill_region


def _check(name: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise ValueError(f"{name} must be {least}-{most}")


def _check_box(bitmap: Any, x1: int, y1: int, x2: int, y2: int) -> None:
    _check("x1", x1, 0, bitmap.width)
    _check("x2", x2, x1, bitmap.width)
    _check("y1", y1, 0, bitmap.height)
    _check("y2", y2, y1, bitmap.height)


def _read(bitmap: Any, x: int, y: int, width: int) -> int:
    """A run of pixels as one number, with the leftmost in its highest bits."""
    first, end = x * bitmap._bits_per_value, (x + width) * bitmap._bits_per_value
    row, bits = y * bitmap._stride, 0
    for word in bitmap._data[row + first // 32 : row + (end + 31) // 32]:
        bits = bits << 32 | word
    return int(bits >> -end % 32 & (1 << end - first) - 1)


def _write(bitmap: Any, x: int, y: int, width: int, bits: int, mask: int) -> None:
    end = (x + width) * bitmap._bits_per_value
    place = y * bitmap._stride + (end - 1) // 32
    bits, mask = (bits & mask) << -end % 32, mask << -end % 32
    while mask:
        bitmap._data[place] = (bitmap._data[place] & ~mask | bits) & 0xFFFFFFFF
        place, bits, mask = place - 1, bits >> 32, mask >> 32


def fill_region(dest_bitmap: Any, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    depth = dest_bitmap._bits_per_value
    _check("value", value, 0, (1 << depth) - 1)
    _check_box(dest_bitmap, x1, y1, x2, y2)
    if depth >= 8:  # Blinka lays these out by the byte.
        _fill_pixels(dest_bitmap, x1, y1, x2, y2, value)
    elif x1 < x2 and y1 < y2:
        mask = (1 << (x2 - x1) * depth) - 1
        for y in range(y1, y2):
            _write(dest_bitmap, x1, y, x2 - x1, mask // ((1 << depth) - 1) * value, mask)
        dest_bitmap.dirty(x1, y1, x2, y2)


def arrayblit(
    bitmap: Any, data: bytes, x1: int, y1: int, x2: int, y2: int, skip_index: int | None = None
) -> None:
    _check_box(bitmap, x1, y1, x2, y2)
    width = x2 - x1
    if bitmap._bits_per_value > 1 or not 0 < width * (y2 - y1) <= len(data):
        _arrayblit_pixels(bitmap, data, x1, y1, x2, y2, skip_index)
        return
    # Each byte becomes a binary digit: its lowest bit, and whether it is drawn at all.
    bits = data.translate(b"01" * 128)
    mask = data.translate(bytes(b"10"[byte == skip_index] for byte in range(256)))
    for y in range(y1, y2):
        row = slice((y - y1) * width, (y - y1 + 1) * width)
        _write(bitmap, x1, y, width, int(bits[row], 2), int(mask[row], 2))
    bitmap.dirty(x1, y1, x2, y2)


def blit(
    dest_bitmap: Any,
    source_bitmap: Any,
    x: int,
    y: int,
    *,
    x1: int = 0,
    y1: int = 0,
    x2: int | None = None,
    y2: int | None = None,
    skip_source_index: int | None = None,
    skip_dest_index: int | None = None,
) -> None:
    x2 = source_bitmap.width if x2 is None else x2
    y2 = source_bitmap.height if y2 is None else y2
    _check("x", x, 0, dest_bitmap.width)
    _check("y", y, 0, dest_bitmap.height)
    _check_box(source_bitmap, x1, y1, x2, y2)
    depth = dest_bitmap._bits_per_value
    if depth < source_bitmap._bits_per_value:
        raise ValueError("source palette too large")
    width, height = min(x2 - x1, dest_bitmap.width - x), min(y2 - y1, dest_bitmap.height - y)
    quick_skip = skip_source_index is None or (skip_source_index, depth) == (0, 1)
    if not (depth == source_bitmap._bits_per_value < 8 and quick_skip and skip_dest_index is None):
        skips = {"skip_source_index": skip_source_index, "skip_dest_index": skip_dest_index}
        _blit_pixels(dest_bitmap, source_bitmap, x, y, x1=x1, y1=y1, x2=x2, y2=y2, **skips)
    elif width and height:
        rows = [_read(source_bitmap, x1, y1 + row, width) for row in range(height)]
        for row, bits in enumerate(rows, y):
            mask = (1 << width * depth) - 1 if skip_source_index is None else bits
            _write(dest_bitmap, x, row, width, bits, mask)
        dest_bitmap.dirty(x, y, x + width, y + height)
