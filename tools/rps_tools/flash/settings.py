"""The drive's settings.toml. It belongs to the user, so we only ever add one line to it."""

import codecs
import re
from pathlib import Path

from rps.start.settings import LARGEST
from rps_tools.common import user_text
from rps_tools.common.errors import CommandError

NAME = "settings.toml"

_PYSTACK_KEY = b"CIRCUITPY_PYSTACK_SIZE"
_PYSTACK_BYTES = 4096
_PYSTACK_LINE = b"%s = %d" % (_PYSTACK_KEY, _PYSTACK_BYTES)
# It opens with a comment because a byte order mark, which some editors add, hides line 1.
_NEW_FILE = b"""\
# Settings for the rock-paper-scissors machine.
# To use an example, remove the "# " before it. Put words in double quotes.
# RPS_BRAIN = "champion"
# RPS_DEBOUNCE_MS = 10
# RPS_ROCK_PIN = "GP13"
# RPS_ROCK_PRESSED = "low"

# A heap that begins in one big piece makes the start quicker.
CIRCUITPY_HEAP_START_SIZE = 98304
# Drawing text needs a deeper call stack than CircuitPython gives by default.
"""
_SOUND_LINE = re.compile(r"""\s*($|#|\[|["']?[\w.-]+["']?\s*=)""")
# These read as CircuitPython does, which is not as a TOML parser does: only LF ends a line, a
# byte order mark is part of line 1, and the first [section] ends the file.
_SECTION = re.compile(rb"^[ \t\r]*\[", re.MULTILINE)
_PYSTACK_SETTING = re.compile(
    rb"^[ \t\r]*%s[ \t]*=[ \t]*([1-9]\d{,8})?" % _PYSTACK_KEY, re.MULTILINE
)
_LOG_SETTING = re.compile(
    rb"""(?:^|\r)[ \t]*RPS_LOG_FILE[ \t]*=[ \t]*["']?/?([^"'#\r\n]+)""", re.MULTILINE
)


def read_own(path: Path) -> bytes:
    """A settings.toml on this computer, however it was saved, as a board can read it."""
    text = re.sub(r"\r\n?", "\n", user_text.read(path, megabytes=1))
    for number, line in enumerate(text.split("\n"), start=1):
        if not _SOUND_LINE.match(line):
            raise CommandError(
                f"{path}, line {number}, is not a setting: {user_text.shown(line)[:60]}. "
                'Write each as RPS_BRAIN = "champion", start a comment with #, and save the file '
                "as plain text"
            )
    content = updated(text.encode())
    if len(content) > LARGEST:
        raise CommandError(f"{path} is too long: the machine reads {LARGEST} bytes at most")
    return content


def updated(existing: bytes | None) -> bytes:
    """The file as the machine needs it, with every existing byte kept."""
    if not existing:
        return _NEW_FILE + _PYSTACK_LINE + b"\n"
    head = _above_sections(existing)
    if _PYSTACK_SETTING.search(head):
        return existing
    if b"\0" in existing:
        raise CommandError(
            f"the board's {NAME} is in UTF-16 or is damaged, so CircuitPython cannot read it. "
            "Save it as UTF-8, or delete it, and run this again"
        )
    newline = b"\r\n" if b"\r\n" in existing else b"\n"
    opening = b"" if not head or head.endswith(b"\n") else newline
    return head + opening + _PYSTACK_LINE + newline + existing[len(head) :]


def warnings(content: bytes) -> list[str]:
    """What the user has set there that we keep, although the machine may suffer from it."""
    pystack = _PYSTACK_SETTING.search(_above_sections(content))
    if pystack is None or not pystack[1] or int(pystack[1]) >= _PYSTACK_BYTES:
        return []
    return [
        f"{NAME} sets {_PYSTACK_KEY.decode()} to {int(pystack[1])}. If the game stops with "
        f"'pystack exhausted', raise it to {_PYSTACK_BYTES}."
    ]


def log_file(content: bytes) -> str | None:
    """The path of the game log, if the machine is set to keep one."""
    setting = _LOG_SETTING.search(content.removeprefix(codecs.BOM_UTF8))
    return setting[1].decode(errors="replace").strip() if setting else None


def _above_sections(content: bytes) -> bytes:
    section = _SECTION.search(content)
    return content[: section.start()] if section else content
