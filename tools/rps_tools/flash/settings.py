"""This module creates, updates and checks the settings.toml on a board's drive.

The file belongs to the user, so an update touches only CircuitPython's own lines.
"""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from rps import LARGEST_SETTINGS_FILE
from rps.brains import NAMES
from rps.start.settings import ERASED_FLASH, roles, table
from rps_tools.common import settings as reader
from rps_tools.common import user_text
from rps_tools.common.builds import Build
from rps_tools.common.errors import CommandError
from rps_tools.flash import identity

NAME = "settings.toml"
MISNAMED = "settings.toml.txt"  # What Notepad makes of that name.
MISNAMED_ADVICE = f"Move its lines into {NAME}, and delete it. Windows may hide the .txt."
PYSTACK, HEAP = "CIRCUITPY_PYSTACK_SIZE", "CIRCUITPY_HEAP_START_SIZE"

_PYSTACK_BYTES = 4096
_PYSTACK_LINE = f"{PYSTACK} = {_PYSTACK_BYTES}".encode()
# This fits an RP2. CircuitPython does not check, and where it does not fit, memory is corrupted.
_HEAP_BYTES = 98304
_HEAP_LINES = (
    "# A heap that begins in one big piece makes the start quicker.",
    f"{HEAP} = {_HEAP_BYTES}",
)
_OUR_HEAP_LINES = re.compile(r"(?m)^({}\r?\n)?{}\r?$\n?".format(*_HEAP_LINES).encode())
_SOUND_LINE = re.compile(r"""\s*($|#|\[|["']?[\w.-]+["']?\s*=)""")
_PICO_PIN = re.compile(r"GP(1?\d|2[0-8])(_A\d)?|A[0-3]|LED")
_SECTION = re.compile(rb"^[ \t\r]*\[", re.MULTILINE)


class Problem(NamedTuple):
    """With one of CircuitPython's own lines. It repeats nothing that the user has typed."""

    is_fault: bool
    fact: str
    advice: str


def new_file(build: Build) -> bytes:
    lines = [
        # A comment comes first because a byte order mark, which some editors add, hides line 1.
        "# Settings for the rock-paper-scissors machine.",
        "",
        # These come next because CircuitPython reads up to them, a byte at a time, as it starts.
        *(_HEAP_LINES if identity.are_rp2(build.board_ids) else ()),
        "# Drawing text needs a deeper call stack than CircuitPython gives by default.",
        _PYSTACK_LINE.decode(),
        "",
        '# To use a setting, remove the "# " before its name. Put words in double quotes.',
    ]
    for key, (usual, _, *everyday) in table(build.module, NAMES, str.isidentifier).items():
        if everyday:
            example, meaning = everyday
            if key.endswith("_PIN") and (usual or not _is_for_picos(build)):
                example = usual or "NAME OF A FREE PIN"
            lines += ["", f"# {meaning}", f"# {key} = {json.dumps(example, ensure_ascii=False)}"]
    return "".join(f"{line}\n" for line in lines).encode()


def read_own(path: Path, build: Build, own_brains: Iterable[str]) -> bytes:
    """A settings.toml on this computer, however it was saved, if a board will take all of it."""
    text = re.sub(r"\r\n?", "\n", user_text.read(path, megabytes=1))
    for number, line in enumerate(text.split("\n"), start=1):
        if not _SOUND_LINE.match(line):
            raise CommandError(
                f"{path}, line {number}, is not a setting: {user_text.shown(line)[:60]}. "
                'Write each as RPS_BRAIN = "champion", start a comment with #, and save the file '
                "as plain text"
            )
    content = updated(text.encode(), build)
    if len(content) > LARGEST_SETTINGS_FILE:
        raise CommandError(
            f"{path} is too long: the machine reads {LARGEST_SETTINGS_FILE} bytes at most"
        )
    faults = _complaints(text.encode(), build, own_brains)
    for problem in problems(content, build.board_ids):
        if problem.is_fault:
            faults.append(f"{problem.fact} {problem.advice}")
        else:
            print(f"Warning about {path}: {problem.fact} {problem.advice}")
    if faults:
        raise CommandError("\n  ".join([f"every board would complain of {path}:", *faults]))
    return content


def _complaints(text: bytes, build: Build, own_brains: Iterable[str]) -> list[str]:
    def is_pin(name: str) -> bool:
        """Only a Pico's pins are known with no board to ask."""
        return bool(_PICO_PIN.fullmatch(name)) if _is_for_picos(build) else name.isidentifier()

    values, complaints = reader.read(text, build.module, [*NAMES, *own_brains], is_pin)
    jobs: dict[str, str] = {}
    for key in (f"RPS_{role}_PIN" for role in roles(build.module)):
        if values[key] and jobs.setdefault(values[key], key) != key:
            complaints.append(f"{jobs[values[key]]} and {key} cannot both be {values[key]}.")
    return complaints


def _is_for_picos(build: Build) -> bool:
    return all(str(board_id).startswith("raspberry_pi_pico") for board_id in build.board_ids)


def updated(existing: bytes, build: Build) -> bytes:
    """The file as the machine needs it, with all that the user wrote kept."""
    if not existing or ERASED_FLASH in existing:
        return new_file(build)
    if not identity.are_rp2(build.board_ids):
        existing = _OUR_HEAP_LINES.sub(b"", existing)
    if _value(existing, PYSTACK) is not None:
        return existing
    if b"\0" in existing:
        raise CommandError(
            f"the board's {NAME} is in UTF-16 or is damaged, so CircuitPython cannot read it. "
            "Save it as UTF-8, or delete it, and run this again"
        )
    head = _above_sections(existing)
    newline = b"\r\n" if b"\r\n" in existing else b"\n"
    opening = b"" if not head or head.endswith(b"\n") else newline
    return head + opening + _PYSTACK_LINE + newline + existing[len(head) :]


def problems(content: bytes, board_ids: Iterable[str | None]) -> list[Problem]:
    if ERASED_FLASH in content:
        advice = "`rps flash` backs it up and writes a new one, to which you can add your settings."
        return [Problem(True, f"{NAME} is erased flash, as after a power cut.", advice)]
    found = []
    pystack, heap = _value(content, PYSTACK), _number(_value(content, HEAP))
    mend = f"Write it as {_PYSTACK_LINE.decode()}, or the game may stop with 'pystack exhausted'."
    if pystack is None and b"\0" in content:
        found.append(Problem(True, "CircuitPython cannot read the file.", "Save it as UTF-8."))
    elif pystack is None:
        found.append(Problem(True, f"{PYSTACK} is not set.", mend))
    elif not _number(pystack):
        fact = f"CircuitPython ignores {PYSTACK}, which must be a plain number with no quotes."
        found.append(Problem(True, fact, mend))
    elif _number(pystack) < _PYSTACK_BYTES:
        found.append(Problem(False, f"{PYSTACK} is small.", mend))
    if heap > (_HEAP_BYTES if identity.are_rp2(board_ids) else 0):
        fact = f"{HEAP} may be more than this board has, which corrupts its memory."
        found.append(Problem(heap >= _HEAP_BYTES, fact, "Take that line out."))
    return found


def _value(content: bytes, key: str) -> bytes | None:
    """As CircuitPython reads it, which is not as a TOML parser does.

    Only LF ends a line, a byte order mark is part of line 1, and the first of two lines counts.
    """
    pattern = rb"(?m)^[ \t\r]*%s[ \t]*=([^#\n]*)" % key.encode()
    line = re.search(pattern, _above_sections(content))
    return line[1].strip() if line else None


def _number(value: bytes | None) -> int:
    """0 for a value that CircuitPython ignores. It reads as C does, so 010 is eight."""
    for digits, base in ((rb"[1-9]\d*", 10), (rb"0[0-7]+", 8), (rb"0[xX][\da-fA-F]+", 16)):
        if value and len(value) < 16 and re.fullmatch(rb"\+?" + digits, value):
            return int(value, base)
    return 0


def _above_sections(content: bytes) -> bytes:
    """The first [section] ends the file, for CircuitPython."""
    section = _SECTION.search(content)
    return content[: section.start()] if section else content
