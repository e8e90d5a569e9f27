"""What the machine says of each round."""

import random
import re

import pytest

from rps.brains import NAMES
from rps.rules import DRAW, LETTERS, LOSS, MOVE_NAMES, PAPER, ROCK, SCISSORS, WIN
from support.rig import Rig

BOARDS = ["pico-ssd1306-32", "pico-ssd1306", "pico-display", "wio-terminal"]


def play(rig, result, guessed=False, move=ROCK):
    """A round that ends so for the player. Rock is the answer to a forecast of scissors."""
    rig.game.move, rig.game.guessed, rig.game.reason = move, guessed, "Because"
    rig.machine.app.scene.prepare()
    rig.press((move + result) % 3)


def past_the_first_forecast(board="pico-ssd1306", target=20):
    rig = Rig(board, brain="random", settings=b"RPS_MATCH = %d" % target)
    play(rig, DRAW)
    play(rig, DRAW)
    return rig


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize(
    ("result", "line"),
    [
        (LOSS, "Scissors, as I expected!"),
        (WIN, "Fooled me! I expected ✌"),
        (DRAW, "I expected scissors. Oops!"),
    ],
)
def test_it_reacts_to_how_its_forecast_went_and_still_gives_the_reason(board, result, line):
    rig = past_the_first_forecast(board)
    play(rig, result)
    assert rig.shows(line)
    rig.run(2500 * rig.layout.compact)
    assert rig.shows("Because")


@pytest.mark.parametrize("board", BOARDS)
def test_it_calls_out_a_run_from_its_third_right_forecast(board):
    rig = past_the_first_forecast(board)
    for run in range(1, 12):
        play(rig, LOSS)
        assert rig.shows(f"{run} forecasts right in a row!") == (run >= 3)


@pytest.mark.parametrize(("result", "guessed"), [(WIN, False), (DRAW, False), (LOSS, True)])
def test_a_wrong_forecast_or_a_lucky_guess_ends_a_run(result, guessed):
    rig = past_the_first_forecast()
    play(rig, LOSS)
    play(rig, LOSS)
    play(rig, result, guessed)
    for _ in range(3):
        assert not rig.shows("in a row")
        play(rig, LOSS)
    assert rig.shows("3 forecasts right in a row!")


@pytest.mark.parametrize(("guessed", "line"), [(True, "I just guessed."), (None, "Because")])
def test_only_a_forecast_earns_a_boast(guessed, line):
    rig = past_the_first_forecast()
    for result in (LOSS, LOSS, LOSS, LOSS, WIN):
        play(rig, result, guessed)
        assert rig.shows(line)
        assert not any(map(rig.shows, ("expected", "in a row")))


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize(("leader", "words"), [(WIN, "you"), (LOSS, "me")])
def test_match_point_is_called_for_as_long_as_it_lasts(board, leader, words):
    rig = past_the_first_forecast(board, target=3)
    play(rig, leader)
    assert not rig.shows("Match point")
    for result in (leader, DRAW, 3 - leader):
        play(rig, result)
        assert rig.shows(f"Match point to {words}!")
    rig.run(5000)
    assert rig.shows(f"Match point to {words}!")
    rig = rig.power_cycle()
    assert rig.shows(f"Match point to {words}!")
    play(rig, 3 - leader)
    assert rig.shows("Match point to both of us!")
    play(rig, leader)
    assert not rig.shows("Match point")


def test_at_match_point_the_reaction_is_the_second_line():
    rig = past_the_first_forecast(target=5)
    for _ in range(4):
        play(rig, LOSS)
    assert rig.shows("Match point to me!", "4 forecasts right in a row!")


@pytest.mark.parametrize("brain", NAMES)
def test_what_it_says_of_its_forecasts_agrees_with_the_console(brain):
    rig, dice, run, kinds = Rig(brain=brain, settings=b"RPS_MATCH = 50"), random.Random(3), 0, set()
    for _ in range(45):
        rig.press(dice.choice((ROCK,) * 5 + (PAPER, SCISSORS)))
        last_round = rig.console.splitlines()[-1]
        player, result, expected = re.findall(r"(?:player|result|expected)=(\w+)", last_round)
        run = run + 1 if expected == player else 0
        if expected == "none":
            line = "guess"
        else:
            move = LETTERS.index(expected)
            line = {
                "loss": f"{MOVE_NAMES[move].title()}, as I expected!",
                "win": "Fooled me! I expected " + "✊✋✌"[move],
                "draw": f"I expected {MOVE_NAMES[move]}. Oops!",
            }[result]
            kinds.add(result)
        assert rig.shows(f"{run} forecasts right in a row!" if run >= 3 else line)
    assert len(kinds) == (0 if brain == "random" else 3)


def test_classic_owns_up_to_a_long_shot_exactly_when_it_takes_one():
    rig, dice, shots = Rig(settings=b"RPS_MATCH = 50"), random.Random(4), 0
    for _ in range(70):
        brain = rig.game.current_brain()
        counts = brain.counts[brain.register % 27 * 3 :][:3]
        is_long_shot = counts[rig.game.move - 1] < max(counts)
        rig.press(dice.choice((ROCK, ROCK, ROCK, PAPER)))
        assert rig.shows("My dice took a long shot") == is_long_shot
        shots += is_long_shot
    assert shots > 5
