import pytest

from rps.brains import NAMES
from support.rig import Rig


def lose(rig, rounds):
    for _ in range(rounds):
        rig.game.play(0, 1)


def seat(rig, name):
    rig.seat(name)
    rig.run(10)


def test_the_pages_say_whose_totals_they_show():
    rig = Rig()
    rig.finish_match(beat=True)
    rig.controller.new_guest()
    rig.play_draws(12)
    lose(rig, 3)
    rig.open("Statistics")
    assert rig.shows("Last 15 rounds: me +3", "you")
    assert rig.find(["." + "#" * 15, "." * 6 + "#" * 10])  # Five pixels a round, stepping down.
    rig.tap("P")
    assert rig.reads("I found a habit You always play rock! 15 of 15 times; luck: 5. Tip:")
    rig.tap("P")
    assert rig.shows("You vs classic", "Rounds: you 0, me 3", "rounds: 12")
    rig.tap("P")
    assert rig.shows("Everyone vs classic", "Matches: people 1, me 0", "Rounds: people 20, me 3")
    rig.tap("P")
    assert rig.shows("> Statistics")


def test_a_new_guest_is_shown_no_zeros_and_the_totals_are_still_there():
    rig = Rig()
    lose(rig, 3)
    rig.controller.new_guest()
    rig.open("Statistics")
    assert rig.shows("Everyone vs classic", "Rounds: people 0, me 3")


def test_named_players_have_a_table_of_honour_and_pages_in_their_names():
    rig = Rig()
    seat(rig, "BOB")
    for _ in range(3):
        rig.game.play(1, 0)
    seat(rig, "ANN")
    rig.play_draws(28)
    for _ in range(2):
        rig.game.play(1, 0)
    rig.open("Statistics")
    assert rig.shows("Last 30 rounds: ANN +2")
    rig.tap("PP")
    assert rig.shows("Hardest to beat")
    ((_, first),), ((_, second),) = rig.where("1. ANN: 40 points"), rig.where("2. BOB: no points")
    assert first < second
    rig.tap("P")
    assert rig.shows("ANN vs classic", "Rounds: ANN 2, me 0")


@pytest.mark.parametrize("board", ["pico-ssd1306", "pico-display"])
@pytest.mark.parametrize(
    ("count", "text"), [(9999, "9999"), (999_999, "999k"), (10**9 - 1, "999M")]
)
def test_the_largest_totals_are_shown_whole(board, count, text):
    rig = Rig(board)
    for number in range(len(NAMES)):
        rig.game.totals.all_time[number] = [count] * 5
    rig.open("Statistics")
    assert len(rig.where(f"people {text}, me {text}")) == 2
    rig.tap("P")
    assert rig.shows(f"Tied rounds: {text}")


@pytest.mark.parametrize(
    ("rounds", "words"), [(0, "Play some rounds,"), (1, "You vs classic")], ids=str
)
def test_a_page_with_nothing_to_say_is_left_out(rounds, words):
    rig = Rig()
    lose(rig, rounds)
    rig.open("Statistics")
    assert rig.shows(words, "OK")
    rig.tap("P")
    assert rig.shows("> Statistics")
