"""This module keeps one laptop's log of a lesson.

The log is all that a lesson keeps, and it is complete after every round.
"""

import csv
import io
import platform
import re
import secrets
import unicodedata
from dataclasses import astuple, dataclass
from pathlib import Path

from rps.rules import LETTERS
from rps.save.game_log import HEADER
from rps_tools.common import files, paths
from rps_tools.recordings.layout import plain
from rps_tools.recordings.machine_log import VISITOR

LONGEST_NAME = 20
UNFINISHED = "unfinished"
_LARGEST = 10**7  # Bytes. A year of lessons would not come near it.
_JOINERS = str.maketrans("", "", "\u200c\u200d")  # Unseen, but part of Persian and Indian names.
_MOVES = re.compile(f"[{LETTERS}]+")


@dataclass
class Row:
    """A match, in the columns of a machine's log."""

    player: str
    opponent: str
    player_moves: str = ""
    opponent_moves: str = ""
    result: str = UNFINISHED


def tidy_name(typed: str) -> str:
    """Raises ValueError, with words for a pupil, if it is no name."""
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not name[:1].isalpha():  # So no spreadsheet takes it for a formula or a number.
        raise ValueError("Begin your name with a letter.")
    if len(name) > LONGEST_NAME:
        raise ValueError(f"A name has room for {LONGEST_NAME} letters.")
    if not name.translate(_JOINERS).isprintable() or VISITOR.fullmatch(name):
        raise ValueError("Please type your real name.")
    return name


class LessonLog:
    """Carries on with the last log that this laptop began in `folder`, or else begins one."""

    def __init__(self, folder: Path) -> None:
        self.rows: list[Row] = []
        self.path = _new_path(folder)
        self._on_disk = b""
        ours = [path for path in folder.glob("laptop-*.csv") if _mark(path).exists()]
        for path in sorted(ours, key=lambda path: -_mark(path).stat().st_mtime_ns)[:1]:
            content = _start_of(path)
            if (rows := _parse(content)) is not None:
                self.path, self.rows, self._on_disk = path, rows, content

    def rows_of(self, name: str) -> list[Row]:
        """Names match as they do in the report."""
        return [row for row in self.rows if plain(row.player) == plain(name)]

    def content(self) -> bytes:
        return _dump(self.rows)

    def write(self) -> None:
        """Raises OSError if it cannot, and may then be called again."""
        content, folder = self.content(), self.path.parent
        if not self.rows or (content == self._on_disk and self.path.exists()):
            return
        if self.path.exists() and _start_of(self.path) != self._on_disk:
            # Somebody has edited it. Theirs stays, and the report counts a copied game once.
            self.path = _new_path(folder)
        if not _mark(self.path).exists():
            _mark(self.path).parent.mkdir(parents=True, exist_ok=True)
            _mark(self.path).touch()
        folder.mkdir(parents=True, exist_ok=True)
        files.write(self.path, content, draft=folder / f".{self.path.stem}.tmp")
        self._on_disk = content


def _new_path(folder: Path) -> Path:
    return folder / f"laptop-{secrets.token_hex(4)}.csv"


def _mark(log: Path) -> Path:
    """An empty file that says that the log is this laptop's. Laptops may share a home folder."""
    return paths.data_folder() / "lessons" / re.sub(r"\W", "-", f"{platform.node()} {log.stem}")


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_LARGEST)


def _dump(rows: list[Row]) -> bytes:
    text = io.StringIO()
    text.write(HEADER.decode())
    # Quoted, as some spreadsheets split at semicolons. Excel needs the mark to read UTF-8.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(astuple, rows))
    return text.getvalue().encode("utf-8-sig")


def _parse(content: bytes) -> list[Row] | None:
    """None unless it is still a log with just our columns, which is safe to write again."""
    try:
        header, *table = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
        rows = [Row(*cells) for cells in table if cells]
    except (ValueError, TypeError, csv.Error):
        return None
    is_sound = header == HEADER.decode().strip().split(",") and all(
        _MOVES.fullmatch(row.player_moves + row.opponent_moves)
        and len(row.player_moves) == len(row.opponent_moves)
        for row in rows
    )
    return rows if is_sound else None
