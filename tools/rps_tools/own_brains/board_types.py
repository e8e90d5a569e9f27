"""Finding where a brain asks more of a str, a bytearray or a deque than a board's can do.

`seen[::-1]` is fine for a list and fails for a str, and only running the file tells which `seen`
is. So it is run with a check put into each such place. The facts are from CircuitPython 9.1.4 and
10.2.1 on an emulated Pico.
"""

import ast
from array import array
from collections import deque
from contextlib import suppress
from typing import Any

from rps_tools.bots import source
from rps_tools.common.errors import CommandError
from rps_tools.own_brains import exercise
from rps_tools.sandbox.referee import Refereed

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
_CHECKS = "_board_checks_"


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


class _AddChecks(ast.NodeTransformer):
    def __init__(self, text: str) -> None:
        self.lines = text.encode().splitlines()
        self.keywords: dict[ast.AST, str] = {}

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Call) and node.keywords:
            self.keywords[node.func] = node.keywords[0].arg or ""
        if isinstance(node, ast.pattern):  # No call may stand in one.
            return node
        self.generic_visit(node)
        match node:
            case ast.Attribute(owner, name, ast.Load()) if name in _WATCHED:
                return self._check("member", node, owner, owner, name, self.keywords.get(node, ""))
            case ast.Compare(wanted, [ast.In() | ast.NotIn() as operator], [owner]):
                found = self._check("contains", node, owner, wanted, owner)
                if isinstance(operator, ast.NotIn):
                    return ast.copy_location(ast.UnaryOp(ast.Not(), found), node)
                return found
            case ast.Subscript(owner, ast.Slice(step=ast.expr() as step) as span, use):
                if self._words(step) not in ("1", "None"):
                    details = self._words(span), isinstance(use, ast.Load)
                    node.value = self._check("stepped", node, owner, owner, *details)
            case ast.Subscript(owner, _, ast.Del()):
                node.value = self._check("shortened", node, owner, owner)
        return node

    def _words(self, node: ast.expr) -> str:
        if node.end_lineno != node.lineno:
            return "..."
        return self.lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode()

    def _check(self, name: str, node: ast.expr, owner: ast.expr, *details: Any) -> ast.expr:
        given: tuple[Any, ...] = (node.lineno, self._words(owner), *details)
        values = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in given]
        function = ast.Attribute(ast.Name(_CHECKS, ast.Load()), name, ast.Load())
        return ast.copy_location(ast.Call(function, values, []), node)


def lacking(text: bytes, name: str) -> tuple[list[tuple[int, str]], str]:
    """The line and the words for each such use, and the moves that the brain made. It runs it."""
    tree = ast.fix_missing_locations(_AddChecks(text.decode()).visit(source.parse(text, name)))
    checks, moves = _Checks(), ""

    def load() -> Any:
        return source._brain_in(compile(tree, name, "exec"), {_CHECKS: checks, "__file__": name})

    with suppress(CommandError):  # The trial gives a better account of a brain that fails here.
        referee = Refereed(load, name, name)
        moves = referee.call(exercise.exercise, referee.brain)
    return sorted(checks.found), moves
