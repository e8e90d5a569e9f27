"""This module finds the build that a board has already, so a second installation need not ask."""

import ast
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from rps_tools.common import builds
from rps_tools.common.builds import Build
from rps_tools.common.errors import CommandError
from rps_tools.flash import manifest, payload
from rps_tools.flash.file_listing import FileListing
from rps_tools.flash.target import Target

# All that the installer needs of a board file.
_FACTS = ("LIBRARIES", "BLUETOOTH_WORKFLOW")


@dataclass(frozen=True)
class _OwnBuild(Build):
    """A board file of the user's, as it is on the board."""

    text: str

    @property
    def source(self) -> str:
        return self.text


def build_on(target: Target, board_id: str | None) -> Build | None:
    """With no `board_id`, any build fits."""
    board = FileListing(target)
    content = board.read(payload.BOARD_FILE)
    name = manifest.build_in(board.read(manifest.PATH) or b"")
    if name and name.lower().endswith(".py"):
        return _own_build(name, content, board_id) if content else None
    fitting = (build for build in builds.load_all() if board_id in (*build.board_ids, None))
    if name:
        return next((build for build in fitting if build.name == name), None)
    # The list is lost, or comes from a release that did not note the build.
    return next((build for build in fitting if build.source.encode() == content), None)


def _own_build(name: str, content: bytes, board_id: str | None) -> Build:
    """It is read and never run, because the board may be a stranger's."""
    module = ModuleType("rps_board")
    vars(module).update(BOARD_IDS=(board_id,), PINS={}, PRESSED=())  # Enough for a settings.toml.
    try:
        text = content.decode("utf-8-sig")
        vars(module).update(_facts(ast.parse(text)))
        if not all(library.isidentifier() for library in module.LIBRARIES):
            raise ValueError
    except (SyntaxError, ValueError, AttributeError, TypeError):
        raise CommandError(
            f"the board has a board file of your own, {name}, and its copy in "
            f"{payload.BOARD_FILE} does not plainly list its LIBRARIES. Pass the file to --board"
        ) from None
    return _OwnBuild(Path(name).stem, Path(name), module, text)


def _facts(tree: ast.Module) -> dict[str, object]:
    """Raises ValueError if one of them takes running the file to know."""
    facts = [
        (target.id, ast.literal_eval(line.value))
        for line in tree.body
        if isinstance(line, ast.Assign)
        for target in line.targets
        if isinstance(target, ast.Name) and target.id in _FACTS
    ]
    mentions = sum(isinstance(node, ast.Name) and node.id in _FACTS for node in ast.walk(tree))
    if mentions != len(facts):
        raise ValueError
    return dict(facts)
