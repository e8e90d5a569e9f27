"""Loads the pictures and the font from the text files in art/, and writes with that font."""

import bitmaptools
import displayio

WHITE = 0xFFFFFF
VERDICT_WORDS = ("TIE", "YOU WIN", "I WIN")  # Where their pictures do not fit.
CELL = 8
MOVE_PICTURES = "\1\2\3"  # Letters of the font that show rock, paper and scissors.
FOLDER = __file__[: __file__.rfind("drawing")] + "art/"
# The width, height and number of each file's pictures. One of the font's is a row of 16 letters.
SHAPES = {"font.txt": (16 * CELL, CELL, 7), "hands.txt": (32, 24, 7), "verdicts.txt": (24, 16, 4)}


def _read(name: str, mistakes: "list[str]") -> "bytes | bytearray":
    """Its rows, end to end."""
    try:
        return _read_quickly(FOLDER + name, *SHAPES[name])
    except (OSError, ValueError):
        pass  # Out here, what that had read can be freed.
    from rps.drawing import stand_ins

    return stand_ins.read(FOLDER, name, SHAPES[name], mistakes)


def _read_quickly(path: str, width: int, height: int, count: int) -> bytes:
    """Raises ValueError at anything odd. Going row by row would add 80 ms to the start."""
    with open(path, "rb") as file:
        if file.seek(0, 2) > 2 * width * height * count:
            raise ValueError
        file.seek(0)
        parts = file.read().split(b";")  # Which starts a comment.
    rows = parts.pop(0).lstrip(b"\xef\xbb\xbf").split()
    # Each part goes once it is used, as a small heap has room for only two copies.
    while parts and not len(rows) % height:
        rows += parts.pop(0).partition(b"\n")[2].split()
    if parts or len(rows) != height * count or set(map(len, rows)) != {width}:
        raise ValueError
    dots = b"".join(rows)
    if dots.lstrip(b".#,"):
        raise ValueError
    return dots


def _bitmap(dots: "bytes | bytearray", width: int) -> displayio.Bitmap:
    bitmap = displayio.Bitmap(width, len(dots) // width, 2)
    # Only each character's lowest bit is kept: 1 for "#", 0 for "." and ",".
    bitmaptools.arrayblit(bitmap, dots, 0, 0, bitmap.width, bitmap.height, ord("."))
    return bitmap


def load_pictures(name: str, mistakes: "list[str]") -> displayio.Bitmap:
    """A picture with a slip in it gets a stand-in, and the slip is added to `mistakes`."""
    return _bitmap(_read(name, mistakes), SHAPES[name][0])


def ink(color: int) -> displayio.Palette:
    palette = displayio.Palette(2)
    palette.make_transparent(0)
    palette[1] = color
    return palette


def tiles(
    bitmap: displayio.Bitmap, size: "tuple[int, int]", color: int, x: int, y: int
) -> displayio.TileGrid:
    return displayio.TileGrid(
        bitmap, pixel_shader=ink(color), tile_width=size[0], tile_height=size[1], x=x, y=y
    )


def with_pictures(text: str) -> str:
    """Words such as R, RPS and R>P>S become little pictures of those moves."""
    words = text.split(" ")
    for place, word in enumerate(words):
        if not word.strip("RPS>.,:"):
            words[place] = word.replace("R", "\1").replace("P", "\2").replace("S", "\3")
    return " ".join(words)


class Font:
    """Proportional, for about 26 letters by 8 lines on a 128x64 OLED."""

    def __init__(self, mistakes: "list[str]") -> None:
        dots = _read("font.txt", mistakes)
        self.inks: dict[int, displayio.Palette] = {}  # One for all the text of each colour.
        self.bitmap = _bitmap(dots, 16 * CELL)
        self.widths = bytes(
            CELL - dots.count(b",", left, left + CELL)
            for row in range(0, len(dots), 16 * CELL * CELL)
            for left in range(row, row + 16 * CELL, CELL)
        )

    def cells(self, text: str) -> "list[int]":
        """Each letter's place in the font, or that of "?" if it has none."""
        return [
            code - 32 if 32 <= code < 127 else 95 + code if 0 < code < 5 else 31
            for code in text.encode()  # A board would keep each letter of a str as a name.
            if not 128 <= code < 192  # The rest of a letter that takes several bytes.
        ]

    def width(self, text: str) -> int:
        return sum(self.widths[cell] for cell in self.cells(text))


class Strip(displayio.Group):
    """One line of text on the table. `align` is 0 for left, 1 for centre and 2 for right.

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
            spare = room + 1 - sum([widths[cell] for cell in cells])
            x = self.left = max(0, spare * self._align // 2) if text else 0
            for cell in cells:
                left, top, width = cell % 16 * CELL, cell // 16 * CELL, widths[cell]
                if cell and x < room:
                    blit(bitmap, letters, x, 0, x1=left, y1=top, x2=left + width, y2=top + CELL)
                x += width
            self.right = min(x, room)

    def copy(self, other: "Strip") -> None:
        """Show what a strip of the same size has, which is far quicker than writing it."""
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
