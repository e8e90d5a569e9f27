"""Moves the backlog into the game log's file. See docs/memory.md.

A file cannot grow safely, so a board does this only at power-on, before USB starts.
"""

import os
import struct

from micropython import const

from rps import Iterable
from rps.game.backlog import VISITOR
from rps.game.game import Game
from rps.save import log_rows, save_format

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.save.store import Store

HEADER = b"player,opponent,player_moves,opponent_moves,result\r\n"
_BOM = b"\xef\xbb\xbf"
_PIECE = const(400)  # Bytes read at once. The longest row is about 300.
_BATCH = const(4096)  # Bytes written at once. Each write costs erases, however short.


def bring_up_to_date(store: "Store", path: str, pages: "list[bytes]", room: int) -> None:
    """`pages` are the spare's, and `room` is the drive's. Raises OSError if it cannot.

    The save first notes where the rows will go. If the power is cut before it has also noted
    that they are logged, the next power-on looks there for them.
    """
    game, history = store.game, store.history
    if not game.backlog:
        return
    log, noted = LogFile(path, game, pages), history.section(save_format.LOG_PLACE)
    if not (noted and log.has_rows_at(struct.unpack("<I", noted)[0])):
        growth = log.growth()
        if growth > room:
            raise OSError("the drive is full")
        history.amend(save_format.LOG_PLACE, struct.pack("<I", log.size))
        store.flush()
        log.add_rows(growth)
    history.amend(save_format.LOG_PLACE, b"")
    history.amend(save_format.BACKLOG, b"")
    game.note_logged()
    store.flush()


class LogFile:
    """The file at `path`, and the rounds of `game` that it lacks.

    If the file has become something else, it is left alone for NAME-2.csv, and so on.
    """

    def __init__(self, path: str, game: Game, pages: "list[bytes]") -> None:
        assert game.backlog
        self._game, self._rounds = game, game.backlog.rounds
        self._pages = pages + [bytes(game.backlog.codes)]
        self._brains: dict[str, bytes] = {}  # Their cells, which are slow to make.
        self.path, number = path, 1
        while not self._recognise():
            number += 1
            self.path = f"{path[:-4]}-{number}{path[-4:]}"

    def growth(self) -> int:
        return sum(map(len, self._lines(self.size)))

    def add_rows(self, growth: int) -> None:
        lines, end = self._lines(self.size), self.size + growth
        with open(self.path, "ab") as file:
            file.seek(end)  # The drive's tables then change once, and not for every batch.
            file.seek(self.size)
            batch = bytearray()
            for line in lines:
                batch.extend(line)
                if len(batch) >= _BATCH:
                    file.write(batch)
                    batch = bytearray()
            file.write(batch)

    def has_rows_at(self, place: int) -> bool:
        if place >= self.size:
            return False
        with open(self.path, "rb") as file:
            file.seek(place)
            return all(file.read(len(line)) == line for line in self._lines(place))

    def _lines(self, size: int) -> "Iterable[bytes]":
        """What a file that ends there lacks. The file is read now, before any is written."""
        is_open = size and self._read(size - 1, 1) != b"\n" and self._read(0, min(size, 4)) != _BOM
        start = [b"\r\n"] if is_open else []  # The last line is torn, or an editor left it so.
        if size < len(HEADER):
            start.append(HEADER.replace(b",", self._comma))
        return self._rows(start, self._last_visitor(size))

    def _rows(self, start: "list[bytes]", last_visitor: int) -> "Iterable[bytes]":
        yield from start
        game, missing = self._game, self._rounds
        for row in log_rows.rows(self._pages):
            if visitor := row.visitor():
                if last_visitor + row.is_first > visitor:  # After an erase the numbers go back.
                    yield HEADER.replace(b",", self._comma)
                last_visitor = visitor
            yield self._line(row.player, row.brain, row.moves(0), row.moves(1), row.result)
            missing -= len(row.rounds)
        if missing > 0:
            player = game.player_name or VISITOR + str(game.totals.earlier_players + 1)
            yield self._line(
                player, game.brain_name, b"", b"", f"missing {missing} rounds".encode()
            )

    def _line(self, player: str, brain: str, *rest: bytes) -> bytes:
        if brain not in self._brains:
            self._brains[brain] = as_cell(brain).encode()
        return self._comma.join((player.encode(), self._brains[brain]) + rest) + b"\r\n"

    def _read(self, place: int, length: int) -> bytes:
        if not self.size:
            return b""
        with open(self.path, "rb") as file:
            file.seek(place)
            return file.read(length)

    def _recognise(self) -> bool:
        """A spreadsheet may have added quotes, a byte order mark or columns, or used semicolons."""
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
        return line.startswith(header) or header.startswith(line)  # A power cut may tear it.

    def _last_visitor(self, place: int) -> int:
        """The number of the last one to have played between a header and that place, or 0."""
        rest = b""
        while place > 0:
            length = min(place, _PIECE)
            place -= length
            lines = (self._read(place, length) + rest).replace(b"\r", b"\n").split(b"\n")
            rest = lines.pop(0)[:_PIECE] if place else b""
            for line in reversed(lines):
                if b"player_moves" in line:
                    return 0
                number = line.partition(b"visitor-")[2].split(self._comma)[0].strip(b'"')
                if number.isdigit() and b"missing " not in line:
                    return int(number.decode())
        return 0


def as_cell(brain: str) -> str:
    """A file's name must not pass for more cells, or for a formula, in a spreadsheet."""
    return "".join([letter if _is_harmless(letter) else "_" for letter in brain])


def _is_harmless(letter: str) -> bool:
    code = ord(letter)
    if code < 128:
        return letter.isalpha() or letter in "0123456789."
    return 0xC0 <= code < 0x2000 or 0x3040 <= code < 0xD800  # The letters of other scripts.
