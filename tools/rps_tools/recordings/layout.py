"""This module works out which column is which in a table with one round in each row.

It also works out how moves and names are spelled.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice, product

from rps.rules import LETTERS, MOVE_NAMES, ROCK, SCISSORS
from rps_tools.recordings.model import BadLine, quoted
from rps_tools.recordings.table import Header, column_name

TIMEOUT = 3  # In place of a move.


def _names(starts: str, ends: str) -> set[str]:
    return {"".join(parts) for parts in product(starts.split(","), ends.split(","))}


_MOVE = "move,choice,action,throw,hand,play"
_NUMBER = ",id,index,number,num,no,nr"
USUAL_NAMES = {
    "player": _names("player,subject,subj,participant,person,user,student", _NUMBER + ",name"),
    "move": _names(",player,subject,participant,human,user,own,my", _MOVE),
    "opponent_move": _names("opponent,opponents,opp,other,partner,machine,computer,bot,ai", _MOVE),
    "round": _names("round,period,trial,turn", _NUMBER),
    "game": _names("game,supergame,match,session,block,pair,dyad,group", _NUMBER),
    "is_bot": {"isbot", "iscomputer"},
}
_VAGUE_NAMES = {"player": {"id", "name"}}  # Taken only for want of a usual name.
_USUAL_MOVES = {
    **{letter.lower(): move for move, letter in enumerate(LETTERS)},
    **{word: move for move, word in enumerate(MOVE_NAMES)},
    "stone": ROCK,
    "scissor": SCISSORS,
}
_TIMEOUTS = ("", "-", "none", "na", "n/a", "#n/a", "nan", "null", "timeout", "timed out", "missed")


@lru_cache(maxsize=4096)
def plain(cell: str) -> str:
    """The same however it was typed. Programs write 2 as 2.0 when its column has gaps."""
    folded = " ".join(unicodedata.normalize("NFKC", cell).casefold().split())
    return re.sub(r"(?<=\d)[.,]00?$|(?<=\w)\.$", "", folded)


class Spellings:
    """A name that is typed in every row will not be typed alike in them all."""

    def __init__(self) -> None:
        self.firsts: dict[str, str] = {}
        self.others: dict[str, str] = {}

    def first(self, name: str) -> str:
        first = self.firsts.setdefault(plain(name), name)
        if first != name:
            self.others[name] = first
        return first

    def notes(self) -> list[str]:
        pairs = [f"{quoted(a)} for {quoted(b)}" for a, b in islice(self.others.items(), 5)]
        more = ", and more like that" if len(self.others) > len(pairs) else ""
        return [f"Took {', '.join(pairs)}{more}."] if pairs else []


@dataclass(frozen=True)
class Layout:
    """What the user has said. The rest is recognised by its usual name, or asked for."""

    columns: Mapping[str, str] = field(default_factory=dict)  # By role. "" says there is none.
    moves: Sequence[str] = ()  # Rock, paper, scissors, and then any codes for a timeout.

    def coding(self) -> dict[str, int]:
        given = {plain(code): min(place, TIMEOUT) for place, code in enumerate(self.moves)}
        return dict.fromkeys(_TIMEOUTS, TIMEOUT) | (given or _USUAL_MOVES)

    def candidates(self, header: Header) -> dict[str, list[int]]:
        """For each role, the places of the columns that could have it.

        A cell that is a move names no column, so a row of data is never taken for the header.
        """
        named = {role: {column_name(name)} - {""} for role, name in self.columns.items()}
        taken = set().union(*named.values())

        def find(names: set[str]) -> list[int]:
            return [place for place, name in enumerate(header.names) if name in names]

        found = {
            role: find(named[role])
            if role in named
            else find(usual - taken) or find(_VAGUE_NAMES.get(role, set()) - taken)
            for role, usual in USUAL_NAMES.items()
        }
        found["move"] = [at for at in found["move"] if plain(header.cells[at]) not in self.coding()]
        return found

    def is_data(self, line: Header) -> bool:
        """Has this line a move or a number in it, where a header would have only names?"""
        cells = set(map(plain, line.cells)) - {""}
        return not cells.isdisjoint(self.coding()) or any(map(str.isdigit, cells))

    def misnamed(self, header: Header) -> str | None:
        """What to say if a column that the user has named is not there."""
        for name in filter(None, self.columns.values()):
            if column_name(name) not in header.names:
                return f"there is no column {quoted(name)}. {header.listing()}"
        return None

    def places(self, header: Header) -> dict[str, list[int]]:
        """As `candidates`, once it is clear that only a game is spread over several columns."""
        if problem := self.misnamed(header):
            raise BadLine(header.number, problem)
        places = self.candidates(header)
        for role, found in places.items():
            if len(found) > 1 and role != "game":
                rivals = " or ".join(quoted(header.cells[place]) for place in found)
                problem = f"the {role} could be {rivals}; say which with --columns {role}=NAME"
                raise BadLine(header.number, problem)
        return places
