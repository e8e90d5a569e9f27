"""This brain has 81 counts: how often the player has made each sequence of four moves.

After a note on the "Rock, Scissors, Paper" program, signed EEE and dated 1/12/04.
"""

from rps.brains import Brain
from rps.rules import LETTERS, PAPER, ROCK, SCISSORS, counter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Classic(Brain):
    """It counters the move that has tended to follow the player's last three."""

    def __init__(self, randrange: "Callable[[int], int]") -> None:
        super().__init__(randrange)
        self.counts = bytearray(81)
        # The shift register: the last four moves as base-3 digits, the newest lowest.
        self.register = 0
        self.moves_seen = 0  # Stops at 4, when the register is full.
        self.expected = ROCK

    def observe(self, player_move: int, machine_move: int) -> None:
        self.register = self.register % 27 * 3 + player_move
        if self.moves_seen < 4:
            self.moves_seen += 1
        if self.moves_seen == 4 and self.counts[self.register] < 255:
            self.counts[self.register] += 1

    def choose(self) -> int:
        # The last three moves, shifted up to leave room for the next one.
        address = self.register % 27 * 3
        rock = self.counts[address + ROCK]
        scissors = self.counts[address + SCISSORS]
        paper = self.counts[address + PAPER]
        total = rock + scissors + paper
        self.guessed = total == 0  # Always so before the fourth move.
        if self.guessed:
            return self.randrange(3)

        # The paper divides each count by the total. Scaling the draw up instead needs no floats.
        draw = self.randrange(total)
        if draw < rock:
            self.expected = ROCK
        elif draw < rock + scissors:
            self.expected = SCISSORS
        else:
            self.expected = PAPER
        return counter(self.expected)

    def start_match(self) -> None:
        # Halving is not in the paper. Without it, all counts would end at 255 and say nothing.
        counts = self.counts
        for address in range(0, 81, 3):
            if max(counts[address : address + 3]) == 255:
                for move in range(3):
                    counts[address + move] //= 2

    def reason(self) -> str:
        if self.moves_seen < 3:
            return f"I guessed. Moves seen: {self.moves_seen + 1}"
        last_three = "".join([LETTERS[self.register // digit % 3] for digit in (9, 3, 1)])
        address = self.register % 27 * 3
        counts = self.counts[address : address + 3]
        count, total = counts[self.expected], sum(counts)
        if total == 0:
            return f"{last_three} was new: I guessed"
        if count < max(counts):
            return "My dice took a long shot"
        if total == 1:
            return f"It came after {last_three} before"
        if total < 100:  # Larger counts may have stopped at 255, or been halved.
            return f"After {last_three}: {count} of {total} times"
        return f"After {last_three}: about {100 * count // total}%"

    def count_table(self) -> "tuple[bytearray, int, int]":
        return self.counts, self.register, self.moves_seen  # For "Watch it learn".

    def dump(self) -> bytes:
        return bytes(self.counts) + bytes((self.register, self.moves_seen))

    def load(self, state: bytes) -> None:
        if len(state) != 83 or state[81] > 80 or state[82] > 4:
            raise ValueError("not a saved classic brain")
        self.counts[:] = state[:81]
        self.register, self.moves_seen = state[81:]
