"""The list, kept on the board, of what we put there. It tells our files from the user's."""

import re
from collections.abc import Iterable

from rps_tools.common.builds import Build
from rps_tools.common.paths import BOARDS
from rps_tools.flash.target import Fingerprint

PATH = "lib/rps_installed.txt"

Entry = tuple[str, Fingerprint]

_HEADING = "# What `rps flash` installed: CRC-32, size, path. Any other file is yours.\n"
_LINE = re.compile(r"^([0-9a-f]{8}) ([0-9]{1,9}) (.+?)\r?$", re.MULTILINE)
_BUILD = re.compile(r"^# Build: (.+?)\s*$", re.MULTILINE)


def parse(content: bytes) -> set[Entry]:
    """A damaged line is skipped. Its file then counts as the user's, which is the safe mistake."""
    lines = _LINE.findall(content.decode(errors="replace"))
    return {(path, Fingerprint(int(size), int(crc, 16))) for crc, size, path in lines}


def build_in(content: bytes) -> str | None:
    """What was given to --board: the name of a build, or that of the user's own .py file."""
    found = _BUILD.search(content.decode(errors="replace"))
    return found[1] if found else None


def dump(entries: Iterable[Entry], build: Build | None = None) -> bytes:
    lines = [f"{crc:08x} {size} {path}\n" for path, (size, crc) in sorted(entries)]
    if build:
        name = build.name if build.path.parent == BOARDS else build.path.name
        lines.insert(0, f"# Build: {name}\n")
    return (_HEADING + "".join(lines)).encode(errors="replace")
