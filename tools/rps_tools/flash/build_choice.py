"""This module chooses the build for a board, and refuses one that does not fit it."""

import sys

from rich.prompt import IntPrompt

from rps_tools.common import builds
from rps_tools.common.builds import Build
from rps_tools.common.errors import CommandError


def build_for(board_id: str | None, requested: Build | None) -> Build:
    if requested and board_id in requested.board_ids:
        return requested
    fitting = [build for build in builds.load_all() if board_id in build.board_ids]
    remedy = (
        "Use " + " or ".join(f"--board {build.name}" for build in fitting)
        if fitting
        else "`rps boards` lists the builds. For another board, write a board file that has its "
        "id in BOARD_IDS, as docs/boards.md shows, and pass that file to --board"
    )
    if requested:
        raise CommandError(
            f"wrong board: {requested.name} is for {', '.join(requested.board_ids)}, and this "
            f"board is {board_id}. {remedy}"
        )
    if not fitting:
        raise CommandError(f"there is no build for the board {board_id}. {remedy}")
    if len(fitting) == 1:
        return fitting[0]
    if chosen := _ask(fitting):
        return chosen
    raise CommandError(f"the board {board_id} can carry several displays. {remedy}")


def _ask(fitting: list[Build]) -> Build | None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return None
    numbered = dict(enumerate(fitting, start=1))
    for number, build in numbered.items():
        print(f"  {number}  {build.name}: {build.title}")
    try:
        return numbered[IntPrompt.ask("Which is yours?", choices=list(map(str, numbered)))]
    except EOFError:
        return None
