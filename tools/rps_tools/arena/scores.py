"""This module defines the results against a group of opponents, and computes their statistics."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import hypot, sqrt
from statistics import fmean, stdev

from rps_tools.arena.games import Game


@dataclass(frozen=True)
class Estimate:
    mean: float
    standard_error: float | None  # None when there is only one sample.

    def __str__(self) -> str:
        error = "" if self.standard_error is None else f" ±{self.standard_error:.1f}"
        return f"{self.mean:z.1f}{error}"


@dataclass
class Scores:
    """One entrant's results in one field."""

    summary: dict[str, Estimate]
    opponents: dict[str, Estimate]
    curve: list[float]  # Net wins per 100 rounds, at each round of a game.


@dataclass
class PlayerProfile:
    """One recorded person, as the brain that did best against them all saw them."""

    player: str
    rounds: int
    judge: str
    score: Estimate  # The judge's net wins per 100 rounds.
    habit: str
    word: str = "none"  # The kind of habit, as in the machine's `habit=WORD`.


@dataclass
class FieldResult:
    field: str
    title: str
    unit: str
    games: int
    scores: dict[str, Scores]
    notes: Sequence[str] = ()
    people: Sequence[PlayerProfile] = ()
    people_notes: Sequence[str] = ()


def estimate(samples: Sequence[float]) -> Estimate:
    error = stdev(samples) / sqrt(len(samples)) if len(samples) > 1 else None
    return Estimate(fmean(samples), error)


def net_wins(games: Iterable[Game], per: int) -> Estimate:
    return estimate([per * sum(game) / len(game) for game in games])


def _combined_error(parts: Sequence[Estimate], divisor: int = 1) -> float | None:
    errors = [part.standard_error for part in parts if part.standard_error is not None]
    return hypot(*errors) / divisor if len(errors) == len(parts) else None


def average(parts: Sequence[Estimate]) -> Estimate:
    """The mean over a fixed list of opponents: only luck counts as error, not their variety."""
    return Estimate(fmean(part.mean for part in parts), _combined_error(parts, len(parts)))


def difference(first: Estimate, second: Estimate) -> Estimate:
    return Estimate(first.mean - second.mean, _combined_error([first, second]))


def learning_curve(games: Sequence[Game]) -> list[float]:
    """Stops where half of the games have ended, since the rest would be mostly noise."""
    length = sorted(map(len, games))[len(games) // 2]
    return [
        round(100 * fmean([game[index] for game in games if index < len(game)]), 2)
        for index in range(length)
    ]
