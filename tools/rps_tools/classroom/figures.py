"""This module computes the statistics of a class report, each beside what luck would give."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import floor, sqrt

from rps.game.habits import strongest_habit
from rps.rules import DRAW, LOSS, WIN, outcome
from rps_tools.recordings import Recording

FEWEST_ROUNDS = 20  # In fewer, finding nothing means little.
_MOSTLY = 1.96  # Luck stays within this many standard deviations 19 times in 20.

HABITS = {
    "never-repeats": "Avoids repeating a move",
    "repeats": "Repeats a move",
    "cycle": "Goes round in a circle",
    "pairs": "Plays in pairs",
    "back-and-forth": "Goes back and forth",
    "loop": "Follows a longer loop",
    "favourite": "Has a favourite move",
    "avoids": "Leaves a move out",
    "copies": "Copies the other side",
    "beats-last": "Plays what would have won",
    "loses-to-last": "Plays what would have lost",
    "after-win": "Has a habit after a win",
    "after-loss": "Has a habit after a loss",
    "after-tie": "Has a habit after a tie",
}


@dataclass(frozen=True)
class Score:
    """From the pupils' side."""

    won: int
    lost: int
    tied: int

    @property
    def rounds(self) -> int:
        return self.won + self.lost + self.tied

    @property
    def lead(self) -> int:
        return self.won - self.lost

    @property
    def luck(self) -> int:
        """The lead that luck stays within. For a random player, a round not tied is a coin toss."""
        tosses = self.won + self.lost
        return min(floor(_MOSTLY * sqrt(tosses)) + 1, tosses)  # The 1 allows for whole numbers.

    @property
    def is_luck(self) -> bool:
        return abs(self.lead) <= self.luck


@dataclass(frozen=True)
class Shares:
    """How often each of three things was done, where luck would give each a third."""

    counts: Sequence[int]

    @property
    def total(self) -> int:
        return sum(self.counts)

    @property
    def luck(self) -> tuple[float, float]:
        spread = _MOSTLY * sqrt(2 / 9 / self.total) + 0.5 / self.total
        return max(1 / 3 - spread, 0), min(1 / 3 + spread, 1)

    @property
    def reach(self) -> float:
        """The largest share that a chart of these must have room for."""
        return max(max(self.counts) / self.total, self.luck[1])


@dataclass(frozen=True)
class Pupil:
    name: str
    rounds: int
    score: Score
    habit: str | None  # A key of HABITS.
    sentence: str
    counts: Sequence[int]  # The 81, in the classic brain's order.

    @property
    def group(self) -> str:
        """All that so few rounds can say of how hard a pupil was to predict."""
        if self.habit:
            return "habit"
        if self.score.lead < 0 and not self.score.is_luck:
            return "beaten"
        return "unread" if self.rounds >= FEWEST_ROUNDS else "brief"


def pupil(name: str, games: Sequence[Recording], opponent: str) -> Pupil:
    habit = strongest_habit([(game.player_moves, game.opponent_moves) for game in games])
    sentence = habit.sentence() if habit else "No habit shows."
    # On its own screen the machine is "me".
    sentence = re.sub(r"\bme\b", opponent, sentence).replace(" my ", f" {opponent}'s ")
    word = habit.word if habit and not habit.is_hint else None
    rounds = sum(len(game.player_moves) for game in games)
    return Pupil(name, rounds, score(games), word, sentence, _sequences_of_four(games))


def _sequences_of_four(games: Sequence[Recording]) -> list[int]:
    counts = [0] * 81
    for game in games:
        moves = game.player_moves
        for a, b, c, d in zip(moves, moves[1:], moves[2:], moves[3:], strict=False):
            counts[27 * a + 9 * b + 3 * c + d] += 1
    return counts


def score(games: Iterable[Recording]) -> Score:
    results: Counter[int] = Counter()
    for game in games:
        results.update(map(outcome, game.player_moves, game.opponent_moves))
    return Score(results[WIN], results[LOSS], results[DRAW])


def moves(games: Sequence[Recording]) -> Shares:
    return Shares([sum(game.player_moves.count(move) for game in games) for move in range(3)])


def steps(games: Sequence[Recording]) -> dict[str, Shares]:
    """After each result: the same move, the one that beats it, and the one that it beats."""
    counts = {result: [0] * 3 for result in (WIN, LOSS, DRAW)}
    for game in games:
        own = game.player_moves
        for last, move, other in zip(own, own[1:], game.opponent_moves, strict=False):
            counts[outcome(last, other)][(move - last) % 3] += 1
    return dict(zip(("win", "loss", "tie"), map(Shares, counts.values()), strict=True))


def habits(pupils: Sequence[Pupil]) -> list[tuple[str, int]]:
    """How many pupils have each, the commonest first."""
    found = Counter(HABITS[pupil.habit] for pupil in pupils if pupil.habit)
    return found.most_common()
