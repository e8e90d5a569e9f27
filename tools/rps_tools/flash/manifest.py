"""This module reads and writes the manifest, a list on the board of the files that we installed.

The manifest tells our files from the user's.
"""

import re

from rps_tools.common.builds import Build
from rps_tools.flash.target import Fingerprint

PATH = "lib/rps_installed.txt"

Entry = tuple[str, Fingerprint]

HEADING = "# What `rps flash` installed: CRC-32, size, path. Any other file is yours.\n"
_LINE = re.compile(r"^([0-9a-f]{8}) ([0-9]{1,9}) (.+?)\r?\n", re.MULTILINE)
_BUILD = re.compile(r"^# Build: (.+?)\s*$", re.MULTILINE)


def parse(content: bytes) -> set[Entry]:
    """A damaged line is skipped. Its file then counts as the user's, which is the safe mistake."""
    lines = _LINE.findall(content.decode(errors="replace"))
    return {(path, Fingerprint(int(size), int(crc, 16))) for crc, size, path in lines}


def build_in(content: bytes) -> str | None:
    """What was given to --board: the name of a build, or that of the user's own .py file."""
    found = _BUILD.search(content.decode(errors="replace"))
    return found[1] if found else None


def entries(files: dict[str, bytes]) -> set[Entry]:
    return {(path.lower(), Fingerprint.of(content)) for path, content in files.items()}


def dump(listed: set[Entry], build: Build) -> bytes:
    name = build.name if build.is_shipped else build.path.name
    # The board compares this sum with its drive as it starts: see firmware/lib/rps_intact.
    compiled = [(path, size) for path, (size, _) in listed if path.endswith(".mpy")]
    libraries = " ".join(sorted({path.removeprefix("lib/").split("/")[0] for path, _ in compiled}))
    total = f"# Compiled: {sum(size for _, size in compiled)} bytes {libraries}".strip()
    lines = [HEADING, f"{total}\n", f"# Build: {name}\n"]
    lines += [f"{crc:08x} {size} {path}\n" for path, (size, crc) in sorted(listed)]
    return "".join(lines).encode(errors="replace")
