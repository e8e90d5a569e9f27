"""This module finds the headers and rows of a CSV file, as spreadsheets and people write them."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from rps_tools.recordings.model import BadLine, lines, quoted

TITLE_LINES = 50  # How far down a header of unknown names is looked for.
MOST_LINES = 1_000_000  # A row takes far more memory than its text.
_DELIMITERS = ",;\t|"
_LONGEST_HEADER = 100_000
_LISTED = 40
# Spreadsheets label a subtotal "ann Total".
_TOTAL = re.compile(
    r"(?:.* )?(?:(?:sub)?totals?|sum|summe|gesamt|totaal|totale|average|mean|count)\b[^a-z]*"
    r"|totals? .*",
    re.IGNORECASE,
)


def column_name(cell: str) -> str:
    """The same for `player_move`, `Player move`, `player.move` and `playerMove`."""
    return re.sub(r"[\W_]+", "", cell.lower()) or cell.strip()


@dataclass
class Header:
    number: int
    delimiter: str
    cells: list[str]

    def __post_init__(self) -> None:
        self.names = [column_name(cell) for cell in self.cells]

    def cell(self, cells: list[str], column: str) -> str:
        """Empty if the table or the row has no such column."""
        name = column_name(column)
        place = self.names.index(name) if name in self.names else len(cells)
        return cells[place] if place < len(cells) else ""

    def listing(self) -> str:
        cells = [quoted(cell) for cell in self.cells if cell]
        return "The columns are " + ", ".join(cells[:_LISTED] + ["..."] * (len(cells) > _LISTED))

    def is_repeated_in(self, cells: list[str]) -> bool:
        """As when two files are joined end to end."""
        return len(cells) >= len(self.names) and all(
            column_name(cell) == name for cell, name in zip(cells, self.names, strict=False)
        )

    def check_width(self, number: int, cells: list[str], needed: int) -> None:
        if len(cells) < needed or any(cells[len(self.cells) :]):
            raise BadLine(
                number, f"the header has {len(self.cells)} columns, this row {len(cells)}"
            )


def is_labelled_a_total(cells: list[str]) -> bool:
    label = next(filter(None, cells))
    return len(label) < 100 and bool(_TOTAL.fullmatch(label))


def cells_of(line: str, delimiter: str) -> list[str]:
    row = next(csv.reader([line[:_LONGEST_HEADER]], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in row]


def as_headers(number: int, line: str) -> Iterator[Header]:
    """The line as each delimiter would split it."""
    return (Header(number, delimiter, cells_of(line, delimiter)) for delimiter in _DELIMITERS)


def top_headers(text: str) -> Iterator[Header]:
    for number, line in islice(lines(text), TITLE_LINES):
        yield from as_headers(number, line)


def rows(text: str, header: Header) -> Iterator[tuple[int, list[str]]]:
    """The line number and cells of each row under the header, but for blanks and more headers."""
    below = rows_from(text, header.number + 1, header.delimiter)
    return ((number, cells) for number, cells in below if not header.is_repeated_in(cells))


def rows_from(text: str, first_line: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise BadLine(first_line, f"this table is over the limit of {MOST_LINES:,} lines")
    taken: list[int] = []  # A quoted cell can run over several lines.

    def feed() -> Iterator[str]:
        for number, line in lines(text):
            if number >= first_line:
                taken.append(number)
                yield line + "\n"

    csv.field_size_limit(2**30)  # A whole game is one cell.
    try:
        for row in csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True):
            cells = [cell.strip() for cell in row]
            if any(cells):
                yield taken[0], cells
            taken.clear()
    except csv.Error as error:  # Without `strict`, an open quote would swallow the later rows.
        raise BadLine(taken[0], f"a quotation mark is out of place ({error})") from None
