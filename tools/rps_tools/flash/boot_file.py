"""This module updates the boot.py on a board's drive.

The file belongs to the user, so only some marked lines at its top are ours. They come first so that
an exception further down cannot skip them.
"""

import ast
import re
from collections.abc import Container, Iterator

from rps_tools.common import paths
from rps_tools.common.builds import Build

NAME = "boot.py"

_BEGIN = b"# From here, the machine's lines, which `rps flash` replaces. Put yours below them.\n"
_END = b"# The machine's lines end here.\n"
_OURS = re.compile(rb"(?s)%s.*?%s\r?\n?" % (re.escape(_BEGIN.strip()), re.escape(_END.strip())))
_BLUETOOTH_OFF = b"""\
# So that nobody nearby can reach the files or the console over Bluetooth.
import supervisor
try:
    supervisor.runtime.ble_workflow = False
except NotImplementedError:  # This CircuitPython has no Bluetooth.
    pass
"""
_BLUETOOTH = re.compile(rb"(?m)(?:^|\r)[^#\r\n]*\bble_workflow[ \t]*=(?!=)[ \t]*(\w*)")
_USES_NVM = re.compile(rb"(?m)(^|\r)[^#\r\n]*\bnvm\b")


def name_among(paths: Container[str]) -> str:
    """CircuitPython runs boot.txt only if there is no boot.py."""
    return "boot.txt" if "boot.txt" in paths and NAME not in paths else NAME


def closes_bluetooth(build: Build) -> bool:
    """CircuitPython's Bluetooth workflow lets anyone nearby change the files."""
    return not getattr(build.module, "BLUETOOTH_WORKFLOW", True)


def users_part(content: bytes) -> bytes:
    return _OURS.sub(b"", content)


def updated(existing: bytes, build: Build) -> bytes:
    """With this release's lines, and every byte of the user's."""
    theirs = users_part(existing)
    ours = (paths.FIRMWARE / NAME).read_text(encoding="utf-8").encode()
    if closes_bluetooth(build) and not _BLUETOOTH.search(theirs):
        ours = _BLUETOOTH_OFF + ours
    newline = b"\r\n" if b"\r\n" in theirs else b"\n"
    return (_BEGIN + ours + _END).replace(b"\n", newline) + theirs


def notes(name: str, existing: bytes, build: Build) -> Iterator[str]:
    theirs = users_part(existing)
    danger = "so anyone nearby can change the board's files over Bluetooth"
    if not _compiles(theirs):
        outcome = danger if closes_bluetooth(build) else "so the machine cannot use its spare"
        yield f"Warning: your {name} has an error and cannot run, {outcome}. Mend or delete it."
    elif closes_bluetooth(build) and set(_BLUETOOTH.findall(theirs)) - {b"False"}:
        yield f"Warning: your {name} does not set ble_workflow to False, {danger}."
    elif theirs.strip():
        yield f"Your {name} stays on the board, and still runs before the game."
    if _USES_NVM.search(theirs):
        yield (
            f"Warning: your {name} uses nvm, where the machine keeps all that it learns. One byte "
            "written there can damage the save. Remove that part."
        )


def _compiles(content: bytes) -> bool:
    try:
        ast.parse(content.decode(errors="replace"))  # As text, in which a byte order mark is wrong.
    except (SyntaxError, ValueError):
        return False
    return True
