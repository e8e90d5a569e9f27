"""This module reads the pictures and the font from the text files in art/, once at each start."""

import bitmaptools
import displayio
from micropython import const

from rps.drawing.artwork import CELL, Font

FOLDER = __file__[: __file__.rfind("drawing")] + "art/"
# The width, height and number of each file's pictures. One of the font's is a row of 16 letters.
_SHAPES = {"font.txt": (16 * CELL, CELL, 7), "hands.txt": (32, 24, 7), "verdicts.txt": (24, 16, 4)}
_LARGEST_FILE = const(16384)  # Bytes. A board has no RAM for much more.
_BUILT_IN_WIDTH = const(6)  # Of a letter in CircuitPython's own font.


def load_font(mistakes: "list[str]") -> Font:
    """In the font's file, commas fill the part of a letter's square that is beyond its width."""
    earlier_mistakes = len(mistakes)
    dots = _read("font.txt", mistakes)
    is_broken = len(mistakes) > earlier_mistakes
    widths = [
        _BUILT_IN_WIDTH if is_broken else CELL - dots.count(b",", left, left + CELL)
        for row in range(0, len(dots), 16 * CELL * CELL)
        for left in range(row, row + 16 * CELL, CELL)
    ]
    return Font(_bitmap(dots, 16 * CELL), bytes(widths), is_broken)


def load_pictures(name: str, mistakes: "list[str]") -> displayio.Bitmap:
    """One bitmap with the file's pictures below each other. `mistakes` is as for `_read`."""
    return _bitmap(_read(name, mistakes), _SHAPES[name][0])


def _read(name: str, mistakes: "list[str]") -> bytes:
    """The rows of all the file's pictures, end to end.

    A picture with a mistake is left blank, and the file's first mistake is added to `mistakes`.
    """
    width, height, count = _SHAPES[name]
    blank = b"." * (width * height)
    try:
        lines = _read_lines(FOLDER + name)
    except (OSError, ValueError) as error:
        cause = error if isinstance(error, ValueError) else "I cannot find it."
        mistakes.append(f"art/{name}: {cause}")
        return blank * count
    pictures = _split_into_pictures(lines, height, count)
    dots = [_join_rows(rows, width, height) for rows in pictures]
    if len(dots) != count or not all(dots):
        mistakes.append(f"art/{name}, " + _first_mistake(lines, pictures, _SHAPES[name]))
    if len(dots) != count:  # Then there is no telling which picture is which.
        return blank * count
    del lines, pictures  # The heap has little room for a third copy of the file.
    return b"".join([picture or blank for picture in dots])


def _read_lines(path: str) -> "list[bytes]":
    """Every line, without spaces or comment. A loop over the lines would slow the start."""
    with open(path, "rb") as file:
        if file.seek(0, 2) > _LARGEST_FILE:
            raise ValueError(f"It is over {_LARGEST_FILE} bytes long.")
        file.seek(0)
        parts = file.read().lstrip(b"\xef\xbb\xbf").split(b";")
    if b"\0" in parts[0][:16] or parts[0].endswith(b"\xfe") or parts[0].startswith(b"{\\rtf"):
        raise ValueError("Please save it as plain text, in UTF-8.")
    lines = (parts.pop(0) + b" ").splitlines()
    while parts:  # Each later part begins with a comment, which runs to the end of its line.
        lines += (parts.pop(0) + b" ").splitlines()[1:]
    return list(map(bytes.strip, lines))


def _split_into_pictures(lines: "list[bytes]", height: int, count: int) -> "list[list[bytes]]":
    """Blank lines separate the pictures. If they do not give `count` of them, heights decide."""
    blocks, start = [], 0
    lines.append(b"")  # So that the last picture ends as the others do.
    while start < len(lines):
        end = lines.index(b"", start)
        if end > start:
            blocks.append(lines[start:end])
        start = end + 1
    if len(blocks) == count:
        return blocks
    rows = list(filter(None, lines))
    if len(rows) != height * count:
        return [rows]
    return [rows[top : top + height] for top in range(0, len(rows), height)]


def _join_rows(rows: "list[bytes]", width: int, height: int) -> bytes:
    """A picture's dots, or nothing if it has the wrong size or a wrong character."""
    dots = b"".join(rows)
    is_good = len(rows) == height and set(map(len, rows)) == {width} and not dots.lstrip(b".#,")
    return dots if is_good else b""


def _first_mistake(
    lines: "list[bytes]", pictures: "list[list[bytes]]", shape: "tuple[int, int, int]"
) -> str:
    width, height, count = shape
    numbers = [index + 1 for index, line in enumerate(lines) if line]  # The line of each row.
    for number in numbers:
        row = lines[number - 1]
        if rest := row.lstrip(b".#,"):
            column = len(row) - len(rest) + 1
            return f"line {number}: Column {column} must be # or a dot. A comment starts with ;."
        if len(row) != width:
            return f"line {number}: A row is {width} wide, and this is {len(row)}."
    top = 0
    for rows in pictures if len(pictures) == count else ():
        if len(rows) != height:
            return f"line {numbers[top]}: A picture has {height} rows, and this has {len(rows)}."
        top += height
    last = numbers[-1] if numbers else 1
    return f"line {last}: It needs {count * height} rows in all, but has {len(numbers)}."


def _bitmap(dots: bytes, width: int) -> displayio.Bitmap:
    bitmap = displayio.Bitmap(width, len(dots) // width, 2)
    # Only each character's lowest bit is kept: 1 for "#", 0 for "." and ",".
    bitmaptools.arrayblit(bitmap, dots, 0, 0, bitmap.width, bitmap.height, ord("."))
    return bitmap
