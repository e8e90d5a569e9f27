"""This module reads a table with one game in each row.

It also reads the machine's own log, which has one match in each row.
"""

import re
from itertools import takewhile

from rps.rules import LETTERS
from rps.save.game_log import HEADER
from rps_tools.common.user_text import counted
from rps_tools.recordings import machine_log, table
from rps_tools.recordings.layout import plain
from rps_tools.recordings.model import (
    BadLine,
    ParsedFile,
    Recording,
    Row,
    at_lines,
    left_out,
    lines,
    quoted,
)
from rps_tools.recordings.table import Header, column_name

_COLUMNS = ("player", "player_moves", "opponent_moves")
_MACHINES_HEADER = column_name(HEADER.decode())
_NOT_A_MOVE = re.compile(f"[^{LETTERS}]")
_MOVES = re.compile(rf"[{LETTERS}][{LETTERS}\s]*", re.IGNORECASE)
_TO_MOVES = bytes.maketrans(LETTERS.encode(), bytes(range(3)))


def find_header(text: str) -> Header | None:
    """The first, unless a power cut tore that one and the machine wrote it again."""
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


def read(text: str, header: Header) -> ParsedFile:
    start = _start(text, header)
    places = _places(text, header)
    from_machine = any(
        _is_the_machines(cells, header)
        for _, cells in table.rows_from(text, start, header.delimiter)
    )
    is_log = from_machine and "result" in header.names
    found: list[machine_log.Line] = []
    torn, totals, missing = [], [], {}
    follows_header = follows_gap = False
    for number, cells in table.rows_from(text, start, header.delimiter):
        result, opponent = header.cell(cells, "result").lower(), header.cell(cells, "opponent")
        _check_delimiter(number, cells, header)
        has_moves = _MOVES.fullmatch(header.cell(cells, "player_moves"))
        if _is_a_header(cells, header) or (is_log and _is_a_torn_header(cells)):
            follows_header = True
        elif not has_moves and (gap := machine_log.MISSING.fullmatch(result)):
            missing[number], follows_gap = int(gap[1]), True
        elif not has_moves and table.is_labelled_a_total(cells):
            totals.append(number)
        else:
            try:
                header.check_width(number, cells, max(places) + 1)
                game = _game(number, *(cells[place] for place in places))
            except BadLine:
                if not (is_log and machine_log.may_be_torn(result) and _stops_short(cells, header)):
                    raise
                torn.append(number)
                continue
            brain = plain(opponent) if is_log or machine_log.is_a_brain(opponent) else ""
            row = Row(game, brain, is_log and not follows_gap)
            line = machine_log.Line(number, row, result, follows_header)
            if is_log and found and machine_log.mends(line, found[-1]):
                torn.append(found[-1].number)
                line = line._replace(follows_header=found.pop().follows_header)
            found.append(line)
            follows_header = follows_gap = False

    parsed = ParsedFile([[line.row for line in found]] if found else [], [])
    if found and from_machine:
        parsed = ParsedFile(*machine_log.parts(found))
    parsed.notes += left_out("row", "cut short", torn) + left_out("row", "of totals", totals)
    if missing:
        rounds, where = counted(sum(missing.values()), "round"), at_lines(list(missing))
        parsed.notes.append(f"The machine could not log {rounds}, as it says {where}.")
    return parsed


def _start(text: str, header: Header) -> int:
    """The table's first line. Sorting can put games above the header; other lines are a title."""
    for number, line in takewhile(lambda numbered: numbered[0] < header.number, lines(text)):
        cells = table.cells_of(line, header.delimiter)
        sides = (header.cell(cells, column) for column in _COLUMNS[1:])
        if any(map(_MOVES.fullmatch, sides)) or _is_the_machines(cells, header):
            return number
    return header.number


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


def _is_the_machines(cells: list[str], header: Header) -> bool:
    player, opponent = (header.cell(cells, name) for name in ("player", "opponent"))
    return machine_log.is_a_brain(opponent) or bool(machine_log.VISITOR.fullmatch(player))


def _stops_short(cells: list[str], header: Header) -> bool:
    """As a row does that a power cut tore, and one with a mistyped move does not."""
    own, other = (header.cell(cells, column) for column in _COLUMNS[1:])
    return not other or len(other) < len(own)


def _is_a_header(cells: list[str], header: Header) -> bool:
    """Also where someone has added a column of their own, and filled it in all the way down."""
    return all(
        column_name(header.cell(cells, column)) == column_name(column) for column in _COLUMNS[:2]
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
    name = machine_log.as_entered(name)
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
