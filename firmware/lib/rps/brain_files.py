"""This module loads a brain from a file that a user has written or edited."""

import traceback

from rps import Callable
from rps.brains import Brain


def load(path: str, check_deadline: "Callable[[], bool] | None" = None) -> "type[Brain]":
    """The one brain in that file. Raises whatever the file raises.

    Each turn of its `while` loops first calls `check_deadline`, which can stop it by raising.
    """
    with open(path, "rb") as file:
        source = file.read()
    if source.startswith(b"\xef\xbb\xbf"):  # A board cannot compile Notepad's byte order mark.
        source = source[3:]
    contents: dict[str, object] = {"__name__": "own_brain", "__file__": path}
    if check_deadline:
        source, contents["_in_time"] = _watch_loops(source), check_deadline
    exec(compile(source, path, "exec"), contents)
    brains = {
        value
        for value in contents.values()
        if isinstance(value, type) and issubclass(value, Brain) and value.__module__ == "own_brain"
    }
    if len(brains) != 1:
        raise ValueError(f"it must hold one subclass of Brain, and holds {len(brains)}")
    return brains.pop()


def _watch_loops(source: bytes) -> bytes:
    """Turn `while x:` into `while _in_time() and x:`, except inside a triple-quoted string."""
    pieces = source.split(b"while")
    quotes = 0
    for at in range(1, len(pieces)):
        before, after = pieces[at - 1], pieces[at]
        quotes += before.count(b'"""') + before.count(b"'''")
        begins_line = before.rstrip(b" \t")[-1:] in (b"\n", b"\r")
        is_loop = begins_line and after[:1] in (b" ", b"\t", b"(") and quotes % 2 == 0
        if is_loop and b":=" not in after.split(b"\n", 1)[0]:  # A bare := cannot follow `and`.
            pieces[at] = b" _in_time() and" + after
    return b"while".join(pieces)


def describe(error: BaseException, path: str) -> str:
    """Name the error and its line, as in "echo.py, line 7: ZeroDivisionError: division by zero"."""
    name = path.replace("\\", "/").split("/")[-1]
    report = "".join(traceback.format_exception(error))
    # The words of a traceback are in the board's language, so go by the number after the file.
    _, found, after = report.rpartition(name + '",')
    numbers = [word for word in after.split("\n")[0].replace(",", " ").split() if word.isdigit()]
    place = f"{name}, line {numbers[0]}" if found and numbers else name
    if isinstance(error, TimeoutError) and error.args:  # A time limit explains itself.
        return f"{place}: {error}"
    detail = error.args[0] if isinstance(error, SyntaxError) and error.args else error
    return f"{place}: {type(error).__name__}: {detail}".rstrip(": ")
