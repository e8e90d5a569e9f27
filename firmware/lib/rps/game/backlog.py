"""The rounds that the game log's file lacks. They are part of the save, so no cut loses them."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.game.player import Player

# A code below ONE_ROUND is two rounds: 9 * the first + the second.
ONE_ROUND = 81  # Plus the round.
WON, LOST, NEW_MATCH = 90, 91, 92
NEXT_VISITOR = 93  # The guest after the last one named starts their first match.
PLAYER, BRAIN = 94, 95  # Each is followed by a length and a name.
VISITOR = "visitor-"


class Backlog:
    """`rounds` counts them all. The first `shelved` bytes of the spare's pages have the earliest,
    and `codes` the rest. Once it `is_full`, rounds are only counted.
    """

    def __init__(
        self, rounds: int = 0, shelved: int = 0, is_full: bool = False, codes: bytes = b""
    ) -> None:
        self.rounds, self.is_full = rounds, is_full
        self.is_nearly_full = False
        self.start_page(shelved)
        self.codes.extend(codes)

    def start_page(self, shelved: int) -> None:
        self.shelved, self.codes = shelved, bytearray()
        self._player = self._brain = ""  # As `codes` last named them.
        self._last = PLAYER  # The last code. After a name, a byte of it could pass for one.

    def add(self, rounds: bytearray, player: "Player", name: str, guests: int, brain: str) -> None:
        """The player has just played these, in one match. A guest has no name, but a number."""
        self.rounds += len(rounds)
        if self.is_full:
            return
        match, is_new_guest = player.match, not name and sum(player.moves) == len(rounds)
        name = name or VISITOR + str(guests + 1)
        if is_new_guest:
            self._name(PLAYER, self._player, VISITOR + str(guests))
            self._put(NEXT_VISITOR)
        else:
            self._name(PLAYER, self._player, name)
            if match.rounds == len(rounds) and self._last not in (WON, LOST):
                self._put(NEW_MATCH)
        self._name(BRAIN, self._brain, brain)
        self._player, self._brain = name, brain
        for both in rounds:
            if ONE_ROUND <= self._last < WON:
                self._last = self.codes[-1] = 9 * (self._last - ONE_ROUND) + both
            else:
                self._put(ONE_ROUND + both)
        if match.over:
            self._put(LOST if match.machine_leads else WON)

    def _name(self, code: int, before: str, name: str) -> None:
        if name != before:
            self._put(code)
            self.codes.append(len(name.encode()))
            self.codes.extend(name.encode())

    def _put(self, code: int) -> None:
        self.codes.append(code)
        self._last = code
