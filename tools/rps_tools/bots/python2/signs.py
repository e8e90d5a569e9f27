"""Telling which Python a file is for, when both can parse it."""

import ast
import re
from collections.abc import Iterator

from rps_tools.bots.python2 import library, meaning

_OLD_MODULES = {"cPickle", "cStringIO", "StringIO", "Queue", "__builtin__"}
_NEW_SYNTAX = (ast.JoinedStr, ast.NamedExpr, ast.Nonlocal, ast.AnnAssign, ast.Match, ast.YieldFrom)
_GIVE_FLOATS = {"float", "random", "uniform", "gauss", "sqrt", "log", "exp"}


def declared(text: str) -> int | None:
    """The version that a first line such as `#!/usr/bin/env python2` names."""
    found = re.match(r"#!.*python([23])", text)
    return int(found[1]) if found else None


def only_in_3(tree: ast.Module) -> bool:
    return any(
        isinstance(node, _NEW_SYNTAX)
        or (isinstance(node, ast.Starred) and isinstance(node.ctx, ast.Store))
        or (isinstance(node, ast.arg) and node.annotation)
        for node in ast.walk(tree)
    )


def only_in_2(tree: ast.Module) -> bool:
    """Whether it uses something that Python 3 lacks, without providing it for itself."""
    used, own = set(), set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Load()) if name in library.REMOVED_BUILTINS:
                used.add(name)
            case ast.Attribute(_, name) if name in meaning.OLD_METHODS:
                used.add(name)
            case ast.Attribute(ast.Name(module), name) if _is_removed(module, name):
                used.add(module)
            case ast.ImportFrom(str(module), names):
                if module in _OLD_MODULES or any(_is_removed(module, n.name) for n in names):
                    used.add(module)
            case ast.Import(names):
                used |= {alias.name for alias in names} & _OLD_MODULES
            case ast.keyword("cmp") | ast.FunctionDef("__cmp__" | "__nonzero__" | "__div__"):
                return True
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.arg(name):
                own.add(name)
            case ast.alias(name, other) if name not in {*library.REMOVED_MEMBERS, *_OLD_MODULES}:
                own.add(other or name)
    return bool(used - own)


def _is_removed(module: str, name: str) -> bool:
    return name in library.REMOVED_MEMBERS.get(module, ())


def difference(tree: ast.Module) -> tuple[int, str] | None:
    """The first line where Python 2 may do something else with no error from either, and what."""
    return min(_differences(tree), default=None)


def _differences(tree: ast.Module) -> Iterator[tuple[int, str]]:
    floors = not meaning.divides_truly(tree)
    for name, line in meaning.leaked_names(tree).items():
        yield line, f"lets the list comprehension change `{name}` outside it"
    for node in ast.walk(tree):
        match node:
            case ast.BinOp(left, ast.Div(), right) | ast.AugAssign(left, ast.Div(), right):
                if floors and not (_is_float(left) or _is_float(right)):
                    yield node.lineno, "rounds down when it divides whole numbers"
            case ast.Call(ast.Name("round")):
                yield node.lineno, "rounds a half away from zero"
            case ast.Assign(_, value) | ast.If(value) | ast.While(value) | ast.Return(value):
                if name := _lazy(value):
                    yield node.lineno, f"gets a list from `{name}`"
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
                if name := _lazy(left, "range", "keys") or _lazy(right, "range", "keys"):
                    yield node.lineno, f"gets a list from `{name}`"
            case ast.Call(ast.Name("max" | "min"), [table], [ast.keyword("key", key)]):
                if ast.unparse(key) == f"{ast.unparse(table).removesuffix('.keys()')}.get":
                    yield node.lineno, "has a dict's keys in another order, which decides ties"


def called(node: ast.AST | None) -> str:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name
    return ""


def _lazy(node: ast.expr | None, *also: str) -> str:
    name = called(node)
    return name if name in ("map", "filter", "zip", "values", "items", *also) else ""


def _is_float(node: ast.expr) -> bool:
    match node:
        case ast.Constant(float()):
            return True
        case ast.BinOp(left, _, right):
            return _is_float(left) or _is_float(right)
        case ast.UnaryOp(_, operand):
            return _is_float(operand)
    return called(node) in _GIVE_FLOATS
