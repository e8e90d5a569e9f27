"""This module reads a user's brain file, and finds the brain's class in it."""

import ast
import inspect
import warnings
from pathlib import Path
from types import CodeType
from typing import Any

from rps.brains import LONGEST_NAME, Brain
from rps_tools.bots import formats, parsing
from rps_tools.common import user_text
from rps_tools.common.errors import CommandError
from rps_tools.sandbox import faults

# More than a Pico has free. To check a dense table takes hundreds of times its size in memory.
LARGEST_MB = 0.2


def read(path: Path) -> str:
    return user_text.read(path, LARGEST_MB)


def name_fault(name: str) -> str | None:
    """Why a machine would not take a brain's file of this name."""
    if not name.lower().endswith(".py") or name[0] in "._":
        return "its name must end in .py, and not start with a dot or an underscore"
    if not name.isprintable():
        return "its name has a character that cannot be shown"
    if len(name.encode()) > LONGEST_NAME:
        return f"its name is too long: the save has room for {LONGEST_NAME} plain letters"
    return None


def parse(text: str, name: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text, name)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise CommandError(faults.describe(error, name, name)) from None


def require_brain(text: str, name: str) -> ast.Module:
    """Its tree. Raises CommandError if it is a bot, or not Python."""
    kind = formats.format_of(parsing.parse(text, name), name)  # A bot may be in Python 2.
    if kind is not formats.Format.BRAIN:
        raise CommandError(
            f"{name} looks like {kind.value}, which plays only in `rps arena` and `rps tournament`."
            " A brain starts with `from rps.brains import Brain` and has a subclass of Brain"
        )
    return parse(text, name)


def load(code: CodeType, variables: dict[str, Any]) -> type[Brain]:
    """Runs the file afresh with those globals, and finds its brain as a machine does."""
    variables.setdefault("__file__", code.co_filename)
    variables["__name__"] = "own_brain"
    exec(code, variables)
    classes = {value for value in variables.values() if isinstance(value, type)}
    brains = [
        each for each in classes if issubclass(each, Brain) and each.__module__ == "own_brain"
    ]
    if len(brains) != 1:
        raise ValueError(f"it must hold one subclass of Brain, and holds {len(brains)}")
    try:
        inspect.signature(brains[0]).bind(None)
    except TypeError:
        raise TypeError("its __init__ must begin `def __init__(self, randrange):`") from None
    return brains[0]
