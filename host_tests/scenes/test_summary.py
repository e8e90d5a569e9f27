"""What the machine says at the end of a match."""

import random
import re

import pytest

from rps.game.records import Match
from support.rig import Rig

BOARDS = ["pico-ssd1306-32", "pico-ssd1306", "pico-display", "wio-terminal"]


def against_luck(match):
    from rps.scenes import findings  # It needs a board.

    return findings.against_luck(match)


def test_a_match_of_guesses_is_won_by_luck():
    rig = Rig(seed=4, settings=b"RPS_MATCH = 3")
    rig.tap("RPSPRWWW")
    assert "match=end rounds=5 forecasts=0 right=0" in rig.console
    assert rig.shows("I won, 3 to 0", "I only guessed,", "so I won by luck.")


@pytest.mark.parametrize("board", BOARDS)
def test_it_shows_the_consoles_numbers_and_then_the_habit_in_whole_sentences(board):
    rig = Rig(board, settings=b"RPS_MATCH = 10")
    while not rig.game.match.over:
        rig.press(len(rig.played) % 3)
    made, right = map(int, re.search(r"forecasts=(\d+) right=(\d+)", rig.console).groups())
    assert 0 < made < len(rig.played)
    rig = rig.power_cycle()
    rig.tap("WW")
    assert rig.shows(f"{right} of {made} forecasts right.", f"would get about {round(made / 3)}.")
    screenfuls = rig.machine.app.scene.screenfuls
    assert all(lines[-1].endswith(".") for _, lines in screenfuls)
    rig.tap("W" + "P" * (1 + rig.layout.compact))
    turns = rig.game.totals.rounds - 1
    numbers = f"{turns} of {turns} times; luck: {round(turns / 3)}."
    assert rig.shows("I found a habit", "You went ✊ > ✋ > ✌", numbers)
    rig.tap("P" * rig.layout.compact)
    assert rig.shows("Tip: use no pattern twice.")


@pytest.mark.parametrize(
    ("made", "right", "machine_won", "words"),
    [
        (0, 0, False, "I only guessed."),
        (1, 1, True, "1 of 1 forecast right.\nLuck would get about 0.\nMaybe I was just lucky."),
        (9, 3, True, "So I won by luck."),
        (9, 2, False, "I did no better than luck."),
        (26, 12, True, "Maybe I was just lucky."),
        (26, 14, False, "Luck rarely does so well."),
    ],
)
def test_the_verdict_on_its_forecasts(made, right, machine_won, words):
    Rig()
    match = Match()
    match.forecasts, match.right_forecasts, match.losses = made, right, machine_won
    assert against_luck(match).endswith(words)


@pytest.mark.parametrize("target", [3, 5, 10, 20, 50])
@pytest.mark.parametrize("share", [0.5, 1])
def test_luck_is_taken_for_skill_in_about_1_match_in_20_at_most(target, share):
    Rig()
    dice, boasts = random.Random(1), 0
    for _ in range(4000):
        match = Match()
        match.target = target
        while not match.over:
            result, is_forecast = dice.randrange(3), dice.random() < share
            match.add([result == kind for kind in range(3)], 0, 0)
            match.forecasts += is_forecast
            match.right_forecasts += is_forecast and result == 2
        boasts += "rarely" in against_luck(match)
    assert 0 < boasts < 200


def test_nothing_is_claimed_for_a_brain_that_does_not_say_whether_it_guessed(tmp_path):
    (tmp_path / "brains").mkdir()
    source = "from rps.brains import Brain\nclass Mine(Brain):\n    def choose(self): return 1\n"
    (tmp_path / "brains" / "mine.py").write_text(source)
    rig = Rig(drive=tmp_path, brain="mine.py", settings=b"RPS_MATCH = 3")
    rig.tap("RRRWWW")
    assert rig.shows("I won, 3 to 0", "We played 3 rounds.")
    assert not rig.shows("luck")


@pytest.mark.parametrize(
    ("beat", "result", "title"),
    [(True, "ANN won the match!", "ANN won, 3 to 0!"), (False, "ANN", "I beat ANN, 3 to 0")],
)
def test_it_uses_the_players_name(beat, result, title):
    rig = Rig(settings=b"RPS_MATCH = 3")
    rig.seat("ANN")
    rig.run(10)
    rig.finish_match(beat)
    rig.run(1100)
    assert rig.shows(result)
    rig.tap("WW")
    assert rig.shows(title)


def test_a_tap_after_a_short_match_shows_the_habit():
    rig = Rig(settings=b"RPS_MATCH = 3")
    rig.tap("RRRRRRWWWWP")
    assert rig.shows("You played rock")
