"""`rps train` works out the values that a brain ships with."""

import argparse
from pathlib import Path

from rps_tools import recordings
from rps_tools.arena import holdout
from rps_tools.common import outputs
from rps_tools.common.user_text import shown
from rps_tools.training import TRAINERS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("brain", choices=TRAINERS)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="recorded games")
    parser.add_argument("--write", action="store_true", help="replace the values that are shipped")


def run(args: argparse.Namespace) -> None:
    trainer = TRAINERS[args.brain]
    found = recordings.load(args.files)
    for note in found.notes:
        print(shown(note))
    values = trainer.train(found.games)
    if args.write:
        holdout.remember(found.games)
        outputs.write(trainer.SOURCE, trainer.source(values))
        print(f"Wrote {trainer.SOURCE}. `rps flash` takes it to a board.")
    elif values == trainer.SHIPPED:
        print("That is the same as the shipped values.")
    else:
        print("That differs from the shipped values; --write replaces those.")
