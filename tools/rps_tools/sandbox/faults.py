"""This module describes what a user's file did wrong, and where."""

import sys
import traceback
from pathlib import PurePath
from types import FrameType

from rps_tools.common.errors import CommandError, install_library

_LONGEST_DETAIL = 300


class Fault(CommandError):
    """`name` is the entrant to blame. `raised` is false if it had to be stopped from outside."""

    def __init__(self, message: str, name: str, raised: bool = False) -> None:
        super().__init__(message)
        self.name, self.raised = name, raised

    def __reduce__(self) -> tuple[type, tuple[str, str, bool]]:
        return Fault, (str(self), self.name, self.raised)


class EndlessPrinting(BaseException):
    """Not an Exception, so that a file's own `except Exception` does not swallow it."""


def when(round_: int) -> str:
    return f"in round {round_:,}" if round_ else "before round 1"


def runs_in(frame: FrameType, file: str) -> bool:
    """The module counts too, since a user may call a file random.py."""
    module = str(frame.f_globals.get("__name__", "own_brain"))
    ours = module == "own_brain" or module.startswith("rps.brains.")
    return ours and PurePath(frame.f_code.co_filename).name == file


def describe(error: BaseException, name: str, file: str) -> str:
    """Such as "echo.py, line 7: ZeroDivisionError: division by zero"."""
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if runs_in(frame, file)]
    detail = f"{type(error).__name__}: {error}".rstrip(": ")
    if isinstance(error, EndlessPrinting):
        detail = "it prints without end"
    elif isinstance(error, MemoryError):
        detail = "MemoryError: it asked for more memory than the computer has"
    elif isinstance(error, SystemExit):
        detail = "it exits, with SystemExit"
    elif isinstance(error, SyntaxError) and PurePath(error.filename or "").name == file:
        lines += [error.lineno] if error.lineno else []
        detail = f"{type(error).__name__}: {error.msg}"
    if len(detail) > _LONGEST_DETAIL:
        detail = detail[:_LONGEST_DETAIL] + "..."
    return f"{name}, line {lines[-1]}: {detail}" if lines else f"{name}: {detail}"


def remedy(error: BaseException) -> str:
    """For a missing library, a sentence that ends in the command to install it."""
    module = error.name if isinstance(error, ModuleNotFoundError) else None
    if not module or not module.isidentifier() or module in sys.stdlib_module_names:
        return ""
    command = install_library(module)
    return f". If {module} is a library, and not a file of the author's, install it with: {command}"


def illegal(what: str, function: object, move: object, legal: str) -> ValueError:
    """The function has returned, so no traceback has its line."""
    code = getattr(function, "__code__", None)
    place = f", on line {code.co_firstlineno}," if code else ""
    if move is None:
        return ValueError(f"{what}{place} gave None, an illegal move: it must `return` {legal}")
    return ValueError(f"{what}{place} gave the illegal move {move!r:.40}, not {legal}")
