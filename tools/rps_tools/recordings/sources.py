"""This module turns paths into texts: it finds a folder's files and a workbook's sheets."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rps_tools.common import user_text
from rps_tools.common.errors import CommandError

LARGEST_MB = 100
_SUFFIXES = (".csv", ".tsv", ".txt", ".log", ".xlsx")
_LEFT_BY_PROGRAMS = (".", "~$")  # Excel keeps ~$games.xlsx beside a workbook that is open.
_OLD_WORKBOOK = "\xd0\xcf\x11\xe0"  # How an .xls file begins.
_SAVE_AGAIN = "save the games as CSV or .xlsx"


class Source(NamedTuple):
    path: Path
    was_named: bool  # By the user, and not merely found in a folder.

    def may_hold_games(self) -> bool:
        return self.was_named or (
            self.path.is_file()
            and self.path.suffix.lower() in _SUFFIXES
            and not self.path.name.startswith(_LEFT_BY_PROGRAMS)
        )


def find(given: Sequence[Path]) -> list[Source]:
    """Each file once, however deep it lies. A hidden folder is listed, and not searched."""
    named = {path.resolve() for path in given}
    seen: set[Path] = set()

    def search(path: Path) -> Iterator[Source]:
        place = path.resolve()
        if place in seen:
            return
        seen.add(place)
        if path.is_dir() and (place in named or not path.name.startswith(".")):
            for inner in sorted(path.iterdir()):
                yield from search(inner)
        else:
            yield Source(path, place in named)

    return [source for path in given for source in search(path)]


def texts(path: Path) -> dict[str, str]:
    """The file's text under the key "", or each sheet of a workbook as CSV under its name."""
    if path.is_file() and zipfile.is_zipfile(path):
        return _sheets(path)
    text = user_text.read(path, LARGEST_MB)
    if text.startswith((_OLD_WORKBOOK, "PK\x03\x04")):
        raise CommandError(f"cannot read {path} as a workbook; {_SAVE_AGAIN}")
    return {"": text}


def _sheets(path: Path) -> dict[str, str]:
    import openpyxl  # Slow to import, and seldom needed.

    try:
        # The warnings are about styles, which we do not need.
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            _check_size(path, sum(entry.file_size for entry in zipfile.ZipFile(file).infolist()))
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            return {sheet.title: _as_csv(path, sheet) for sheet in book.worksheets}
    except CommandError:
        raise
    except Exception as error:  # Its parser raises all kinds.
        raise CommandError(f"cannot read {path} as a workbook; {_SAVE_AGAIN}") from error


def _as_csv(path: Path, sheet: Any) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    sheet.reset_dimensions()  # Some programs state too small a size, which would hide rows.
    for row in sheet.values:
        writer.writerow(row)
        _check_size(path, text.tell())
    return text.getvalue()


def _check_size(path: Path, size: int) -> None:
    if size > LARGEST_MB * 10**6:
        raise CommandError(f"{path} is over the limit of {LARGEST_MB} MB once it is unpacked")
