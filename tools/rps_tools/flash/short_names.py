"""This module shortens the firmware's private names and parameter names before it is compiled.

CircuitPython interns every name that it loads as a qstr, and never frees one. Each module here
numbers its own names from `_0`, so all the modules share a few dozen qstrs in place of hundreds.
Only names change: every statement stays on its line, so tracebacks still fit the source. Public
names stay too, so any one module can be replaced by its unshortened .py.
"""

import ast
import io
import itertools
import re
import symtable
import tokenize
from collections.abc import Collection, Iterator
from typing import TypeVar

_PRIVATE = re.compile(r"_[^\W_]\w*")
_Node = TypeVar("_Node", bound=ast.AST)


def shorten(modules: dict[str, bytes], documented: Collection[str]) -> dict[str, bytes]:
    """Returns the source of each module, by its path, with shortened names.

    Users' code may call the `documented` modules by keyword, so their parameters keep their names.
    """
    trees = {path: ast.parse(source, path) for path, source in modules.items()}
    shared = {"self"}.union(*map(_names_that_cross_modules, trees.values()))
    shared |= {node.arg for path in documented for node in _nodes(trees[path], ast.arg)}
    shared |= _inherited_attributes(trees.values())
    shortened = {}
    for path, source in modules.items():
        text = source.decode()
        parameters = _plain_parameters(symtable.symtable(text, path, "exec"))
        shortened[path] = _rename(text, parameters, shared | _names_in_strings(trees[path]))
    return shortened


def _nodes(tree: ast.AST, kind: type[_Node]) -> Iterator[_Node]:
    return (node for node in ast.walk(tree) if isinstance(node, kind))


def _names_that_cross_modules(tree: ast.Module) -> Iterator[str]:
    """Yields the keywords of calls, the keyword-only parameters, and the words of imports."""
    for node in ast.walk(tree):
        if isinstance(node, ast.keyword) and node.arg:
            yield node.arg
        elif isinstance(node, ast.arguments):
            yield from (parameter.arg for parameter in node.kwonlyargs)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            yield from re.findall(r"\w+", ast.unparse(node))


def _inherited_attributes(trees: Collection[ast.Module]) -> set[str]:
    """Returns the attributes and methods of each module whose class another module extends.

    A subclass shares its instance with its base, so two separate numberings would collide there.
    """
    imported_bases = set()
    for tree in trees:
        classes = list(_nodes(tree, ast.ClassDef))
        bases = {ast.unparse(base).split(".")[-1] for node in classes for base in node.bases}
        imported_bases |= bases - {node.name for node in classes}
    members = set()
    for tree in trees:
        classes = list(_nodes(tree, ast.ClassDef))
        if any(node.name in imported_bases for node in classes):
            members |= {node.attr for node in _nodes(tree, ast.Attribute)}
            members |= {node.name for node in _nodes(tree, ast.FunctionDef)}
    return members


def _names_in_strings(tree: ast.Module) -> set[str]:
    """Returns the names that `getattr` or an f-string may use, which are not tokens to rename."""
    names = {node.value for node in _nodes(tree, ast.Constant) if isinstance(node.value, str)}
    for field in _nodes(tree, ast.FormattedValue):
        names.update(re.findall(r"\w+", ast.unparse(field.value)))
    return names


def _plain_parameters(module: symtable.SymbolTable) -> set[str]:
    """Returns the parameters whose names never also mean a global or a class's member."""
    parameters, others, scopes = set(), set(), [module]
    for scope in scopes:
        scopes += scope.get_children()
        for symbol in scope.get_symbols():
            if symbol.is_parameter():
                parameters.add(symbol.get_name())
            elif symbol.is_global() or not isinstance(scope, symtable.Function):
                others.add(symbol.get_name())
    return parameters - others


def _rename(text: str, parameters: set[str], kept: set[str]) -> bytes:
    tokens = list(tokenize.generate_tokens(io.StringIO(text).readline))
    lines, short_names = io.StringIO(text).readlines(), dict[str, str]()
    # From the end backwards, so that a replacement does not move the tokens that are yet to come.
    for before, token in reversed(list(itertools.pairwise(tokens[-1:] + tokens))):
        name = token.string
        is_parameter = name in parameters and before.string != "."
        if (is_parameter or _PRIVATE.fullmatch(name)) and name not in kept:
            short_name = short_names.setdefault(name, f"_{len(short_names)}")
            (row, start), (_, end) = token.start, token.end
            lines[row - 1] = lines[row - 1][:start] + short_name + lines[row - 1][end:]
    return "".join(lines).encode()
