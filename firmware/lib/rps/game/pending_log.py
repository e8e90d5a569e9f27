"""The game log's file can grow only at power-on, so until then its rounds wait in the save.

They wait as a stream of one-byte codes, which save/log_rows.py turns into the file's rows.
"""

from rps.game.records import Player

# A code below ONE_ROUND is two packed rounds: 9 * the first + the second.
ONE_ROUND = 81  # Plus the packed round.
WON, LOST, NEW_MATCH = 90, 91, 92
NEXT_VISITOR = 93  # A new guest starts, whose number is one above that of the last guest named.
PLAYER, BRAIN = 94, 95  # Each is followed by a length and a name.
VISITOR = "visitor-"  # The log calls a guest this, with a number.


class PendingLog:
    """This holds the `rounds` rounds that the log's file lacks.

    The newest are in `codes`. When nvm has no room for those, they move as one page to the spare,
    which is the save's backup on the drive, and `bytes_in_spare` says how much has moved. Once the
    spare has no room either, the log `is_full`, and further rounds are only counted.
    """

    def __init__(
        self, rounds: int = 0, bytes_in_spare: int = 0, is_full: bool = False, codes: bytes = b""
    ) -> None:
        self.rounds, self.is_full = rounds, is_full
        self.is_nearly_full = False
        self.start_page(bytes_in_spare)
        self.codes.extend(codes)

    def start_page(self, bytes_in_spare: int) -> None:
        """Begin with no codes, as the earlier ones have moved to the spare."""
        self.bytes_in_spare, self.codes = bytes_in_spare, bytearray()
        self._player = self._brain = ""  # The names last written, which need not be repeated.
        self._last_code = PLAYER  # Not always the last byte, which may be a letter of a name.

    def add(self, rounds: bytearray, player: Player, name: str, guests: int, brain: str) -> None:
        """Add rounds of one match. A guest has no `name`, and comes after so many `guests`."""
        self.rounds += len(rounds)
        if self.is_full:
            return
        match, is_new_guest = player.match, not name and sum(player.moves) == len(rounds)
        name = name or VISITOR + str(guests + 1)
        if is_new_guest:
            self._add_name(PLAYER, self._player, VISITOR + str(guests))
            self._add_code(NEXT_VISITOR)
        else:
            self._add_name(PLAYER, self._player, name)
            if match.rounds == len(rounds) and self._last_code not in (WON, LOST):
                self._add_code(NEW_MATCH)
        self._add_name(BRAIN, self._brain, brain)
        self._player, self._brain = name, brain
        for packed in rounds:
            if ONE_ROUND <= self._last_code < WON:  # The last round is alone, so this one joins it.
                self._last_code = self.codes[-1] = 9 * (self._last_code - ONE_ROUND) + packed
            else:
                self._add_code(ONE_ROUND + packed)
        if match.over:
            self._add_code(LOST if match.machine_leads else WON)

    def _add_name(self, code: int, last_name: str, name: str) -> None:
        if name != last_name:
            self._add_code(code)
            self.codes.append(len(name.encode()))
            self.codes.extend(name.encode())

    def _add_code(self, code: int) -> None:
        self.codes.append(code)
        self._last_code = code
