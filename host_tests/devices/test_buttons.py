import random
import sys

import pytest

from rps_tools.common import builds
from rps_tools.simulator import chip
from rps_tools.simulator.workbench import TICKS_PERIOD, Workbench
from support.rig import Rig


def tap_eight_a_second(rig, letters):
    for place, letter in enumerate(letters):
        rig.bouncy_tap(letter, 125 * place)
    rig.run(125 * len(letters) + 3000)


GESTURES = ("press", "tap", "hold", "cancel", "stuck", "owner")


class BareButtons:
    """Buttons with no game behind them. `conducting` are the switches closed at power-on."""

    def __init__(self, conducting=(), build="pico-ssd1306", closed=(False,) * 3):
        self.bench = bench = Workbench(builds.load(build), bytearray())
        bench.closed = [button in conducting for button in range(3)]
        chip.connect(bench)
        from rps.devices.buttons import Buttons

        pins = [bench.pins[name] for name, _ in bench.wiring]
        pull = getattr(bench.build.module, "PULL", True)
        self.buttons = Buttons(pins, [high for _, high in bench.wiring], pull, 5, closed)

    def after(self, ms, *presses, poll_ms=1, bounces=0):
        """The gestures of that time. A press is a letter, and when it goes down and comes up."""
        for letter, down, up in presses:
            for edge, closed in ((down, True), (up, False)):
                for step in range(2 * bounces + 1):
                    self.bench.switch("RPS".index(letter), closed ^ step % 2 == 1, edge + step)
        for _ in range(ms // poll_ms):
            self.bench.advance(poll_ms)
            self.buttons.poll()
        found, self.buttons.gestures = self.buttons.gestures, []
        return ", ".join(f"{GESTURES[gesture]} {'RPS'[button]}" for gesture, button in found)


def taps(letters):
    return ", ".join(f"press {letter}, tap {letter}" for letter in letters)


def test_a_tap_plays_on_release():
    rig = Rig()
    rig.bench.switch(1, True)
    rig.run(500)
    assert (rig.played, rig.hands()) == ("", ("paper", "unknown"))
    rig.bench.switch(1, False)
    rig.run(10)
    assert rig.played == "P"


@pytest.mark.parametrize("refresh_ms", [0, 30, 110, 400])
def test_no_fast_bouncy_tap_is_lost_or_doubled_however_slow_the_display(refresh_ms):
    rig = Rig(brain="random")
    rig.bench.refresh_ms = refresh_ms
    letters = "".join(random.Random(1).choices("RPS", k=24))
    tap_eight_a_second(rig, letters)
    rig.run(24 * refresh_ms)
    assert rig.played == letters


@pytest.mark.parametrize("refresh_ms", [12, 25, 30, 35, 40, 60])
def test_no_fast_tap_is_lost_to_an_erase_however_late_the_loop_comes_to_it(refresh_ms):
    rig = Rig()
    rig.fill_journal(5)
    assert rig.nvm.erases == 0
    rig.bench.refresh_ms = refresh_ms
    tap_eight_a_second(rig, "RPSRPSRPSR")
    assert (rig.played, rig.nvm.erases) == ("RPSRPSRPSR", 1)


def test_taps_keep_their_order_across_two_polarities():
    rig = Rig("feather-reverse-tft")
    rig.bench.refresh_ms = 400
    tap_eight_a_second(rig, "PRSRPR")
    assert rig.played == "PRSRPR"


def test_a_glitch_is_no_tap():
    rig = Rig()
    before = rig.pixels()
    rig.press(0, held_ms=3)
    assert (rig.played, rig.pixels()) == ("", before)


def test_a_longer_debounce_time_tames_a_worn_switch():
    counts = []
    for settings in (b"", b"RPS_DEBOUNCE_MS = 20"):
        rig = Rig(settings=settings)
        rig.bouncy_tap("R", 0, length=150, bounces=2, gap=12)
        rig.run(400)
        counts.append(len(rig.played))
    assert counts == [5, 1]


@pytest.mark.parametrize(("down", "up"), [(0, 80), (2, 60), (30, 50), (5, 1500), (30, 80)])
def test_two_buttons_together_play_nothing(down, up):
    rig = Rig()
    rig.tap("S")
    before = rig.pixels()
    rig.bouncy_tap("R", 0, length=80, bounces=0)
    rig.bouncy_tap("P", down, length=up - down, bounces=0)
    rig.run(2000)
    assert (rig.played, rig.pixels()) == ("S", before)


@pytest.mark.parametrize("poll_ms", [1, 400])
@pytest.mark.parametrize("bounces", [0, 2])
@pytest.mark.parametrize(
    ("length", "overlap"), [(40, 2), (40, 10), (40, 25), (80, 2), (80, 60), (300, 60)]
)
@pytest.mark.parametrize("letters", ["RP", "PR", "RS", "RPS", "SPR"])
def test_a_roll_is_a_tap_on_each_button(letters, length, overlap, bounces, poll_ms):
    lead = length - overlap
    presses = [(letter, lead * at, lead * at + length) for at, letter in enumerate(letters)]
    assert BareButtons().after(1200, *presses, poll_ms=poll_ms, bounces=bounces) == taps(letters)


@pytest.mark.parametrize("poll_ms", [1, 400])
@pytest.mark.parametrize(
    ("presses", "gestures"),
    [
        ([("R", 0, 40), ("P", 10, 50)], "press R, cancel R"),
        ([("R", 0, 180), ("P", 100, 300)], "press R, cancel R"),
        ([("R", 0, 140), ("P", 100, 140)], "press R, cancel R"),
        ([("P", 0, 140), ("R", 100, 140)], "press P, cancel P"),
        ([("R", 0, 900), ("P", 680, 1000)], "press R, cancel R"),
        ([("R", 0, 80), ("P", 50, 130), ("S", 55, 135)], "press R, cancel R"),
        ([("R", 0, 80), ("P", 50, 300), ("S", 150, 400)], taps("R") + ", press P, cancel P"),
        ([("R", 0, 80), ("P", 50, 900)], taps("R") + ", press P, hold P"),
        ([("R", 0, 80), ("P", 50, 130), ("R", 100, 180)], taps("RPR")),
        ([("R", 0, 3300), ("S", 0, 3300)], "press R, cancel R, owner R"),
        ([("S", 0, 3300), ("R", 40, 3340)], "press S, cancel S, owner R"),
    ],
)
def test_what_is_and_is_not_a_roll(presses, gestures, poll_ms):
    assert BareButtons().after(3600, *presses, poll_ms=poll_ms) == gestures


@pytest.mark.parametrize("brain", ["classic", "champion"])
def test_a_rolled_game_is_the_game_that_separate_taps_give(brain):
    letters = "RPS" * 4
    tapped = Rig(brain=brain)
    tapped.tap(letters)
    rolled = Rig(brain=brain)
    for place, letter in enumerate(letters):
        rolled.bouncy_tap(letter, 100 * place, length=130)
    rolled.run(3000)
    assert (rolled.played, rolled.rounds) == (letters, tapped.rounds)


@pytest.mark.parametrize("build", ["pico-ssd1306", "feather-reverse-tft", "m5stack-core"])
def test_a_button_that_is_down_from_the_start_is_stuck_and_the_others_work(build):
    bare = BareButtons([1], build)
    assert (bare.buttons.held_at_start, bare.buttons.busy) == ([1], False)
    assert bare.after(7900, ("R", 0, 40), ("S", 100, 140)) == taps("RS")
    assert bare.after(9000, ("R", 80, 200)) == taps("R") + ", stuck P"
    bare.bench.switch(1, False)
    assert bare.after(300, ("P", 100, 140)) == taps("P")


def test_buttons_that_are_let_go_soon_after_the_start_make_no_gesture():
    bare = BareButtons([0, 2])
    assert bare.after(9000, ("R", 0, 4000), ("S", 0, 4100), bounces=2) == ""
    assert bare.after(100, ("R", 0, 40)) == taps("R")
    assert bare.buttons.held_at_start == [0, 2]


def test_a_capacitor_that_is_still_charging_is_not_a_held_button(monkeypatch):
    monkeypatch.setattr(Workbench, "driven", lambda bench, pin, high: bench.now < 10)
    assert BareButtons().buttons.held_at_start == []


def test_the_screen_names_a_button_that_was_stuck_at_power_on():
    def jam(bench):
        bench.closed[2] = True

    rig = Rig(wire=jam)
    rig.tap("RP")
    rig.run(8000)
    assert rig.played == "RP"
    assert "The scissors button is stuck" in rig.console


@pytest.mark.parametrize("like_9_1", [False, True])
def test_a_normally_closed_button_is_pressed_while_it_is_open(like_9_1, monkeypatch):
    monkeypatch.setattr(chip.Keys, "_pressed_after_reset", like_9_1)
    bare = BareButtons([0], closed=(True, False, False))
    assert bare.buttons.held_at_start == []
    for edge in range(300):  # Which overflows the queue, so that the scanner is reset.
        bare.bench.switch(1, edge % 2 == 0, edge + 1)
    assert bare.after(9000, poll_ms=500) == ""
    bare.bench.switch(0, False)
    bare.bench.switch(0, True, 40)
    assert bare.after(300, ("P", 100, 140)) == taps("RP")


def test_a_normally_closed_button_whose_wire_has_come_off_is_stuck():
    bare = BareButtons(closed=(True, False, False))
    assert (bare.buttons.held_at_start, bare.after(8100)) == ([0], "stuck R")


def test_one_tap_straight_after_another_is_not_two_together():
    rig = Rig()
    rig.bouncy_tap("S", 0, bounces=0)
    rig.bouncy_tap("R", 41, bounces=0)
    rig.run(200)
    assert rig.played == "SR"


@pytest.mark.parametrize(("held_ms", "played"), [(690, "R"), (699, "R"), (700, ""), (3000, "")])
def test_a_hold_opens_the_menu_and_plays_nothing(held_ms, played):
    rig = Rig()
    rig.press(0, held_ms)
    assert (rig.played, rig.shows("Menu")) == (played, not played)


def test_a_tap_and_a_hold_work_across_the_wrap_of_the_clock():
    for held_ms, played in ((60, "R"), (800, "")):
        rig = Rig()
        rig.run(TICKS_PERIOD - rig.bench.ticks_ms() - 30)
        rig.press(0, held_ms)
        assert rig.bench.ticks_ms() < 1000
        assert (rig.played, rig.shows("Menu")) == (played, not played)


def test_the_buttons_work_after_their_queue_has_overflowed():
    rig = Rig()
    for edge in range(300):
        rig.bench.switch(0, edge % 2 == 0, edge + 1)
    rig.bench.switch(1, True, 0)
    rig.bench.switch(1, False, 305)  # Dropped by the full queue.
    rig.bench.advance(310)
    rig.run(1000)
    played = rig.played
    rig.tap("S")
    assert rig.played == played + "S"
    assert rig.bench.interrupts_disabled == 0


def test_an_edge_that_comes_while_the_queue_is_read_delays_no_later_tap():
    rig = Rig()

    def release():
        rig.bench.switch(0, False)
        rig.bench.advance(1)

    rig.bench.switch(0, True)
    rig.bench.advance(40)
    rig.bench.during_read = release
    rig.run(100)
    assert rig.played == "R"
    rig.tap("PS")
    assert (rig.played, rig.bench.interrupts_disabled) == ("RPS", 0)


@pytest.mark.parametrize(("interval_s", "played"), [(0.005, "R"), (0.1, "")])
def test_it_is_the_debouncer_library_that_decides(monkeypatch, interval_s, played):
    Rig()
    library = sys.modules["adafruit_debouncer"]
    real = library.Debouncer
    monkeypatch.setattr(library, "Debouncer", lambda pin, interval: real(pin, interval_s))
    rig = Rig()
    rig.press(0, held_ms=60, then_ms=300)
    assert rig.played == played


def test_other_code_finds_the_librarys_clock_as_it_was():
    Rig().tap("RP")
    assert sys.modules["adafruit_debouncer"].ticks_ms is sys.modules["adafruit_ticks"].ticks_ms


def test_no_fast_tap_is_lost_with_sound_lights_and_the_learning_view():
    rig = Rig("macropad")
    rig.open("Watch it learn")
    rig.bench.refresh_ms = 50
    tap_eight_a_second(rig, "RPSSPRRSP" * 2)
    assert rig.played == "RPSSPRRSP" * 2
