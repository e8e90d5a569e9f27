"""This module finds the actuary brain's starting confidence, forget limit and step."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from random import randrange as any_dice
from typing import NamedTuple

from rps.brains import actuary
from rps.brains.actuary import Actuary
from rps.brains.actuary.practice import PAIRS
from rps.rules import counter
from rps_tools.arena.entrants import Randrange
from rps_tools.arena.report import print_table
from rps_tools.arena.scores import Estimate, estimate
from rps_tools.common.errors import CommandError
from rps_tools.recordings import Recording
from rps_tools.sandbox.pool import Pool, all_cores

SOURCE = Path(actuary.__file__)
MATCH_ROUNDS = 60  # About as long as a match to 20 wins.
_STEPS = (1, 5, 10, 20)  # In tenths of a percent; the paper's own is 10.
_SHOWN = 10
_SHIPPED_LINE = re.compile(r"^(STARTING_CONFIDENCE, FORGET_LIMIT, STEP = ).*$", re.MULTILINE)


class Values(NamedTuple):
    confidence: int
    forget_limit: int
    step: int

    def __str__(self) -> str:
        return f"{self.confidence / 10}, {self.forget_limit}, {self.step / 10}"


SHIPPED = Values(actuary.STARTING_CONFIDENCE, actuary.FORGET_LIMIT, actuary.STEP)
# A machine draws one pair for each match. The host has time to try everything in every match.
CANDIDATES = [Values(*pair, step) for pair in PAIRS for step in _STEPS]


def build(values: Values, randrange: Randrange) -> Actuary:
    brain = Actuary(randrange)
    brain.confidence, brain.forget_limit, brain.step = values
    return brain


def _margin(values: Values, recording: Recording) -> float:
    """Net wins per 100 rounds of a match, from the chances themselves: the dice add only noise."""
    brain = build(values, any_dice)
    gains = []
    for player_move, recorded_move in islice(recording.rounds(), MATCH_ROUNDS):
        chances = brain.chances()
        winner = counter(player_move)
        gains.append((chances[winner] - chances[counter(winner)]) / sum(chances))
        brain.observe(player_move, recorded_move)
    return 100 * sum(gains) / len(gains)


def _try(values: Values, recordings: Sequence[Recording]) -> Estimate:
    return estimate([_margin(values, recording) for recording in recordings])


def fit(recordings: Sequence[Recording]) -> Values:
    return max(CANDIDATES, key=lambda values: _try(values, recordings).mean)


def train(recordings: Sequence[Recording]) -> Values:
    jobs = {values: partial(_try, values, recordings) for values in CANDIDATES}
    with Pool(all_cores()) as pool:
        margins = pool.run("Training", jobs)
    ranking = sorted(CANDIDATES, key=lambda values: -margins[values].mean)

    print(f"The best of {len(CANDIDATES)} candidates in {len(recordings)} training matches\n")
    rows = {str(values): {"net wins per 100": margins[values]} for values in ranking[:_SHOWN]}
    print_table("confidence, forget limit, step", rows)
    print(f"\nThe best is {ranking[0]}.")
    return ranking[0]


def source(values: Values) -> str:
    numbers = ", ".join(map(str, values))
    text, found = _SHIPPED_LINE.subn(rf"\g<1>{numbers}", SOURCE.read_text(encoding="utf-8"))
    if found != 1:
        raise CommandError(f"{SOURCE} has been edited; put {numbers} into it by hand")
    return text
