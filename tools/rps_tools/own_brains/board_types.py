"""This module finds where a brain asks more of a str, bytearray or deque than a board's can do.

`seen[::-1]` is fine for a list and fails for a str, and only running the file tells which `seen`
is. So it is run with a check put into each such place. The facts are from CircuitPython 9.1.4 and
10.2.1 on an emulated Pico.
"""

import ast
from array import array
from collections import deque
from typing import Any

from rps_tools.own_brains.instrumentation import Instrumenter

_TEXT = (
    "center count endswith find format index isalpha isdigit islower isspace isupper join lower "
    "lstrip partition replace rfind rindex rpartition rsplit rstrip split splitlines startswith "
    "strip upper"
)
MEMBERS: dict[type, list[str]] = {
    str: f"{_TEXT} encode".split(),
    bytes: f"{_TEXT} decode fromhex hex".split(),
    bytearray: f"{_TEXT} decode fromhex hex append extend".split(),
    int: ["bit_length", "from_bytes", "to_bytes"],
    float: [],
    deque: ["append", "appendleft", "extend", "pop", "popleft"],
    array: ["append", "extend"],
    range: ["start", "step", "stop"],
}
_WATCHED = {name for kind in MEMBERS for name in dir(kind) if name[0] != "_"}
_TAKE_KEYWORDS = ("format", "to_bytes")
_SEARCHES = ("count", "find", "index", "rfind", "rindex")


class _Checks:
    """Each is given the line, and the words `x` by which the file names the object."""

    def __init__(self) -> None:
        self.found: set[tuple[int, str]] = set()

    def member(self, line: int, x: str, owner: Any, name: str, keyword: str) -> Any:
        kind, member = type(owner), getattr(owner, name)
        if kind not in MEMBERS:
            return member
        if name not in MEMBERS[kind]:
            words = f"CircuitPython has no {kind.__name__}.{name}; {_instead(kind, name, x)}"
            self.found.add((line, words))
        elif keyword and name not in _TAKE_KEYWORDS:
            self.found.add((line, f"on a board {name} takes no keywords; leave out `{keyword}=`"))
        elif kind in (bytes, bytearray) and name in _SEARCHES:
            instead = f"list({x}).{'count' if name == 'count' else 'index'}"

            def search(wanted: Any, *limits: Any) -> Any:
                self._searched(line, kind, wanted, instead)
                return member(wanted, *limits)

            return search
        return member

    def _searched(self, line: int, kind: type, wanted: object, instead: str) -> None:
        if isinstance(wanted, int):
            words = f"a board cannot look for a number in a {kind.__name__}; write `{instead}`"
            self.found.add((line, words))

    def contains(self, line: int, x: str, wanted: Any, owner: Any) -> bool:
        if type(owner) is bytearray:
            self._searched(line, bytearray, wanted, f"in list({x})")
        return wanted in owner

    def stepped(self, line: int, x: str, owner: Any, span: str, is_read: bool) -> Any:
        kind = type(owner)
        if not is_read and isinstance(owner, list | bytearray):
            self.found.add((line, "a board cannot change a slice that has a step; use a loop"))
        elif kind in (str, bytes, bytearray, tuple, array):
            back = {"str": '"".join', "array": "list"}.get(kind.__name__, kind.__name__)
            words = f"a board cannot slice a {kind.__name__} with a step"
            self.found.add((line, f"{words}; write `{back}(list({x})[{span}])`"))
        return owner

    def shortened(self, line: int, x: str, owner: Any) -> Any:
        if type(owner) in (bytearray, array, deque):
            words = f"a board cannot `del` from a {type(owner).__name__}; make `{x}` a list"
            self.found.add((line, words))
        return owner


def _instead(kind: type, name: str, x: str) -> str:
    if kind in (bytearray, array) and name == "pop":
        return f"write `{x} = {x}[1:]` to drop the first item, or make `{x}` a list"
    if name in ("count", "index"):
        return f"write `list({x}).{name}`"
    if hasattr(list, name):
        return f"make `{x}` a list"
    return f"it has only {', '.join(MEMBERS[kind])}" if MEMBERS[kind] else "use arithmetic"


class _AddChecks(Instrumenter):
    def __init__(self, text: str, checks: _Checks) -> None:
        super().__init__(text, checks)
        self.keywords: dict[ast.AST, str] = {}

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Call) and node.keywords:
            self.keywords[node.func] = node.keywords[0].arg or ""
        return super().visit(node)

    def instrument(self, node: ast.AST) -> ast.AST:
        match node:
            case ast.Attribute(owner, name, ast.Load()) if name in _WATCHED:
                keyword = self.keywords.get(node, "")
                return self.call("member", node, self.words(owner), owner, name, keyword)
            case ast.Compare(wanted, [ast.In() | ast.NotIn()], [owner]):
                return self.comparison("contains", node, self.words(owner), wanted, owner)
            case ast.Subscript(owner, ast.Slice(step=ast.expr() as step) as span, use):
                if self.words(step) not in ("1", "None"):
                    details = self.words(span), isinstance(use, ast.Load)
                    node.value = self.call("stepped", node, self.words(owner), owner, *details)
            case ast.Subscript(owner, _, ast.Del()):
                node.value = self.call("shortened", node, self.words(owner), owner)
        return node


def lacking(text: str, name: str) -> tuple[list[tuple[int, str]], str]:
    """The line and the words for each such use, and the moves that the brain made. It runs it."""
    checks = _Checks()
    moves = _AddChecks(text, checks).run(name)
    return sorted(checks.found), moves
