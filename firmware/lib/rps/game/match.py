"""The score of the match in play."""

from micropython import const

from rps.rules import LOSS, WIN

TARGETS = (10, 20, 50, 3, 5)  # Events know a length by its place here.
USUAL_TARGET = 20
_MOST_ROUNDS = const(0xFFFF)


class Match:
    """First to `target` wins. Wins and losses are the player's."""

    def __init__(self, target: int = USUAL_TARGET) -> None:
        self.target = target
        self.wins = self.losses = self.rounds = 0
        # The rounds in which the brain expected a move, and those in which it was right.
        self.forecasts = self.foreseen = 0

    @property
    def over(self) -> bool:
        return self.wins >= self.target or self.losses >= self.target

    @property
    def machine_leads(self) -> bool:
        return self.losses > self.wins

    def add(self, outcomes: "list[int]", forecasts: int, foreseen: int) -> None:
        """`outcomes` says how many more rounds have ended in a DRAW, a WIN and a LOSS."""
        self.forecasts += forecasts
        self.foreseen += foreseen
        self.wins += outcomes[WIN]
        self.losses += outcomes[LOSS]
        self.rounds = min(self.rounds + sum(outcomes), _MOST_ROUNDS)
