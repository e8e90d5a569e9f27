"""Turning off CircuitPython's Bluetooth workflow, which lets anyone nearby change the files.

Only boot.py runs early enough to do it. That file is the user's, so we only add lines to it.
"""

import ast
import re

from rps_tools.common.builds import Build

# First in the file, so that an exception further down cannot skip them.
LINES = b"""\
# Added by `rps flash`, so that nobody nearby can reach the files or the console over Bluetooth.
import supervisor
try:
    supervisor.runtime.ble_workflow = False
except NotImplementedError:  # This CircuitPython has no Bluetooth.
    pass
"""
BOOT_FILE = "boot.py"

_SETTING = re.compile(rb"(?:^|\r)[^#\r\n]*\bble_workflow[ \t]*=(?!=)[ \t]*(\w*)", re.MULTILINE)


def must_be_off(build: Build) -> bool:
    return not getattr(build.module, "BLUETOOTH_WORKFLOW", True)


def turned_off(existing: bytes | None) -> bytes:
    """The boot file with every existing byte kept. One that has made its own choice is left."""
    if existing and _SETTING.search(existing):
        return existing
    newline = b"\r\n" if existing and b"\r\n" in existing else b"\n"
    return LINES.replace(b"\n", newline) + (existing or b"")


def notes(name: str, existing: bytes | None) -> list[str]:
    content = turned_off(existing)
    danger = "so anyone nearby can change the board's files over Bluetooth"
    if not _compiles(content):
        return [f"Warning: your {name} has an error and cannot run, {danger}. Mend or delete it."]
    if b"False" not in _SETTING.findall(content):
        return [f"Warning: your {name} does not set ble_workflow to False, {danger}."]
    if content != existing:
        return [f"Lines at the top of {name} turn Bluetooth off, once the board is next reset."]
    return []


def _compiles(content: bytes) -> bool:
    try:
        ast.parse(content.decode(errors="replace"))  # As text, in which a byte order mark is wrong.
    except (SyntaxError, ValueError):
        return False
    return True
