"""This brain matches history: it finds the last four rounds in earlier games.

Each match votes for the move that followed it. While no move has a clear lead, matches of three
rounds vote too, then of two, then of one.
"""

from micropython import const

from rps import Callable
from rps.brains import Brain
from rps.brains.veteran_votes import PIECES
from rps.rules import counter, pack_round, unpack_round

LONGEST_MATCH = 4
MEMORY = 480  # How many of the present player's rounds it remembers.
_OWN_VOTES = const(12)  # Only so many of the newest matches vote, which also bounds the time taken.
_CLEAR_LEAD = const(4)

# A table entry is NO_VOTES plus three 2-bit votes, lowest first: for the player's last move
# again, for the move that beats it, and for the move that it beats. One vote is always 0, so
# an entry is never a quote or a backslash.
NO_VOTES = ord("#")


def places(rounds: bytes) -> "list[int]":
    """The table's entries for the last round, the last two rounds, and so on.

    The table sees moves relative to the player's last, which makes it a third of the size with
    three times the games in each entry.
    """
    last_move, my_last = unpack_round(rounds[-1])
    found = [(my_last - last_move) % 3]
    for age in range(2, min(LONGEST_MATCH, len(rounds)) + 1):
        yours, mine = unpack_round(rounds[-age])
        relative = pack_round((yours - last_move) % 3, (mine - last_move) % 3)
        found.append(3 + 9 * found[-1] + relative)
    return found


class Veteran(Brain):
    """It counters what came next, in this player's games and in a table of other people's."""

    table = b"".join(PIECES)

    def __init__(self, randrange: "Callable[[int], int]") -> None:
        super().__init__(randrange)
        self.rounds = b""
        self.why = ""

    def observe(self, player_move: int, machine_move: int) -> None:
        self.rounds = self.rounds[1 - MEMORY :] + bytes((pack_round(player_move, machine_move),))

    def choose(self) -> int:
        own, others = [0, 0, 0], [0, 0, 0]
        votes = own
        entries = places(self.rounds) if self.rounds else []
        for length in range(len(entries), 0, -1):
            self._add_own_votes(own, length)
            self._add_table_votes(others, entries[length - 1])
            votes = [own[0] + others[0], own[1] + others[1], own[2] + others[2]]
            _, second, first = sorted(votes)
            if first - second >= _CLEAR_LEAD:
                break

        leaders = [move for move in range(3) if votes[move] == max(votes)]
        self.guessed = len(leaders) > 1
        if self.guessed:
            self.why = "Old games did not help"
            return counter(leaders[self.randrange(len(leaders))])
        move = leaders[0]
        self.why = "Clue: " + (
            "your old rounds" if own[move] >= others[move] else "how others play"
        )
        return counter(move)

    def _add_own_votes(self, votes: "list[int]", length: int) -> None:
        rounds = self.rounds
        latest = rounds[-length:]
        end = len(rounds)
        for _ in range(_OWN_VOTES):
            start = rounds.rfind(latest, 0, end - 1)
            if start < 0:
                return
            end = start + length
            votes[unpack_round(rounds[end])[0]] += 1

    def _add_table_votes(self, votes: "list[int]", place: int) -> None:
        entry = self.table[place] - NO_VOTES
        last_move = unpack_round(self.rounds[-1])[0]
        for turn in range(3):
            votes[(last_move + turn) % 3] += entry >> 2 * turn & 3

    def reason(self) -> str:
        return self.why

    def dump(self) -> bytes:
        """482 bytes: how many rounds it remembers (16 bits, little-endian); a byte for each,
        oldest first, of 3 * the player's move + the machine's; then zeros.
        """
        count = len(self.rounds)
        return count.to_bytes(2, "little") + self.rounds + bytes(MEMORY - count)

    def load(self, state: bytes) -> None:
        count = int.from_bytes(state[:2], "little")
        if (
            len(state) != 2 + MEMORY
            or count > MEMORY
            or max(state[2:]) > 8
            or any(state[2 + count :])
        ):
            raise ValueError("not a saved veteran brain")
        self.rounds = bytes(state[2 : 2 + count])
