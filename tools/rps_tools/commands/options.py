"""This module defines the argument types and options that several commands share."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from rps.brains import NAMES
from rps.game.records import TARGETS

JOIN_NAMES_HELP = "take a name that is in several logs as one person"


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def brain_or_file(names: Sequence[str], text: str) -> str | Path:
    """One of the names, or the path of a Python file. Give argparse a partial of this."""
    if text.lower().endswith(".py"):
        return Path(text)
    if text.lower() not in names:
        raise argparse.ArgumentTypeError(
            f"invalid choice: {text!r} (choose from {', '.join(names)}, or give a FILE.py)"
        )
    return text.lower()


def add_playing_options(parser: argparse.ArgumentParser) -> None:
    """For a command that opens the simulated machine."""
    add, view = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add(
        "--brain",
        type=lambda text: str(brain_or_file(NAMES, text)),
        metavar="NAME",
        help=f"{', '.join(NAMES)}, or your own FILE.py",
    )
    add("--match", type=int, choices=sorted(TARGETS), help="the wins that take a match")
    view("--terminal", action="store_true", help="draw in the terminal even on a desktop")
    view("--fullscreen", action="store_true", help="fill the screen, and never sleep")
    add("--seed", type=int, help="make the machine's dice repeatable")
