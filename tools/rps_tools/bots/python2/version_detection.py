"""This module tells which version of Python a file was written for.

It reads the `#!` line, and finds what Python 2.7 could not have run although fissix, our parser for
Python 2, would take it.
"""

import ast
import re

_NEW_SYNTAX = (
    ast.AnnAssign,
    ast.AsyncFunctionDef,
    ast.JoinedStr,
    ast.Match,
    ast.MatMult,
    ast.NamedExpr,
    ast.Nonlocal,
    ast.YieldFrom,
)
_NEW_MODULES = {"dataclasses", "enum", "pathlib", "rps", "secrets", "statistics", "typing"}
_NEW_MEMBERS = {
    "collections": "ChainMap",
    "functools": "cache cached_property lru_cache",
    "itertools": "accumulate batched filterfalse pairwise zip_longest",
    "math": "cbrt comb dist exp2 gcd inf isclose isfinite isqrt lcm log2 nan perm prod tau",
    "random": "binomialvariate choices randbytes",
    "str": "maketrans",
    "time": "monotonic monotonic_ns perf_counter perf_counter_ns process_time time_ns",
}


def declared(text: str) -> int | None:
    """The version that a first line such as `#!/usr/bin/env python2` names."""
    found = re.match(r"#!.*python([23])", text)
    return int(found[1]) if found else None


def only_in_3(tree: ast.Module) -> bool:
    modules = {
        alias.asname: alias.name
        for node in ast.walk(tree)
        if isinstance(node, ast.Import)
        for alias in node.names
    }
    return any(_is_new(node, modules) for node in ast.walk(tree))


def _is_new(node: ast.AST, modules: dict[str | None, str]) -> bool:
    match node:
        case ast.Import(names):
            return any(_lacked(alias.name) for alias in names)
        case ast.ImportFrom(str(module), names):
            return any(_lacked(module, alias.name) for alias in names)
        case ast.Attribute(ast.Name(owner), name):
            return name in _NEW_MEMBERS.get(modules.get(owner, owner), "").split()
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return any(isinstance(item, ast.Starred) for item in items)
        case ast.Dict(keys):
            return None in keys  # As in {**other}.
        case ast.Call(ast.Name("max" | "min"), _, keywords):
            return any(keyword.arg == "default" for keyword in keywords)
        case ast.Call(ast.Name("super"), []) | ast.Raise(_, ast.expr()):
            return True
        case ast.arg(annotation=ast.expr()) | ast.FunctionDef(returns=ast.expr()):
            return True
        case ast.arguments():
            return bool(node.posonlyargs or node.kwonlyargs)
    return isinstance(node, _NEW_SYNTAX)


def _lacked(module: str, name: str = "") -> bool:
    return module.partition(".")[0] in _NEW_MODULES or name in _NEW_MEMBERS.get(module, "").split()
