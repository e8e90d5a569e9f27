"""Reading a user's file, and telling what it holds without running it."""

import ast
import inspect
import tempfile
import warnings
from enum import Enum
from pathlib import Path
from types import CodeType
from typing import Any

from rps.brains import Brain
from rps.own_brains import files
from rps_tools.bots import formats
from rps_tools.common import user_text
from rps_tools.common.errors import CommandError

LARGEST_MB = 10  # Some bots carry their trained weights in their source.


class Format(Enum):
    BRAIN = "a brain"
    RPSCONTEST = "an rpscontest.com bot"
    KAGGLE = "a Kaggle bot"
    FREECODECAMP = "a freeCodeCamp bot"


def read(path: Path) -> bytes:
    """The file as plain UTF-8 with no byte order mark, as a board wants it."""
    return user_text.read(path, LARGEST_MB).encode()


def name_fault(name: str) -> str | None:
    """Why a machine would not take a brain's file of this name."""
    if not name.lower().endswith(".py") or name[0] in "._":
        return "its name must end in .py, and not start with a dot or an underscore"
    if not name.isprintable():
        return "its name has a character that cannot be shown"
    if len(name.encode()) > files.LONGEST_NAME:
        return f"its name is too long: the save has room for {files.LONGEST_NAME} plain letters"
    return None


def parse(source: bytes, name: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source.decode(), name)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise CommandError(files.describe(error, name)) from None


def format_of(tree: ast.Module, name: str) -> Format:
    if formats.is_brain(tree):
        return Format.BRAIN
    if formats.is_contests(tree):
        return Format.RPSCONTEST
    if formats.has_player(tree) or formats.ends_like_a_player(tree):
        return Format.FREECODECAMP
    if formats.may_be_kaggles(tree):
        return Format.KAGGLE
    raise CommandError(
        f"{name} is neither a brain nor a bot. A brain starts with `from rps.brains import Brain` "
        "and has a subclass of Brain; a bot sets `output`, has a function `player(prev_play)`, or "
        "ends with a function of `observation` and `configuration`"
    )


def brain_class(source: bytes, name: str) -> type[Brain]:
    """By the board's own loader. Each call runs the file afresh, as a power-on does."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(source)
        return _takes_dice(files.load(str(path)))


def _brain_in(code: CodeType, variables: dict[str, Any]) -> type[Brain]:
    """As `brain_class`, with globals of the caller's own and no file to write for each game."""
    variables["__name__"] = "own_brain"
    exec(code, variables)
    classes = {value for value in variables.values() if isinstance(value, type)}
    brains = [
        each for each in classes if issubclass(each, Brain) and each.__module__ == "own_brain"
    ]
    if len(brains) != 1:
        raise ValueError(f"it must hold one subclass of Brain, and holds {len(brains)}")
    return _takes_dice(brains[0])


def _takes_dice(brain: type[Brain]) -> type[Brain]:
    try:
        inspect.signature(brain).bind(None)
    except TypeError:
        raise TypeError("its __init__ must begin `def __init__(self, randrange):`") from None
    return brain
