"""This module keeps one laptop's log of a lesson.

The log is all that a lesson keeps, and it is complete after every round.
"""

import csv
import io
import platform
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

from rps.rules import LETTERS
from rps.save.game_log import HEADER
from rps_tools.classroom.laptop_words import new_log_name
from rps_tools.common import files, paths, user_text
from rps_tools.common.errors import CommandError
from rps_tools.recordings.layout import plain
from rps_tools.recordings.machine_log import VISITOR, laptop_word

LONGEST_NAME = 20
UNFINISHED = "unfinished"
_LARGEST_MB = 10  # A year of lessons would not come near it.
_COLUMNS = HEADER.decode().strip().split(",")
_JOINERS = str.maketrans("", "", "\u200c\u200d")  # Unseen, but part of Persian and Indian names.
_MOVES = re.compile(f"[{LETTERS}]+")


class SpoiltLogError(Exception):
    """An edit has left a file that could not be written again without losing some of it."""


@dataclass(eq=False)
class Row:
    """A match, in the columns of a machine's log."""

    player: str
    opponent: str
    player_moves: str = ""
    opponent_moves: str = ""
    result: str = UNFINISHED
    teachers_cells: dict[str, str] = field(default_factory=dict)  # By the column's heading.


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
        self.path, self._columns = folder / new_log_name(), _COLUMNS
        self._on_disk = self._last_written = b""
        for path in ours_in(folder)[-1:]:
            with suppress(SpoiltLogError):
                self._columns, self.rows = _read(path)
                self.path, self._on_disk = path, path.read_bytes()
                self._last_written = self.content()

    @property
    def word(self) -> str:
        return laptop_word(self.path.stem)

    def names(self) -> list[str]:
        """Each pupil once, in the order of the alphabet."""
        firsts = {plain(row.player): row.player for row in reversed(self.rows)}
        return [firsts[name] for name in sorted(firsts)]

    def rows_of(self, name: str) -> list[Row]:
        """Names match as they do in the report."""
        return [row for row in self.rows if plain(row.player) == plain(name)]

    def take_back(self, name: str, rounds: int) -> None:
        for _ in range(rounds):
            for row in self.rows_of(name)[-1:]:
                row.player_moves = row.player_moves[:-1]
                row.opponent_moves, row.result = row.opponent_moves[:-1], UNFINISHED
                if not row.player_moves:
                    self.rows.remove(row)

    def content(self) -> bytes:
        text = io.StringIO()
        csv.writer(text).writerow(self._columns)
        # Quoted, as some spreadsheets split at semicolons. Excel needs the mark to read UTF-8.
        writer = csv.DictWriter(text, self._columns, extrasaction="ignore", quoting=csv.QUOTE_ALL)
        writer.writerows({**row.teachers_cells, **vars(row)} for row in self.rows)
        return text.getvalue().encode("utf-8-sig")

    def write(self) -> None:
        """Take in any edit, and add the new rounds. After an error it may be called again."""
        exists, folder = self.path.exists(), self.path.parent
        if exists and (on_disk := self.path.read_bytes()) != self._on_disk:
            self._columns, edited = _read(self.path)
            self.rows, self._on_disk = _with_edits(self.rows, edited), on_disk
            self._last_written = b""
        content = self.content()
        is_up_to_date = content == self._last_written if exists else not self.rows
        if is_up_to_date:
            return
        if not _mark(self.path).exists():
            _mark(self.path).parent.mkdir(parents=True, exist_ok=True)
            _mark(self.path).touch()
        folder.mkdir(parents=True, exist_ok=True)
        files.write(self.path, content, draft=folder / f".{self.path.stem}.tmp")
        self._on_disk = self._last_written = content


def ours_in(folder: Path) -> list[Path]:
    """The logs that this laptop began there, with the newest last."""
    ours = [path for path in folder.glob("*.csv") if _mark(path).exists()]
    return sorted(ours, key=lambda path: _mark(path).stat().st_mtime_ns)


def _mark(log: Path) -> Path:
    """An empty file that says that the log is this laptop's. Laptops may share a home folder."""
    return paths.data_folder() / "lessons" / re.sub(r"\W", "-", f"{platform.node()} {log.stem}")


def _with_edits(rows: list[Row], edited: list[Row]) -> list[Row]:
    """The edited rows, and the rounds that were played while the teacher had the file open.

    A row is known by its moves. One that the edit lacks was deleted if a later row is there, and
    otherwise may be newer than the teacher's copy, so it stays.
    """
    unmatched, added, newest = list(rows), [], -1
    for theirs in edited:
        fits = {
            row: (
                row.player == theirs.player,
                row.player_moves == theirs.player_moves,
                rows.index(row) > newest,
            )
            for row in unmatched
            if _is_one_match(row, theirs)
        }
        if not fits:
            added.append(theirs)
            continue
        ours = max(fits, key=fits.__getitem__)
        unmatched.remove(ours)
        newest = max(newest, rows.index(ours))
        ours.player, ours.teachers_cells = theirs.player, theirs.teachers_cells
        if ours.player_moves == theirs.player_moves:
            ours.result = theirs.result
    return [row for at, row in enumerate(rows) if at > newest or row not in unmatched] + added


def _is_one_match(row: Row, other: Row) -> bool:
    """Do they agree, as far as the shorter goes?"""
    length = min(len(row.player_moves), len(other.player_moves))
    return (
        row.player_moves[:length] == other.player_moves[:length]
        and row.opponent_moves[:length] == other.opponent_moves[:length]
    )


def _read(path: Path) -> tuple[list[str], list[Row]]:
    """Its columns and rows, as we wrote them or a spreadsheet saved them."""
    try:
        text = user_text.read(path, _LARGEST_MB)
        separator = max(",;\t", key=text.partition("\n")[0].count)
        lines = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
        )
        headings, *table = ([cell.strip() for cell in line] for line in lines)
    except (CommandError, ValueError, csv.Error) as error:
        raise SpoiltLogError(f"{path.name} is no longer a table") from error
    columns = [name.lower() if name.lower() in _COLUMNS else name for name in headings]
    if not set(_COLUMNS) <= set(columns) or len(set(columns)) < len(columns):
        raise SpoiltLogError(f"{path.name} needs its own headings, and each heading once")
    rows = []
    for number, line in enumerate(table, 2):
        cells = dict(zip_longest(columns, line, fillvalue=""))
        row = Row(**{column: cells.pop(column) for column in _COLUMNS}, teachers_cells=cells)
        row.player = user_text.shown(row.player)
        has_moves = _MOVES.fullmatch(row.player_moves + row.opponent_moves)
        is_even = len(row.player_moves) == len(row.opponent_moves)
        if has_moves and is_even and row.player and not any(line[len(columns) :]):
            rows.append(row)
        elif any(line):
            raise SpoiltLogError(f"Row {number} of {path.name} is not a match")
    return columns, rows
