"""Which files of a folder are entries, and which only help one."""

import ast
from pathlib import Path

from rps_tools.bots import formats, reading, source
from rps_tools.bots.surroundings import could_be_beside
from rps_tools.common.errors import CommandError

MOST_FILES = 500


def find(folder: Path) -> tuple[list[Path], list[str]]:
    """The entries, and notes on what looks like one and is not."""
    if not folder.is_dir():
        raise CommandError(f"{folder} is not a folder; give the one that holds the .py files")
    shown = [path for path in folder.iterdir() if not path.name.startswith((".", "__"))]
    shown.sort(key=lambda path: path.name)
    files = [path for path in shown if path.suffix.lower() == ".py" and path.is_file()]
    if len(files) > MOST_FILES:
        raise CommandError(f"{folder} has {len(files):,} .py files, and the limit is {MOST_FILES}")

    trees = {path: tree for path in files if (tree := _tree(path))}
    imported = {
        module
        for path, tree in trees.items()
        for module in formats.imports(tree) - {path.stem}
        if could_be_beside(module)
    }
    helpers = [p for p in trees if p.stem in imported and not _plays_by_itself(trees[p])]
    strays = [p for p in shown if p not in files and p.name not in imported and _holds_code(p)]
    notes = [
        f"Not entered, {why}: {', '.join(path.name for path in paths)}."
        for why, paths in (
            ("since another file imports it", helpers),
            ("since it is not a .py file in the folder itself", strays),
        )
        if paths
    ]
    return [path for path in files if path not in helpers], notes


def _tree(path: Path) -> ast.Module | None:
    """A file that cannot be read stays an entry, so that it is listed with its fault."""
    try:
        return reading.parse(source.read(path), path.name)
    except CommandError:
        return None


def _plays_by_itself(tree: ast.Module) -> bool:
    """One entry may well import another."""
    if formats.is_brain(tree):
        return formats.has_choose(tree)
    return formats.is_contests(tree) or formats.has_player(tree) or formats.is_surely_kaggles(tree)


def _holds_code(path: Path) -> bool:
    """Such as Notepad's ann.py.txt, a notebook, or a pupil's own folder."""
    if path.is_dir():
        return any(path.glob("*.py"))
    return bool({".py", ".ipynb"} & {suffix.lower() for suffix in path.suffixes})
