import sys
from contextlib import nullcontext

import pytest

from rps_tools.common import builds
from rps_tools.simulator.chip import HardReset
from rps_tools.simulator.workbench import Leftovers
from support.glass import Glass
from support.nvm import PORTS
from support.real_pins import BOARDS
from support.rig import Rig

PAIRS = [(build.name, board_id) for build in builds.load_all() for board_id in build.board_ids]


@pytest.mark.parametrize(("name", "board_id"), PAIRS)
def test_every_build_plays_with_only_its_boards_real_pins(name, board_id):
    platform, pins = BOARDS[board_id]
    port = next(port for port in PORTS if port.platform[:3] == platform[:3])
    rig = Rig(name, nvm=port(), pins=pins.split(), platform=platform)
    rig.tap("RPS")
    assert rig.played == "RPS"
    assert (rig.hands()[0], rig.verdict()) == ("scissors", rig.rounds[-1][2])
    assert rig.nvm.erases == 0
    assert (rig.nvm.writes > 0) == platform.startswith("RP2")
    colors = {color for _, color in rig.bench.screen().getcolors()}
    assert (len(colors) > 2) == builds.load(name).module.COLOR


@pytest.mark.parametrize("name", ["feather-ssd1306", "pico-display"])
def test_a_long_message_is_wrapped_and_paged_so_that_all_of_it_is_seen(name):
    key = "RPS_" + "W" * 30
    rig = Rig(name, settings=f'RPS_BRAIN = "one two three four five six seven"\n{key} = 1'.encode())
    for words in ("RPS_BRAIN", "seven", "classic.", "setting."):
        for _ in range(3):
            if not rig.shows(words):
                rig.tap("P")
        assert rig.shows(words)
    assert rig.played == ""


@pytest.mark.parametrize(("build", "rows"), [("pico-ssd1306", 64), ("pico-ssd1306-32", 32)])
def test_our_quick_driver_sends_exactly_what_adafruits_does(monkeypatch, build, rows):
    Rig("feather-ssd1306")
    from adafruit_displayio_ssd1306 import SSD1306

    calls, display = [], SSD1306.__base__
    construct = display.__init__

    def record(self, bus, sequence, **options):
        wire, rest = b"", bytes(sequence)
        while rest:  # Each command is followed by a length and that many bytes.
            wire, rest = wire + rest[:1] + rest[2 : 2 + rest[1]], rest[2 + rest[1] :]
        calls.append((wire, {"colstart": 0, "rowstart": 0, **options}))
        construct(self, bus, sequence, **options)

    monkeypatch.setattr(display, "__init__", record)
    Rig(build)
    sys.modules["displayio"].release_displays()
    SSD1306(None, width=128, height=rows, auto_refresh=False)
    ours, theirs = calls
    assert ours == theirs


def test_the_fakes_are_strict():
    with pytest.raises(AttributeError, match=r"GP|LED"):
        Rig(pins=["D1", "D2"])


def test_the_wio_terminal_stays_lit_until_it_sleeps():
    rig = Rig("wio-terminal", wire=lambda bench: setattr(bench, "can_dim", False))
    rig.run(119_000)
    assert any(rig.pixels())
    rig.run(2000)
    assert not any(rig.pixels())
    rig.tap("RP")
    assert rig.played == "P"


@pytest.mark.parametrize(("name", "reversed_"), [("pico-ssd1306", False), ("macropad", True)])
def test_upside_down_the_key_names_stay_over_their_buttons(name, reversed_):
    rig = Rig(name, settings=b"RPS_ROTATION = 180")
    glass = Glass(lambda: rig.bench.screen().rotate(180))
    (rock,), (scissors,) = glass.where("Rock"), glass.where("Scissors")
    assert (rock > scissors) == reversed_
    assert not rig.shows("Rock")


@pytest.mark.parametrize(
    ("name", "leftovers"),
    [
        ("pico-ssd1306", Leftovers(display_pins=("GP14", "GP15"))),
        ("macropad", Leftovers(asleep=True)),
        ("macropad", Leftovers(turned=180)),
        ("wio-terminal", Leftovers(turned=90, brightness=0)),
    ],
)
def test_nothing_that_an_earlier_program_left_keeps_the_game_from_starting(name, leftovers):
    rig = Rig(name, wire=lambda bench: setattr(bench, "leftovers", leftovers))
    rig.tap("P")
    assert (rig.played, rig.hands()[0]) == ("P", "paper")
    assert "Traceback" not in rig.console


@pytest.mark.parametrize(("run_reason", "resets"), [("AUTO_RELOAD", True), ("STARTUP", False)])
def test_a_released_built_in_display_gets_one_reset_and_no_loop(run_reason, resets):
    def release(bench):
        bench.leftovers, bench.run_reason = Leftovers(released=True), run_reason

    with pytest.raises(HardReset) if resets else nullcontext():
        rig = Rig("macropad", wire=release)
    if not resets:
        assert "It is built in" in rig.console
        assert "Connect" not in rig.console


@pytest.mark.parametrize("name", ["macropad", "wio-terminal", "pico-ssd1306"])
@pytest.mark.parametrize("idle_ms", [31_000, 121_000], ids=["dimmed", "asleep"])
def test_a_stopped_game_leaves_the_screen_lit_for_the_next_program(name, idle_ms):
    rig = Rig(name)
    rig.run(idle_ms)
    rig.close()
    assert (rig.bench.display_on, rig.bench.brightness) == (True, 1)


def test_a_board_that_lacks_its_builds_light_plays_without_it():
    rig = Rig("feather-ssd1306", pins=["D9", "D6", "D5", "SDA", "SCL", "LED"])
    rig.tap("RP")
    assert (rig.played, rig.bench.pixel_writes) == ("RP", [])
    assert "Traceback" not in rig.console
