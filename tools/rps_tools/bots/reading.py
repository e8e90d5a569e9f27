"""Deciding which Python a file is read as, and making code of it."""

import ast
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from types import CodeType

from rps_tools.bots import formats, source
from rps_tools.bots.python2 import meaning, signs, syntax
from rps_tools.bots.source import Format
from rps_tools.common.errors import CommandError
from rps_tools.sandbox import faults

_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_CLOCKS = ("time", "time_ns", "clock", "monotonic", "monotonic_ns", "perf_counter", "now", "today")


@contextmanager
def _room_to_recurse() -> Iterator[None]:
    """Each `elif` is one level deeper in a syntax tree, and some bots have hundreds in a row."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 4000))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


@dataclass(frozen=True)
class Reading:
    file: str
    text: str  # In Python 3's syntax.
    kind: Format
    reads_the_clock: bool
    python2: bool = False
    could_be_python2: bool = False
    note: str = ""

    def as_python2(self) -> "Reading":
        """Raises SyntaxError if it is not that after all."""
        text = syntax.modernise(self.text, self.file)
        reading = replace(self, text=text, python2=True, could_be_python2=False, note="")
        reading.code()
        return reading

    def code(self) -> CodeType:
        return _compiled(self.file, self.text, self.python2)


@lru_cache(maxsize=1024)
@_room_to_recurse()
def _compiled(file: str, text: str, python2: bool) -> CodeType:
    with warnings.catch_warnings(action="ignore"):
        return compile(meaning.rewrite(ast.parse(text, file)) if python2 else text, file, "exec")


@_room_to_recurse()
def parse(content: bytes, file: str) -> ast.Module:
    """Python 3's tree of the file, or else Python 2's."""
    try:
        return _parse(_without_magic(content), file)[0]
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
                modern = syntax.modernise(text, file)
                _compiled(file, modern, True)
                return ast.parse(modern, file), complaint
            except _UNREADABLE as other:
                # The Python that reads further is likelier to be the one that was meant.
                further = _line(other) > _line(complaint) and "print" in str(complaint)
                raise (other if further else complaint) from None


def _line(error: Exception) -> int:
    return getattr(error, "lineno", None) or 0


def _reads_the_clock(tree: ast.Module) -> bool:
    uses_time = formats.imports(tree) & {"time", "datetime"}
    return bool(uses_time) and any(signs.called(node) in _CLOCKS for node in ast.walk(tree))


def _without_magic(content: bytes) -> str:
    """Kaggle's bots are copied from notebooks, with the line that saved them to a file."""
    return re.sub(r"\A(\s*)%%writefile\b[^\r\n]*", r"\1", content.decode())


@_room_to_recurse()
def read(content: bytes, file: str, name: str, prefer_python2: bool) -> Reading:
    """`name` is what messages call it. Raises CommandError if it cannot play."""
    text = _without_magic(content)
    try:
        tree, complaint = _parse(text, file)
        if complaint and (formats.is_brain(tree) or signs.declared(text) == 3):
            raise complaint
        reading = Reading(file, text, source.format_of(tree, name), _reads_the_clock(tree))
        if complaint or (reading.kind is not Format.BRAIN and signs.declared(text) == 2):
            return reading.as_python2()
    except _UNREADABLE as error:
        raise CommandError(faults.describe(error, name, file)) from None
    if reading.kind is not Format.RPSCONTEST or signs.declared(text) or signs.only_in_3(tree):
        return reading
    if prefer_python2 or signs.only_in_2(tree):
        try:
            return reading.as_python2()
        except _UNREADABLE:
            return reading
    note = ""
    if difference := signs.difference(tree):
        note = (
            f"{name} was read as Python 3, but rpscontest.com ran Python 2, which may play "
            f"differently: on line {difference[0]} it {difference[1]}. Give --python2 for that."
        )
    return replace(reading, could_be_python2=True, note=note)
