"""This module lets a command's output file replace only an earlier file of the same kind.

A command calls `check` before its work and `write` after it. Each `Kind` stands beside the code
that makes such files.
"""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from rps_tools.common import files
from rps_tools.common.errors import CommandError

# Our web pages are told by the content policy in their base.html.
OUR_PAGE = r"<!DOCTYPE html>.{,300}default-src 'none'; style-src "
_ENOUGH_TO_TELL = 10**6  # Bytes.


class Kind(NamedTuple):
    name: str  # Completes "FILE is not ...".
    includes: Callable[[Path], bool]
    suffixes: tuple[str, ...] = ()  # If other programs go by the name, those that it may end in.


def matching(pattern: bytes) -> Callable[[Path], bool]:
    """Tells a kind by a regular expression for the start of its files."""

    def matches(path: Path) -> bool:
        with path.open("rb") as file:
            return bool(re.match(pattern, file.read(_ENOUGH_TO_TELL), re.DOTALL))

    return matches


def is_our_page(path: Path) -> bool:
    return path.suffix in (".html", ".htm") and path.is_file() and matching(OUR_PAGE.encode())(path)


def check(*outputs: tuple[Path | None, Kind]) -> None:
    """Give all of a command's outputs at once. None is one that was not asked for."""
    taken = set()
    for path, kind in outputs:
        if path is None:
            continue
        _check(path, kind)
        if path.resolve() in taken:
            raise CommandError(f"{path} is given for two outputs; give each its own file")
        taken.add(path.resolve())


def check_place(path: Path) -> None:
    if path.is_dir():
        raise CommandError(f"cannot write {path}: it is a folder")
    if not path.parent.is_dir():
        raise CommandError(f"cannot write {path}: there is no folder {path.parent}")


def _check(path: Path, kind: Kind) -> None:
    check_place(path)
    if path.exists() and not (path.is_file() and (not path.stat().st_size or kind.includes(path))):
        raise CommandError(
            f"will not write over {path}, which is not {kind.name}. Choose another name"
        )
    if kind.suffixes and path.suffix.lower() not in kind.suffixes:
        raise CommandError(f"cannot write {path}: end its name with {' or '.join(kind.suffixes)}")
    for place in path, path.resolve().parent:
        if place.exists() and not os.access(place, os.W_OK):
            raise CommandError(f"cannot write {path}: {place} is read-only")


def write(path: Path, content: str | bytes) -> None:
    try:
        files.write(path, content.encode() if isinstance(content, str) else content)
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}") from error
