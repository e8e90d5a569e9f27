"""`rps report`: make a page about a class from the logs of its games."""

import argparse
from pathlib import Path

from rps_tools.classroom import figures, logs, pages
from rps_tools.common import outputs
from rps_tools.common.user_text import counted, shown

_PAGE = pages.kind("a page from `rps report`", ".luck", (".html", ".htm"))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "logs", nargs="+", type=Path, metavar="FILE", help="a machine's log, or a folder of logs"
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("class.html"),
        metavar="FILE.html",
        help="the page to write (default: class.html)",
    )
    parser.add_argument("--title", default="Can we be unpredictable?", help="the page's heading")


def run(args: argparse.Namespace) -> None:
    outputs.check((args.output, _PAGE))
    paths = logs.find(args.logs)
    found = logs.read(paths)
    games = [game for played in found.pupils.values() for game in played]
    pupils = [figures.pupil(name, played, found.opponent) for name, played in found.pupils.items()]
    moves = figures.moves(games)
    pages.write(
        args.output,
        "class.html",
        title=args.title,
        logs=found,
        pupils=pupils,
        score=figures.score(games),
        habits=figures.habits(pupils),
        moves=moves,
        steps=figures.steps(games),
        fewest_rounds=figures.FEWEST_ROUNDS,
    )
    for note in found.notes:
        print(shown(note))
    print(f"Wrote {args.output}: {counted(len(pupils), 'pupil')}, {counted(moves.total, 'round')}.")
