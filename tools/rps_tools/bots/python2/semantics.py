"""This module rewrites a syntax tree so that it behaves as it did under Python 2.

Line numbers are kept.
"""

import ast
from collections.abc import Iterator
from typing import Any

from rps_tools.bots.python2 import runtime

RUNTIME = "_python2_"  # The built-in name under which the new code finds `runtime`.
_ORDERINGS = {ast.Lt: "less", ast.LtE: "at_most", ast.Gt: "more", ast.GtE: "at_least"}
# They stay the types that they are, so their argument is put in order for them.
_WALK_THEIR_ARGUMENT = ("list", "tuple", "enumerate", "iter")


def rewrite(tree: ast.Module) -> ast.Module:
    _hoist_globals(tree)
    _leak(tree, _leaked_names(tree))
    return ast.fix_missing_locations(_Rewriter(_divides_truly(tree)).visit(tree))  # type: ignore[no-any-return]


def _divides_truly(tree: ast.Module) -> bool:
    return any(
        isinstance(node, ast.ImportFrom)
        and node.module == "__future__"
        and any(alias.name == "division" for alias in node.names)
        for node in ast.iter_child_nodes(tree)
    )


def _helper(name: str) -> ast.expr:
    return ast.Attribute(ast.Name(RUNTIME, ast.Load()), name, ast.Load())


def _call(name: str, place: ast.AST, *arguments: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(_helper(name), list(arguments), []), place)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, divides_truly: bool) -> None:
        self.floors = not divides_truly

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        match node:
            case ast.BinOp(left, ast.Div(), right) if self.floors:
                return _call("divide", node, left, right)
            case ast.AugAssign(_, ast.Div(), value) if self.floors:
                node.value = _call("Divisor", value, value)
            case ast.Compare(left, [operator], [right]) if type(operator) in _ORDERINGS:
                return _call(_ORDERINGS[type(operator)], node, left, right)
            case ast.Compare(left, operators, others) if {*map(type, operators)} <= {*_ORDERINGS}:
                node.left, *node.comparators = (_call("Ordered", e, e) for e in (left, *others))
            case ast.Attribute(owner, name, ast.Load()) if name in runtime.CHANGED_METHODS:
                return _call("method", node, owner, ast.Constant(name))
            case ast.For() | ast.comprehension():
                node.iter = _call("in_order", node.iter, node.iter)
            case ast.Call(ast.Name(name), [first, *_]) if name in _WALK_THEIR_ARGUMENT:
                if not isinstance(first, ast.Starred):
                    node.args[0] = _call("in_order", first, first)
            case ast.ClassDef():
                node.decorator_list.append(ast.copy_location(_helper("old_class"), node))
        return node


def _in_scope(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, ast.FunctionDef | ast.ClassDef):
            yield from _in_scope(child)


def _hoist_globals(tree: ast.Module) -> None:
    """Python 2 let `global` come after a use of the name."""
    for scope in list(ast.walk(tree)):
        if isinstance(scope, ast.Module | ast.FunctionDef):
            names = []
            for node in _in_scope(scope):
                if isinstance(node, ast.Global):
                    names += node.names
                    node.names = [RUNTIME + "unused"]
            if names and isinstance(scope, ast.FunctionDef):
                scope.body.insert(0, ast.Global(names))


def _targets(node: ast.AST) -> list[ast.Name]:
    """The variables of a comprehension's loops."""
    return [
        name
        for loop in getattr(node, "generators", ())
        for name in ast.walk(loop.target)
        if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store)
    ]


def _leaked_names(tree: ast.Module) -> set[str]:
    """The variables of list comprehensions that are also read outside one.

    A loop or a function that gives the name a value of its own does not count.
    """
    lists = [node for node in ast.walk(tree) if isinstance(node, ast.ListComp)]
    names = {name.id for node in lists for name in _targets(node)}
    return names.intersection(_read_freely(tree, frozenset()))


def _read_freely(node: ast.AST, bound: frozenset[str]) -> Iterator[str]:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id not in bound:
        yield node.id
    bound |= {name.id for name in _targets(node)}
    if isinstance(node, ast.For | ast.FunctionDef | ast.Lambda):
        own = {*_given_by(node)}
        lists = (each for each in ast.walk(node) if isinstance(each, ast.ListComp))
        bound |= own - {name.id for each in lists for name in _targets(each)}
    for child in ast.iter_child_nodes(node):
        yield from _read_freely(child, bound)


def _given_by(node: ast.For | ast.FunctionDef | ast.Lambda) -> Iterator[str]:
    if isinstance(node, ast.For):
        return (name.id for name in ast.walk(node.target) if isinstance(name, ast.Name))
    return (parameter.arg for parameter in node.args.args)


def _leak(node: ast.AST, names: set[str], allowed: bool = True) -> None:
    """`[f(x) for x in y]` becomes `[f(x) for x_ in y if [x := x_]]`, where := is allowed."""
    if isinstance(node, ast.ClassDef | ast.GeneratorExp | ast.SetComp | ast.DictComp):
        allowed = False
    elif isinstance(node, ast.FunctionDef):
        allowed = True
    for child in ast.iter_child_nodes(node):
        is_source = isinstance(node, ast.comprehension) and child is node.iter
        _leak(child, names, allowed and not is_source)
    if allowed and isinstance(node, ast.ListComp):
        for loop in node.generators:
            for name in _targets(ast.ListComp(node.elt, [loop])):
                if name.id in names:
                    outer, name.id = ast.Name(name.id, ast.Store()), RUNTIME + name.id
                    copy = ast.NamedExpr(outer, ast.Name(name.id, ast.Load()))
                    loop.ifs.insert(0, ast.List([copy], ast.Load()))
