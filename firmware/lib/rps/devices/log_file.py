"""The CSV file of the game log: what goes in a row, and how rows join what is there."""

from micropython import const

from rps.game.game import LOG_STATE, UNTRACED, Game
from rps.rules import LETTERS, unpack_round

_PIECE = const(400)  # Bytes read at once. The longest row is about 260.


def _as_text(brain: str) -> str:
    """A file's name must not pass for more cells, or for a formula, in a spreadsheet."""
    return "".join([letter if _is_harmless(letter) else "_" for letter in brain])


def _is_harmless(letter: str) -> bool:
    code = ord(letter)
    if code < 128:
        return letter.isalpha() or letter in "0123456789."
    return 0xC0 <= code < 0x2000 or 0x3040 <= code < 0xD800  # The letters of other scripts.


def _rows(game: Game, lacking: int) -> "list[str]":
    """Only the present match's rounds can be traced to their player and brain."""
    totals, match = game.totals, game.match
    known = min(lacking, match.rounds, len(game.player.recent))
    if game.settings[LOG_STATE] & UNTRACED:
        known = 0
    player = game.player_name or f"visitor-{totals.earlier_players + 1}"
    who = f"{player},{_as_text(game.brain_name)}"
    rows = [f"{who},,,missing {lacking - known} rounds\r\n"] if known < lacking else []
    if known:
        yours, mine = [
            "".join([LETTERS[unpack_round(both)[side]] for both in game.player.recent[-known:]])
            for side in (0, 1)
        ]
        result = ("loss" if match.machine_leads else "win") if match.over else "unfinished"
        rows.append(f"{who},{yours},{mine},{result}\r\n")
    return rows


class LogFile:
    """The file of that name, and the rounds of `game` that it lacks.

    If the file has become something else, it is left alone for NAME-2.csv, and so on.
    """

    def __init__(self, drive: str, name: str, header: bytes, game: Game) -> None:
        self._header, self.name = header, name
        number = 1
        while True:
            self._path = drive.rstrip("/") + "/" + self.name
            self._size, start = self._read(0)
            if self._recognise(start):
                break
            number += 1
            self.name = f"{name[:-4]}-{number}{name[-4:]}"
        self._text, self.stamp = self._addition(game)

    def append(self) -> None:
        with open(self._path, "ab") as file:
            file.write(self._text)

    def _read(self, place: int) -> "tuple[int, bytes]":
        """The file's size, and a piece of it."""
        try:
            with open(self._path, "rb") as file:
                size = file.seek(0, 2)
                file.seek(max(place, 0))
                return size, file.read(_PIECE)
        except OSError as error:
            if error.errno != 2:  # No such file.
                raise
            return 0, b""

    def _recognise(self, start: bytes) -> bool:
        """A spreadsheet may have added quotes, a byte order mark or columns, or used semicolons."""
        line = start.lstrip(b"\xef\xbb\xbf").replace(b'"', b"").replace(b"\r", b"\n")
        line = line.split(b"\n")[0].lower()
        self._comma = line[6:7] if line[6:7] in (b";", b"\t") else b","
        header = self._header.strip().replace(b",", self._comma)
        return line.startswith(header) or header.startswith(line)  # A power cut may tear it.

    def _last_visitor(self) -> int:
        """The number of the last one to have played since the last header, or 0."""
        place, rest = self._size, b""
        while place > 0:
            length = min(place, _PIECE)
            place -= length
            lines = (self._read(place)[1][:length] + rest).replace(b"\r", b"\n").split(b"\n")
            rest = lines.pop(0)[:_PIECE] if place else b""
            for line in reversed(lines):
                if b"player_moves" in line:
                    return 0
                number = line.partition(b"visitor-")[2].split(self._comma)[0].strip(b'"')
                if number.isdigit() and b"missing " not in line:
                    return int(number.decode())
        return 0

    def _addition(self, game: Game) -> "tuple[bytes, int]":
        """What brings the log up to date, and a stamp from 1 to 3 that appending it will change.

        The stamp is 1 unless the file already ends in the same row. A row may well repeat, so
        the stamp then alternates with each further one.
        """
        totals = game.totals
        lacking = totals.rounds - (totals.logged or 0)
        rows = [row.encode().replace(b",", self._comma) for row in _rows(game, lacking)]
        last_row, end = rows[-1], self._read(self._size - _PIECE)[1]
        starts_again = self._size < len(self._header)
        if not (starts_again or game.player_name):
            # After an erase or a lost save the numbers go back, and a header says so.
            is_new = lacking >= sum(game.player.moves)
            starts_again = self._last_visitor() + is_new > totals.earlier_players + 1
        if starts_again:
            rows.insert(0, self._header.replace(b",", self._comma))
        if end and not end.endswith(b"\n"):  # The last line is torn, or an editor left it open.
            rows.insert(0, b"\r\n")
        text = b"".join(rows)
        return text, 2 + self._size // len(text) % 2 if end.endswith(last_row) else 1
