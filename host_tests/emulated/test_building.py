"""What the build guide says that you will see, with wires in the holes that it names."""

import re
import runpy
from itertools import pairwise
from pathlib import Path

import pytest

from rps_tools.common import builds
from rps_tools.emulator import flashed_pico
from rps_tools.flash import settings
from support.emulated import glass, started

ROOT = Path(__file__).parents[2]
BESIDE = runpy.run_path(str(ROOT / "tools" / "draw_breadboard.py"))["BESIDE"]
GPIO = {hole: int(pin[2:]) for hole, pin in BESIDE.items() if pin.startswith("GP")}
GUIDE = (ROOT / "docs" / "building.md").read_text(encoding="utf-8")
LED = 25


def blinks_in_a_second(pico):
    levels = [pico.output(LED)]
    for _ in range(20):
        pico.run(50)
        levels.append(pico.output(LED))
    return sum(after > before for before, after in pairwise(levels))


@pytest.mark.parametrize("wires", [{"display": False}, {"sda": GPIO["a7"], "scl": GPIO["a6"]}])
def test_the_led_blinks_while_the_display_is_missing_or_its_wires_are_swapped(wires):
    with flashed_pico(**wires) as pico:
        pico.run(9000, "No display")
        pico.run(100)  # Into the first blink.
        assert blinks_in_a_second(pico) == 2
        assert pico.screen().getbbox() is None


def test_each_part_works_in_its_holes():
    lines = re.search(r"```toml\n(.*?)```", GUIDE, re.S)[1].encode()
    files = {"settings.toml": settings.new_file(builds.load(builds.REFERENCE)) + lines}
    with flashed_pico(files=files, sda=GPIO["a6"], scl=GPIO["a7"]) as pico:
        started(pico)
        assert glass(pico).shows("first to 20")
        assert (blinks_in_a_second(pico), pico.output(LED)) == (0, False)
        colors = {"win": b"\x20\0\0", "loss": b"\0\x20\0", "draw": b"\x0c\x0c\x0c"}  # Green first.
        for hole, hand in (("a17", "rock"), ("a19", "paper"), ("a20", "scissors")):
            tones = len(pico.tones(GPIO["a4"]))
            result = re.search(r"result=(\w+)", pico.press(GPIO[hole], after=700))[1]
            assert glass(pico).hands()[0] == hand
            assert len(pico.tones(GPIO["a4"])) > tones
            assert pico.pixel_writes(GPIO["a5"])[-1].data[9:15] == 2 * colors[result]


def test_a_button_with_both_wires_on_one_side_is_called_stuck():
    with flashed_pico() as pico:
        pico.pin(GPIO["a17"], 0)
        started(pico)
        pico.run(8000)
        assert glass(pico).shows("Stuck button", "rock")
