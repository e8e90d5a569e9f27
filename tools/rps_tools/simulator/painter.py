"""This module paints displayio's layers with Pillow.

Blinka's own loop over every pixel is too slow to animate.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import displayio
from PIL import Image, ImageOps

_tilegrid: Any = vars(displayio)["_tilegrid"]  # The type stubs leave out Blinka's insides.


class _Sheet(NamedTuple):
    """The contents of a Bitmap."""

    words: tuple[int, ...]
    bits: int
    stride: int
    size: tuple[int, int]


def layers(group: Any) -> Iterator[Any]:
    """All that shows in a group, from the back to the front."""
    for layer in group._layers if group is not None and not group.hidden else ():
        if isinstance(layer, displayio.Group):
            yield from layers(layer)
        elif not layer.hidden:
            yield layer


def can_paint(layer: Any, colorspace: Any) -> bool:
    """Only a TileGrid of a Palette and a Bitmap of up to 16 values, not on its side."""
    return (
        isinstance(layer, _tilegrid.TileGrid)
        and _tilegrid._can_fill_pixels(colorspace, layer.bitmap, layer.pixel_shader)
        and layer.bitmap._bits_per_value < 8
        and not (layer.transpose_xy or layer._absolute_transform.transpose_xy)
    )


def paint(grids: list[Any], colorspace: Any, size: tuple[int, int]) -> Image.Image:
    picture = Image.new("RGB", size)
    for grid in grids:
        bitmap, transform = grid.bitmap, grid._absolute_transform
        if not (bitmap.width and bitmap.height and grid._tiles):
            continue
        bits = bitmap._bits_per_value
        colors, opaque = _tilegrid._palette_table(grid.pixel_shader, colorspace, 1 << bits)
        sprite = _sprite(
            _Sheet(tuple(bitmap._data), bits, bitmap._stride, (bitmap.width, bitmap.height)),
            (tuple(grid._tiles), grid.width, grid.tile_width, grid.tile_height),
            (tuple(colors), bytes(opaque)),
            (grid.flip_x != (transform.dx < 0), grid.flip_y != (transform.dy < 0), transform.scale),
        )
        picture.paste(sprite, (grid._current_area.x1, grid._current_area.y1), sprite)
    return picture


@lru_cache(maxsize=256)
def _values(sheet: _Sheet) -> Image.Image:
    data = b"".join(word.to_bytes(4, "big") for word in sheet.words)
    return Image.frombytes("P", sheet.size, data, "raw", f"P;{sheet.bits}", 4 * sheet.stride)


@lru_cache(maxsize=1024)
def _sprite(
    sheet: _Sheet,
    grid: tuple[tuple[int, ...], int, int, int],
    palette: tuple[tuple[int, ...], bytes],
    view: tuple[bool, bool, int],
) -> Image.Image:
    (tiles, across, width, height), (colors, opaque), (mirror, flip, scale) = grid, palette, view
    values = _values(sheet)
    sprite = Image.new("P", (across * width, len(tiles) // across * height))
    for place, tile in enumerate(tiles):
        row, column = divmod(tile, values.width // width)
        box = column * width, row * height, (column + 1) * width, (row + 1) * height
        sprite.paste(values.crop(box), (place % across * width, place // across * height))
    rgb565 = b"".join(color.to_bytes(2, "little") for color in colors)
    inks = Image.frombytes("RGB", (len(colors), 1), rgb565, "raw", "BGR;16")
    inks.putalpha(Image.frombytes("L", inks.size, bytes(255 * seen for seen in opaque)))
    sprite.putpalette(inks.tobytes(), "RGBA")
    sprite = sprite.convert("RGBA")
    sprite = ImageOps.mirror(sprite) if mirror else sprite
    sprite = ImageOps.flip(sprite) if flip else sprite
    return ImageOps.scale(sprite, scale, Image.Resampling.NEAREST)
