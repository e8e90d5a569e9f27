import pytest

from support.nvm import PORTS
from support.rig import Rig


def watching(board="pico-ssd1306", **options):
    rig = Rig(board, **options)
    rig.open("Watch it learn")
    return rig


def bars(rig):
    """The height of each of the 81 bars on a 128x64 display, where a count of 0 is a mere dot."""
    dots = rig.dots()
    return [
        sum(dots[22 + 9 * (address % 3) - up][16 + 4 * (address // 3)] == "#" for up in range(8))
        for address in range(81)
    ]


def test_it_shows_the_register_the_three_counts_and_the_one_that_went_up():
    rig = watching()
    rig.tap("RP")
    assert rig.shows("I need 4 moves: ✊✋", "Scissors")
    rig.tap("SRPSS" + "RPSR")
    assert rig.shows("After ✊✋✌ you played ✊", "✊ 1+1", "✋ 0", "✌ 1")
    rig.tap("P")
    assert rig.shows("After ✋✌✊ you played ✋")


@pytest.mark.parametrize(
    ("draws", "heights"), [(0, {0: 0, 1: 5, 2: 7}), (300, {0: 0, 1: 3, 2: 3, 255: 7})]
)
def test_all_81_counts_are_on_screen_and_the_largest_fills_its_row(draws, heights):
    rig = watching()
    rig.play_draws(draws)
    rig.tap("RPSRPSRPSSRRP")
    rig = rig.power_cycle()
    rig.run(10)
    counts = rig.game.current_brain().counts
    assert set(counts) == set(heights)
    assert bars(rig) == [heights[count] for count in counts]


@pytest.mark.parametrize("board", ["pico-ssd1306", "pico-ssd1306-32", "wio-terminal"])
def test_nothing_changes_between_the_press_and_the_reveal(board):
    rig = watching(board)
    rig.tap("RPSRP")
    before = rig.pixels()
    rig.bench.switch(2, True)
    rig.run(600)
    assert rig.pixels() == before
    rig.bench.switch(2, False)
    rig.run(20)
    assert rig.shows("After ✌✊✋ you played ✌", "✌ 0+1")


def test_a_cancelled_press_counts_nothing():
    rig = watching()
    rig.tap("RRRRR")
    rig.hold((0, 1), 100, 100)
    rig.tap("R")
    assert rig.shows("✊ 2+1")


def test_a_full_count_does_not_claim_to_go_up():
    rig = watching()
    rig.play_draws(300)
    rig.tap("R")
    assert rig.shows("✊ 255")
    assert not rig.shows("+1")


def test_only_open_hand_shows_the_odds_of_the_coming_move():
    rig = watching()
    rig.tap("RPSR" * 2 + "RPS")
    assert not rig.shows("✊ 2")
    rig.open("Open hand")
    assert rig.shows("After ✊✋✌ I will play ✋", "✊ 2")
    rig.tap("SH")
    assert len(rig.played) == 11
    assert rig.shows("Your last moves: ✊✊✋✌")


def test_open_hand_follows_the_taps_and_learns_nothing():
    rig = watching()
    rig.tap("RPS" * 3)
    before = rig.game.current_brain().dump(), rig.game.move, rig.console
    rig.open("Open hand")
    rig.tap("R")
    assert rig.shows("After ✋✌✊ I will play ✌", "✋ 2")
    rig.tap("RRRRR")
    assert rig.shows("After ✊✊✊ I will guess", "✊ 0")
    rig.tap("H")
    assert (rig.game.current_brain().dump(), rig.game.move, rig.console) == before


@pytest.mark.parametrize("port", PORTS)
def test_the_view_is_remembered_and_can_be_left(port):
    rig = watching(nvm=port()).power_cycle()
    rig.run(10)
    assert rig.shows("Tap, and watch me count")
    rig.open("Watch it learn")
    assert rig.power_cycle().verdict() == "versus"


def test_with_another_brain_it_offers_classic():
    rig = watching(settings=b"RPS_BRAIN = champion")
    assert rig.reads("Only classic can show its counts.")
    rig.tap("P")
    assert rig.shows("Tap, and watch me count")


def test_picking_another_brain_brings_the_hands_back():
    rig = watching()
    rig.open("Brain")
    rig.tap("PS")
    assert (rig.game.brain_name, rig.verdict()) == ("veteran", "versus")
