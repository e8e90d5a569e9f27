"""This module finds a folder's tournament entries, and says why each other file is not one."""

import ast
from collections.abc import Container
from pathlib import Path

from rps_tools.arena.entrants import text_of
from rps_tools.bots import formats, parsing
from rps_tools.bots.environment import could_be_beside
from rps_tools.common.errors import CommandError

MOST_FILES = 500
_LITTER = ("._", ".DS_Store", "__pycache__")  # How the names begin that no person made.


def find(folder: Path, outputs: Container[Path]) -> tuple[list[Path], list[str]]:
    """The entries, and notes that name all else in the folder but the command's own outputs."""
    if not folder.is_dir():
        raise CommandError(f"{folder} is not a folder; give the one that holds the .py files")
    paths = [path for path in folder.iterdir() if not path.name.startswith(_LITTER)]
    paths = sorted((p for p in paths if p.resolve() not in outputs), key=lambda path: path.name)
    files = [path for path in paths if path.suffix.lower() == ".py" and path.is_file()]
    if len(files) > MOST_FILES:
        raise CommandError(f"{folder} has {len(files):,} .py files, and the limit is {MOST_FILES}")

    trees = {path: tree for path in files if (tree := _tree(path))}
    imported = {
        module
        for path, tree in trees.items()
        for module in formats.imports(tree) - {path.stem}
        if could_be_beside(module)
    }

    def why_not(path: Path) -> str:
        if path.is_dir():
            is_helper = path.name in imported
        else:
            tree = trees.get(path)
            is_helper = bool(tree and path.stem in imported and not formats.plays_by_itself(tree))
        if is_helper:
            return "another file imports it"
        if path.is_dir():
            return "it is a folder, and those are not searched"
        if path.suffix.lower() != ".py":
            return "its name does not end in .py"
        return "" if path.is_file() else "it is not a file that can be read"

    sorted_out: dict[str, list[Path]] = {"": []}
    for path in paths:
        sorted_out.setdefault(why_not(path), []).append(path)
    return sorted_out.pop(""), [
        f"Not entered, since {why}: {', '.join(path.name for path in others)}."
        for why, others in sorted_out.items()
    ]


def _tree(path: Path) -> ast.Module | None:
    """A file that cannot be read stays an entry, so that it is listed with its fault."""
    try:
        return parsing.parse(text_of(path), path.name)
    except CommandError:
        return None
