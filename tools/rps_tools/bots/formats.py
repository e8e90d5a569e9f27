"""This module tells whether a file is a brain or some site's bot, without running the file."""

import ast
from enum import Enum

from rps_tools.common.errors import CommandError

_Function = ast.FunctionDef | ast.Lambda


class Format(Enum):
    BRAIN = "a brain"
    RPSCONTEST = "an rpscontest.com bot"
    KAGGLE = "a Kaggle bot"
    FREECODECAMP = "a freeCodeCamp bot"


def format_of(tree: ast.Module, name: str) -> Format:
    if is_brain(tree):
        return Format.BRAIN
    if _is_contests(tree):
        return Format.RPSCONTEST
    if _has_player(tree) or _ends_like_a_player(tree):
        return Format.FREECODECAMP
    if _may_be_kaggles(tree):
        return Format.KAGGLE
    raise CommandError(
        f"{name} is neither a brain nor a bot. A brain starts with `from rps.brains import Brain` "
        "and has a subclass of Brain; a bot sets `output`, has a function `player(prev_play)`, or "
        "ends with a function of `observation` and `configuration`"
    )


def plays_by_itself(tree: ast.Module) -> bool:
    """Whether it is more than a helper, even if another file imports it."""
    if is_brain(tree):
        return _has_choose(tree)
    return _is_contests(tree) or _has_player(tree) or _is_surely_kaggles(tree)


def imports(tree: ast.Module) -> set[str]:
    """The first part of the name of every module that it imports."""
    nodes = list(ast.walk(tree))
    modules = [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names]
    return {module.partition(".")[0] for module in modules}


def brain_classes(tree: ast.Module) -> list[ast.ClassDef]:
    """Those whose base is called Brain, or comes from the package of brains."""
    bases = {"Brain"} | {
        alias.asname or alias.name
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("rps.brains")
        for alias in node.names
    }
    return [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.ClassDef)
        and any(ast.unparse(base).rpartition(".")[2] in bases for base in node.bases)
    ]


def is_brain(tree: ast.Module) -> bool:
    """A bot may borrow from `rps`, or have a class of its own that is called Brain."""
    is_bot = _is_surely_kaggles(tree) or _has_player(tree) or _sets_output(tree)
    if "rps" in imports(tree):
        return bool(brain_classes(tree)) or not is_bot
    return not is_bot and _has_choose(tree)  # Its import is missing, or it is built on a helper.


def _has_choose(tree: ast.Module) -> bool:
    return any(
        isinstance(method, ast.FunctionDef) and method.name == "choose"
        for node in tree.body
        if isinstance(node, ast.ClassDef) and node.bases
        for method in node.body
    )


def _is_contests(tree: ast.Module) -> bool:
    """Many of Kaggle's bots were adapted from the contest's, and have kept `input` and `output`."""
    if not _sets_output(tree):
        return False
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id == "input"]
    is_given_input = bool(names) and all(isinstance(name.ctx, ast.Load) for name in names)
    if _is_surely_kaggles(tree) or (_has_player(tree) and _ends_uncalled(tree)):
        return False
    ends_by_playing = not isinstance(tree.body[-1], ast.FunctionDef) and _sets_output(tree.body[-1])
    return is_given_input or ends_by_playing or not _ends_uncalled(tree)


def _sets_output(node: ast.AST) -> bool:
    """Whether it sets the global, since any bot may well have a local of that name."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return any(isinstance(n, ast.Global) and "output" in n.names for n in ast.walk(node))
    if isinstance(node, ast.Name):
        return node.id == "output" and isinstance(node.ctx, ast.Store)
    return any(map(_sets_output, ast.iter_child_nodes(node)))


def _has_player(tree: ast.Module) -> bool:
    """freeCodeCamp's function, which needs one argument only."""
    function = _functions(tree).get("player")
    if function is None or _is_surely_kaggles(tree):
        return False
    given = function.args.args
    return bool(given) and len(given) - len(function.args.defaults) <= 1


def _ends_like_a_player(tree: ast.Module) -> bool:
    """The same function under another name."""
    return _first_parameter(tree) in ("prev_play", "prev_opponent_play")


def _is_surely_kaggles(tree: ast.Module) -> bool:
    words = {getattr(node, "attr", None) for node in ast.walk(tree)}
    words |= {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    takes_an_observation = _first_parameter(tree) in ("obs", "observation", "observations")
    return "lastOpponentAction" in words or (takes_an_observation and _ends_uncalled(tree))


def _may_be_kaggles(tree: ast.Module) -> bool:
    """Kaggle takes anything that can be called, even if another file made it."""
    return any(
        isinstance(node, ast.FunctionDef | ast.Lambda | ast.ImportFrom)
        or (isinstance(node, ast.Assign) and isinstance(node.value, ast.Call | ast.Attribute))
        for node in ast.walk(tree)
    )


def _functions(tree: ast.Module) -> dict[str, _Function]:
    functions: dict[str, _Function] = {}
    for statement in tree.body:
        match statement:
            case ast.FunctionDef(name):
                functions[name] = statement
            case ast.Assign([ast.Name(name)], ast.Lambda() as function):
                functions[name] = function
    return functions


def _first_parameter(tree: ast.Module) -> str:
    """Of the last function."""
    functions = list(_functions(tree).values())
    return functions[-1].args.args[0].arg if functions and functions[-1].args.args else ""


def _ends_uncalled(tree: ast.Module) -> bool:
    """Whether the last function or object is left for someone else to call."""
    last = ""
    for statement in tree.body:
        match statement:
            case ast.FunctionDef(name) | ast.Assign([ast.Name(name)], ast.Lambda()):
                last = name
            case ast.Assign([ast.Name(name)], _) if "agent" in name.lower():
                last = name
    return bool(last) and not any(
        isinstance(node, ast.Name) and node.id == last and isinstance(node.ctx, ast.Load)
        for statement in tree.body
        if not (isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test))
        for node in ast.walk(statement)
    )
