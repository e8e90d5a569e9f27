import random

import pytest

from support.nvm import PORTS
from support.rig import Rig
from support.saves import packed, practice_of


def mash(rig, dice):
    kind = dice.random()
    if kind < 0.75:
        rig.press(dice.randrange(3), dice.choice((3, 20, 60)), dice.choice((8, 90, 900)))
    elif kind < 0.83:
        rig.press(dice.randrange(3), dice.choice((690, 710, 9000)))
    elif kind < 0.9:
        for button in dice.sample(range(3), 2):
            rig.bench.switch(button, True, dice.randrange(30))
            rig.bench.switch(button, False, 30 + dice.randrange(900))
        rig.run(1000)
    elif kind < 0.93:
        for plugged in (False, True):
            rig.bench.plug_display(plugged)
            rig.run(600)
    elif kind < 0.95:
        rig.bench.advance(121_000)
    elif (
        not rig.game.match.over
    ):  # Towards the end of a match, which taps alone would seldom reach.
        rig.game.play(dice.randrange(3), 0)
        rig.machine.app.home()


@pytest.mark.parametrize("seed", range(2 * len(PORTS)))
def test_no_sequence_of_gestures_crashes_it_or_makes_the_save_differ_from_the_game(seed):
    dice = random.Random(seed)
    board = dice.choice(["pico-ssd1306", "feather-ssd1306", "macropad"])
    rig = Rig(board, PORTS[seed % len(PORTS)](), settings=b"RPS_MATCH = 3")
    for _ in range(3):
        for _ in range(60):
            mash(rig, dice)
        assert "Traceback" not in rig.console
        rig.machine.save_now()
        before = rig.game
        rig = rig.power_cycle()
        for game in (before, rig.game):
            practice_of(game)  # Made on demand, so whether it is there says nothing.
        assert packed(rig.game) == packed(before)
