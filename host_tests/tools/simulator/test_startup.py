"""The whole firmware, set up as `rps play` does it."""

import pytest

from rps_tools.common import builds
from rps_tools.saves.memory import nvm_image
from rps_tools.simulator import environment, lights, script, startup, terminal
from rps_tools.simulator.controls import LEFT, Controls
from support.glass import Glass


def start(board="pico-ssd1306", **variables):
    build = builds.load(board)
    settings = environment.settings(build, variables)
    device = startup.assemble(build, bytearray(nvm_image(b"")), settings, 1, None)
    startup.switch_on(device, settings)
    return device


@pytest.mark.parametrize("board", builds.names())
def test_every_build_has_a_buzzer(board, capsys):
    device = start(board)
    script.perform(device, "R")
    *notes, last = (hertz for _, _, hertz in device.bench.tones)
    assert (any(notes), last) == (True, 0)
    assert "RPS_" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("board", "variables", "keys", "rows"),
    [
        ("macropad", {}, 3, [3, 3, 3]),
        ("pico-display", {}, 0, [1]),
        ("pico-display", {"RPS_LED_RED_PIN": "GP0"}, 0, [1]),
        ("feather-reverse-tft", {"RPS_NEOPIXEL_PIN": "D5"}, 0, [1]),
        ("pico-ssd1306", {"RPS_PIXELS_PIN": "GP0", "RPS_PIXELS": "8"}, 0, [8]),
    ],
)
def test_the_lights_are_laid_out_as_the_build_has_them(board, variables, keys, rows):
    device = start(board, **variables)
    device.press((device.machine.app.controller.game.move + 1) % 3, then_ms=script.PAUSE_MS)
    lit = lights.look(device.bench)
    assert (len(lit.keys), [len(row) for row in lit.rows]) == (keys, rows)
    assert any(color != lights.DARK for row in lit.rows for color in row)
    assert "\u25cf" in terminal.page(Controls(device), 80, 24, True).plain
    assert all(hertz != 1000 for _, _, hertz in device.bench.tones)  # The LED's PWM is not heard.


def test_pixels_are_sent_green_first():
    bench = start().bench
    bench.pixels["GP0"] = bytes((255, 0, 0, 0, 255, 0, 0, 0, 255))
    assert lights.look(bench).rows == [[(0, 255, 0), (255, 0, 0), (0, 0, 255)]]


def test_the_captions_say_what_the_buttons_do_now():
    device = start()
    assert (
        "R/1: Rock   P/2: Paper   S/3: Scissors"
        in terminal.page(Controls(device), 80, 24, True).plain
    )
    script.perform(device, "H")
    assert "R/1: Back   P/2: Next   S/3: OK" in terminal.page(Controls(device), 80, 24, True).plain


@pytest.mark.parametrize(("board", "leftmost"), [("pico-ssd1306", 0), ("wio-terminal", 2)])
def test_a_display_that_is_upside_down_is_shown_as_mounted(board, leftmost):
    device = start(board, RPS_ROTATION="180")
    assert Glass(device.bench.mounted_screen).shows("Scissors")
    assert not Glass(device.bench.screen).shows("Scissors")
    assert Controls(device).button(LEFT) == leftmost


def test_only_the_owners_gesture_opens_an_exhibits_menu():
    device = start(RPS_EXHIBIT="1")
    script.perform(device, "RH")
    assert "Next" not in device.key_names
    script.perform(device, script.parse("o"))
    assert "Next" in device.key_names


@pytest.mark.parametrize(
    "more", [{}, {"RPS_PAPER_PIN": "gp2", "RPS_PAPER_PRESSED": "high"}, {"RPS_PAPER_PIN": "GP4"}]
)
def test_a_normally_closed_button_plays(more, capsys):
    device = start(RPS_PAPER_CONTACT="Closed", **more)
    script.perform(device, "WR" + "W" * 10 + "PSP")
    out = capsys.readouterr().out
    assert (out.count("player=P"), "stuck" in out) == (2, False)


@pytest.mark.parametrize("order", ["RGB", "grbw", "RGBW"])
def test_a_strip_looks_the_same_in_any_order(order):
    def look(**more):
        device = start(RPS_PIXELS_PIN="GP0", RPS_PIXELS="8", **more)
        script.perform(device, "RPSRPSW")
        return lights.look(device.bench)

    assert look(RPS_PIXELS_ORDER=order) == look()
