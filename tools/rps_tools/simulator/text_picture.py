"""This module turns pictures into lines of characters that a terminal can show."""

from PIL import Image, ImageChops
from rich.color import Color
from rich.style import Style
from rich.text import Text

_BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))  # By bit.
_BLOCK_DOTS = ((0, 0), (0, 1))
_BLOCKS = " \u2580\u2584\u2588"
_ASCII_BLOCKS = " '.:"
_BACKDROP = 3  # A colour this many times fainter than the brightest would only hide what is on it.


def _lit(picture: Image.Image) -> Image.Image:
    red, green, blue = picture.split()
    peaks = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    faint = max(peaks.tobytes()) // _BACKDROP
    return peaks.point(lambda level: 255 * (level > faint), "1")


def _fewer_rows(picture: Image.Image, height: int) -> Image.Image:
    if picture.height <= height:
        return picture
    rows = [picture.crop((0, y, picture.width, y + 1)) for y in range(picture.height)]
    packed, length = _lit(picture).tobytes(), (picture.width + 7) // 8
    dots = [int.from_bytes(packed[at : at + length]) for at in range(0, len(packed), length)]
    spans = [1] * len(rows)

    def loss(y: int) -> tuple[int, int]:
        return (dots[y] ^ dots[y + 1]).bit_count(), spans[y] + spans[y + 1]

    while len(rows) > height:
        y = min(range(len(rows) - 1), key=loss)
        rows[y] = ImageChops.lighter(rows[y], rows.pop(y + 1))
        dots[y] |= dots.pop(y + 1)
        spans[y] += spans.pop(y + 1)
    smaller = Image.new("RGB", (picture.width, height))
    for y, row in enumerate(rows):
        smaller.paste(row, (0, y))
    return smaller


def squeeze(picture: Image.Image, width: int, height: int) -> Image.Image:
    """Fit it by joining the neighbouring lines that are most alike: gaps go, and letters stay."""
    turn = Image.Transpose.TRANSPOSE
    picture = _fewer_rows(picture, max(height, 1))
    return _fewer_rows(picture.transpose(turn), max(width, 1)).transpose(turn)


def lines(picture: Image.Image, columns: int, rows: int, unicode: bool) -> list[Text]:
    """Every pixel: two to a character if there is room, or else eight, in Braille."""
    braille = unicode and (picture.width > columns or picture.height > 2 * rows)
    dots = _BRAILLE_DOTS if braille else _BLOCK_DOTS
    across, down = (2, 4) if braille else (1, 2)
    padded = picture.crop((0, 0, picture.width + across, picture.height + down))
    colors, lit = padded.tobytes(), _lit(padded).convert("L").tobytes()
    result = []
    for top in range(0, picture.height, down):
        runs: list[tuple[bytes, list[str]]] = [(b"\xff\xff\xff", [])]
        for left in range(0, picture.width, across):
            places = [(top + y) * padded.width + left + x for x, y in dots]
            inks = {bit: colors[3 * at : 3 * at + 3] for bit, at in enumerate(places) if lit[at]}
            if inks and runs[-1][0] not in inks.values():
                runs.append((max(inks.values()), []))
            bits = sum(1 << bit for bit in inks)
            blocks = _BLOCKS if unicode else _ASCII_BLOCKS
            runs[-1][1].append(chr(0x2800 + bits) if braille else blocks[bits])
        result.append(Text.assemble(*(("".join(run), ink_style(*ink)) for ink, run in runs)))
    return result


def ink_style(red: int, green: int, blue: int) -> Style:
    """rich gives the nearest colour that the terminal has."""
    return Style(color=Color.from_rgb(red, green, blue), bgcolor=Color.from_rgb(0, 0, 0))
