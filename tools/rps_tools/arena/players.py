"""This module defines scripted players, which follow simple rules such as a cycle or a bias.

Like a brain, each observes its opponent's move first and its own second.
"""

from collections.abc import Callable, Sequence
from itertools import cycle, product
from random import Random

from rps.rules import DRAW, LETTERS, LOSS, WIN, counter, outcome
from rps_tools.arena.games import Side

# What a player does after a win, a loss and a draw.
HABITS = tuple(product(("repeat", "alternate", "random"), repeat=3))


class Habit:
    """Repeats, alternates (takes either other move) or picks at random, by its last result."""

    def __init__(self, habit: Sequence[str], dice: Random) -> None:
        self.responses = dict(zip((WIN, LOSS, DRAW), habit, strict=True))
        self.dice = dice
        self.response = "random"
        self.last_move = 0

    def choose(self) -> int:
        if self.response == "repeat":
            return self.last_move
        if self.response == "alternate":
            return (self.last_move + self.dice.choice((1, 2))) % 3
        return self.dice.randrange(3)

    def observe(self, their_move: int, own_move: int) -> None:
        self.last_move = own_move
        self.response = self.responses[outcome(own_move, their_move)]


class Tenth:
    """The paper's tenth strategy: finds which habit its opponent has, and counters it."""

    def __init__(self, dice: Random) -> None:
        self.dice = dice
        # By the opponent's last result. Chance repeats one time in three, so a repeat adds 2 and
        # an alternation takes away 1: a random opponent then leans neither way.
        self.leans = [0, 0, 0]
        self.last: tuple[int, int] | None = None  # The opponent's move and result.

    def choose(self) -> int:
        if self.last is None or self.leans[self.last[1]] == 0:
            return self.dice.randrange(3)
        move, result = self.last
        # Against either of the two other moves, the one that loses to `move` wins or draws.
        return counter(move) if self.leans[result] > 0 else counter(counter(move))

    def observe(self, their_move: int, own_move: int) -> None:
        if self.last is not None:
            move, result = self.last
            self.leans[result] += 2 if their_move == move else -1
        self.last = their_move, outcome(their_move, own_move)


class Cycle:
    def __init__(self, letters: str, dice: Random) -> None:
        self.moves = cycle([LETTERS.index(letter) for letter in letters])

    def choose(self) -> int:
        return next(self.moves)

    def observe(self, their_move: int, own_move: int) -> None:
        pass


class Biased:
    def __init__(self, weights: Sequence[int], dice: Random) -> None:
        self.weights = weights
        self.dice = dice

    def choose(self) -> int:
        return self.dice.choices(range(3), self.weights)[0]

    def observe(self, their_move: int, own_move: int) -> None:
        pass


class Switcher:
    """Takes up the next of its strategies every `period` rounds."""

    def __init__(
        self, strategies: Sequence[Callable[[Random], Side]], period: int, dice: Random
    ) -> None:
        self.players = [strategy(dice) for strategy in strategies]
        self.period = period
        self.rounds = 0

    def choose(self) -> int:
        return self.players[self.rounds // self.period % len(self.players)].choose()

    def observe(self, their_move: int, own_move: int) -> None:
        self.rounds += 1
        for player in self.players:
            player.observe(their_move, own_move)
