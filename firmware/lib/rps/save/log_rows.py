"""Turns the codes of a backlog into the rows of the game log."""

from micropython import const

from rps import Iterable
from rps.game import backlog
from rps.rules import LETTERS, unpack_round

_LONGEST = const(100)  # Rounds in a row. A longer match takes several.
_RESULTS = {backlog.WON: b"win", backlog.LOST: b"loss"}
# For the player and for the machine, the letter of their move in each round.
_LETTERS = [[ord(LETTERS[unpack_round(both)[side]]) for both in range(9)] for side in (0, 1)]


class Row:
    """Rounds of one match. `is_first` says that they are a visitor's very first."""

    def __init__(self, player: str, brain: str, is_first: bool = False) -> None:
        self.player, self.brain, self.is_first = player, brain, is_first
        self.rounds = bytearray()
        self.result = b"unfinished"

    def visitor(self) -> int:
        """Their number, or 0 for a player with a name."""
        return int(self.player.partition(backlog.VISITOR)[2] or 0)

    def moves(self, side: int) -> bytes:
        letters = _LETTERS[side]
        return bytes([letters[both] for both in self.rounds])


def rows(pages: "list[bytes]") -> "Iterable[Row]":
    row = Row("", "")
    for code, name in _codes(pages):
        if code < backlog.WON:
            for both in divmod(code, 9) if code < backlog.ONE_ROUND else [code - backlog.ONE_ROUND]:
                if len(row.rounds) == _LONGEST:
                    yield row
                    row = Row(row.player, row.brain)
                row.rounds.append(both)
            continue
        if (code, name) in ((backlog.PLAYER, row.player), (backlog.BRAIN, row.brain)):
            continue  # Each page begins by saying who plays.
        if row.rounds:
            row.result = _RESULTS.get(code, row.result)
            yield row
            row = Row(row.player, row.brain)
        if code == backlog.PLAYER:
            row.player = name
        elif code == backlog.BRAIN:
            row.brain = name
        elif code == backlog.NEXT_VISITOR:
            row.player, row.is_first = backlog.VISITOR + str(row.visitor() + 1), True
    if row.rounds:
        yield row


def _codes(pages: "list[bytes]") -> "Iterable[tuple[int, str]]":
    """Each with its name, if it has one. A full backlog may stop in the middle of a name."""
    for page in pages:
        at = 0
        while at < len(page):
            code, end = page[at], at + 1
            if code >= backlog.PLAYER:
                end += 1 + sum(page[at + 1 : at + 2])
            if end <= len(page):
                yield code, page[at + 2 : end].decode() if code >= backlog.PLAYER else ""
            at = end
