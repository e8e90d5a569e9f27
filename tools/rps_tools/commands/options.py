"""Argument types that several commands share."""

import argparse
from collections.abc import Sequence
from pathlib import Path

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
