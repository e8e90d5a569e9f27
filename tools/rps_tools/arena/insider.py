"""This module scores a brain against the insider, an opponent who runs a copy of that brain.

The insider knows everything about the brain but the random numbers that it will draw.
"""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from rps.brains import Brain
from rps.rules import counter
from rps_tools.arena.entrants import Entrant, Randrange, dice
from rps_tools.arena.games import Game, play
from rps_tools.arena.scores import FieldResult, Scores, learning_curve, net_wins
from rps_tools.sandbox.pool import Pool

ROUNDS = 1000
GAMES = 20
# How many ways the copy's dice are made to fall in a round, at most.
_TRIALS = 96


class Insider:
    """Plays the best reply to the brain's chances in this round. It lays no traps for later."""

    def __init__(self, make_brain: Callable[[Randrange], Brain], dice: Random) -> None:
        self.dice = dice
        # A trial is its probability and the faces that the copy's first throws must show.
        self.trials: list[tuple[float, tuple[int, ...]]] = []
        self.weight = 1.0
        self.faces: tuple[int, ...] = ()
        self.throws = 0
        self.copy = make_brain(self._loaded_die)  # Last, since it may throw as it is made.

    def _loaded_die(self, sides: int) -> int:
        if self.throws == len(self.faces):
            # A throw that no trial has made yet: take one face now and queue the others.
            first, *others = self._faces_to_try(sides)
            self.weight /= 1 + len(others)
            self.trials += [(self.weight, (*self.faces, face)) for face in others]
            self.faces += (first,)
        self.throws += 1
        return self.faces[self.throws - 1]

    def _faces_to_try(self, sides: int) -> Sequence[int]:
        """Every face if there are few enough; otherwise one from each equal stretch."""
        count = max(1, round(_TRIALS * self.weight))
        if sides <= count:
            return range(sides)
        return [(part * sides + self.dice.randrange(sides)) // count for part in range(count)]

    def chances(self) -> list[float]:
        """The probability of each move of the brain's."""
        chances = [0.0, 0.0, 0.0]
        self.trials = [(1.0, ())]
        while self.trials:
            self.weight, self.faces = self.trials.pop()
            self.throws = 0
            move = self.copy.choose()
            chances[move] += self.weight
        return chances

    def choose(self) -> int:
        chances = self.chances()
        gains = [chances[counter(counter(move))] - chances[counter(move)] for move in range(3)]
        return self.dice.choice([move for move in range(3) if gains[move] > max(gains) - 1e-9])

    def observe(self, their_move: int, own_move: int) -> None:
        self.copy.observe(own_move, their_move)


def _play_game(entrant: Entrant, game: int, seed: int) -> Game:
    brain = entrant.seat(dice(seed, "insider", game, "brain"))
    return play(brain, Insider(entrant.refereed, dice(seed, "insider", game)), ROUNDS)


def run(entrants: Sequence[Entrant], games: int, seed: int, pool: Pool) -> FieldResult:
    jobs = {
        (entrant, game): partial(_play_game, entrant, game, seed)
        for entrant in entrants
        for game in range(games)
    }
    played = pool.run("The insider", jobs)
    scores = {}
    for entrant in entrants:
        series = [played[entrant, game] for game in range(games)]
        result = net_wins(series, per=1000)
        curve = learning_curve(series)
        scores[entrant.name] = Scores({"return": result}, {"insider": result}, curve)
    note = "The insider knows all but the brain's dice, so 0 is the best that a brain can expect."
    return FieldResult("insider", "The insider", "net wins per 1,000 rounds", games, scores, [note])
