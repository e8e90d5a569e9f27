"""People as they come: one who mashes, one who reads, and two who share."""

import itertools
import re

import pytest

from scenes.test_players import spelling
from support.rig import Rig

SHORT = b"RPS_MATCH = 3"
BOARDS = ["pico-ssd1306", "pico-ssd1306-32"]


def mash(rig, buttons, gap_ms, matches=3):
    """Taps until a round of the match after those. Gives the steps that were seen after each."""
    seen = ""
    for button in itertools.islice(itertools.cycle(buttons), 600):
        rig.press(button, 40, gap_ms - 40)
        if rig.console.count("match=end") == matches and rig.game.match.rounds == 1:
            return seen
        if rig.game.match.over:
            steps = {"s": "won,", "h": "Tip:", "n": "What next?"}
            step = "".join(letter for letter, words in steps.items() if rig.shows(words))
            seen += "" if seen.endswith(step) else step
    raise AssertionError("the taps lead to no new match")


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize(
    ("buttons", "gap_ms"), [([0], 500), ([1], 500), ([2], 500), ([0], 125), ([0, 1, 2], 250)]
)
def test_one_who_mashes_sees_every_step_and_changes_nothing(board, buttons, gap_ms):
    rig = Rig(board, settings=SHORT)
    rig.finish_match(beat=True)
    assert mash(rig, buttons, gap_ms) == "shn" * 3
    assert re.findall(r"^(?:ready|player).*", rig.console, re.M) == ["ready brain=classic rounds=0"]
    assert rig.game.picked_name() is None


def read_to_what_next(rig):
    rig.tap("WWW")
    for _ in range(4):
        rig.tap("" if rig.shows("What next?") else "WP")
    assert rig.shows("Brain", "Again", "Player")


@pytest.mark.parametrize("board", BOARDS)
def test_one_who_reads_loses_then_wins_a_star_then_climbs(board):
    rig = Rig(board, settings=SHORT)
    rig.finish_match()
    read_to_what_next(rig)
    assert rig.shows("I have 6 brains.", "Beat one to win a star.")
    rig.tap("P")

    rig.finish_match(beat=True)
    rig.run(1100)
    assert rig.shows("★ A new star! ★")
    read_to_what_next(rig)
    assert rig.shows("★ 1 of 6 stars", "Can you beat veteran?")
    rig.tap("R")
    assert rig.shows("> veteran")
    rig.tap("S")

    rig.finish_match()
    read_to_what_next(rig)
    assert rig.shows("★ 1 of 6 stars", "Can you beat veteran?")
    assert "brain=veteran" in rig.power_cycle().console


def test_two_who_share_take_turns_and_each_keeps_their_own_stars():
    rig = Rig(settings=b"RPS_MATCH = 10")

    def play_and_hand_over(beat, item):
        rig.finish_match(beat)
        read_to_what_next(rig)
        rig.tap("S")
        assert rig.shows("Who is next?", "> Same player")
        for _ in range(4):
            rig.tap("" if rig.shows("> " + item) else "P")
        rig.tap("S")

    play_and_hand_over(True, "Add a name")
    rig.tap(spelling("ANN"))
    assert rig.reads("Keep the guest's games as your own?")
    rig.tap("P")
    play_and_hand_over(True, "Add a name")
    rig.tap(spelling("BO"))
    assert rig.shows("Hello, BO!")
    for name, beat in (("ANN", False), ("BO", True), ("ANN", False)):
        play_and_hand_over(beat, "Play as " + name)
        assert rig.shows(f"Welcome back, {name}!")
        assert rig.shows_score(0, 0)
    rig.seat("BO")
    rig.run(10)
    rig.finish_match()
    rig.play_again()
    rig.open("Statistics")
    rig.tap("PP")
    assert rig.shows("Hardest to beat", "1. ANN: 75 points, 1★", "2. BO: 0 points")
