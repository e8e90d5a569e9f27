"""This module finds a beginner's mistakes in a brain's source code, without running it.

It looks for those that Python lets pass, or reports with no line number.
"""

import ast
import builtins
import inspect
from collections.abc import Iterator
from difflib import get_close_matches
from math import inf
from typing import NamedTuple

from rps import rules
from rps.brains import Brain
from rps.rules import MOVE_NAMES
from rps_tools.bots import formats

# Those that the machine calls, each with its parameters.
_NAMES = ("__init__", "choose", "observe", "start_match", "end_match", "reason", "dump", "load")
_METHODS = {name: list(inspect.signature(getattr(Brain, name)).parameters) for name in _NAMES}
_CONSTANTS = {word: name.upper() for name in MOVE_NAMES for word in (name, name[0])}
_CONSTANTS["scissor"] = "SCISSORS"


class LintProblem(NamedTuple):
    line: int
    words: str
    is_fault: bool = True

    def told(self, name: str) -> str:
        return f"{name}, line {self.line}: {self.words}"


def constant_for(word: object) -> str | None:
    """ROCK for "rock" or "R", and so on. None for anything that does not name a move."""
    return _CONSTANTS.get(word.lower()) if isinstance(word, str) else None


def find(tree: ast.Module) -> list[LintProblem]:
    mentioned = {
        node.attr if isinstance(node, ast.Attribute) else node.id
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute | ast.Name) and isinstance(node.ctx, ast.Load)
    }
    problems = set()
    for brain in formats.brain_classes(tree):
        methods = {node.name: node for node in brain.body if isinstance(node, ast.FunctionDef)}
        problems |= {*_never_called(tree, methods, mentioned), *_forgotten_self(tree, brain)}
        problems |= {*_not_imported(tree, list(methods.values()))}
        for name in methods.keys() & _METHODS.keys():
            problems |= {*_wrong_parameters(methods[name])}
        if "choose" in methods:
            problems |= {*_words_returned(methods["choose"])}
    return sorted(problems)


def line_that_keeps_state(tree: ast.Module) -> int:
    """The line of `choose` that is likeliest to change what the brain knows, or else 0."""
    chooses = [n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef) and n.name == "choose"]
    nodes = [node for choose in chooses for node in ast.walk(choose)]
    first_read: dict[str, int] = {}
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
            first_read[node.attr] = min(node.lineno, first_read.get(node.attr, node.lineno))
    lines = []
    for node in nodes:
        match node:
            case ast.Attribute(_, name, ast.Store()) if first_read.get(name, inf) <= node.lineno:
                lines.append(node.lineno)
            case (
                ast.AugAssign(ast.Attribute() | ast.Subscript(ast.Attribute()))
                | ast.Subscript(ast.Attribute(), _, ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(ast.Attribute())))  # As in self.seen.append(1).
            ):
                lines.append(node.lineno)
    return min(lines or [choose.lineno for choose in chooses] or [0])


def _not_imported(tree: ast.Module, methods: list[ast.FunctionDef]) -> Iterator[LintProblem]:
    """Playing would find them one at a time, and only in the branches that it happens to take."""
    missing = [
        node
        for method in methods
        for unknown in [vars(rules).keys() - _defined(tree, method)]
        for node in ast.walk(method)
        if isinstance(node, ast.Name) and node.id in unknown and not node.id.startswith("_")
    ]
    if missing:
        first = min(missing, key=lambda node: node.lineno)
        advice = f"`from rps.rules import {', '.join(sorted({node.id for node in missing}))}`"
        yield LintProblem(first.lineno, f"`{first.id}` is not imported; at the top, add {advice}")


def _heading(name: str) -> str:
    return f"`def {name}({', '.join(_METHODS[name])}):`"


def _never_called(
    tree: ast.Module, methods: dict[str, ast.FunctionDef], mentioned: set[str]
) -> Iterator[LintProblem]:
    missing = [name for name in _METHODS if name not in methods]
    of_classes = {m for node in ast.walk(tree) if isinstance(node, ast.ClassDef) for m in node.body}
    for node in ast.walk(tree):
        if not isinstance(node, ast.FunctionDef) or node.name in mentioned:
            continue
        name, parameters = node.name, [parameter.arg for parameter in node.args.args]
        if name in missing and node not in of_classes:
            words = f"`{name}` is not a method of the class, so the machine never calls it"
            yield LintProblem(node.lineno, f"{words}; indent it one step further than `class`")
        elif methods.get(name) is not node or name in _METHODS:
            continue
        elif meant := _meant(name, missing):
            yield LintProblem(node.lineno, f"the machine never calls `{name}`; write `{meant}`")
        elif "observe" in missing and len(parameters) == 3 and not name.startswith("__"):
            words = f"nothing calls `{name}`. To learn from each round, write {_heading('observe')}"
            yield LintProblem(node.lineno, words, is_fault=False)


def _meant(name: str, missing: list[str]) -> str | None:
    by_letters = {each.replace("_", ""): each for each in missing}
    close = get_close_matches(name.lower().replace("_", ""), by_letters, 1, cutoff=0.75)
    return by_letters[close[0]] if close else None


def _wrong_parameters(method: ast.FunctionDef) -> Iterator[LintProblem]:
    given, wanted = method.args, len(_METHODS[method.name])
    most = len(given.posonlyargs + given.args)
    fits = most - len(given.defaults) <= wanted and (wanted <= most or given.vararg)
    if not fits and not method.decorator_list:
        yield LintProblem(
            method.lineno, f"the machine cannot call this; write {_heading(method.name)}"
        )


def _words_returned(node: ast.AST, returned: bool = False) -> Iterator[LintProblem]:
    """Playing would find only those in the branches that it happens to take."""
    match node:
        case ast.Constant(word) if returned and (constant := constant_for(word)):
            advice = f"return `{constant}` from rps.rules, not {word!r}"
            yield LintProblem(node.lineno, f"moves are numbers, so {advice}")
        case ast.Return(ast.expr() as value):
            yield from _words_returned(value, True)
        case ast.IfExp(_, one, other):
            yield from (
                problem for each in (one, other) for problem in _words_returned(each, returned)
            )
        case ast.stmt() | ast.ExceptHandler() | ast.match_case():
            for child in ast.iter_child_nodes(node):
                if not isinstance(child, ast.FunctionDef | ast.ClassDef):
                    yield from _words_returned(child)


def _stored(node: ast.AST) -> Iterator[ast.Name]:
    return (n for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))


def _forgotten_self(tree: ast.Module, brain: ast.ClassDef) -> Iterator[LintProblem]:
    methods = [node for node in brain.body if isinstance(node, ast.FunctionDef) and node.args.args]
    attributes = {name.id for node in brain.body if node not in methods for name in _stored(node)}
    attributes |= {
        node.attr
        for method in methods
        for node in ast.walk(method)
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) == method.args.args[0].arg
    }
    for method in methods:
        self = method.args.args[0].arg
        nodes = list(ast.walk(method))
        read = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
        read |= {
            name for n in nodes if isinstance(n, ast.Global | ast.Nonlocal) for name in n.names
        }
        for statement in nodes:
            if isinstance(statement, ast.Assign | ast.AugAssign | ast.AnnAssign):
                for name in _stored(statement):
                    if name.id in attributes - read:
                        words = (
                            f"`{name.id}` is forgotten as soon as {method.name} ends; "
                            f"write `{self}.{name.id}`"
                        )
                        yield LintProblem(name.lineno, words, is_fault=False)
        unknown = (attributes & read) - _defined(tree, method)
        for node in nodes:
            if isinstance(node, ast.Name) and node.id in unknown:
                yield LintProblem(
                    node.lineno, f"there is no `{node.id}` here; write `{self}.{node.id}`"
                )


def _defined(tree: ast.Module, method: ast.FunctionDef) -> set[str]:
    """The names that may have a value inside the method. The class's own are not among them."""
    names = set(vars(builtins))
    for scope in (method, *tree.body):
        for node in [scope] if isinstance(scope, ast.ClassDef) else ast.walk(scope):
            match node:
                case ast.alias("*"):
                    return {name.id for name in ast.walk(method) if isinstance(name, ast.Name)}
                case ast.alias(name, other):
                    names.add(other or name.partition(".")[0])
                case ast.Name(name, ast.Store()) | ast.arg(name) | ast.ClassDef(name):
                    names.add(name)
                case ast.FunctionDef(name) | ast.ExceptHandler(_, str(name)) if node is not method:
                    names.add(name)
    return names | {
        n for node in ast.walk(tree) if isinstance(node, ast.Global) for n in node.names
    }
