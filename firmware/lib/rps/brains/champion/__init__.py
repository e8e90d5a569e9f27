"""This is the strongest brain. docs/champion.md walks through one of its rounds."""

from array import array

from micropython import const

from rps import Callable
from rps.brains import Brain
from rps.brains.champion.bank import ALL_IN, LIMIT, Bank
from rps.brains.champion.clues import MEMORY, NO_ROUND, situations
from rps.brains.champion.experts import ARROWS, EXPERTS, Experts
from rps.brains.champion.values import CROWD, FIRST_TRUST
from rps.rules import MOVE_NAMES, pack_round

# For each move of the machine's: the arrow of the move that it beats, less that of its counter.
_ODDS = const(((0, -110), (96, 55), (-96, 55)))
_GAINS = const((0, 1, -1))  # For a draw, a win and a loss.
_BLANK = bytes((NO_ROUND,))
_SAVE_SIZE = const(1778)


class Champion(Brain):
    """Its experts forecast the player's move, and its bank decides how much to bet on that."""

    stake = 0  # Nothing is bet until there is a forecast.
    guessed = True

    def __init__(self, randrange: "Callable[[int], int]") -> None:
        super().__init__(randrange)
        self.rounds = bytearray(_BLANK * MEMORY)
        self.bank = Bank()
        self.experts = Experts(CROWD, FIRST_TRUST)

    def choose(self) -> int:
        throw = self.randrange(3 * ALL_IN)
        self.guessed = throw >= 3 * self.stake
        return throw % 3 if self.guessed else self.move

    def observe(self, player_move: int, machine_move: int) -> None:
        rounds = self.rounds
        if rounds[-1] != NO_ROUND:  # The first round had no forecast to learn from.
            self.bank.settle(_GAINS[self.move - player_move])
            self.experts.learn((player_move, machine_move))
        rounds[:1] = b""
        rounds.append(pack_round(player_move, machine_move))
        self._think()

    def _think(self) -> None:
        # The next move is worked out now, which leaves `choose` only the dice to throw.
        experts = self.experts
        experts.form_hunches(situations(self.rounds), self.rounds[-1])
        experts.vote()
        odds = [experts.x * x + experts.y * y for x, y in _ODDS]
        self.move: int = odds.index(max(odds))
        self.stake = self.bank.stake()

    def reason(self) -> str:
        if self.guessed:
            return (
                "I do not know you yet" if self.rounds[-1] == NO_ROUND else "I am playing it safe"
            )
        # A move is also good if it is unlikely to lose, so a tie may be likelier than a win.
        experts, beaten = self.experts, self.move - 1
        win, tie = [experts.x * x + experts.y * y for x, y in (ARROWS[beaten], ARROWS[self.move])]
        if tie > win:
            return "My real bet: not " + MOVE_NAMES[beaten - 1]
        # The clue of the expert who pushed hardest for the move.
        odds_x, odds_y = _ODDS[self.move]
        pushes = [x * odds_x + y * odds_y for x, y in zip(*experts.advice)]
        return "Clue: " + EXPERTS[pushes.index(max(pushes))][0]

    def dump(self) -> bytes:
        """Little-endian: the balance (uint16); the last 512 rounds, oldest first; the tallies
        (2 x 240 int16); the long records, and then the short (2 x 19 int32 each).

        Each row of x is followed by its row of y, in the order of EXPERTS.
        """
        parts = [self.bank.balance.to_bytes(2, "little"), bytes(self.rounds)]
        parts += [bytes(row[0]) for row in self.experts.learned]
        return b"".join(parts)

    def load(self, state: bytes) -> None:
        _check(len(state) == _SAVE_SIZE)
        balance = int.from_bytes(state[:2], "little")
        end = 2 + MEMORY
        rounds = state[2:end]
        played = rounds.lstrip(_BLANK)
        _check(balance <= LIMIT and (not played or max(played) < NO_ROUND))
        copies = []  # Nothing is changed until all has been checked.
        for row, code, limit in self.experts.learned:
            start, end = end, end + len(bytes(row))
            saved = array(code, state[start:end])
            _check(-limit <= min(saved) <= max(saved) <= limit)
            copies.append((row, saved))

        for row, saved in copies:
            row[:] = saved
        self.rounds[:] = rounds
        self.bank.balance, self.stake = balance, 0
        if played:
            self._think()


def _check(is_sound: bool) -> None:
    if not is_sound:
        raise ValueError("not a saved champion brain")
