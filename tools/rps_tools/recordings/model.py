"""This module defines what every file of games is parsed into, and the errors of parsing.

It also has the helpers with which the parsers split a text into lines and word their notes.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import starmap
from typing import NamedTuple, Self

from rps.rules import pack_round
from rps_tools.common.errors import CommandError
from rps_tools.common.user_text import counted

RUN = 3  # Rounds.
LONGEST_LINE = 10_000_000
_LINE = re.compile(r"([^\r\n]*)(?:\r*\n|(\r+)|\Z)")


@dataclass(frozen=True)
class Recording:
    """One person's game. Each byte is a move: 0, 1 or 2.

    In a file of someone's own moves, `opponent_moves` is empty.
    """

    player: str
    player_moves: bytes
    opponent_moves: bytes

    def rounds(self) -> Iterator[tuple[int, int]]:
        if self.player_moves and not self.opponent_moves:
            raise CommandError(f"this needs the opponent's moves, and {self.player!r} has none")
        return zip(self.player_moves, self.opponent_moves, strict=True)

    def packed(self) -> bytes:
        """A byte for each round, with both sides' moves in it if both are known."""
        if not self.opponent_moves:
            return self.player_moves
        return bytes(starmap(pack_round, self.rounds()))


def varied_opening(rounds: bytes, variety: int) -> bytes:
    """The shortest opening that has so many different runs of three rounds, or else nothing.

    Length alone does not show that two games are one: everyone who exploits a fixed bot falls into
    the same cycle, but a cycle has few different runs however long it lasts.
    """
    runs = set()
    for end in range(RUN, len(rounds) + 1):
        runs.add(rounds[end - RUN : end])
        if len(runs) == variety:
            return rounds[:end]
    return b""


class Row(NamedTuple):
    """A game, or as much of one as a row of the machine's log holds."""

    game: Recording
    brain: str = ""  # Empty if the opponent is not known to be the machine.
    carries_on: bool = False  # From the row above, if that is the same player's.

    def renamed(self, player: str) -> "Row":
        return self._replace(game=replace(self.game, player=player))


@dataclass
class ParsedFile:
    parts: list[list[Row]]  # More than one where a log starts again, with other people.
    notes: list[str]

    @classmethod
    def of(cls, games: Sequence[Recording], notes: list[str], brain: str = "") -> Self:
        return cls([[Row(game, brain) for game in games]] if games else [], notes)


class BadLine(Exception):
    def __init__(self, number: int, problem: str) -> None:
        super().__init__(f"line {number}: {problem}")


class NotGames(BadLine):
    """The text is no kind of record that we know, rather than a faulty one."""


def lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number. One at a time, to spare memory."""
    number = 1
    for found in _LINE.finditer(text):
        if found.end(1) - found.start() > LONGEST_LINE:
            raise BadLine(number, f"it is over the limit of {LONGEST_LINE:,} characters")
        # A serial line that is plugged in, or a drive that loses power, can leave zeros.
        line = found[1].replace("\0", "")
        if line.strip():
            yield number, line
        number += len(found[2]) if found[2] else 1


def left_out(what: str, why: str, numbers: Sequence[int]) -> list[str]:
    """The note, if one is needed, on the rounds or rows at these lines."""
    note = f"Left out {counted(len(numbers), what)} {why}, {at_lines(numbers)}."
    return [note] if numbers else []


def at_lines(numbers: Sequence[int]) -> str:
    where = ", ".join(map(str, numbers[:5])) + (" and more" if numbers[5:] else "")
    return f"at line{'s' if numbers[1:] else ''} {where}"


def quoted(cell: str) -> str:
    """A cell for a message, short and harmless whatever it holds."""
    return repr(cell if len(cell) <= 40 else cell[:37] + "...")
