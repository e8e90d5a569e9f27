"""This module interprets the rows of the machine's game log.

It also finds where one log ends and another begins in the same file.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rps.brains import NAMES
from rps.rules import LETTERS
from rps_tools.recordings.model import Row, at_lines

MISSING = re.compile(r"missing (\d{1,9}) rounds?")
VISITOR = re.compile(r"visitor-(\d{1,9})", re.IGNORECASE)
LOG_CODE = re.compile(r"(?<=[a-z])-[0-9a-f]{8}\b")  # It keeps the names of lesson logs apart.
_RESULTS = ("win", "loss", "unfinished", "missing 0 rounds", "result")
_SELDOM_IN_ORDER = 6  # Rows, whose moves chance would put in the order of the alphabet.
_AS_A_NUMBER = re.compile(r"(\d)[.,]00E\+0(\d)")  # How a spreadsheet saves the name 1E5.
_GUARD = re.compile(r"^'(?=[=+\-@])")  # It keeps a spreadsheet from taking a name for a formula.


class Line(NamedTuple):
    number: int
    row: Row
    result: str
    follows_header: bool


def laptop_word(label: str) -> str:
    """What pupils see of a lesson log's name, as otter of otter-4215a058. Other names are whole."""
    return LOG_CODE.split(label)[0]


def is_a_brain(opponent: str) -> bool:
    return opponent.lower() in NAMES or opponent.lower().endswith(".py")


def may_be_torn(result: str) -> bool:
    """The result is written last, so a power cut leaves only its start, if that."""
    start = re.sub(r"\d+", "0", result)
    return start not in _RESULTS and any(word.startswith(start) for word in _RESULTS)


def mends(line: Line, above: Line) -> bool:
    """After a cut that tore only a row's result, the machine writes its rounds again."""
    new, old = line.row.game, above.row.game
    return (
        may_be_torn(above.result)
        and line.result in _RESULTS
        and new.player == old.player
        and new.player_moves.startswith(old.player_moves)
        and new.opponent_moves.startswith(old.opponent_moves)
    )


def as_entered(name: str) -> str:
    found = _AS_A_NUMBER.fullmatch(name)
    return f"{found[1]}E{found[2]}" if found else _GUARD.sub("", name)


def parts(lines: Sequence[Line]) -> tuple[list[list[Row]], list[str]]:
    """An erase, or logs pasted together, bring the header again or take the numbers back.

    So does sorting, which makes no new people.
    """
    found = _split(lines, at_headers=lines[0].follows_header, at_lower_numbers=True)
    if not _share_a_visitor(found):
        found = _split(lines, at_headers=lines[0].follows_header, at_lower_numbers=False)
    elif _were_sorted(lines):
        note = "The rows seem to have been sorted, so each visitor's number is taken as one person."
        return [[line.row for line in lines]], [note]
    starts = [part[0].number for part in found[1:]]
    notes = [f"The log starts again {at_lines(starts)}, so each part has its own players."]
    return [[line.row for line in part] for part in found], notes if starts else []


def _visitor(line: Line) -> int | None:
    found = VISITOR.fullmatch(line.row.game.player)
    return int(found[1]) if found else None


def _split(lines: Sequence[Line], at_headers: bool, at_lower_numbers: bool) -> list[list[Line]]:
    found: list[list[Line]] = []
    latest = 0
    for line in lines:
        visitor = _visitor(line)
        is_lower = visitor is not None and visitor < latest
        if not found or (at_headers and line.follows_header) or (at_lower_numbers and is_lower):
            found.append([])
            latest = 0
        found[-1].append(line)
        latest = visitor or latest
    return found


def _share_a_visitor(found: Sequence[Sequence[Line]]) -> bool:
    visitors = [visitor for part in found for visitor in set(map(_visitor, part)) - {None}]
    return len(set(visitors)) < len(visitors)


def _were_sorted(lines: Sequence[Line]) -> bool:
    """The header has moved, or there is only the one and a column is in order."""
    if not lines[0].follows_header:
        return True
    columns = [[line.result for line in lines]]
    if len(lines) >= _SELDOM_IN_ORDER:
        games = [line.row.game for line in lines]
        for side in zip(*((game.player_moves, game.opponent_moves) for game in games), strict=True):
            columns.append(["".join(LETTERS[move] for move in moves) for moves in side])
    in_order = any(len({a < b for a, b in pairwise(cells) if a != b}) == 1 for cells in columns)
    return in_order and not any(line.follows_header for line in lines[1:])
