"""A table with a game to a row, and the machine's own log, which has a match to a row."""

import re

from rps.brains import NAMES
from rps.rules import LETTERS
from rps_tools.recordings import machine_log, table
from rps_tools.recordings.contents import (
    BadLine,
    Contents,
    Recording,
    _totals_left_out,
    cut_short,
    lines,
    quoted,
)
from rps_tools.recordings.machine_log import Row
from rps_tools.recordings.table import Header, column_name

_COLUMNS = ("player", "player_moves", "opponent_moves")
_MACHINES_HEADER = column_name("player,opponent,player_moves,opponent_moves,result")
_NOT_A_MOVE = re.compile(f"[^{LETTERS}]")
_MOVES = re.compile(rf"[{LETTERS}][{LETTERS}\s]*", re.IGNORECASE)
_TO_MOVES = bytes.maketrans(LETTERS.encode(), bytes(range(3)))


def find_header(text: str) -> Header | None:
    """Whatever stands above it is a title, or a header that a power cut tore."""
    found = None
    for number, line in lines(text):
        letters = re.sub(r"[\W_]+", "", line.lower()) if found else ""
        if not _MACHINES_HEADER.startswith(letters):
            break
        header = _as_header(number, line)
        if header and (not found or letters.startswith("".join(found.names))):
            found = header
    return found


def _as_header(number: int, line: str) -> Header | None:
    if "moves" in line.lower():
        for header in table.as_headers(number, line):
            if sum(column_name(column) in header.names for column in _COLUMNS) >= 2:
                return header
    return None


def read(text: str, header: Header) -> Contents:
    places = _places(text, header)
    from_machine, may_be_torn = _origin(text, header)
    rows, torn, totals, missing = [], [], [], {}
    against_machine = True
    for number, cells in table.rows(text, header, with_headers=True):
        result = _cell(cells, header, "result").lower()
        _check_delimiter(number, cells, header)
        if _is_a_header(cells, header):
            rows.append(Row(number, None, is_header=True))
        elif table._is_labelled_a_total(cells) and not _has_moves(cells, header):
            totals.append(number)
        elif from_machine and (found := machine_log.MISSING.fullmatch(result)):
            missing[number] = int(found[1])
            rows.append(Row(number, None))
        elif may_be_torn and machine_log.is_torn(result):
            torn.append(number)
            if _is_a_torn_header(cells):
                rows.append(Row(number, None, is_header=True))
        else:
            header.check_width(number, cells, max(places) + 1)
            name, *sides = (cells[place] for place in places)
            name = machine_log.as_entered(name) if from_machine else name
            rows.append(Row(number, _game(number, name, *sides)))
            against_machine &= _is_a_brain(_cell(cells, header, "opponent"))

    rows, notes = machine_log.tell_visitors_apart(rows)
    notes += cut_short("row", torn) + machine_log.missing_rounds(missing)
    games = [row.game for row in rows if row.game]
    if from_machine:
        games = machine_log.join_matches(rows)
    return Contents(games, notes + _totals_left_out(totals), against_machine or may_be_torn)


def _places(text: str, header: Header) -> list[int]:
    """Of the player and the moves. The opponent's may be absent, but not under another name."""
    columns = _COLUMNS[:2] if _holds_one_side(text, header) else _COLUMNS
    for column in columns:
        if header.names.count(column_name(column)) != 1:
            raise BadLine(
                header.number,
                f"the header needs exactly one column called '{column}'. {header.listing()}",
            )
    return [header.names.index(column_name(column)) for column in columns]


def _holds_one_side(text: str, header: Header) -> bool:
    if column_name("opponent_moves") in header.names:
        return False
    _, cells = next(table.rows(text, header), (0, []))
    others = (cell for cell, name in zip(cells, header.names, strict=False) if name != "player")
    return sum(bool(_MOVES.fullmatch(cell)) for cell in others) < 2


def _origin(text: str, header: Header) -> tuple[bool, bool]:
    """Whether it has results as the machine's log does, and whether it has the machine's players.

    In a table of someone's own, a row with no result is just that, and was not torn.
    """
    has_results = has_players = False
    if {"opponent", "result"} <= set(header.names):
        for _, cells in table.rows(text, header):
            player, opponent = (_cell(cells, header, name) for name in ("player", "opponent"))
            has_results |= machine_log.is_whole(_cell(cells, header, "result").lower())
            has_players |= player.startswith("visitor-") or (
                _is_a_brain(opponent) and bool(machine_log.NAME.fullmatch(player))
            )
            if has_results and has_players:
                break
    return has_results, has_results and has_players


def _cell(cells: list[str], header: Header, column: str) -> str:
    name = column_name(column)
    place = header.names.index(name) if name in header.names else len(cells)
    return cells[place] if place < len(cells) else ""


def _has_moves(cells: list[str], header: Header) -> bool:
    return bool(_MOVES.fullmatch(_cell(cells, header, "player_moves")))


def _is_a_brain(opponent: str) -> bool:
    return opponent.lower() in NAMES or opponent.lower().endswith(".py")


def _is_a_header(cells: list[str], header: Header) -> bool:
    """Also where someone has added a column of their own, and filled it in all the way down."""
    return all(
        column_name(_cell(cells, header, column)) == column_name(column) for column in _COLUMNS[:2]
    )


def _is_a_torn_header(cells: list[str]) -> bool:
    letters = column_name("".join(cells))
    return len(letters) > 3 and _MACHINES_HEADER.startswith(letters)  # PLA could be a name.


def _check_delimiter(number: int, cells: list[str], header: Header) -> None:
    """Else a file that is pasted under one of another kind would pass for torn rows."""
    if not any(cells[1:]) and (other := _as_header(number, cells[0])):
        raise BadLine(
            number,
            f"another table starts here, with {quoted(other.delimiter)} between its cells and "
            f"not {quoted(header.delimiter)}; keep the two in separate files",
        )


def _game(number: int, name: str, player_text: str, opponent_text: str | None = None) -> Recording:
    if not name:
        raise BadLine(number, "player is empty")
    player_moves = _moves(player_text, "player_moves", number)
    if opponent_text is None:
        return Recording(name, player_moves, b"")
    opponent_moves = _moves(opponent_text, "opponent_moves", number)
    if len(player_moves) != len(opponent_moves):
        raise BadLine(
            number,
            f"the player has {len(player_moves)} moves but the opponent {len(opponent_moves)}",
        )
    return Recording(name, player_moves, opponent_moves)


def _moves(text: str, column: str, number: int) -> bytes:
    letters = "".join(text.split()).upper()
    if not letters:
        raise BadLine(number, f"{column} is empty")
    if stray := _NOT_A_MOVE.search(letters):
        raise BadLine(number, f"move {stray.end()} of {column} is {stray[0]!r}, not R, P or S")
    return letters.encode().translate(_TO_MOVES)
