"""This module draws with the artwork: its pictures as sprites, and its font as text."""

import bitmaptools
import displayio

WHITE = 0xFFFFFF
VERDICT_WORDS = ("TIE", "YOU WIN", "I WIN")  # Where their pictures do not fit.
CELL = 8  # The side of a letter's square in the font.
MOVE_PICTURES = "\1\2\3"  # Letters of the font that show rock, paper and scissors.


def ink(color: int) -> displayio.Palette:
    """A palette that draws in one colour on a transparent ground."""
    palette = displayio.Palette(2)
    palette.make_transparent(0)
    palette[1] = color
    return palette


def tiles(
    bitmap: displayio.Bitmap, size: "tuple[int, int]", color: int, x: int, y: int
) -> displayio.TileGrid:
    """A sprite that shows one of the bitmap's pictures, each of that size."""
    return displayio.TileGrid(
        bitmap, pixel_shader=ink(color), tile_width=size[0], tile_height=size[1], x=x, y=y
    )


class Font:
    """This is our proportional font, for about 26 letters by 8 lines on a 128x64 OLED.

    If its file has a mistake, pages of text use CircuitPython's font, so that they can name it.
    """

    def __init__(self, bitmap: displayio.Bitmap, widths: bytes, is_broken: bool) -> None:
        self.bitmap, self.widths, self.is_broken = bitmap, widths, is_broken
        self.inks: dict[int, displayio.Palette] = {}  # One palette for all the text of a colour.

    def cells(self, text: str) -> "list[int]":
        """Each letter's index in the font, or that of "?" if the font lacks it."""
        return [
            code - 32 if 32 <= code < 127 else 95 + code if 0 < code < 5 else 31
            for code in text.encode()  # Iterating a str would intern each letter for good.
            if not 128 <= code < 192  # These bytes only continue a UTF-8 letter.
        ]

    def width(self, text: str) -> int:
        return sum(self.widths[cell] for cell in self.cells(text))


class TextLine(displayio.Group):
    """This is one line of text on the table. `align` is 0 for left, 1 for centre, 2 for right.

    A Label gives each letter its own TileGrid, which the display then sends one by one. This
    draws into one bitmap, which goes out as a single area.
    """

    def __init__(
        self,
        parent: displayio.Group,
        font: Font,
        width: int,
        color: int,
        x: int,
        y: int,
        scale: int = 1,
        align: int = 1,
    ) -> None:
        super().__init__(x=x, y=y, scale=scale)
        self._font, self._align = font, align
        self.bitmap = displayio.Bitmap(width, CELL, 2)
        self.left = self.right = 0
        self.text = ""
        if color not in font.inks:
            font.inks[color] = ink(color)
        self.append(displayio.TileGrid(self.bitmap, pixel_shader=font.inks[color]))
        parent.append(self)

    def write(self, text: str) -> None:
        if text != self.text:
            self._erase()
            self.text = text
            bitmap, letters, widths = self.bitmap, self._font.bitmap, self._font.widths
            cells, room, blit = self._font.cells(text), bitmap.width, bitmaptools.blit
            slack = room + 1 - sum([widths[cell] for cell in cells])
            x = self.left = max(0, slack * self._align // 2) if text else 0
            for cell in cells:
                left, top, width = cell % 16 * CELL, cell // 16 * CELL, widths[cell]
                if cell and x < room:
                    blit(bitmap, letters, x, 0, x1=left, y1=top, x2=left + width, y2=top + CELL)
                x += width
            self.right = min(x, room)

    def copy(self, other: "TextLine") -> None:
        """Show what another line of the same size has, which is far quicker than writing it."""
        if other.text != self.text:
            self._erase()
            self.text, self.left, self.right = other.text, other.left, other.right
            if self.text:
                left = self.left
                bitmaptools.blit(
                    self.bitmap, other.bitmap, left, 0, x1=left, y1=0, x2=self.right, y2=CELL
                )

    def _erase(self) -> None:
        if self.text:
            bitmaptools.fill_region(self.bitmap, self.left, 0, self.right, CELL, 0)
