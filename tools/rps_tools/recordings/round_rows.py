"""This module reads a table with one round in each row.

The opponent's move is in a column or in a second row, if it is there at all.
"""

from collections import Counter, defaultdict
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

from rps_tools.common.user_text import counted
from rps_tools.recordings import reused_ids, table
from rps_tools.recordings.layout import TIMEOUT, Layout, Spellings, plain
from rps_tools.recordings.model import BadLine, ParsedFile, Recording, at_lines, left_out, quoted
from rps_tools.recordings.table import Header

_NO_ROW = TIMEOUT + 1  # In place of the opponent's move.
_YES = ("1", "true", "t", "yes", "y")
_NO = ("0", "false", "f", "no", "n", "")
_NAME_THE_GAME = "name the column that tells games apart with --columns game=NAME"


class _Side(NamedTuple):
    game: tuple[str, ...]
    player: str
    is_bot: bool


class _Row(NamedTuple):
    number: int  # Of its line. The two rows of a round come to share one, so it counts once.
    move: int
    opponent_move: int


class _Turn(NamedTuple):
    side: _Side
    round: int
    row: _Row


_Sides = dict[_Side, dict[int, _Row]]  # Each side's rows, by round.


def find_header(text: str, layout: Layout) -> Header | None:
    """The line near the top that names a move and the most other columns."""

    def roles(header: Header) -> int:
        found = layout.candidates(header)
        return sum(map(bool, found.values())) if found["move"] else 0

    best = max(table.top_headers(text), key=roles)
    return best if roles(best) >= 2 else None


def find_lone_move(text: str, layout: Layout) -> Header | None:
    """A header that names a move and nothing else that we know."""
    found = (header for header in table.top_headers(text) if layout.candidates(header)["move"])
    return max(found, key=lambda header: len(header.cells), default=None)


def read(text: str, header: Header, layout: Layout) -> ParsedFile:
    places = layout.places(header)
    if not places["opponent_move"]:
        _check_for_other_moves(text, header, layout, places)
    spellings = Spellings()
    turns, totals = _read_turns(text, header, layout.coding(), places, spellings)
    notes = _part_reused_ids(turns, by_second_rows=not places["opponent_move"])
    notes += _part_at_restarts(turns)
    sides = _sides(turns, header, bool(places["player"]))
    alone = False
    if not places["opponent_move"]:
        alone = not (places["round"] and _pair_up(sides, header))
        # Several people may have played each other, unless the user says that they did not.
        if alone and len({side.player for side in sides}) > 1 and not _says_none(layout):
            raise _ask_for_opponent(header, "no round has a second row")
    if places["game"] and not places["round"] and max(map(len, sides.values()), default=0) == 1:
        problem = "every game has one row; if that column counts rounds, say --columns round=NAME"
        raise BadLine(header.number, f"{problem}. {header.listing()}")

    parsed = _games(sides, alone)
    parsed.notes += notes + left_out("row", "of totals", totals) + spellings.notes()
    if not places["player"]:
        parsed.notes.append(
            "No column names the player, so all rows count as one person's. "
            "If one does, say --columns player=NAME."
        )
    return parsed


def _ask_for_opponent(header: Header, why: str) -> BadLine:
    return BadLine(
        header.number,
        f"found no column for the opponent's move, and {why}. {header.listing()}; "
        "name it with --columns opponent_move=NAME, and leave NAME out if there is none",
    )


def _says_none(layout: Layout) -> bool:
    return "opponent_move" in layout.columns


def _check_for_other_moves(
    text: str, header: Header, layout: Layout, places: dict[str, list[int]]
) -> None:
    if _says_none(layout):
        return
    # Two people who each played a computer must not be taken for each other's opponents.
    coding, known = layout.coding(), {place for found in places.values() for place in found}
    sample = [cells for _, cells in islice(table.rows(text, header), 100)]
    sample = [cells for cells in sample if not _is_a_total(cells, coding, places)]
    for place, column in enumerate(zip(*sample, strict=False)):
        moves = {coding.get(plain(cell)) for cell in column}
        if place not in known and None not in moves and moves != {TIMEOUT}:
            name = quoted(header.cells[place] if place < len(header.cells) else "")
            raise _ask_for_opponent(header, f"{name} holds moves too")


def _is_a_total(cells: list[str], coding: dict[str, int], places: dict[str, list[int]]) -> bool:
    """It has no move, and is labelled as a total or has figures for no player or round."""

    def filled(*roles: str) -> list[str]:
        return [cells[at] for role in roles for at in places[role] if at < len(cells) and cells[at]]

    if any(coding.get(plain(cell), TIMEOUT) != TIMEOUT for cell in filled("move")):
        return False
    if table.is_labelled_a_total(cells):
        return True
    nameless = bool(places["player"] or places["round"]) and not filled("player", "round")
    return nameless and any(map(str.isdigit, "".join(cells)))


def _read_turns(
    text: str,
    header: Header,
    coding: dict[str, int],
    places: dict[str, list[int]],
    spellings: Spellings,
) -> tuple[list[_Turn], list[int]]:
    """Also the lines that hold totals."""
    needed = 1 + max(place for found in places.values() for place in found)
    turns, totals = [], []
    sides: dict[_Side, _Side] = {}  # One copy of each, to spare memory.
    for number, cells in table.rows(text, header):
        if _is_a_total(cells, coding, places):
            totals.append(number)
            continue
        header.check_width(number, cells, needed)
        cell = {role: cells[found[0]] for role, found in places.items() if found}
        game = tuple(plain(cells[place]) for place in places["game"])
        player = spellings.first(cell.get("player", "player 1"))
        side = _Side(game, player, _is_bot(cell.get("is_bot", ""), number))
        if not side.player and not side.is_bot:
            raise BadLine(number, "the player is empty")
        round_ = _round(cell["round"], number) if "round" in cell else number
        move, opponent_move = (
            _move(cell[role], coding, number) if role in cell else _NO_ROW
            for role in ("move", "opponent_move")
        )
        turns.append(_Turn(sides.setdefault(side, side), round_, _Row(number, move, opponent_move)))
    return turns, totals


def _part_reused_ids(turns: list[_Turn], by_second_rows: bool) -> list[str]:
    """Gives each pair that shared a match id a game of its own, and returns a note of that."""
    by_game = defaultdict(list)
    for place, turn in enumerate(turns):
        by_game[turn.side.game].append(place)
    parted = []
    for game, places in by_game.items():
        rows = [(turns[place].side, turns[place].round) for place in places]
        crowded = by_second_rows and max(Counter(round_ for _, round_ in rows).values()) > 2
        if (crowded or len(set(rows)) < len(rows)) and (meetings := reused_ids.number(rows)):
            parted.append(turns[places[meetings.index(1)]].row.number)
            for place, meeting in zip(places, meetings, strict=True):
                side = turns[place].side._replace(game=(*game, str(meeting)))
                turns[place] = turns[place]._replace(side=side)
    if not parted:
        return []
    return [f"Another game begins under the same match id {at_lines(parted)}."]


def _part_at_restarts(turns: list[_Turn]) -> list[str]:
    """Begins another game wherever a player's round numbers start again, and notes that."""
    by_side = defaultdict(list)
    for place, turn in enumerate(turns):
        by_side[turn.side].append(place)
    starts = []
    for side, places in by_side.items():
        rounds = [turns[place].round for place in places]
        if len(set(rounds)) == len(rounds):
            continue  # One game, in whatever order.
        first, restarts = max(1, min(rounds)), 0
        for place, (before, round_) in zip(places[1:], pairwise(rounds), strict=True):
            if round_ <= min(before, first):
                restarts += 1
                starts.append(turns[place].row.number)
            if restarts:
                game = (*side.game, f"restart {restarts}")
                turns[place] = turns[place]._replace(side=side._replace(game=game))
    if not starts:
        return []
    return [f"The round numbers start again {at_lines(sorted(starts))}, and so does a game."]


def _sides(turns: list[_Turn], header: Header, has_players: bool) -> _Sides:
    sides: _Sides = defaultdict(dict)
    for side, round_, row in turns:
        if earlier := sides[side].get(round_):
            hint = _NAME_THE_GAME if has_players else "say --columns player=NAME"
            problem = f"{quoted(side.player)} has round {round_} at line {earlier.number} too"
            raise BadLine(row.number, f"{problem}. {header.listing()}; {hint}")
        sides[side][round_] = row
    return sides


def _is_bot(cell: str, number: int) -> bool:
    if (answer := plain(cell)) not in _YES + _NO:
        raise BadLine(number, f"is_bot is {quoted(cell)}, not 1 or 0")
    return answer in _YES


def _round(cell: str, number: int) -> int:
    with suppress(ValueError):
        if (round_ := float(plain(cell))).is_integer():  # R writes 100000 as 1e+05.
            return int(round_)
    raise BadLine(number, f"the round is {quoted(cell)}, not a whole number")


def _move(cell: str, coding: dict[str, int], number: int) -> int:
    if (move := coding.get(plain(cell))) is None:
        raise BadLine(
            number,
            f"cannot tell which move {quoted(cell)} is. Give the file's codes in the order "
            "--moves ROCK PAPER SCISSORS, followed by any that mean a timeout",
        )
    return move


def _pair_up(sides: _Sides, header: Header) -> bool:
    """Whether any round had a second row."""
    present = defaultdict(list)  # For each round of each game, the sides that have a row.
    for side, rows in sides.items():
        for round_ in rows:
            present[side.game, round_].append(rows)
    for (_, round_), both in present.items():
        if len(both) > 2:
            raise BadLine(
                both[2][round_].number,
                f"round {round_} has more than two players. {header.listing()}; {_NAME_THE_GAME}, "
                "or the opponent's move with --columns opponent_move=NAME. If these are only "
                "people's own moves, say --columns opponent_move= round=",
            )
        if len(both) == 2:
            first, second = (rows[round_] for rows in both)
            both[0][round_] = _Row(first.number, first.move, second.move)
            both[1][round_] = _Row(first.number, second.move, first.move)
    return any(len(both) == 2 for both in present.values())


def _games(sides: _Sides, alone: bool) -> ParsedFile:
    games = []
    dropped: dict[int, set[int]] = {TIMEOUT: set(), _NO_ROW: set()}
    for side, rows in sides.items():
        kept = []
        for _, row in sorted(rows.items()):
            if (fault := row.move if alone else max(row.move, row.opponent_move)) < TIMEOUT:
                kept.append((row.move, row.opponent_move))
            elif not side.is_bot:
                dropped[fault].add(row.number)
        if kept and not side.is_bot:
            own, other = map(bytes, zip(*kept, strict=True))
            games.append(Recording(side.player, own, b"" if alone else other))
    reasons = {TIMEOUT: "a side timed out", _NO_ROW: "the opponent has no row"}
    notes = [
        f"Left out {counted(len(rounds), 'round')} in which {reasons[fault]}."
        for fault, rounds in dropped.items()
        if rounds
    ]
    return ParsedFile.of(games, notes)
