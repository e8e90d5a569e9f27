"""`rps convert`: make a CSV file of games from Brockbank and Vul's published data."""

import argparse
from pathlib import Path

from rps_tools.common.errors import CommandError, check_output
from rps_tools.common.user_text import counted
from rps_tools.recordings import study


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("study", type=Path, metavar="FILE.RData", help="such as rps_v3_data.RData")
    parser.add_argument("games", type=Path, metavar="FILE.csv", help="such as adaptive.csv")


def run(args: argparse.Namespace) -> None:
    check_output(args.games)
    if args.games.exists():
        raise CommandError(f"{args.games} is there already; delete it, or give another name")
    games = study.read(args.study)
    study.write(args.games, games)
    rounds = sum(len(game.player_moves) for game in games)
    people = counted(len(games), "person", "people")
    print(f"Wrote {counted(rounds, 'round')} of {people} to {args.games}.")
