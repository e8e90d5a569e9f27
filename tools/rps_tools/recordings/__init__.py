"""Recorded games, from a table with a game or a round to a row, or from a console log."""

from pathlib import Path

from rps_tools.common import user_text
from rps_tools.common.errors import CommandError
from rps_tools.recordings import bare_moves, console_log, game_rows, round_rows, table
from rps_tools.recordings.contents import BadLine, Contents, Recording, lines
from rps_tools.recordings.layout import Layout

__all__ = ["LARGEST_MB", "Contents", "Layout", "Recording", "load", "read"]

LARGEST_MB = 100
_NOT_TEXT = ("PK\x03\x04", "\xd0\xcf\x11\xe0")  # How .xlsx, .ods, .zip and .xls begin.


def read(path: Path | str) -> list[Recording]:
    """Every game in the file. A file that holds none, or a faulty one, raises CommandError."""
    return load(Path(path), Layout()).games


def load(path: Path, layout: Layout) -> Contents:
    """As `read`, with notes on whatever was left out."""
    contents = _load_even_if_empty(path, layout)
    if not contents.games:
        problem = f"{path} has a header but no games under it"
        raise CommandError(". ".join([problem, *contents.notes]))
    return contents


def _load_even_if_empty(path: Path, layout: Layout) -> Contents:
    text = user_text.read(path, LARGEST_MB)
    if text.startswith(_NOT_TEXT):
        raise CommandError(f"{path} is a workbook or an archive; save the games as CSV")
    try:
        if next(lines(text), None) is None:
            raise CommandError(f"{path} is empty")
        return _parse(text, layout)
    except BadLine as error:
        raise CommandError(f"{path}, {error}") from None


def _parse(text: str, layout: Layout) -> Contents:
    # A column that the user has named outranks the usual meaning of its name.
    if "move" in layout.columns and (header := round_rows.find_header(text, layout)):
        return round_rows.read(text, header, layout)
    if header := game_rows.find_header(text):
        return game_rows.read(text, header)
    if not console_log.has_a_move(text) and (header := round_rows.find_header(text, layout)):
        return round_rows.read(text, header, layout)
    contents = console_log.read(text)
    if contents.games:
        return contents
    if header := round_rows._find_lone_move(text, layout):
        return round_rows.read(text, header, layout)
    if not layout.columns and (bare := bare_moves.read(text, layout)):
        return bare

    header = table.likeliest_header(text)
    problem = (
        "found neither the CSV header 'player,opponent,player_moves,opponent_moves' nor a console "
        "line such as 'round=1 player=R machine=P', here or further down"
    )
    if len(header.cells) > 1:
        if layout.columns:
            layout.places(header)  # Says which of the user's names is not there.
        problem += (
            f". {header.listing()}; if each row is a round, name them with "
            "--columns player=NAME move=NAME opponent_move=NAME"
        )
    raise BadLine(header.number, problem)
