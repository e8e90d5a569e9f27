"""This module reads a plain list of one person's moves: a move to a line, or all on one line."""

import re

from rps_tools.recordings.layout import TIMEOUT, Layout, plain
from rps_tools.recordings.model import ParsedFile, Recording, lines

_HEADING = re.compile(r"[^,;\t|=]{1,60}[,;\t|]*")  # One cell.
_WORD = re.compile(r"[^\s,;|\"]+")


def read(text: str, layout: Layout) -> ParsedFile | None:
    """None unless every line is moves, but for one heading."""
    coding = {code: move for code, move in layout.coding().items() if move != TIMEOUT}
    moves = bytearray()
    filled = most_words = 0
    for place, (_, line) in enumerate(lines(text)):
        words = [plain(word) for word in _WORD.findall(line)]
        codes = [code for word in words for code in ([word] if word in coding else word)]
        if all(code in coding for code in codes):
            moves.extend(coding[code] for code in codes)
            filled += bool(words)
            most_words = max(most_words, len(words))
        elif place or not _HEADING.fullmatch(line):
            return None
    # Several lines of several moves could be rounds, with a column for each side.
    if not moves or (filled > 1 and most_words > 1):
        return None
    return ParsedFile.of([Recording("player 1", bytes(moves), b"")], [])
