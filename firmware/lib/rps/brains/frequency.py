"""This brain is the simplest that learns: it counts each of the three moves."""

from micropython import const

from rps import Callable
from rps.brains import Brain
from rps.rules import counter

_MOST = const(0xFFFF)


class Frequency(Brain):
    """It counters the move that the player has made most often."""

    def __init__(self, randrange: "Callable[[int], int]") -> None:
        super().__init__(randrange)
        self.counts = [0, 0, 0]

    def observe(self, player_move: int, machine_move: int) -> None:
        if self.counts[player_move] == _MOST:
            # Halving makes room and keeps the proportions.
            self.counts = [count // 2 for count in self.counts]
        self.counts[player_move] += 1

    def _favourites(self) -> "list[int]":
        most = max(self.counts)
        return [move for move in range(3) if self.counts[move] == most]

    def choose(self) -> int:
        favourites = self._favourites()
        self.guessed = len(favourites) > 1
        return counter(favourites[self.randrange(len(favourites))])

    def reason(self) -> str:
        return "You had no favourite" if len(self._favourites()) > 1 else "It was your favourite"

    def dump(self) -> bytes:
        """6 bytes: the counts of rock, paper and scissors, each 16 bits, little-endian."""
        return b"".join(count.to_bytes(2, "little") for count in self.counts)

    def load(self, state: bytes) -> None:
        if len(state) != 6:
            raise ValueError("not a saved frequency brain")
        self.counts = [state[at] | state[at + 1] << 8 for at in (0, 2, 4)]
