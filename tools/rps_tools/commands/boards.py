"""`rps boards` lists the builds and their wiring."""

import argparse
import textwrap

from rich.console import Console

from rps_tools.common import builds
from rps_tools.flash.identity import download_page


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="show only this build")


def run(args: argparse.Namespace) -> None:
    # Soft wrapping keeps the addresses whole, so that they can be clicked or copied.
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    for build in builds.load_all() if args.name is None else [builds.load(args.name)]:
        pages = [f"Download  {download_page(board_id)}" for board_id in build.board_ids]
        console.print(build.name, style="bold")
        print(textwrap.indent("\n".join([build.title, build.wiring, *pages]), "  "), end="\n\n")
