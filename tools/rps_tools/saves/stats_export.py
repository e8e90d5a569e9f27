"""This module exports a machine's statistics as JSON or CSV, for other programs.

They are its totals and the classic brain's 81 counts.
"""

import csv
import io
import json
from pathlib import Path

from rps.game.game import Game
from rps.rules import MOVE_NAMES
from rps_tools.common import outputs
from rps_tools.saves.stats_report import HISTORIES, classic_counts, everyone, figures

JSON = outputs.Kind("JSON from `rps stats`", outputs.matching(rb'{\s*"rounds": \d+,\s*"brain":'))
CSV = outputs.Kind(
    "a table from `rps stats`", outputs.matching(rb"\xef\xbb\xbftable,name,item,count\r")
)

Tables = dict[str, dict[str, dict[str, int]]]


def _by_history(counts: bytearray) -> dict[str, dict[str, int]]:
    return {
        history: dict(zip(MOVE_NAMES, counts[3 * place : 3 * place + 3], strict=True))
        for place, history in enumerate(HISTORIES)
    }


def _tables(game: Game) -> Tables:
    return {
        "all_time": figures(game, game.totals.all_time),
        "this_player": figures(game, game.player.record),
        "counts": _by_history(classic_counts(game)),
    }


def write_json(game: Game, path: Path) -> None:
    contents = {"rounds": game.totals.rounds, "brain": game.brain_name, **_tables(game)}
    contents["players"] = [
        {"name": player.name, "rounds": player.rounds, "counts": _by_history(player.counts)}
        for player in everyone(game)
    ]
    outputs.write(path, json.dumps(contents, indent=2) + "\n")


def write_csv(game: Game, path: Path) -> None:
    """One number a row, which suits a spreadsheet's filters and pivot tables."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(("table", "name", "item", "count"))
    for table, rows in _tables(game).items():
        for name, row in rows.items():
            # A brain's file may be named like a formula.
            cell = name if name[:1].isalnum() else f"'{name}"
            writer.writerows((table, cell, item, count) for item, count in row.items())
    outputs.write(path, text.getvalue().encode("utf-8-sig"))  # Excel needs the mark.
