"""This module is the entry point of `rps`: it parses the command line and runs a subcommand."""

import argparse
import importlib
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version

from rps_tools.common import pipes
from rps_tools.common.errors import CommandError
from rps_tools.common.user_text import printable

EVERYDAY = {
    "play": "play the machine in a window or a terminal",
    "flash": "install the machine on a board",
    "doctor": "find out why a board that you built does not work",
    "stats": "show what a machine has learned",
    "lesson": "let a class play, one pupil after another",
    "report": "make a page about a class from the logs of its games",
}
COMMANDS = EVERYDAY | {
    "boards": "list the builds and their wiring",
    "backup": "copy a machine's memory to a file",
    "restore": "put a backup into a machine",
    "check": "say whether a brain of your own will work on a board",
    "arena": "measure the brains against programs and people",
    "tournament": "play every brain and bot in a folder against every other",
    "convert": "make a CSV file of games from Brockbank and Vul's published data",
    "train": "work out the values that a brain ships with",
}
_ABOUT = "The rock-paper-scissors machine."


def _introduce(args: argparse.Namespace) -> None:
    print(_ABOUT, end="\n\n")
    for name, summary in EVERYDAY.items():
        print(f"  rps {name:<8}{summary}")
    print(f"\nAlso: {', '.join(name for name in COMMANDS if name not in EVERYDAY)}.")
    print("`rps --help` describes them all, and `rps COMMAND --help` lists its options.")


def parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="rps", description=_ABOUT)
    parser.add_argument("--version", action="version", version=version("rps-machine"))
    parser.set_defaults(run=_introduce)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        # Only the chosen command is imported, so that none waits for another's libraries.
        if argv and argv[0] == name:
            module = importlib.import_module(f"rps_tools.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(argv)


def _in_words(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"cannot use {error.filename}: {error.strerror}"
    return str(error)


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # For a name that the encoding lacks.
    with pipes.outliving_the_reader():
        return _run(sys.argv[1:] if argv is None else argv)


def _run(argv: Sequence[str]) -> int:
    try:
        try:
            args = parse(argv)
            args.run(args)
        finally:  # Or a failure to write would come as Python exits, with a message of its own.
            print(end="", flush=True)
    except (CommandError, OSError) as error:
        print(f"rps: {printable(_in_words(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("rps: interrupted", file=sys.stderr)
        return 130
    return 0
