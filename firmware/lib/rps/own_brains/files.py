"""Brains that people bring in a file of their own. Such a brain is known by its file's name."""

import traceback

from rps import Callable
from rps.brains import Brain

FREE_BYTES = 1000  # A `dump` of this size fits the save beside all the built-in brains.


def load(path: str, in_time: "Callable[[], bool] | None" = None) -> "type[Brain]":
    """The one brain in that file. Raises whatever the file raises.

    Each turn of its `while` loops first calls `in_time`, which can stop it by raising.
    """
    with open(path, "rb") as file:
        source = file.read()
    if source.startswith(b"\xef\xbb\xbf"):  # Notepad's mark, which a board cannot compile.
        source = source[3:]
    contents: dict[str, object] = {"__name__": "own_brain", "__file__": path}
    if in_time:
        source, contents["_in_time"] = _watch_loops(source), in_time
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
    """Turns `while x:` into `while _in_time() and x:`."""
    pieces = source.split(b"while")
    quotes = 0
    for at in range(1, len(pieces)):
        before, after = pieces[at - 1], pieces[at]
        quotes += before.count(b'"""') + before.count(b"'''")
        begins_line = before.rstrip(b" \t")[-1:] in (b"\n", b"\r")
        is_loop = begins_line and after[:1] in (b" ", b"\t", b"(") and quotes % 2 == 0
        if is_loop and b":=" not in after.split(b"\n", 1)[0]:  # That cannot follow an `and`.
            pieces[at] = b" _in_time() and" + after
    return b"while".join(pieces)


def describe(error: BaseException, path: str) -> str:
    """Such as "echo.py, line 7: ZeroDivisionError: division by zero"."""
    name = path.replace("\\", "/").split("/")[-1]
    report = "".join(traceback.format_exception(error))
    # The words of a traceback are in the board's language, so go by the number after the file.
    _, found, after = report.rpartition(name + '",')
    numbers = [word for word in after.split("\n")[0].replace(",", " ").split() if word.isdigit()]
    place = f"{name}, line {numbers[0]}" if found and numbers else name
    if isinstance(error, TimeoutError) and error.args:  # The guard's words need no more.
        return f"{place}: {error}"
    detail = error.args[0] if isinstance(error, SyntaxError) and error.args else error
    return f"{place}: {type(error).__name__}: {detail}".rstrip(": ")
