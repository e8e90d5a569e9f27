"""Programs that were written against release 1 still run."""

import random

import pytest

from support.rig import Rig


def test_the_attributes_of_a_running_machine_are_still_there():
    from rps.play import Play

    rig = Rig()
    rig.tap("RRRRR")
    machine = rig.machine
    app = machine.app
    game, layout = app.game, app.screen.layout
    expected = {
        app: "screen buttons store default_brain notices ask_about_newer crashes "
        "brain_at_work panel",
        game: "randrange journal minds brain picked target wins losses match_rounds "
        "move reason thinking",
        game.tally: "rounds all_time this_player moves steps recent",
        game.mind(0): "number randrange state lessons",
        app.store: "failures problem rounds_lost game",
        app.screen: "layout font accent hint display",
        layout: "scale width height compact hand_scale hand_x keys_y score_x score_y round_y "
        "hand_y verdict_y reason_y title_y line_ys",
        machine.hardware: "build names buttons",
    }
    for thing, names in expected.items():
        assert [name for name in names.split() if not hasattr(thing, name)] == []
    assert isinstance(app.scene, Play)
    assert (game.mind(0).catch_up().counts[0], game.tally.moves) == (2, [5, 0, 0])
    with pytest.raises(AttributeError, match="no_such_thing"):
        assert game.no_such_thing


def test_a_program_that_plays_and_saves_with_the_old_core():
    from rps.game import ACTUARY, Game
    from rps.report import leads, telling_habit
    from rps.store import Store

    from rps import records

    nvm, dice = bytearray(b"\xff" * records.SIZE), random.Random(1).randrange
    store = Store(nvm, True, dice)
    game = store.game
    game.pick_brain(ACTUARY)
    game.set_target(10)
    game.new_match(records.START_TRAINING)
    while not game.over:
        game.play(0, 1)
    store.save(True, lambda saving: None)

    copy = Game(dice)
    copy.load(records.unpack_snapshot(Store(nvm, True, dice).game.snapshot()), bytearray())
    assert (copy.wins, copy.losses, copy.match_rounds, copy.target) == (0, 10, 10, 10)
    assert (copy.training().played, copy.training().wants_training) == (1, False)
    assert copy.tally.all_time == {ACTUARY: [0, 0, 10, 0, 1]}
    assert list(copy.minds) == [ACTUARY]
    assert copy.mind(ACTUARY).dump() == game.mind(ACTUARY).dump() != b""
    assert (leads(copy.tally)[-1], telling_habit(copy.tally)) == (
        -10,
        "You play rock 100% of the time.",
    )
    copy.losses = 3
    assert not copy.over


def test_a_program_that_gives_the_champion_its_own_panel():
    from rps.brains.champion_panel import Panel
    from rps.brains.champion_values import CROWD, FIRST_TRUST

    from rps.brains.champion import Champion

    brain = Champion(random.Random(1).randrange)
    brain.panel = panel = Panel(CROWD, FIRST_TRUST)
    brain.observe(0, 0)
    assert (panel.x, panel.y) != (0, 0)


def test_a_scene_of_ones_own_that_draws_in_the_old_way():
    rig = Rig()
    from rps.play import MOVE_KEYS, Scene
    from rps.screen import CUP

    class Mine(Scene):
        def draw(self):
            screen = self.app.screen
            screen.show_table(5)
            screen.set_keys(MOVE_KEYS)
            screen.set_hands(CUP, 1)
            screen.set_verdict(1)
            screen.set_score(7, 4, 0)
            screen.set_reason("Hello")

        def tap(self, button):
            self.app.screen.show_page("Title", ["one", "two"], 1)
            self.app.screen.refresh()

    rig.machine.app.show(Mine(rig.machine.app))
    assert (rig.hands(), rig.verdict()) == (("cup", "paper"), "win")
    assert rig.shows("Hello")
    assert rig.shows_score(7, 4)
    rig.tap("R")
    assert rig.shows("Title", "> two")
    rig.tap("H")
    assert rig.shows("> Brain")


def test_an_app_that_is_put_together_by_hand():
    rig = Rig()
    from rps.screen import Screen
    from rps.store import Store

    from rps.app import App

    old = rig.machine.app
    store = Store(bytearray(4096), False, random.Random(1).randrange)
    rig.machine.app = app = App(Screen((128, 64), False, ("", "", "")), old.buttons, store, 2)
    app.start([], None)
    app.attach(old.panel)
    rig.tap("P")
    assert "ready brain=frequency rounds=0\nround=1 player=P" in rig.console
