from random import Random

import pytest

from rps.brains.frequency import Frequency
from rps.rules import PAPER, ROCK, SCISSORS


def after(*moves):
    brain = Frequency(Random(0).randrange)
    for move in moves:
        brain.observe(move, ROCK)
    return brain


def test_counters_the_most_common_move_not_the_latest():
    brain = after(SCISSORS, SCISSORS, PAPER)
    assert {brain.choose() for _ in range(20)} == {ROCK}
    assert brain.reason() == "It was your favourite"


def test_a_tie_is_settled_by_chance_among_the_leaders():
    brain = after(ROCK, PAPER)
    assert {brain.choose() for _ in range(50)} == {PAPER, SCISSORS}
    assert brain.guessed


def test_a_full_count_halves_them_all():
    brain = after()
    brain.load(b"\xff\xff\x00\x01\x09\x00")
    brain.observe(ROCK, ROCK)
    assert brain.dump() == b"\x00\x80\x80\x00\x04\x00"


def test_a_save_of_the_wrong_length_changes_nothing():
    brain = after(PAPER)
    with pytest.raises(ValueError, match="frequency"):
        brain.load(bytes(7))
    assert brain.counts == [0, 1, 0]
