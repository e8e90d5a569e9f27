"""`rps convert` makes a CSV file of games from Brockbank and Vul's published data."""

import argparse
from pathlib import Path

from rps_tools.common import outputs
from rps_tools.common.user_text import counted
from rps_tools.recordings import study


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("study", type=Path, metavar="FILE.RData", help="such as rps_v3_data.RData")
    parser.add_argument("games", type=Path, metavar="FILE.csv", help="such as adaptive.csv")


def run(args: argparse.Namespace) -> None:
    outputs.check((args.games, study.CSV))
    games = study.read(args.study)
    study.write(args.games, games)
    rounds = sum(len(game.player_moves) for game in games)
    people = counted(len(games), "person", "people")
    print(f"Wrote {counted(rounds, 'round')} of {people} to {args.games}.")
