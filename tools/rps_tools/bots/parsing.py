"""This module parses and compiles a user's file, in the version of Python that its site ran."""

import ast
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType

from rps_tools.bots import formats
from rps_tools.bots.formats import Format
from rps_tools.bots.python2 import semantics, syntax, version_detection
from rps_tools.common.errors import CommandError
from rps_tools.sandbox import faults

_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_CLOCKS = {"time", "time_ns", "clock", "monotonic", "monotonic_ns", "perf_counter", "now", "today"}


@contextmanager
def room_to_recurse() -> Iterator[None]:
    """Each `elif` is one level deeper in a syntax tree, and some bots have hundreds in a row."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 4000))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


@dataclass(frozen=True)
class ParsedProgram:
    file: str
    text: str  # In Python 3's syntax.
    kind: Format
    reads_the_clock: bool
    python2: bool

    def code(self) -> CodeType:
        return _compiled(self.file, self.text, self.python2)


@lru_cache(maxsize=1024)
@room_to_recurse()
def _compiled(file: str, text: str, python2: bool) -> CodeType:
    with warnings.catch_warnings(action="ignore"):
        return compile(semantics.rewrite(ast.parse(text, file)) if python2 else text, file, "exec")


@room_to_recurse()
def parse(text: str, file: str) -> ast.Module:
    """Python 3's tree of the file, or else Python 2's."""
    try:
        return _parse(_without_magic(text), file)[0]
    except _UNREADABLE as error:
        raise CommandError(faults.describe(error, file, file)) from None


def _parse(text: str, file: str) -> tuple[ast.Module, Exception | None]:
    """With Python 3's complaint, if only Python 2 takes it."""
    with warnings.catch_warnings(action="ignore"):
        try:
            _compiled(file, text, False)
            return ast.parse(text, file), None
        except _UNREADABLE as complaint:
            try:
                return ast.parse(_modernised(text, file), file), complaint
            except _UNREADABLE as other:
                # The Python that reads further is likelier to be the one that was meant.
                further = _line(other) > _line(complaint) and "print" in str(complaint)
                raise (other if further else complaint) from None


def _modernised(text: str, file: str) -> str:
    """Raises SyntaxError if it is not Python 2."""
    modern = syntax.modernise(text, file)
    _compiled(file, modern, True)
    return modern


def _line(error: Exception) -> int:
    return getattr(error, "lineno", None) or 0


def _reads_the_clock(tree: ast.Module) -> bool:
    calls = (node.func for node in ast.walk(tree) if isinstance(node, ast.Call))
    called = (getattr(function, "attr", getattr(function, "id", "")) for function in calls)
    return bool(formats.imports(tree) & {"time", "datetime"}) and not _CLOCKS.isdisjoint(called)


def _likely_version(kind: Format, tree: ast.Module) -> int:
    return 2 if kind is Format.RPSCONTEST and not version_detection.only_in_3(tree) else 3


def _without_magic(text: str) -> str:
    """Kaggle's bots are copied from notebooks, with the line that saved them to a file."""
    return re.sub(r"\A(\s*)%%writefile\b[^\r\n]*", r"\1", text)


@room_to_recurse()
def read(text: str, file: str, name: str) -> ParsedProgram:
    """`name` is what messages call it. Raises CommandError if it cannot play."""
    text, declared = _without_magic(text), version_detection.declared(text)
    try:
        tree, complaint = _parse(text, file)
        if complaint and (formats.is_brain(tree) or declared == 3):
            raise complaint
    except _UNREADABLE as error:
        raise CommandError(faults.describe(error, name, file)) from None
    kind, timed = formats.format_of(tree, name), _reads_the_clock(tree)
    version = declared or _likely_version(kind, tree)
    if complaint or (version == 2 and kind is not Format.BRAIN):
        with suppress(*_UNREADABLE):
            return ParsedProgram(file, _modernised(text, file), kind, timed, python2=True)
    return ParsedProgram(file, text, kind, timed, python2=False)
