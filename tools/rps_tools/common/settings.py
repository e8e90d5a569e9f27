"""This module reads a settings.toml as a board would, and guesses what a mistyped key meant."""

import difflib
import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from rps import LARGEST_SETTINGS_FILE
from rps.brains import NAMES
from rps.drawing.layout import lay_out
from rps.start import greeting, settings
from rps_tools.common.paths import RPS_PACKAGE

# These are ours even with no RPS_ before them. Any program might have a ROTATION or an SDA_PIN.
_OUR_WORDS = {"RSP", "PRS", "BRAIN", "EXHIBIT", "GREETING", "ROCK", "PAPER", "SCISSORS"}


def read(
    text: bytes,
    build: Any,
    brains: Iterable[str] = NAMES,
    is_pin: Callable[[str], bool] = str.isidentifier,
) -> tuple[dict[str, Any], list[str]]:
    """Each setting's value, and the board's complaints with our guesses, for a board file."""
    rows = settings.table(build, brains, is_pin)
    values, complaints = settings.read(text, rows)
    room = lay_out(*build.SIZE).text_width
    complaints += greeting.fit(values["RPS_GREETING"], text_width, room)[1]
    return values, with_guesses(complaints, text, build)


@cache
def _font_top_rows() -> str:
    """The top row of every letter in the machine's font, end to end."""
    font = (RPS_PACKAGE / "art" / "font.txt").read_text()
    return "".join(re.findall(r"^[#.,]+", font, re.MULTILINE)[::8])


def text_width(text: str) -> int:
    """In the machine's font, where commas fill what a letter leaves of its 8 dots."""
    tops = _font_top_rows()
    cells = [code - 32 if code >= 32 else 95 + code for code in text.encode()]
    return sum(8 - tops.count(",", 8 * cell, 8 * cell + 8) for cell in cells)


def with_guesses(complaints: list[str], text: bytes, build: Any) -> list[str]:
    for number, key, meant in mistyped(text, settings.table(build, NAMES, str.isidentifier)):
        plain = f"Line {number}: {key} is not a setting."
        complaints = [complaint for complaint in complaints if complaint != plain]
        complaints.append(f"{plain} Did you mean {meant}?")
    return complaints


def mistyped(text: bytes, keys: Iterable[str]) -> list[tuple[int, str, str]]:
    """The line, the key and the likeliest real key, wherever one of ours seems to be meant."""
    tails, found = {key.removeprefix("RPS_"): key for key in keys}, []
    for number, typed, _ in settings.lines(text[:LARGEST_SETTINGS_FILE]):
        key = typed.decode(errors="replace")
        if key in tails.values() or not (key[:3] == "RPS" or key.split("_")[0] in _OUR_WORDS):
            continue
        tail = key[3:].lstrip("_-. ") if sorted(key[:3]) == sorted("RPS") else key
        begun = [name for name in tails if name == tail or name.startswith(f"{tail}_")]
        if near := sorted(begun) or difflib.get_close_matches(tail, tails, 1, 0.7):
            found.append((number, key, tails[near[0]]))
    return found
