"""This module works out which format a text of recorded games is in, and parses it."""

from rps_tools.recordings import bare_moves, console_log, game_rows, round_rows, table
from rps_tools.recordings.layout import Layout
from rps_tools.recordings.model import NotGames, ParsedFile, lines


def parse(text: str, layout: Layout) -> ParsedFile:
    if next(lines(text), None) is None:
        raise NotGames(1, "it is empty")
    # A column that the user has named outranks the usual meaning of its name.
    if "move" in layout.columns and (header := round_rows.find_header(text, layout)):
        return round_rows.read(text, header, layout)
    if header := game_rows.find_header(text):
        return game_rows.read(text, header)
    if not console_log.has_a_move(text) and (header := round_rows.find_header(text, layout)):
        return round_rows.read(text, header, layout)
    if parsed := console_log.read(text):
        return parsed
    if header := round_rows.find_lone_move(text, layout):
        return round_rows.read(text, header, layout)
    if not layout.columns and (parsed := bare_moves.read(text, layout)):
        return parsed

    raise _refusal(text, layout)


def _refusal(text: str, layout: Layout) -> NotGames:
    """List the columns of the likeliest header: the widest line that is not data."""
    wide = [line for line in table.top_headers(text) if sum(map(bool, line.cells)) > 1]
    problem = (
        "found neither the CSV header 'player,opponent,player_moves,opponent_moves' nor a console "
        "line such as 'round=1 player=R machine=P', here or further down"
    )
    if not wide:
        return NotGames(next(lines(text))[0], problem)
    header = max(wide, key=lambda line: (not layout.is_data(line), sum(map(bool, line.cells))))
    if layout.is_data(header):
        advice = "if each row is a round, add a header above it, such as 'move,opponent_move'"
        return NotGames(header.number, f"{problem}. This line looks like data; {advice}")
    problem += (
        f". {header.listing()}; if each row is a round, name them with "
        "--columns player=NAME move=NAME opponent_move=NAME"
    )
    return NotGames(header.number, layout.misnamed(header) or problem)
