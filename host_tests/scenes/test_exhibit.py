import random

import pytest
from PIL import ImageChops

from benchmarks.rig import taps_to
from support.glass import enlarged, lettering
from support.nvm import Rp2Nvm
from support.rig import Rig

EXHIBIT = b'RPS_EXHIBIT = "on"\nRPS_MATCH = 3\n'


def shows_large(rig, text):
    return rig.find(enlarged(lettering(text), 2))


def comes_to_show(rig, *texts):
    waiting = set(texts)
    for _ in range(80):
        waiting -= {text for text in waiting if rig.shows(text) or shows_large(rig, text)}
        if not waiting:
            return True
        rig.run(400)
    return False


@pytest.mark.parametrize("board", ["pico-ssd1306", "pico-ssd1306-32"])
def test_a_visit_ends_after_45_s_and_the_next_starts_clean(board):
    rig = Rig(board, settings=EXHIBIT)
    rig.tap("R")
    rig.finish_match()
    rig.play_again()
    rig.tap("S")
    rig.run(44_000)
    assert "player=new" not in rig.console
    rig.run(1000)
    assert comes_to_show(rig, "Tap a button to start", "First to 3", "People 0, me 1")
    rig.tap("P")
    assert (len(rig.rounds), rig.console.count("player=new")) == (4, 1)
    assert rig.shows_score(0, 0)
    assert rig.game.current_brain().moves_seen == 0
    rig.run(46_000)
    assert comes_to_show(rig, "Can you beat me?")
    assert rig.console.count("player=new") == 1


@pytest.mark.parametrize("board", ["pico-ssd1306", "pico-ssd1306-32"])
def test_the_invitation_never_sleeps_and_no_pixel_stays_lit(board):
    rig = Rig(board, settings=EXHIBIT)
    rig.bench.advance(600_000)
    rig.run(10)
    always = rig.bench.screen()
    for _ in range(25):
        rig.run(400)
        assert max(rig.pixels()) == 255
        always = ImageChops.darker(always, rig.bench.screen())
    assert always.getbbox() is None


def test_the_end_of_a_match_shows_what_it_learned_and_offers_no_change():
    rig = Rig(settings=EXHIBIT)
    rig.tap("R")
    rig.finish_match(beat=True)
    rig.tap("WWW")
    assert rig.shows("I only guessed.", "Next player", "More")
    rig.run(4000)
    assert rig.shows("Tip:", "Next player", "Play again")
    rig.tap("WPP")
    assert (len(rig.rounds), rig.game.totals.earlier_guests) == (4, 0)


@pytest.mark.parametrize("board", ["pico-ssd1306", "pico-ssd1306-32"])
def test_the_next_player_need_not_wait_and_the_invitation_shows_the_best_visit(board):
    rig = Rig(board, settings=EXHIBIT)
    assert not comes_to_show(rig, "Best visit")
    rig.tap("R")
    rig.finish_match(beat=True)
    rig.tap("WWWWR")
    assert (rig.console.count("player=new"), rig.game.current_brain().moves_seen) == (1, 0)
    assert rig.shows_score(0, 0)
    rig.finish_match()
    assert len(rig.played) == 6
    rig.run(46_000)
    assert comes_to_show(rig, "Best visit", "Won 3 rounds, lost 0")


def test_visitors_can_change_nothing():
    rig, dice = Rig(settings=EXHIBIT), random.Random(1)
    for _ in range(150):
        buttons = dice.choice([(0,), (1,), (2,), (0, 1), (1, 2), (0, 1, 2), (0, 2)])
        rig.hold(buttons, dice.choice((50, 50, 900, 2500 if buttons == (0, 2) else 4000)), 100)
        assert "Back" not in rig.machine.app.screen.key_names
    assert rig.game.totals.rounds == len(rig.rounds) > 10
    assert (rig.game.brain_name, rig.game.match.target) == ("classic", 3)


def test_the_owners_gesture_opens_the_menu_and_it_closes_by_itself():
    rig = Rig(settings=EXHIBIT)
    rig.tap("R")
    assert not rig.shows("menu")
    rig.tap("O")
    assert rig.shows("> Brain")
    rig.tap(taps_to("Erase everything", has_sound=False))
    assert rig.shows("Erase everything")
    rig.run(46_000)
    assert comes_to_show(rig, "Can you beat me?")


def test_the_owners_gesture_does_nothing_at_home():
    rig = Rig()
    rig.tap("OP")
    assert rig.played == "P"


def test_a_visitor_is_not_asked_to_erase_a_newer_save():
    rig = Rig(nvm=Rp2Nvm(b"RPS\x81\x63 from the future"), settings=EXHIBIT)
    rig.tap("WPWPWPP")
    rig.run(46_000)
    assert rig.played
    assert rig.nvm.writes == 0


def test_after_a_power_cut_the_next_visitor_inherits_nothing():
    rig = Rig(settings=EXHIBIT)
    rig.tap("RRP")
    rig = rig.power_cycle()
    assert rig.console == "player=new name=guest\nready brain=classic rounds=2\n"
    assert rig.game.match.rounds == 0


def test_a_visit_outlives_the_reload_that_a_computers_write_brings_on():
    def reloaded(bench):
        bench.run_reason = "AUTO_RELOAD"

    rig = Rig(settings=b"RPS_EXHIBIT = on")
    assert rig.power_cycle(wire=reloaded).shows("Tap a button to start")
    rig = rig.power_cycle()
    rig.tap("RRPS")
    rig = rig.power_cycle(wire=reloaded)
    rig.tap("R")
    assert rig.game.match.rounds == 4
    assert rig.power_cycle().game.match.rounds == 0
