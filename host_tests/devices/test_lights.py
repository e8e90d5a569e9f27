from itertools import groupby, pairwise

import pytest

from support.real_pins import BOARDS
from support.rig import Rig

PICO_PINS = BOARDS["raspberry_pi_pico"][1].split()
OFF, GREEN, RED, WHITE = (0, 0, 0), (0, 32, 0), (32, 0, 0), (12, 12, 12)
AMBER, BLUE = (24, 16, 0), (0, 16, 24)


def colors(rig, pin="NEOPIXEL"):
    data = rig.bench.pixels[pin]
    return [(data[at + 1], data[at], data[at + 2]) for at in range(0, len(data), 3)]


def play(rig, step):
    """0 draws, 1 wins and 2 loses."""
    rig.press((rig.game.move + step) % 3, then_ms=400)


@pytest.mark.parametrize("board", ["feather-sh1107", "feather-reverse-tft"])
def test_a_single_pixel_shows_the_result(board):
    rig = Rig(board)
    for step, color in enumerate((WHITE, GREEN, RED)):
        play(rig, step)
        assert colors(rig) == [color]
    assert rig.bench.outputs.get("NEOPIXEL_POWER", True)


def test_the_pico_displays_led_is_lit_when_low():
    rig = Rig("pico-display")
    play(rig, 1)
    assert [rig.bench.duty[pin] < 0xFFFF for pin in ("GP6", "GP7", "GP8")] == [False, True, False]


def test_the_macropads_keys_glow_and_the_rest_show_the_race():
    rig = Rig("macropad", settings=b"RPS_MATCH = 10")
    assert len(set(colors(rig)[:3]) - {OFF}) == 3
    for step in [1] * 5 + [2] * 3:
        play(rig, step)
    assert colors(rig)[3:] == [AMBER, AMBER, OFF, OFF, RED, OFF, OFF, (0, 4, 6), BLUE]


def test_a_strip_is_added_to_the_boards_own_pixel():
    pins = BOARDS["adafruit_feather_rp2040"][1].split()
    rig = Rig("feather-sh1107", pins=pins, settings=b'RPS_PIXELS_PIN = "D10"\nRPS_PIXELS = 30')
    play(rig, 1)
    assert (colors(rig), len(colors(rig, "D10"))) == ([GREEN], 30)


def test_the_longest_strip_stays_dim_steady_and_is_off_in_sleep():
    settings = b'RPS_PIXELS_PIN = "GP3"\nRPS_PIXELS = 60\nRPS_MATCH = 5'
    rig = Rig(pins=PICO_PINS, settings=settings)
    while not rig.game.match.over:
        rig.press((rig.game.move + 1 + len(rig.rounds) % 2) % 3, 40, 85)
    rig.run(5000)
    times, _, frames = zip(*rig.bench.pixel_writes, strict=True)
    assert 0 < max(map(sum, frames)) * 20 / 255 < 250  # mA, at 20 for each full colour.
    assert min(late - early for early, late in pairwise(times)) > 333
    rig.run(121_000)
    assert set(colors(rig, "GP3")) == {OFF}
    rig.tap("R")
    assert set(colors(rig, "GP3")) != {OFF}


@pytest.mark.parametrize(
    ("order", "red", "green"),
    [
        ("GRB", [0, 32, 0], [32, 0, 0]),
        ("rgb", [32, 0, 0], [0, 32, 0]),
        ("GRBW", [0, 32, 0, 0], [32, 0, 0, 0]),
        ("RGBW", [32, 0, 0, 0], [0, 32, 0, 0]),
    ],
)
def test_a_strip_gets_its_own_order_and_the_boards_pixel_keeps_the_usual_one(order, red, green):
    settings = f'RPS_PIXELS_PIN = "D10"\nRPS_PIXELS = 2\nRPS_PIXELS_ORDER = "{order}"'
    pins = BOARDS["adafruit_feather_rp2040"][1].split()
    rig = Rig("feather-sh1107", pins=pins, settings=settings.encode())
    for step, sent, color in ((2, red, RED), (1, green, GREEN)):
        play(rig, step)
        assert (list(rig.bench.pixels["D10"]), colors(rig)) == (2 * sent, [color])


@pytest.mark.parametrize(("board", "middle"), [("feather-sh1107", 0), ("macropad", 7)])
def test_at_match_point_the_middle_light_flashes_gold_and_ends_on_the_result(board, middle):
    rig, films = Rig(board, settings=b"RPS_MATCH = 3"), []
    for _ in range(2):
        rig.run(400)
        rig.press((rig.game.move + 2) % 3)
        films.append([])
        for _ in range(30):
            films[-1].append(colors(rig)[middle])
            rig.run(100)
    changes = [[color for color, _ in groupby(film)] for film in films]
    assert changes == [[RED], [RED, (32, 20, 0)] * 3 + [RED]]
