"""This module moves the rounds that wait in the save into the game log, which is a CSV file.

A power cut while a file grows can wreck the drive, so a board does this only at power-on.
"""

import os
import struct

from micropython import const

from rps import Iterable, save_format
from rps.game.game import Game
from rps.game.pending_log import VISITOR
from rps.save import log_rows

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.save.store import Store

HEADER = b"player,opponent,player_moves,opponent_moves,result\r\n"
_BOM = b"\xef\xbb\xbf"
_PIECE = const(400)  # Bytes read at once. The longest row is about 300.
_BATCH = const(4096)  # Bytes written at once. Each write costs erases, however short.


def bring_up_to_date(store: "Store", path: str, pages: "list[bytes]", room: int) -> None:
    """Append the pending rounds to the file. Raises OSError if that needs over `room` bytes.

    `pages` are the earliest of those rounds, which were moved out of nvm for lack of space. The
    save first notes the offset at which the rows will go. If the power is cut before it has also
    noted that they are logged, the next power-on looks there, so that none is written twice.
    """
    game, history = store.game, store.history
    if not game.pending_log:
        return
    log, offset = LogFile(path, game, pages), history.section(save_format.LOG_OFFSET)
    if not (offset and log.has_rows_at(struct.unpack("<I", offset)[0])):
        growth = log.growth()
        if growth > room:
            raise OSError("the drive is full")
        history.set_section(save_format.LOG_OFFSET, struct.pack("<I", log.size))
        store.flush()
        log.add_rows(growth)
    history.set_section(save_format.LOG_OFFSET, b"")
    history.set_section(save_format.PENDING_LOG, b"")
    game.record_logged()
    store.flush()


class LogFile:
    """This is the file at `path`, together with the rounds of `game` that it lacks.

    If that file is no longer a log, it is left alone, and NAME-2.csv is tried, and so on.
    """

    def __init__(self, path: str, game: Game, pages: "list[bytes]") -> None:
        assert game.pending_log
        self._game, self._rounds = game, game.pending_log.rounds
        self._pages = pages + [bytes(game.pending_log.codes)]
        self._brain_cells: dict[str, bytes] = {}  # A cache, since `as_cell` is slow on a board.
        self.path, number = path, 1
        while not self._inspect_header():
            number += 1
            self.path = f"{path[:-4]}-{number}{path[-4:]}"

    def growth(self) -> int:
        """The bytes that the new rows take."""
        return sum(map(len, self._lines(self.size)))

    def add_rows(self, growth: int) -> None:
        lines, end = self._lines(self.size), self.size + growth
        with open(self.path, "ab") as file:
            file.seek(end)  # Growing the file in one step changes the drive's FAT only once.
            file.seek(self.size)
            batch = bytearray()
            for line in lines:
                batch.extend(line)
                if len(batch) >= _BATCH:
                    file.write(batch)
                    batch = bytearray()
            file.write(batch)

    def has_rows_at(self, offset: int) -> bool:
        if offset >= self.size:
            return False
        with open(self.path, "rb") as file:
            file.seek(offset)
            return all(file.read(len(line)) == line for line in self._lines(offset))

    def _lines(self, size: int) -> "Iterable[bytes]":
        """The lines to add to a file of that size. It is read now, before any line is written."""
        is_unended = size and self._read(size - 1, 1) != b"\n"  # After a power cut, or an editor.
        start = [b"\r\n"] if is_unended and self._read(0, min(size, 4)) != _BOM else []
        if size < len(HEADER):
            start.append(HEADER.replace(b",", self._comma))
        return self._row_lines(start, self._last_visitor(size))

    def _row_lines(self, start: "list[bytes]", last_visitor: int) -> "Iterable[bytes]":
        """The lines in `start`, a line for each row, and one that counts any rounds that were lost.

        Guests are numbered, and "Erase everything" makes their numbers start again. A second header
        then marks the place, so that two people with one number are not taken for the same.
        """
        yield from start
        game, missing = self._game, self._rounds
        for row in log_rows.rows(self._pages):
            if visitor := row.visitor():
                if visitor < last_visitor or (visitor == last_visitor and row.is_new_visitor):
                    yield HEADER.replace(b",", self._comma)
                last_visitor = visitor
            yield self._line(row.player, row.brain, row.moves(0), row.moves(1), row.result)
            missing -= len(row.rounds)
        if missing > 0:
            player = game.player_name or VISITOR + str(game.totals.earlier_guests + 1)
            yield self._line(
                player, game.brain_name, b"", b"", f"missing {missing} rounds".encode()
            )

    def _line(self, player: str, brain: str, *rest: bytes) -> bytes:
        if brain not in self._brain_cells:
            self._brain_cells[brain] = as_cell(brain).encode()
        return self._comma.join((player.encode(), self._brain_cells[brain]) + rest) + b"\r\n"

    def _read(self, offset: int, length: int) -> bytes:
        if not self.size:
            return b""
        with open(self.path, "rb") as file:
            file.seek(offset)
            return file.read(length)

    def _inspect_header(self) -> bool:
        """Note the file's size and separator, and return whether it is a log or has yet to be one.

        A spreadsheet may have added quotes, a byte order mark or columns, or used semicolons.
        """
        try:
            self.size = os.stat(self.path)[6]
        except OSError as error:
            if error.errno != 2:  # No such file.
                raise
            self.size = 0
        line = self._read(0, _PIECE).lstrip(_BOM).replace(b'"', b"").replace(b"\r", b"\n")
        line = line.split(b"\n")[0].lower()
        self._comma = line[6:7] if line[6:7] in (b";", b"\t") else b","
        header = HEADER.strip().replace(b",", self._comma)
        return line.startswith(header) or header.startswith(line)  # A header may be cut short.

    def _last_visitor(self, offset: int) -> int:
        """Read back from that offset for the last guest's number. 0 if a header comes first."""
        rest = b""
        while offset > 0:
            length = min(offset, _PIECE)
            offset -= length
            lines = (self._read(offset, length) + rest).replace(b"\r", b"\n").split(b"\n")
            rest = lines.pop(0)[:_PIECE] if offset else b""
            for line in reversed(lines):
                if b"player_moves" in line:
                    return 0
                number = line.partition(b"visitor-")[2].split(self._comma)[0].strip(b'"')
                if number.isdigit() and b"missing " not in line:
                    return int(number.decode())
        return 0


def as_cell(brain: str) -> str:
    """A brain's name, with nothing that a spreadsheet would take for a separator or a formula."""
    return "".join([letter if _is_harmless(letter) else "_" for letter in brain])


def _is_harmless(letter: str) -> bool:
    code = ord(letter)
    if code < 128:
        return letter.isalpha() or letter in "0123456789."
    return 0xC0 <= code < 0x2000 or 0x3040 <= code < 0xD800  # The letters of other scripts.
