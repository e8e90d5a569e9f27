"""This module inserts checks into a brain's code and runs it.

That finds the mistakes that only its values at run time can show.
"""

import ast
from contextlib import suppress
from typing import Any

from rps_tools.bots.parsing import room_to_recurse
from rps_tools.common.errors import CommandError
from rps_tools.own_brains import brain_file, smoke_run
from rps_tools.sandbox.referee import Refereed

_CHECKS = "_checks_"  # The global under which the new code finds them.


class Instrumenter(ast.NodeTransformer):
    """A subclass's `instrument` puts in calls to the methods of `checks`."""

    def __init__(self, text: str, checks: object) -> None:
        self.text, self.checks = text, checks
        self.lines = text.encode().splitlines()

    def instrument(self, node: ast.AST) -> ast.AST:
        """What to put in that node's place. Its children have had their turn."""
        raise NotImplementedError

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.pattern):  # No call may stand in one.
            return node
        return self.instrument(self.generic_visit(node))

    def words(self, node: ast.expr) -> str:
        """As the file has it."""
        if node.end_lineno != node.lineno:
            return "..."
        return self.lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode()

    def call(self, method: str, place: ast.expr, *arguments: Any) -> ast.expr:
        """The method is given the line of `place`, and then the arguments."""
        given: tuple[Any, ...] = (place.lineno, *arguments)
        values = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in given]
        function = ast.Attribute(ast.Name(_CHECKS, ast.Load()), method, ast.Load())
        return ast.copy_location(ast.Call(function, values, []), place)

    def comparison(self, method: str, node: ast.Compare, *arguments: Any) -> ast.expr:
        """For a method that does the work of `==`, `is` or `in`, and so of its opposite too."""
        test = self.call(method, node, *arguments)
        if isinstance(node.ops[0], ast.NotEq | ast.IsNot | ast.NotIn):
            return ast.copy_location(ast.UnaryOp(ast.Not(), test), node)
        return test

    @room_to_recurse()
    def run(self, name: str) -> str:
        """The brain's moves, or none if it fails. The trial gives a better account of that."""

        def load() -> Any:
            tree = ast.fix_missing_locations(self.visit(brain_file.parse(self.text, name)))
            return brain_file.load(compile(tree, name, "exec"), {_CHECKS: self.checks})

        with suppress(CommandError):
            referee = Refereed(load, name, name)
            return str(referee.call(smoke_run.exercise, referee.brain))
        return ""
