"""This module converts the games in the .RData files of Brockbank and Vul 2024.

Those files have two rows for each round.
"""

import csv
import io
import os
import re
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rps.rules import LETTERS, MOVE_NAMES
from rps_tools.common import outputs
from rps_tools.common.errors import CommandError, import_extra

LARGEST_MB = 20  # The study's are under 2.
_COLUMNS = ["game_id", "round_index", "is_bot", "bot_strategy", "player_move"]
_LETTERS = dict(zip(MOVE_NAMES, LETTERS, strict=True))


class StudyGame(NamedTuple):
    opponent: str
    player_moves: str
    opponent_moves: str


def read(path: Path) -> list[StudyGame]:
    """In the order of their identifiers, without the rounds in which either side made no move."""
    rows = _table(path)[_COLUMNS]
    rows = rows[rows.player_move.isin(MOVE_NAMES)]
    people, bots = rows[rows.is_bot == 0], rows[rows.is_bot == 1]
    rounds = people.merge(bots, on=["game_id", "round_index"], suffixes=("", "_of_bot"))
    games = []
    for _, unsorted in rounds.groupby("game_id"):
        game = unsorted.sort_values("round_index")
        moves = (
            "".join(game[side].map(_LETTERS)) for side in ("player_move", "player_move_of_bot")
        )
        games.append(StudyGame(str(game.bot_strategy.iloc[0]), *moves))
    if not games:
        raise CommandError(f"{path} holds no round between a person and a bot")
    return games


def _table(path: Path) -> Any:
    if path.stat().st_size > LARGEST_MB * 10**6:
        raise CommandError(f"{path} is over the limit of {LARGEST_MB} MB; is it the right file?")
    rdata = import_extra("rdata", "study")
    try:
        with warnings.catch_warnings(action="ignore"):  # About R classes that we do not need.
            objects = dict(rdata.read_rda(path))
    except Exception as error:  # Its parser raises all kinds.
        raise CommandError(
            f"cannot read {path} as an .RData file. From GitHub, save the raw file and not its page"
        ) from error
    for table in objects.values():
        if set(_COLUMNS) <= set(getattr(table, "columns", ())):
            return table
    raise CommandError(f"{path} has no table with the columns {', '.join(_COLUMNS)}")


def write(path: Path, games: Sequence[StudyGame]) -> None:
    """The people are numbered, so the study's identifiers stay behind."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(("player", *StudyGame._fields))
    writer.writerows((f"{path.stem}-{n:03}", *game) for n, game in enumerate(games, 1))
    outputs.write(path, text.getvalue())


def _was_converted(path: Path) -> bool:
    """Anyone's games may have this header, but their players are not numbered after the file."""
    first = re.escape(os.fsencode(path.stem))
    return outputs.matching(rb'player,opponent,player_moves,opponent_moves\n"?%b-001' % first)(path)


CSV = outputs.Kind("a file from `rps convert`", _was_converted)
