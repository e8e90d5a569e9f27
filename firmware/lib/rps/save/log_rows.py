"""This module turns the codes of a pending log into rows for the game log's file."""

from micropython import const

from rps import Iterable
from rps.game import pending_log as codes
from rps.rules import LETTERS, unpack_round

_LONGEST_ROW = const(100)  # Rounds. A longer match takes several rows.
_RESULTS = {codes.WON: b"win", codes.LOST: b"loss"}
# For the player and for the machine, the letter of their move in each packed round.
_LETTERS = [[ord(LETTERS[unpack_round(packed)[side]]) for packed in range(9)] for side in (0, 1)]


class Row:
    """A row holds rounds of one match. `is_new_visitor` says that they are a guest's very first."""

    def __init__(self, player: str, brain: str, is_new_visitor: bool = False) -> None:
        self.player, self.brain, self.is_new_visitor = player, brain, is_new_visitor
        self.rounds = bytearray()
        self.result = b"unfinished"

    def visitor(self) -> int:
        """The guest's number, or 0 for a player with a name."""
        return int(self.player.partition(codes.VISITOR)[2] or 0)

    def moves(self, side: int) -> bytes:
        """The letters of the player's moves for side 0, and of the machine's for side 1."""
        letters = _LETTERS[side]
        return bytes([letters[packed] for packed in self.rounds])

    def next_row(self, code: int, name: str) -> "Row":
        """The empty row that follows this one, after a code that is not a round."""
        if code == codes.NEXT_VISITOR:
            return Row(codes.VISITOR + str(self.visitor() + 1), self.brain, True)
        player = name if code == codes.PLAYER else self.player
        brain = name if code == codes.BRAIN else self.brain
        return Row(player, brain, self.is_new_visitor and not self.rounds)


def rows(pages: "list[bytes]") -> "Iterable[Row]":
    """Every row that has rounds. A page begins by naming who plays, which need not be a change."""
    row = Row("", "")
    for code, name in _read_codes(pages):
        if code < codes.WON:  # The code is two rounds, or one.
            for packed in divmod(code, 9) if code < codes.ONE_ROUND else [code - codes.ONE_ROUND]:
                if len(row.rounds) == _LONGEST_ROW:
                    yield row
                    row = Row(row.player, row.brain)
                row.rounds.append(packed)
        elif (code, name) not in ((codes.PLAYER, row.player), (codes.BRAIN, row.brain)):
            if row.rounds:
                row.result = _RESULTS.get(code, row.result)
                yield row
            row = row.next_row(code, name)
    if row.rounds:
        yield row


def _read_codes(pages: "list[bytes]") -> "Iterable[tuple[int, str]]":
    """Each code with its name, if it has one. A log that filled up may stop in mid-name."""
    for page in pages:
        at = 0
        while at < len(page):
            code, end = page[at], at + 1
            if code >= codes.PLAYER:
                end += 1 + sum(page[at + 1 : at + 2])  # The name's length, if the page has it.
            if end <= len(page):
                yield code, page[at + 2 : end].decode() if code >= codes.PLAYER else ""
            at = end
