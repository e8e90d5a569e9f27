"""Reads an artwork file that has a slip in it: names the line, and draws what cannot be used."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    Row = tuple[int, bytes]  # With the number of its line.

_LARGEST = const(16384)  # Bytes. A board has no RAM for much more.
_FEWEST_ROWS = const(3)  # Fewer are a stray remark, and not a picture.
# A spare font of 3x5, from the space to "_", and then the five signs that end font.txt.
# Each digit is a row of three dots.
_SPARE = const(
    b"00000 22202 55000 57575 36236 51245 25253 22000 12221 42224 52500 02720 00024 00700 00002 "
    b"11244 75557 26227 61247 61216 55711 74616 34757 71222 75757 75716 02020 02024 12421 07070 "
    b"42124 61202 75743 25755 65656 34443 65556 74647 74644 34553 55755 72227 11152 55655 44447 "
    b"57755 65555 25552 65644 25563 65655 34216 72222 55557 55552 55775 55255 55222 71247 64446 "
    b"44211 31113 25000 00007 77777 07770 75557 55277 27250"
)
# What stands in for each picture. \1, \2 and \3 are rock, paper and scissors.
_CAPTIONS = {
    "hands.txt": b"\1|\2|\3|?|WON|LOST|WON!",
    "verdicts.txt": b"TIE|YOU WIN|I WIN|VS",
}


def read(folder: str, name: str, shape: "tuple[int, int, int]", mistakes: "list[str]") -> bytearray:
    """The rows of all its pictures, end to end. Its first mistake is added to `mistakes`."""
    width, height, count = shape
    dots = bytearray(width * height * count)  # First, while a small heap has a gap for it.
    found: list[tuple[int, str]] = []
    pictures = _pictures(_rows(folder + name, found), width, height, found)
    if len(pictures) != count:  # Then there is no telling which is which.
        if not found:
            line = pictures[min(count, len(pictures) - 1)][-1][0] if pictures else 1
            rows = sum(map(len, pictures))
            found.append((line, f"It needs {count * height} rows in all, but has {rows}."))
        pictures = [[]] * count
    if found:
        line, words = min(found)
        where = f", line {line}" if line else ""
        mistakes.append(f"art/{name}{where}: {words} Using a stand-in.")
    for place, picture in enumerate(pictures):
        start = place * width * height
        for row in [row for _, row in picture] or [_stand_in(name, place, width, height)]:
            dots[start : start + len(row)] = row
            start += len(row)
    return dots


def _rows(path: str, found: "list[tuple[int, str]]") -> "list[Row]":
    """Every line, without its comment."""
    rows: list[Row] = []
    try:
        with open(path, "rb") as file:
            start = file.read(16)
            if b"\0" in start or start.startswith(b"{\\rtf"):
                found.append((0, "Please save it as plain text, in UTF-8."))
            elif file.seek(0, 2) > _LARGEST:
                found.append((0, f"It is over {_LARGEST} bytes long."))
            else:
                file.seek(3 * start.startswith(b"\xef\xbb\xbf"))
                for lines in file:
                    for line in lines.rstrip(b"\r\n").split(b"\r"):
                        rows.append((len(rows) + 1, line.split(b";")[0].strip()))
    except OSError:
        found.append((0, "I cannot find it."))
    return rows


def _pictures(
    rows: "list[Row]", width: int, height: int, found: "list[tuple[int, str]]"
) -> "list[list[Row]]":
    """Each picture's rows, or none if it has a mistake."""
    pictures: list[list[Row]] = []
    for block in _blocks(rows, height):
        slips = [(line, _slip(row, width)) for line, row in block if _slip(row, width)]
        count = max(1, (len(block) + height // 2) // height) * (len(block) >= _FEWEST_ROWS)
        is_whole = len(block) == count * height
        if slips:
            found.append(slips[0])
        elif not is_whole:
            words = f"A picture has {height} rows, and this has {len(block)}."
            found.append((block[0][0], words))
        for top in range(0, count * height, height):
            picture = block[top : top + height]
            is_sound = is_whole and not any(_slip(row, width) for _, row in picture)
            pictures.append(picture if is_sound else [])
    return pictures


def _blocks(rows: "list[Row]", height: int) -> "list[list[Row]]":
    """A blank line or a comment ends a block, unless it is in the middle of a picture."""
    runs: list[list[Row]] = [[]]
    for row in rows:
        if row[1]:
            runs[-1].append(row)
        elif runs[-1]:
            runs.append([])
    blocks: list[list[Row]] = []
    for run in runs:
        if blocks and len(blocks[-1]) + len(run) <= height:
            blocks[-1] += run
        elif run:
            blocks.append(run)
    return blocks


def _slip(row: bytes, width: int) -> str:
    if rest := row.lstrip(b"#.,"):
        return f"Column {len(row) - len(rest) + 1} must be # or a dot. A comment starts with ;."
    return "" if len(row) == width else f"A row is {width} wide, and this is {len(row)}."


def _stand_in(name: str, place: int, width: int, height: int) -> bytes:
    dots = bytearray(b"." * (width * height))
    if name not in _CAPTIONS:  # A row of the font. Small letters become capitals.
        dots = bytearray(b"....,,,," * (16 * height))
        for cell in range(16 * place, min(16 * place + 16, 100)):
            spare = cell if cell < 64 else cell - 32 if cell < 95 else cell - 31
            _draw(dots, width, spare, cell % 16 * 8, 2, 1)
        return bytes(dots)
    words = _CAPTIONS[name].split(b"|")[place].split()
    scale = min(width // (4 * max(map(len, words))), height // (6 * len(words)))
    for row, word in enumerate(words):
        x = (width - (4 * len(word) - 1) * scale) // 2
        y = (height - (6 * len(words) - 1) * scale) // 2 + 6 * row * scale
        for at, code in enumerate(word):
            _draw(dots, width, code - 32 if code > 3 else 64 + code, x + 4 * at * scale, y, scale)
    return bytes(dots)


def _draw(dots: bytearray, width: int, letter: int, left: int, top: int, scale: int) -> None:
    for y in range(5 * scale):
        for x in range(3 * scale):
            if _SPARE[6 * letter + y // scale] & 4 >> x // scale:
                dots[(top + y) * width + left + x] = ord("#")
