"""This module finds where a brain treats a move, which is a number, as a word or a letter.

`last == "R"` is sound if the brain keeps letters of its own, so only running it can tell.
"""

import ast
from collections import Counter, deque
from itertools import islice
from typing import Any

from rps_tools.own_brains.instrumentation import Instrumenter
from rps_tools.own_brains.lint import LintProblem, constant_for

_CONTAINERS = (list, tuple, set, frozenset, dict, deque, str, bytearray)
_SEARCHES = ("count", "get", "index")
_MOST_ITEMS = 30  # Are looked at in a container.


class _Checks:
    def __init__(self) -> None:
        self.found: dict[int, LintProblem] = {}
        # By line. A brain that keeps words may still start with a 0, so the commoner case decides.
        self.moves_less_words: Counter[int] = Counter()

    def equal(self, line: int, left: Any, right: Any) -> Any:
        self._sought(line, left, [right])
        return left == right

    def same(self, line: int, left: Any, right: Any) -> bool:
        self._sought(line, left, [right])
        return left is right

    def matched(self, line: int, subject: Any, *cases: Any) -> Any:
        self._sought(line, subject, cases)
        return subject

    def contains(self, line: int, wanted: Any, owner: Any) -> bool:
        self._sought(line, wanted, owner)
        return wanted in owner

    def item(self, line: int, owner: Any, key: Any) -> Any:
        if isinstance(owner, dict):
            self._sought(line, key, owner)
        return owner[key]

    def search(self, line: int, method: Any, wanted: Any, *others: Any) -> Any:
        self._sought(line, wanted, getattr(method, "__self__", None))
        return method(wanted, *others)

    def _sought(self, line: int, wanted: object, among: object) -> None:
        """It is a mistake to look for a move among words alone, or for a word among moves alone."""
        if not isinstance(among, _CONTAINERS) or not among:
            return
        items = list(islice(among, _MOST_ITEMS))
        if constant_for(wanted) and any(map(constant_for, items)):
            self.moves_less_words[line] -= 1
        for moves, words in ([wanted], items), (items, [wanted]):
            are_moves = all(type(move) is int and 0 <= move <= 2 for move in moves)
            if are_moves and all(map(constant_for, words)):
                word = min(words, key=lambda word: str(word).lower()[0] != "r")
                advice = f"compare with `{constant_for(word)}` from rps.rules, not with {word!r}"
                self.found.setdefault(line, LintProblem(line, f"moves are numbers, so {advice}"))
                self.moves_less_words[line] += 1


class _AddChecks(Instrumenter):
    def instrument(self, node: ast.AST) -> ast.AST:
        match node:
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
                return self.comparison("equal", node, left, right)
            case ast.Compare(left, [ast.Is() | ast.IsNot()], [right]):
                return self.comparison("same", node, left, right)
            case ast.Match(subject, cases):
                parts = (part for case in cases for part in ast.walk(case.pattern))
                values = (part.value for part in parts if isinstance(part, ast.Constant))
                node.subject = self.call("matched", subject, subject, *values)
            case ast.Compare(left, [ast.In() | ast.NotIn()], [right]):
                return self.comparison("contains", node, left, right)
            case ast.Subscript(owner, key, ast.Load()) if not isinstance(key, ast.Slice):
                return self.call("item", node, owner, key)
            case ast.Call(ast.Attribute(_, name), [_, *_], []) if name in _SEARCHES:
                return self.call("search", node, node.func, *node.args)
        return node


def find(text: str, name: str) -> list[LintProblem]:
    """This runs the file."""
    checks = _Checks()
    _AddChecks(text, checks).run(name)
    return [checks.found[line] for line in sorted(+checks.moves_less_words)]
