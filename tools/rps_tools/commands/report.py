"""`rps report` makes a page about a class from the logs of its games."""

import argparse
from pathlib import Path

from rps_tools.classroom import report
from rps_tools.commands.options import JOIN_NAMES_HELP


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
    parser.add_argument("--title", default=report.TITLE, help="the page's heading")
    parser.add_argument("--join-names", action="store_true", help=JOIN_NAMES_HELP)


def run(args: argparse.Namespace) -> None:
    print(report.write(args.logs, args.output, args.title, args.join_names))
