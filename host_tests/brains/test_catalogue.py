"""Each brain's tip, followed by players who had a habit."""

from random import Random

import pytest

from rps.brains import NAMES, create
from rps.brains.catalogue import LADDER, describe, tip
from support.glass import lettering


def by_dice(dice, moves, answers):
    return dice.randrange(3)


def no_pattern_twice(dice, moves, answers):
    """After three moves that have come before, anything but what came next the last time."""
    for place in range(len(moves) - 1, 2, -1):
        if moves[place - 3 : place] == moves[-3:]:
            return moves[place] + dice.choice((1, 2))
    return dice.randrange(3)


def switching(dice, moves, answers):
    return moves[-1] + (0 if len(moves) % 2 else dice.choice((1, 2)))


FOLLOWERS = {
    "Tip: beat my last move.": lambda dice, moves, answers: answers[-1] + 1,
    "Tip: switch every 2 moves.": switching,
    "Tip: use no pattern twice.": no_pattern_twice,
    "Tip: let dice pick for you.": by_dice,
}
HABITS = {
    "favourite": lambda dice, moves, answers: dice.choice((0, 0, 0, 0, 1, 2)),
    "cycle": lambda dice, moves, answers: moves[-1] + 1,
    "copies": lambda dice, moves, answers: answers[-1],
}


def lead(name, habit, then, games):
    """Wins less losses in each 100 rounds of `then`, once the brain has seen 20 of `habit`."""
    total = 0
    for seed in range(games):
        dice = Random(seed)
        brain, moves, answers = create(name, dice.randrange), [0], [0]
        for player in [habit] * 20 + [then] * 40:
            answer = brain.choose()
            moves.append(player(dice, moves, answers) % 3)
            answers.append(answer)
            brain.observe(moves[-1], answers[-1])
        total += sum((0, 1, -1)[a - b] for a, b in zip(moves[21:], answers[21:], strict=True))
    return 100 * total / 40 / games


def test_the_ladder_has_every_brain():
    assert sorted(LADDER) == sorted(NAMES)


@pytest.mark.parametrize("name", LADDER[1:])
@pytest.mark.parametrize("habit", HABITS)
def test_a_tip_does_better_than_the_habit(name, habit):
    games = {"champion": 10, "actuary": 400}.get(name, 60)
    before = lead(name, HABITS[habit], HABITS[habit], games)
    assert lead(name, HABITS[habit], FOLLOWERS[tip(name)], games) > before + 2


@pytest.mark.parametrize("name", ["frequency", "classic"])
def test_these_tips_do_better_than_dice(name):
    assert lead(name, by_dice, FOLLOWERS[tip(name)], 100) > 10


@pytest.mark.parametrize("name", [*LADDER, "mine.py"])
def test_a_description_and_a_tip_are_one_line_on_the_narrowest_screen(name):
    assert max(len(lettering(line)[0]) for line in (describe(name), tip(name))) <= 116
