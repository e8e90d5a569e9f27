"""A match that is well under way is never thrown away unasked."""

import pytest

from support.rig import Rig

BOARDS = ["pico-ssd1306-32", "pico-ssd1306", "pico-display"]


def at_score(wins, losses, board="pico-ssd1306", target=20, brain="frequency"):
    rig = Rig(board, brain=brain, settings=b"RPS_MATCH = %d" % target)
    for step in [1] * wins + [2] * losses:
        rig.game.play(step, 0)
    rig.controller.save()
    return rig


def score(rig):
    return rig.game.match.wins, rig.game.match.losses


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize(
    ("item", "question", "outcome"),
    [
        ("Brain", "Play actuary?", ("actuary", 20)),
        ("Match length", "Play first to 50?", ("frequency", 50)),
    ],
)
def test_it_asks_and_only_a_yes_ends_the_match(board, item, question, outcome):
    rig = at_score(19, 6, board)
    rig.open(item)
    rig.tap("PS")
    assert rig.shows("This ends our 19-6 match.", question, "No", "Yes")
    rig.tap("SSR")  # A second tap on OK says nothing.
    assert (score(rig), rig.game.picked_name(), rig.shows("Back")) == ((19, 6), None, True)
    rig.tap("SWP")
    assert rig.shows_score(0, 0)
    game = rig.power_cycle(brain=outcome[0] if item != "Brain" else None).game
    assert (game.brain_name, game.match.target) == outcome


@pytest.mark.parametrize("item", ["Brain", "Match length"])
def test_picking_the_same_again_asks_nothing_and_loses_nothing(item):
    rig = at_score(19, 6)
    rig.open(item)
    rig.tap("S")
    assert rig.shows_score(19, 6)


@pytest.mark.parametrize(
    ("target", "wins", "losses", "asks"),
    [
        (20, 2, 2, False),
        (20, 2, 3, True),
        (50, 0, 5, True),
        (5, 1, 1, False),
        (5, 3, 0, True),
        (3, 1, 0, False),
        (3, 2, 0, True),
    ],
)
def test_a_match_that_has_hardly_begun_needs_no_question(target, wins, losses, asks):
    rig = at_score(wins, losses, target=target)
    rig.open("Brain")
    rig.tap("PS")
    assert (rig.shows("This ends our"), rig.game.brain_name == "frequency") == (asks, asks)


def test_a_finished_match_needs_no_question():
    rig = Rig(settings=b"RPS_MATCH = 3")
    rig.finish_match()
    rig.tap("WWW")
    rig.open("Brain")
    rig.tap("PS")
    assert rig.game.brain_name == "veteran"


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("item", ["Watch it learn", "Actuary's practice"])
def test_the_other_questions_that_end_a_match_say_so(board, item):
    rig = at_score(19, 6, board)
    rig.open(item)
    assert rig.shows("This ends our 19-6 match.")
    rig.tap("R")
    assert score(rig) == (19, 6)
