import random
from collections import Counter

import pytest

from rps.brains import NAMES
from rps.brains.classic import Classic
from rps.rules import LETTERS, MOVE_NAMES
from support.rig import Rig


def test_the_first_screen_needs_no_manual():
    rig = Rig()
    assert rig.console == "ready brain=classic rounds=0\n"
    assert rig.shows(
        "YOU", "classic", "first to 20", "Tap to play, hold for menu", "Rock", "Paper", "Scissors"
    )
    assert rig.shows_score(0, 0)


def test_the_picture_and_the_console_agree_on_every_kind_of_round():
    rig = Rig(brain="random")
    for tap in range(9):
        rig.game.move = tap // 3
        rig.press(tap % 3)
        player, machine, result = rig.rounds[-1]
        assert result == (
            "draw" if player == machine else "win" if player + machine in "RSPR" else "loss"
        )
        assert rig.hands() == tuple(MOVE_NAMES[LETTERS.index(move)] for move in (player, machine))
        assert rig.verdict() == result
        results = Counter(result for _, _, result in rig.rounds)
        assert rig.shows_score(results["win"], results["loss"])
    assert len(set(rig.rounds)) == 9
    assert rig.console.splitlines()[-1].startswith("round=9 ")


@pytest.mark.parametrize("board", ["pico-ssd1306", "feather-ssd1306"])
def test_two_identical_rounds_look_different(board):
    rig = Rig(board)
    rig.play_draws(10)
    pictures = set()
    for _ in range(3):
        rig.game.move, rig.game.reason, rig.game.thinking = 0, "same", False
        rig.press(0)
        pictures.add(rig.pixels())
    assert rig.rounds == [("R", "R", "draw")] * 3
    assert len(pictures) == 3


def test_classic_shows_the_counts_that_it_chose_by():
    rig = Rig()
    rig.tap("RPSRPSRPSR")
    assert rig.shows("4 forecasts right in a row!", "After ✊✋✌: 2 of 2 times")


@pytest.mark.parametrize("board", ["pico-ssd1306-32", "pico-ssd1306", "wio-terminal"])
def test_classic_shows_what_it_went_by_and_how_far_it_has_come_and_hails_its_first_forecast(board):
    rig, dice, met, hailed = Rig(board), random.Random(5), set(), []
    for _ in range(24):
        situation = rig.played[-3:]
        rig.press(dice.randrange(3))
        is_new = len(situation) == 3 and situation not in met
        if is_new:
            met.add(situation)
        hands = situation.translate(str.maketrans("RPS", "✊✋✌"))
        assert rig.shows(hands + " was new: I guessed") == is_new
        if len(rig.played) > 2 and (is_new or len(situation) < 3):
            rig.run(2500 * rig.layout.compact)
            assert rig.shows(f"Learning: [{'|' * (3 + len(met)):.<30}]")
        if len(situation) == 3 and not is_new:
            hailed.append(rig.shows("★ My first forecast! ★"))
    assert len(hailed) > 2
    assert hailed == [True] + [False] * (len(hailed) - 1)


def test_the_first_forecast_of_a_later_match_is_not_called_the_first():
    rig = Rig()
    rig.tap("RRRRR")
    rig.game.new_match()
    rig.tap("R")
    assert rig.shows("Rock, as I expected!", "After ✊✊✊: 2 of 2 times")


def test_the_button_names_make_way_for_a_reason_and_come_back():
    rig = Rig(brain="random")
    rig.tap("RR")
    assert rig.shows("Rock", "Paper", "Scissors")
    rig.tap("R")
    assert (rig.shows("I always go by luck"), rig.shows("Paper")) == (True, False)
    rig.run(5000)
    assert rig.shows("Paper", "first to 20", "Tap to play, hold for menu")


@pytest.mark.parametrize("watched", [False, True])
@pytest.mark.parametrize("board", ["pico-ssd1306-32", "pico-ssd1306", "wio-terminal"])
def test_a_named_player_is_greeted_with_no_tap_spent_and_named_from_then_on(board, watched):
    rig = Rig(board)
    if watched:
        rig.open("Watch it learn")
    rig.seat("ANN")
    rig.run(10)
    assert rig.shows("Hello, ANN!")
    rig.press((rig.game.move + 2) % 3)
    assert (len(rig.played), rig.shows("ANN"), rig.shows("Hello")) == (1, True, False)
    assert rig.power_cycle().shows("Welcome back, ANN!")


@pytest.mark.parametrize("brain", NAMES)
def test_the_machines_move_does_not_depend_on_the_tap(brain):
    answers = set()
    for last in "RPS":
        rig = Rig(brain=brain, seed=7)
        for letter in "RRPSR" + last:
            rig.press(LETTERS.index(letter))
        answers.add("".join(machine for _, machine, _ in rig.rounds))
    assert len(answers) == 1
    assert len(answers.pop()) == 6


def test_nothing_on_screen_gives_the_move_away_during_a_hold():
    films = []
    for move in range(3):
        rig = Rig()
        rig.game.move, rig.game.guessed, rig.game.reason = move, False, MOVE_NAMES[move]
        display, film = rig.machine.app.screen.panel.display, []
        refresh = display.refresh
        display.refresh = lambda: (refresh(), film.append(rig.pixels()))  # noqa: B023
        rig.tap("HR")
        assert (rig.game.move, rig.played) == (move, "")
        films.append(film)
    assert len(films[0]) >= 3
    assert films[0] == films[1] == films[2]


def test_random_play_comes_out_even():
    rig, dice = Rig(), random.Random(2)
    rig.machine.app.screen.panel.display.refresh = lambda: (
        None
    )  # Pixels are slow, and not at issue.
    rig.game.set_target(50)
    for _ in range(3000):
        rig.press(dice.randrange(3), held_ms=10, then_ms=10)
        if rig.game.match.over:
            rig.play_again()
    results = Counter(result for _, _, result in rig.rounds)
    assert results.total() == 3000
    assert all(abs(results[result] - 1000) < 78 for result in ("win", "loss", "draw"))  # 3 sigma


@pytest.mark.parametrize(
    ("beat", "words", "prizes"),
    [(True, "You won the match!", ("cup", "flag")), (False, "I won the match!", ("flag", "cup"))],
)
def test_a_match_ends_on_a_result_that_hurried_taps_do_not_skip(beat, words, prizes):
    rig = Rig()
    rig.finish_match(beat)
    rig.run(1100)
    assert rig.shows(words)
    assert rig.hands() == prizes
    for _ in range(6):
        rig.press(0, 40, 85)
    assert rig.shows(words)
    assert len(rig.rounds) == 20


def test_a_tap_just_after_the_last_round_does_nothing():
    rig = Rig(settings=b"RPS_MATCH = 3")
    rig.finish_match()
    console = rig.console
    rig.press(0)
    assert (rig.console, rig.verdict()) == (console, "loss")


def film(rig, ms):
    """When the picture changed."""
    changes, last, began = [], rig.pixels(), rig.bench.now
    while rig.bench.now < began + ms:
        rig.run(10)
        if rig.pixels() != last:
            changes.append(rig.bench.now - began)
            last = rig.pixels()
    return changes


def test_the_picture_stands_still_then_the_winner_reacts_then_the_fist_waits():
    rig = Rig()
    rig.press((rig.game.move + 1) % 3, then_ms=10)
    reaction = film(rig, 4000)
    assert (len(reaction), reaction[0] >= 150) == (4, True)
    assert len(film(rig, 3000)) >= 3
    assert (rig.hands(), rig.verdict()) == (("rock", "rock"), "versus")


def test_nothing_flashes_more_than_three_times_a_second():
    rig = Rig(settings=b"RPS_MATCH = 3")
    rig.finish_match()
    changes = film(rig, 4000)
    assert len(changes) > 6
    # A flash is two changes.
    assert all(late - early >= 1000 for early, late in zip(changes, changes[6:], strict=False))


def test_a_tap_cuts_an_animation_short():
    rig = Rig()
    rig.press((rig.game.move + 1) % 3, then_ms=250)
    rig.press(1, then_ms=10)
    assert (len(rig.rounds), rig.hands()[0]) == (2, "paper")


def test_the_score_and_the_habits_survive_the_plug():
    rig = Rig()
    rig.tap("R" * 8)
    score = rig.game.match.wins, rig.game.match.losses
    rig = rig.power_cycle()
    assert rig.shows_score(*score)
    rig.tap("R")
    assert rig.console.splitlines() == [
        "ready brain=classic rounds=8",
        "round=9 player=R machine=P result=loss expected=R",
    ]


def test_a_slow_brain_catches_up_after_the_start_and_owns_up_to_guessing(monkeypatch):
    rig = Rig()
    rig.play_draws(300)
    expected = Classic(None)
    observe = Classic.observe
    for _ in range(300):
        observe(expected, 0, 0)
    observe(expected, 1, 0)

    def slow(brain, player, machine):
        from rps_tools.simulator.chip import bench

        bench().advance(20)
        observe(brain, player, machine)

    monkeypatch.setattr(Classic, "observe", slow)
    rig = rig.power_cycle()
    assert "ready" in rig.console
    assert len(rig.game.brains.pending(0)) > 280
    rig.press(1)
    assert rig.shows("I just guessed.", "I am still waking up")
    rig.run(7000)
    assert rig.game.brains.load(0).dump() == expected.dump()


def test_left_alone_it_dims_then_sleeps_and_the_waking_tap_plays_nothing():
    rig = Rig()
    rig.tap("R")
    awake = rig.pixels()
    rig.run(31_000)
    assert 0 < max(rig.pixels()) < max(awake)
    rig.run(90_000)
    assert not any(rig.pixels())
    assert rig.machine.step() >= 50
    rig.tap("P")
    assert (rig.played, max(rig.pixels())) == ("R", max(awake))
    rig.tap("S")
    assert rig.played == "RS"


def test_it_sleeps_through_weeks_and_wakes_whatever_the_clock_says():
    rig = Rig()
    rig.finish_match()
    for days in (1, 3.2, 4, 6.21, 30):
        rig.run(121_000)
        for _ in range(8):
            rig.bench.advance(round(days * 86_400_000 / 8))
            rig.run(100)
            assert not any(rig.pixels())
        rig.tap("PWW")
        assert rig.shows("I won, 20 to 0")
    rig.tap("WPPPP")
    assert len(rig.rounds) == 21


def test_the_small_display_takes_turns_between_the_reason_and_the_buttons():
    rig = Rig("feather-ssd1306")
    assert rig.shows("A:Rock", "B:Paper", "C:Scissors", "YOU", "ME", "first", "to 20")
    rig.tap("WWW")
    assert rig.shows("Tap to play, hold for menu")
    rig.tap("RRRRRR")
    assert rig.shows("Rock, as I expected!")
    rig.tap("WW")
    assert rig.shows("After ✊✊✊: 2 of 2 times")
    rig.tap("WWW")
    assert rig.shows("A:Rock")
