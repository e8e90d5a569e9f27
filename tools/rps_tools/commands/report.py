"""`rps report`: make a page about a class from the logs of its games."""

import argparse
from pathlib import Path

from rps_tools.classroom import figures, logs, pages
from rps_tools.common.errors import CommandError, check_output
from rps_tools.common.user_text import counted, shown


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
    paths = logs.find(args.logs)
    _check_page(args.output, paths)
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


def _check_page(page: Path, inputs: list[Path]) -> None:
    check_output(page)
    if page.resolve() in map(Path.resolve, inputs):
        raise CommandError(f"will not write over {page}, which is one of the files to read")
    # This also saves the first log from `rps report -o *.csv`.
    if page.suffix.lower() not in (".html", ".htm"):
        raise CommandError(f"will not write a web page to {page}; end its name with .html")
