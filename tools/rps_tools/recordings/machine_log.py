"""What the rows of the machine's log mean: who is who, and which rows make one game."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from rps_tools.common.user_text import counted
from rps_tools.recordings.contents import Recording, _at_lines

RESULTS = ("win", "loss", "unfinished")
NAME = re.compile(r"visitor-\d+|[A-Z\d]{1,3}")
MISSING = re.compile(r"missing (\d{1,9}) rounds?")
_VISITOR = re.compile(r"visitor-(\d{1,9})", re.IGNORECASE)
_AS_A_NUMBER = re.compile(r"(\d)[.,]00E\+0(\d)")  # How a spreadsheet saves the name 1E5.


class Row(NamedTuple):
    number: int  # Of its line.
    game: Recording | None  # None for a header, or for rounds that are missing.
    is_header: bool = False


def is_whole(result: str) -> bool:
    """The result is written last, so a row is whole if that is."""
    return result in RESULTS or bool(MISSING.fullmatch(result))


def is_torn(result: str) -> bool:
    words = (*RESULTS, "result", "missing 0 rounds")
    start = re.sub(r"\d+", "0", result)
    return not is_whole(result) and any(word.startswith(start) for word in words)


def as_entered(name: str) -> str:
    found = _AS_A_NUMBER.fullmatch(name)
    return f"{found[1]}E{found[2]}" if found else name


def tell_visitors_apart(rows: list[Row]) -> tuple[list[Row], list[str]]:
    """Where the numbers start again, visitor-1 becomes "visitor-1 (part 1)" and so on."""
    starts: list[int] = []
    parts: dict[int, int] = {}  # By line.
    latest = None
    for row in rows:
        if row.is_header:
            latest = None
        elif row.game and (visitor := _VISITOR.fullmatch(row.game.player)):
            if latest is None or int(visitor[1]) < latest:
                starts.append(row.number)
            latest = int(visitor[1])
            parts[row.number] = len(starts)
    if len(starts) < 2:
        return rows, []

    def renamed(row: Row) -> Row:
        if not row.game or row.number not in parts:
            return row
        name = f"{row.game.player} (part {parts[row.number]})"
        return Row(row.number, Recording(name, row.game.player_moves, row.game.opponent_moves))

    note = f"The log starts again {_at_lines(starts[1:])}, so each part has its own visitors."
    return list(map(renamed, rows)), [note]


def join_matches(rows: Iterable[Row]) -> list[Recording]:
    """One person's consecutive rows are one game, unless rounds are missing between them."""
    games = []
    for player, run in groupby(rows, lambda row: row.game and row.game.player):
        if matches := [row.game for row in run if row.game]:
            own = b"".join(match.player_moves for match in matches)
            other = b"".join(match.opponent_moves for match in matches)
            games.append(Recording(str(player), own, other))
    return games


def missing_rounds(by_line: dict[int, int]) -> list[str]:
    if not by_line:
        return []
    rounds = counted(sum(by_line.values()), "round")
    return [f"The machine could not log {rounds}, as it says {_at_lines(list(by_line))}."]
