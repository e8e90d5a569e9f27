"""Text that users wrote: reading it from their files, and showing it."""

import logging
from pathlib import Path

from bs4.dammit import UnicodeDammit

from rps_tools.common.errors import CommandError
from rps_tools.common.output import printable

# It warns of undecodable characters in an empty file, and with Latin-1 to fall back on in no other.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def read(path: Path, megabytes: int) -> str:
    """The text of a file, however it was saved. A larger file is refused."""
    limit = megabytes * 10**6
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > limit:
        raise CommandError(f"{path} is over the limit of {megabytes} MB; is it the right file?")
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup
    return text or ""


def shown(text: str) -> str:
    """On one line, with control codes and bytes that are no character spelled out."""
    return " ".join(printable(text.encode(errors="backslashreplace").decode()).split())


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
