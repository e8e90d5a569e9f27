"""What the machine relies on, whichever brain is playing. A new brain is tested here too."""

import random
import re

import pytest

from rps.brains import NAMES, create
from support.glass import lettering

pytestmark = pytest.mark.parametrize("name", NAMES)


def rounds(count, seed=1):
    dice = random.Random(seed)
    return [(dice.choice((0, 0, 1, 2, number % 3)), dice.randrange(3)) for number in range(count)]


def no_dice(limit):
    raise AssertionError("only choose() may use chance")


def transcript(brain):
    brain.randrange = random.Random(5).randrange
    said = []
    for played in rounds(60, seed=2):
        said.append((brain.choose(), brain.reason()))
        brain.observe(*played)
    return said


def test_the_rounds_alone_rebuild_it(name):
    live, replayed = create(name, random.Random(1).randrange), create(name, no_dice)
    for played in rounds(200):
        live.choose()
        live.observe(*played)
        replayed.observe(*played)
    assert replayed.dump() == live.dump()
    assert transcript(replayed) == transcript(live)


@pytest.mark.parametrize("count", [0, 2, 700])
def test_it_plays_on_unchanged_after_a_save(name, count):
    saved, loaded = create(name, no_dice), create(name, no_dice)
    for played in rounds(count):
        saved.observe(*played)
    loaded.load(saved.dump())
    assert transcript(loaded) == transcript(saved)


@pytest.mark.parametrize("spoil", [lambda state: state + b"\0", lambda state: state[:-1]])
def test_a_state_of_the_wrong_size_is_refused_and_changes_nothing(name, spoil):
    brain = create(name, no_dice)
    for played in rounds(20):
        brain.observe(*played)
    before = brain.dump()
    if not before:
        pytest.skip("it has no state to load")
    with pytest.raises(ValueError, match="not a saved"):
        brain.load(spoil(create(name, no_dice).dump()))
    assert brain.dump() == before


def test_every_reason_fits_the_narrowest_screen(name):
    brain, reasons = create(name, random.Random(1).randrange), set()
    for player, _ in rounds(900) + [(0, 0)] * 300 + [(number % 3, 0) for number in range(300)]:
        move = brain.choose()
        reasons.add(brain.reason())
        brain.observe(player, move)
    for reason in reasons:
        drawn = re.sub(r"\b[RPS]+\b", lambda word: "\u270a" * len(word[0]), reason)
        assert 0 < len(lettering(drawn)[0]) <= 116, reason


def test_it_says_that_it_guessed_only_when_the_dice_could_have_gone_another_way(name):
    brain, kinds = create(name, random.Random(1).randrange), set()
    for player, _ in rounds(300):
        move = brain.choose()
        kinds.add(brain.guessed)
        if brain.guessed:
            assert {brain.choose() for _ in range(400)} != {move}
        brain.observe(player, move)
    assert kinds == ({True} if name == "random" else {True, False})


def test_against_straight_rock_it_comes_to_expect_rock(name):
    brain, said = create(name, random.Random(1).randrange), set()
    for number in range(60):
        move = brain.choose()
        if number > 20 and not brain.guessed:
            said.add(move)
        brain.observe(0, move)
    assert said == (set() if name == "random" else {1})
