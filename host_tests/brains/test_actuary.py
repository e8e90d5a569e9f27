from collections import Counter
from random import Random

import pytest

from rps.brains.actuary import FORGET_LIMIT, STARTING_CONFIDENCE, Actuary
from rps.brains.actuary.practice import PAIRS
from rps.rules import DRAW, LOSS, PAPER, ROCK, SCISSORS, WIN


def actuary(confidence=100, forget_limit=3, step=10):
    brain = Actuary(Random(0).randrange)
    brain.confidence, brain.forget_limit, brain.step = confidence, forget_limit, step
    return brain


def just_won_with_rock(repeats, alternations, **values):
    brain = actuary(**values)
    brain.observe(ROCK, SCISSORS)
    brain.repeats[WIN], brain.alternations[WIN] = repeats, alternations
    return brain


def test_each_move_is_counted_under_the_result_before_it():
    brain = actuary()
    for moves in (ROCK, SCISSORS), (ROCK, PAPER), (PAPER, PAPER), (SCISSORS, ROCK):
        brain.observe(*moves)
    assert [brain.repeats[result] for result in (WIN, LOSS, DRAW)] == [1, 0, 0]
    assert [brain.alternations[result] for result in (WIN, LOSS, DRAW)] == [0, 1, 1]


def test_forgetting_follows_the_example_in_the_paper():
    brain = just_won_with_rock(4, 1)
    brain.observe(ROCK, SCISSORS)  # 5 against 1, with a limit of 3.
    assert (brain.repeats[WIN], brain.alternations[WIN]) == (4, 1)


@pytest.mark.parametrize(
    ("repeats", "alternations", "chances"),
    [(2, 1, [383, 433, 183]), (1, 2, [283, 233, 483]), (2, 2, [333, 333, 333])],
)
def test_the_dice_follow_the_flex_in_the_papers_code(repeats, alternations, chances):
    brain = just_won_with_rock(repeats, alternations)
    faces = iter(range(999))
    brain.randrange = lambda sides: next(faces)
    moves = Counter(brain.choose() for _ in range(999))
    assert [moves[ROCK], moves[PAPER], moves[SCISSORS]] == chances


@pytest.mark.parametrize(
    ("player_move", "machine_move", "by_result", "by_anticipation"),
    [
        (ROCK, PAPER, 110, 110),  # Won with its likeliest move.
        (SCISSORS, PAPER, 90, 90),  # Lost with it.
        (PAPER, PAPER, 100, 90),  # Drew with it.
        (PAPER, SCISSORS, 100, 90),  # Won by luck.
        (ROCK, SCISSORS, 100, 110),  # Foresaw the move, but lost by the dice.
    ],
)
def test_local_learning(player_move, machine_move, by_result, by_anticipation):
    for option, confidence in (False, by_result), (True, by_anticipation):
        brain = just_won_with_rock(2, 0)
        brain.by_anticipation = option
        brain.observe(player_move, machine_move)
        assert brain.confidence == confidence


def test_no_confidence_is_not_a_dead_end():
    brain = just_won_with_rock(0, 2, confidence=0)
    brain.observe(PAPER, SCISSORS)
    assert brain.confidence == 10


@pytest.mark.parametrize(("second_share", "most"), [(2, 222), (3, 249)])
def test_confidence_reaches_both_bounds_and_no_chance_is_impossible(second_share, most):
    brain, dice, seen = actuary(step=37), Random(1), set()
    brain.second_share = second_share
    for _ in range(3000):
        brain.observe(dice.randrange(3), brain.choose())
        seen.add(brain.confidence)
        assert min(brain.chances()) >= 0
        assert sum(brain.chances()) == 999
    assert (min(seen), max(seen)) == (0, most)


def test_counts_stay_within_a_byte_and_keep_their_difference():
    brain = just_won_with_rock(255, 254)
    brain.observe(ROCK, SCISSORS)
    assert (brain.repeats[WIN], brain.alternations[WIN]) == (2, 0)


def test_tuning_keeps_the_counts_and_is_saved():
    brain, copy = just_won_with_rock(3, 1), actuary()
    brain.tune(len(PAIRS) - 1)
    copy.load(brain.dump())
    assert (copy.confidence, copy.forget_limit) == PAIRS[-1]
    assert (copy.repeats[WIN], copy.alternations[WIN]) == (3, 1)
    copy.tune(None)
    assert (copy.confidence, copy.forget_limit) == (STARTING_CONFIDENCE, FORGET_LIMIT)


def test_the_saved_form_never_changes():
    assert just_won_with_rock(3, 1).dump() == bytes([0, 3, 0, 0, 1, 0, ROCK, WIN, 100, 3])


@pytest.mark.parametrize(("place", "value"), [(6, 3), (7, 4), (8, 223), (9, 0), (9, 101)])
def test_an_impossible_save_changes_nothing(place, value):
    state, brain = bytearray(just_won_with_rock(3, 1).dump()), actuary()
    state[place] = value
    with pytest.raises(ValueError, match="actuary"):
        brain.load(state)
    assert brain.dump() == actuary().dump()


@pytest.mark.parametrize("confidence", [0, 200])
def test_the_reason_fits_the_choice_whatever_the_confidence(confidence):
    brain = just_won_with_rock(0, 2, confidence=confidence)
    assert {(brain.choose(), brain.reason()) for _ in range(200)} == {
        (SCISSORS, "A win can make you change"),
        (ROCK, "A long shot, to fool you"),
        (PAPER, "A long shot, to fool you"),
    }
