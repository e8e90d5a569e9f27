"""This module reads the text that users wrote in their files, and makes it safe to show."""

import re
from pathlib import Path

from rps_tools.common.errors import CommandError

# All control characters but tab and the line ends, and those that reverse the text after them.
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)")


def read(path: Path, megabytes: float) -> str:
    """The text of a file, however it was saved. A larger file is refused."""
    from bs4.dammit import UnicodeDammit  # Slow to import, and most commands read no text.

    limit = round(megabytes * 10**6)
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > limit:
        raise CommandError(f"{path} is over the limit of {megabytes} MB; is it the right file?")
    if not data:
        return ""  # Or the library would warn that it cannot be decoded.
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup
    return text or ""


def printable(text: str) -> str:
    """With whatever a terminal would obey spelled out, as in \\x1b."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def shown(text: str) -> str:
    """On one line, with control codes and bytes that are no character spelled out."""
    return " ".join(printable(text.encode(errors="backslashreplace").decode()).split())


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
