"""A person who plays: their match, their record, their last rounds and their 81 counts."""

from rps.game.match import Match
from rps.rules import outcome, unpack_round

NOT_PICKED = 255
RECENT = 100  # Rounds that are kept whole.
# The player's move and the outcome of each round. A whole journal is looked up here at power-on.
_ROUNDS = [(moves[0], outcome(*moves)) for moves in map(unpack_round, range(9))]


class Player:
    """`brain` is the number of the one that they play, and `picked` of their last in the menu."""

    def __init__(self, match: Match, brain: int = 0, picked: int = NOT_PICKED) -> None:
        self.match, self.brain, self.picked = match, brain, picked
        self.record: dict[int, list[int]] = {}  # A row, as in totals.py, for each brain's number.
        self.moves = [0] * 3
        # At 3 * last outcome + step, where a step of 0 repeats a move and 1 goes to its beater.
        self.steps = [0] * 9
        self.recent = bytearray()  # Rounds as events, the oldest first.
        # What classic's `dump` gave, and what it has yet to count. It takes them when they play.
        self.counts = b""
        self.uncounted = bytearray()

    def successor(self) -> "Player":
        """Someone new, who finds the brain and the length of a match as this player left them."""
        return Player(Match(self.match.target), self.brain, self.picked)

    def add_rounds(self, rounds: bytearray) -> "list[int]":
        """Note the moves of a run of rounds, and return how many had each outcome."""
        moves, steps, outcomes = self.moves, self.steps, [0] * 3
        last_move, result = _ROUNDS[self.recent[-1]] if self.recent else (None, 0)
        for both in rounds:
            move, next_result = _ROUNDS[both]
            moves[move] += 1
            if last_move is not None:
                steps[3 * result + (move - last_move) % 3] += 1
            outcomes[next_result] += 1
            last_move, result = move, next_result
        self.recent = (self.recent + rounds)[-RECENT:]
        return outcomes

    def forget_brain(self, number: int) -> None:
        """That number is about to mean another brain."""
        self.record.pop(number, None)
        if self.brain == number:
            self.brain, self.match = 0, Match(self.match.target)
        if self.picked == number:
            self.picked = NOT_PICKED
