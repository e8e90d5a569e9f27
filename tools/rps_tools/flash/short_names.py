"""This module shortens the firmware's private names and parameter names before it is compiled.

CircuitPython interns every name that it loads as a qstr, and never frees one. Here each module's
own names become single letters, which drawing text interns anyway, so they cost nothing. Every
statement stays on its line, so tracebacks still fit the source. Public names stay too, so any one
module can be replaced by its unshortened .py.
"""

import ast
import io
import itertools
import re
import string
import symtable
import tokenize
from collections.abc import Collection, Iterator
from typing import TypeVar

_PRIVATE = re.compile(r"_[^\W_]\w*")
_WORD = re.compile(r"(\.?)(\w+)")
_F_STRING_FIELD = re.compile(r"\{[^{}]*\}")
_Node = TypeVar("_Node", bound=ast.AST)


def shorten(
    modules: dict[str, bytes], documented: Collection[str], extended: Collection[str] = ()
) -> dict[str, bytes]:
    """Returns the source of each module, by its path, with shortened names.

    Users' code may call the `documented` modules by keyword, so their parameters keep their names.
    It may subclass the `extended` classes, so those keep their members' names.
    """
    trees = {path: ast.parse(source, path) for path, source in modules.items()}
    kept = {"self"}.union(*map(_names_that_cross_modules, trees.values()))
    kept |= {node.arg for path in documented for node in _nodes(trees[path], ast.arg)}
    kept |= _inherited_members(trees.values(), set(extended))
    # A subclass of Group inherits x and y, for example, so no module may take those for its own.
    attributes = {node.attr for tree in trees.values() for node in _nodes(tree, ast.Attribute)}
    shortened = {}
    for path, source in modules.items():
        text, tree = source.decode(), trees[path]
        names = _plain_locals(symtable.symtable(text, path, "exec"))
        private = {word for _, word in _WORD.findall(text) if _PRIVATE.fullmatch(word)}
        taken = attributes | set(re.findall(r"\w+", ast.unparse(tree)))
        letters = [letter for letter in string.ascii_letters if letter not in taken]
        supply = itertools.chain(letters, (f"_{number}" for number in itertools.count()))
        old_names = sorted((names | private) - kept - _names_to_leave(tree))
        shortened[path] = _rename(text, dict(zip(old_names, supply, strict=False))).encode()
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


def _inherited_members(trees: Collection[ast.Module], extended: set[str]) -> set[str]:
    """Returns the attributes and methods of each class that another module extends.

    A subclass shares its instance with its bases, so two modules' letters would collide there.
    """
    for tree in trees:
        classes = list(_nodes(tree, ast.ClassDef))
        extended |= set().union(*map(_bases, classes)) - {node.name for node in classes}
    members = set()
    for tree in trees:
        for node in reversed(list(_nodes(tree, ast.ClassDef))):  # A base comes after its subclass.
            if node.name in extended:
                extended |= _bases(node)
                members |= {member.attr for member in _nodes(node, ast.Attribute)}
                members |= {member.name for member in _nodes(node, ast.FunctionDef)}
                members |= {member.id for member in _nodes(node, ast.Name) if member.id[0] == "_"}
    return members


def _bases(node: ast.ClassDef) -> set[str]:
    return {ast.unparse(base).split(".")[-1] for base in node.bases}


def _names_to_leave(tree: ast.Module) -> set[str]:
    """Returns the names that `getattr` may be given, and those that `const` makes vanish anyway."""
    names = {node.value for node in _nodes(tree, ast.Constant) if isinstance(node.value, str)}
    for node in _nodes(tree, ast.Assign):
        if isinstance(node.value, ast.Call) and ast.unparse(node.value.func) == "const":
            names.add(ast.unparse(node.targets[0]))
    return names


def _plain_locals(module: symtable.SymbolTable) -> set[str]:
    """Returns the parameters and inner functions whose names never also mean a global or a member.

    Other local variables have no names in compiled code.
    """
    found, others, scopes = set(), set(), [module]
    for scope in scopes:
        scopes += scope.get_children()
        for symbol in scope.get_symbols():
            if symbol.is_global() or not isinstance(scope, symtable.Function):
                others.add(symbol.get_name())
            elif symbol.is_parameter() or symbol.is_namespace():
                found.add(symbol.get_name())
    return found - others


def _rename(text: str, short_names: dict[str, str]) -> str:
    def rename(word: re.Match[str], dot: str = "") -> str:
        """After a dot, a public name is an attribute that only looks like a parameter."""
        is_public_attribute = (dot or word[1]) and not word[2].startswith("_")
        return word[0] if is_public_attribute else word[1] + short_names.get(word[2], word[2])

    tokens = list(tokenize.generate_tokens(io.StringIO(text).readline))
    starts = [0, 0, *itertools.accumulate(map(len, io.StringIO(text)))]  # Of each line, from 1.
    pieces, done = [], 0
    for before, token in itertools.pairwise(tokens[-1:] + tokens):
        if token.type == tokenize.NAME and (word := _WORD.fullmatch(token.string)):
            new = rename(word, "." * (before.string == "."))
        elif token.type == tokenize.STRING and re.match(r"(?i)r?fr?['\"]", token.string):
            # Before Python 3.12, an f-string is one token.
            new = _F_STRING_FIELD.sub(lambda field: _WORD.sub(rename, field[0]), token.string)
        else:
            continue
        pieces += [text[done : starts[token.start[0]] + token.start[1]], new]
        done = starts[token.end[0]] + token.end[1]
    return "".join(pieces) + text[done:]
