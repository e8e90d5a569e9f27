"""The `rps` command."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from rps_tools.common.errors import CommandError
from rps_tools.common.user_text import printable

COMMANDS = {
    "play": "play the machine in a window or a terminal",
    "flash": "install the machine on a board",
    "doctor": "find out why a board that you built does not work",
    "boards": "list the builds and their wiring",
    "stats": "show what a machine has learned",
    "backup": "copy a machine's memory to a file",
    "restore": "put a backup into a machine",
    "arena": "measure the brains against programs and people",
    "report": "make a page about a class from the logs of its games",
    "tournament": "play every brain and bot in a folder against every other",
    "check": "say whether a brain of your own will work on a board",
    "convert": "make a CSV file of games from Brockbank and Vul's published data",
    "train": "work out the values that a brain ships with",
}


def parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="rps", description="The rock-paper-scissors machine.")
    parser.add_argument("--version", action="version", version=version("rps-machine"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        # Only the chosen command is imported, so that none waits for another's libraries.
        if argv and argv[0] == name:
            module = importlib.import_module(f"rps_tools.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(argv)


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # For a name that the encoding lacks.
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        args.run(args)
        print(end="", flush=True)
    except BrokenPipeError:
        # The reader has gone, as in `rps boards | head`. Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (CommandError, OSError) as error:
        print(f"rps: {printable(str(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("rps: interrupted", file=sys.stderr)
        return 130
    return 0
