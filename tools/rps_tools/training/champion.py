"""This module learns from recorded games what the champion brain should expect of a stranger.

"How others play" is people's mean next step in each situation. First trust is a ridge regression
of their moves on the experts' hunches, in which early rounds count most.
"""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from operator import mul
from pathlib import Path
from random import randrange as any_dice
from typing import NamedTuple

from rps.brains.champion import Champion
from rps.brains.champion import values as shipped
from rps.brains.champion.clues import NO_ROUND, situations
from rps.brains.champion.experts import ARROWS, EXPERTS, FULL_TRUST, UNIT, Experts
from rps_tools.arena import holdout
from rps_tools.arena.entrants import Randrange
from rps_tools.recordings import Recording

# Arrows are complex numbers here, for which turning and stretching is multiplication.
_MOVES = [complex(*arrow) / UNIT for arrow in ARROWS]
_CROWD_SITUATIONS = 27
_EXTRA_SIGHTINGS = 100  # Keep a situation that was seldom seen from shouting.
_CROWD_LENGTH = 2 * UNIT  # Of the arrow for a move that everybody makes.
# First trust matters most before the records take over, so this round counts half as much.
_HALF_WEIGHT_ROUND = 100
_RIDGE = 30  # Pulls trust towards nothing, as this many rounds with no pattern would.
_SWEEPS = 500

_TEMPLATE = '''"""These values are what the champion expects of a stranger."""

# Written by `rps train champion`. The values that come with the project are learned from games
# recorded by Erik Brockbank and Edward Vul, Cognitive Psychology 151 (2024) 101654, CC0 1.0.

# People's next step in each situation, as x and y. Across: after a draw, a win and a loss.
CROWD = """{crowd}"""

# An arrow for each expert, in the order of EXPERTS.
FIRST_TRUST = """{first_trust}"""
'''

_Equations = list[tuple[list[complex], complex]]


class Values(NamedTuple):
    """Arrows as text, which a board compiles far sooner than it does tuples."""

    crowd: str
    first_trust: str


SOURCE = Path(shipped.__file__)
SHIPPED = Values(shipped.CROWD, shipped.FIRST_TRUST)


def train(recordings: Sequence[Recording]) -> Values:
    print(
        f"{len(recordings)} games give {_CROWD_SITUATIONS} arrows for the crowd "
        f"and the first trust in {len(EXPERTS)} experts."
    )
    return fit(recordings)


def source(values: Values) -> str:
    return _TEMPLATE.format(crowd=values.crowd, first_trust=values.first_trust)


def fit(recordings: Sequence[Recording], without: Container[int] = ()) -> Values:
    """`without` are the numbers of experts to do without, for the ablation."""
    crowd, equations = _study(tuple(recordings))
    trust = _ridge_regression(equations, without)
    return Values(crowd, _text([FULL_TRUST * each for each in trust], per_line=1))


def build(values: Values, randrange: Randrange, panel: type[Experts] = Experts) -> Champion:
    brain = Champion(randrange)
    brain.experts = panel(*values)
    return brain


def _text(arrows: Iterable[complex], per_line: int) -> str:
    cells = [f"{round(arrow.real):6}{round(arrow.imag):5}" for arrow in arrows]
    lines = ["".join(cells[at : at + per_line]) for at in range(0, len(cells), per_line)]
    return "\n".join(["", *lines, ""])


def _fit_crowd(recordings: Sequence[Recording]) -> str:
    """People's mean next move in each situation, relative to their last."""
    seen: list[list[complex]] = [[] for _ in range(_CROWD_SITUATIONS)]
    for recording in recordings:
        rounds = bytearray([NO_ROUND] * 3)
        for player, opponent in recording.rounds():
            if rounds[-1] != NO_ROUND:
                seen[situations(rounds)["how others play"]].append(_MOVES[player - rounds[-1] // 3])
            rounds.append(3 * player + opponent)
    means = [sum(moves) / (len(moves) + _EXTRA_SIGHTINGS) for moves in seen]
    return _text([_CROWD_LENGTH * mean for mean in means], per_line=3)


@lru_cache(maxsize=holdout.FOLDS + 1)  # The ablation fits the same games for every variant.
def _study(recordings: tuple[Recording, ...]) -> tuple[str, _Equations]:
    """The crowd, and normal equations for the trust that best turns hunches into the moves made."""
    crowd = _fit_crowd(recordings)
    rows, moves = [], []
    for recording in recordings:
        brain = build(Values(crowd, "0 0 " * len(EXPERTS)), any_dice)
        for number, (player, opponent) in enumerate(recording.rounds()):
            weight = (1 + number / _HALF_WEIGHT_ROUND) ** -0.5  # It is squared with the error.
            hunches = zip(*brain.experts.hunches, strict=True)
            rows.append([complex(*hunch) * weight / UNIT for hunch in hunches])
            moves.append(weight * _MOVES[player])
            brain.observe(player, opponent)
    columns = list(zip(*rows, strict=True))
    equations = []
    for column in columns:
        mirrored = [value.conjugate() for value in column]
        overlaps = [sum(map(mul, mirrored, other)) for other in columns]
        equations.append((overlaps, sum(map(mul, mirrored, moves))))
    return crowd, equations


def _ridge_regression(equations: _Equations, without: Container[int]) -> list[complex]:
    """By Gauss-Seidel: at this size, that needs no numpy."""
    weights = [0j] * len(equations)
    for _ in range(_SWEEPS):
        for place, (overlaps, target) in enumerate(equations):
            if place in without:
                continue
            weights[place] = 0
            rest = target - sum(map(mul, overlaps, weights))
            weights[place] = rest / (overlaps[place] + _RIDGE)
    return weights
