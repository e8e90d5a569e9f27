"""This brain asks whether the player repeats or alternates after a win, a loss and a draw.

After Michael B. Jordan, "An actuarial artificial intelligence for the game rock-paper-scissors".
Chances and confidence are in tenths of a percent, so the paper's 33.3 is 333.
"""

from micropython import const

from rps import Callable
from rps.brains import Brain
from rps.brains.actuary.practice import PAIRS, SHIPPED, Practice
from rps.rules import LOSS, WIN, counter, outcome

# Found by `rps train actuary`.
STARTING_CONFIDENCE, FORGET_LIMIT, STEP = 222, 1, 1

THIRD = 333
_NONE = const(3)  # The last result, before the first round.
_LARGEST_LIMIT = const(100)
_RESULTS = const(("A tie", "A win", "A loss"))


class Actuary(Brain):
    """It plays at random, but "flexes" its chances towards beating the likelier move."""

    step = STEP
    second_share = 2  # The paper's x: the second move is flexed by 1/x of the confidence.
    by_anticipation = False  # The paper's other rule of local learning.

    def __init__(self, randrange: "Callable[[int], int]") -> None:
        super().__init__(randrange)
        self.practice = Practice()
        self.forget_player()

    def forget_player(self) -> None:
        # Both lists are indexed by the result that the player had in the round before.
        self.repeats = [0, 0, 0]
        self.alternations = [0, 0, 0]
        self.last_move = 0
        self.last_result = _NONE
        self.choice = 0
        self.tune(None)

    def tune(self, pair: "int | None") -> None:
        """Take the starting confidence and forget limit of PAIRS[pair], or the shipped ones."""
        self.pair = pair
        values = (STARTING_CONFIDENCE, FORGET_LIMIT) if pair is None else PAIRS[pair]
        self.confidence = min(values[0], self._most_confidence())
        self.forget_limit = values[1]

    def _most_confidence(self) -> int:
        """With any more confidence than this, a move's chance would fall below zero."""
        return THIRD * self.second_share // (self.second_share + 1)

    def _lean(self) -> int:
        """1 if the player tends to repeat now, -1 if to alternate, 0 if neither."""
        if self.last_result == _NONE:
            return 0
        lead = self.repeats[self.last_result] - self.alternations[self.last_result]
        return (lead > 0) - (lead < 0)

    def _likeliest(self) -> "int | None":
        """The move that the flex points to, even when the confidence is 0."""
        lean = self._lean()
        return (self.last_move + lean) % 3 if lean else None

    def chances(self) -> "list[int]":
        """The machine's chances of rock, paper and scissors: reset to a third, then flexed."""
        chances = [THIRD, THIRD, THIRD]
        lean = self._lean()
        flex = lean * self.confidence
        second_flex = lean * (self.confidence // self.second_share)
        chances[counter(self.last_move)] += flex
        chances[self.last_move] += second_flex
        chances[counter(counter(self.last_move))] -= flex + second_flex
        return chances

    def choose(self) -> int:
        rock, paper, _ = self.chances()
        draw = self.randrange(3 * THIRD)
        self.choice = 0 if draw < rock else 1 if draw < rock + paper else 2
        self.guessed = self.choice != self._likeliest()
        return self.choice

    def observe(self, player_move: int, machine_move: int) -> None:
        self._adjust_confidence(player_move, machine_move)
        if self.last_result != _NONE:
            counts = self.repeats if player_move == self.last_move else self.alternations
            counts[self.last_result] += 1
            self._forget_and_adjust()
        self.last_move = player_move
        self.last_result = outcome(player_move, machine_move)

    def _adjust_confidence(self, player_move: int, machine_move: int) -> None:
        likeliest = self._likeliest()
        if likeliest is None:
            return
        result = outcome(player_move, likeliest)  # The player's: a LOSS is the machine's win.
        if self.by_anticipation:
            steps = 1 if result == LOSS else -1
        elif machine_move == likeliest:
            steps = (result == LOSS) - (result == WIN)
        else:
            return
        self.confidence = max(0, min(self.confidence + steps * self.step, self._most_confidence()))

    def _forget_and_adjust(self) -> None:
        for result in range(3):
            repeats, alternations = self.repeats[result], self.alternations[result]
            fewer = min(repeats, alternations)
            cap = fewer + self.forget_limit
            # Only the difference matters, so both may drop together to stay within a byte.
            drop = fewer if cap > 255 else 0
            self.repeats[result] = min(repeats, cap) - drop
            self.alternations[result] = min(alternations, cap) - drop

    def reason(self) -> str:
        lean = self._lean()
        if not lean:
            return "I had no hunch"
        if self.choice != self._likeliest():
            return "A long shot, to fool you"
        return f"{_RESULTS[self.last_result]} can make you {'repeat' if lean > 0 else 'change'}"

    def plan_match(self) -> "int | None":
        """Values for the coming match, if it needs new ones: 0 for the shipped, or 1 + a pair."""
        practice = self.practice
        if practice.active:
            return 1 + practice.draw(self.randrange)
        if practice.adopted == self.pair:
            return None
        return 0 if practice.adopted is None else 1 + practice.adopted

    def follow_plan(self, plan: int) -> None:
        self.tune(plan - 1 if plan else None)

    def control_practice(self, order: int) -> None:
        (self.practice.start, self.practice.stop, self.practice.refuse)[order]()

    def match_note(self) -> str:
        practice = self.practice
        return f"Practice match {practice.played + 1} of {practice.length}" * practice.active

    def end_match(self, machine_won: bool) -> None:
        self.practice.record(self.pair, machine_won)

    def dump_shared(self) -> bytes:
        """34 bytes: what `Practice.dump` gives, and then the pair in use."""
        return self.practice.dump() + bytes((SHIPPED if self.pair is None else self.pair,))

    def load_shared(self, state: bytes) -> None:
        if len(PAIRS) <= state[-1] < SHIPPED:
            raise ValueError("not a saved practice")
        self.practice.load(state[:-1])
        self.pair = None if state[-1] == SHIPPED else state[-1]

    def dump(self) -> bytes:
        """10 bytes: the repeats after a draw, a win and a loss; the alternations likewise; the
        player's last move; its result (3 for none); the confidence; the forget limit.
        """
        latest = [self.last_move, self.last_result, self.confidence, self.forget_limit]
        return bytes(self.repeats + self.alternations + latest)

    def load(self, state: bytes) -> None:
        if (
            len(state) != 10
            or state[6] > 2
            or state[7] > _NONE
            or state[8] > self._most_confidence()
            or not 1 <= state[9] <= _LARGEST_LIMIT
        ):
            raise ValueError("not a saved actuary brain")
        self.repeats, self.alternations = list(state[:3]), list(state[3:6])
        self.last_move, self.last_result, self.confidence, self.forget_limit = state[6:]
