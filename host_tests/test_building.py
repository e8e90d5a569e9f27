"""The build guide's picture and box, against the real parts."""

import re
import runpy
from itertools import product
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from rps_tools.common import builds

ROOT = Path(__file__).parents[1]
DRAWER = runpy.run_path(str(ROOT / "tools" / "draw_breadboard.py"))
PINS = builds.load("pico-ssd1306").module.PINS
GUIDE = (ROOT / "docs" / "building.md").read_text(encoding="utf-8")
BOX = BeautifulSoup((ROOT / "docs" / "box.html").read_bytes(), "html.parser")

# The Pico's pins by number. They count anticlockwise from the USB socket.
GPIO_PINS = [n for n in range(1, 30) if n % 5 != 3]
PINOUT = {number: f"GP{gpio}" for gpio, number in enumerate(GPIO_PINS)}
PINOUT |= dict.fromkeys(range(3, 40, 5), "GND")
PINOUT |= {30: "RUN", 31: "GP26", 32: "GP27", 34: "GP28", 35: "ADC_VREF", 36: "3V3"}
PINOUT |= {37: "3V3_EN", 39: "VSYS", 40: "VBUS"}


def pin_beside(hole):
    """With the socket on the left, pin 1 is at the bottom left."""
    x, y = DRAWER["place"](hole)
    assert 1 <= x <= 20
    return PINOUT[x if y > DRAWER["ROWS"]["f"] else 41 - x]


def test_the_picture_is_not_stale():
    shown = DRAWER["PICTURE"].read_text(encoding="utf-8")
    assert DRAWER["draw"](PINS) == shown, "run: python tools/draw_breadboard.py"


def test_every_pin_is_drawn_where_the_pico_has_it():
    beside = DRAWER["BESIDE"]
    assert len(beside) == len(PINOUT)
    assert beside == {hole: pin_beside(hole) for hole in beside}


@pytest.mark.parametrize("pins", [PINS, PINS | {"SDA": "GP0", "SCL": "GP1", "ROCK": "GP9"}])
def test_the_wires_make_the_board_files_circuit(pins):
    wires = DRAWER["wires"](pins)
    expected = {"GND": "GND", "VCC": "3V3", "SDA": pins["SDA"], "SCL": pins["SCL"]}
    for name, (_, left, _) in DRAWER["BUTTONS"].items():
        expected |= {f"a{left}": pins[name.upper()], f"j{left + 2}": "GND"}
    assert {wire.end: pin_beside(wire.start) for wire in wires} == expected
    assert len({end for wire in wires for end in (wire.start, wire.end)}) == 20


@pytest.mark.parametrize("name", ["pico-ssd1306", "pico-ssd1306-32", "pico-sh1106"])
def test_each_breadboard_build_tells_of_the_pictures_wiring(name):
    build = builds.load(name)
    assert build.module.PINS == PINS
    told = re.findall(r"(\w+) \(pin (\d+)\)", build.wiring)
    assert len(told) == 7
    assert [(PINOUT[int(number)], number) for _, number in told] == told


def test_the_buzzer_and_the_lights_have_free_holes_beside_the_pins_that_are_set():
    rows = re.findall(
        r"^\| (Resistor's wire|Buzzer|Lights) \| [^|]+ \| (\w+) \| (\w+) \|$", GUIDE, re.M
    )
    assert [pin_beside(hole) for _, hole, _ in rows] == [pin for _, _, pin in rows]
    assert not {hole for _, hole, _ in rows} & {wire.start for wire in DRAWER["wires"](PINS)}
    signals = [pin for _, _, pin in rows if pin.startswith("GP")]
    assert signals == re.findall(r'RPS_(?:BUZZER|PIXELS)_PIN = "(\w+)"', GUIDE) != []


def test_the_buzzers_current_passes_through_the_resistor():
    wire, legs, buzzer = re.search(
        r"one end in (\w+).*\n\| Resistor .* (\w+ and \w+) .*\n\| Buzzer \| \+ \| (\w+)", GUIDE
    ).groups()

    def strip(hole):
        return int(hole[1:]), hole[0] > "e"

    assert [strip(leg) for leg in legs.split(" and ")] == [strip(wire), strip(buzzer)]
    assert strip(wire) != strip(buzzer)
    assert 20 < strip(wire)[0] < min(left for _, left, _ in DRAWER["BUTTONS"].values())


def test_the_box_is_at_true_size_and_fits_both_a4_and_letter():
    _, _, width, height = BOX.svg["viewbox"].split()
    assert (BOX.svg["width"], BOX.svg["height"]) == (f"{width}mm", f"{height}mm")
    margins = 2 * int(re.search(r"@page { margin: (\d+)mm", BOX.style.text)[1])
    assert int(width) + margins <= 210
    assert int(height) + margins <= 279


def corners(path):
    x = y = None
    for command, numbers in re.findall(r"([MLHV])([\d. ]+)", path):
        values = [float(number) for number in numbers.split()]
        x, y = {"H": (*values, y), "V": (x, *values)}.get(command, values)
        yield x, y


def test_the_box_folds_shut_round_the_breadboard():
    faces = {
        face["id"]: tuple(float(face[key]) for key in ("x", "y", "width", "height"))
        for face in BOX.select("rect:not(.cut)")
    }
    x, y, width, depth = faces["top"]
    height = faces["front"][3]
    assert faces == {
        "top": (x, y, width, depth),
        "front": (x, y + depth, width, height),
        "back": (x, y - height, width, height),
        "floor": (x, y - height - depth, width, depth),
        "left": (x - height, y, height, depth),
        "right": (x + width, y, height, depth),
    }
    outline = set(corners(BOX.select_one("path.cut")["d"]))
    for left, top, across, down in faces.values():
        assert set(product((left, left + across), (top, top + down))) <= outline
    assert f"{width:g} by {depth:g} mm and {height:g} mm high" in GUIDE
    length, breadth = map(float, re.search(r"Breadboard, (\S+) by (\S+):", str(BOX)).groups())
    assert min(width - length, depth - breadth) > 2
