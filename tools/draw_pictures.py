"""This script redraws the screens in docs/images by running the firmware on the simulator.

A test fails while they are stale.
"""

import io
import itertools
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

from PIL import Image, ImageOps

from rps_tools import cli
from rps_tools.common import builds
from rps_tools.simulator.device import Device
from rps_tools.simulator.workbench import Workbench

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
_GAME = "RPSRPSRRPSRPSRPS"
_MATCH = "RPS" * 8 + "R"
_GAP = 12
_CASE = "#2b303b"
_WATCH = "HPPPPS" + "RPSRPSRRPSRPSSRPSRPRPSRRPS"
FILM = "game.gif"
_FILMED, _FILM_SEED = "wio-terminal", 4
_FRAME_MS = 100

# For each picture: its columns, then the build, taps and zoom of each screen in it.
PICTURES = {
    "screens.png": (
        3,
        [
            ("pico-ssd1306", "", 2),
            ("pico-ssd1306", _GAME[:5], 2),
            ("pico-ssd1306", _GAME, 2),
            ("pico-ssd1306", _MATCH + "WWW", 2),
            ("pico-ssd1306", _MATCH + "WWWP", 2),
            ("pico-ssd1306", _MATCH + "WWWPP", 2),
        ],
    ),
    "learning.png": (2, [("pico-ssd1306", _WATCH, 3), ("wio-terminal", _WATCH, 1)]),
    "sizes.png": (
        2,
        [
            ("feather-ssd1306", _GAME, 2),
            ("pico-ssd1306", _GAME, 2),
            ("pico-display", _GAME, 1),
            ("wio-terminal", _GAME, 1),
        ],
    ),
}


def screenshot(board: str, taps: str, zoom: int) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
        png = Path(folder, "screen.png")
        options = f"--board={board} --brain=classic --taps={taps} --zoom={zoom} --seed=3".split()
        cli.main(["play", *options, "--png", str(png)])
        return Image.open(png).convert("RGB")


def draw(name: str) -> Image.Image:
    columns, shots = PICTURES[name]
    screens = [screenshot(*shot) for shot in shots]
    rows = [screens[first : first + columns] for first in range(0, len(screens), columns)]
    pitch = max(screen.width for screen in screens) + _GAP
    heights = [max(screen.height for screen in row) + _GAP for row in rows]
    sheet = Image.new("RGB", (columns * pitch + _GAP, sum(heights) + _GAP), _CASE)
    top = _GAP
    for row, height in zip(rows, heights, strict=True):
        for column, screen in enumerate(row):
            x = _GAP + column * pitch + (pitch - _GAP - screen.width) // 2
            sheet.paste(screen, (x, top + (height - _GAP - screen.height) // 2))
        top += height
    return sheet


def film() -> list[Image.Image]:
    """A short first match against a player with a habit: it learns, forecasts and sums up."""
    bench = Workbench(builds.load(_FILMED), bytearray(4096))
    frames: list[Image.Image] = []

    def record(ms: int) -> None:
        for _ in range(ms // _FRAME_MS):
            device.run(_FRAME_MS)
            frames.append(ImageOps.expand(bench.screen(), _GAP, _CASE))

    with redirect_stdout(io.StringIO()):
        device = Device(bench, seed=_FILM_SEED, settings=b"RPS_MATCH = 5")
        match, moves = device.machine.app.controller.game.match, itertools.cycle(range(3))
        record(1500)
        while not match.over:
            button = next(moves)
            bench.switch(button, True)
            bench.switch(button, False, 300)
            record(1800)
        record(1200)
        for _ in range(2):  # From the score to the habit, and to what next.
            record(3000)
            bench.switch(1, True)
            bench.switch(1, False, 100)
        record(3000)
    return frames


if __name__ == "__main__":
    for picture in PICTURES:
        draw(picture).save(IMAGES / picture, optimize=True)
    first, *rest = film()
    first.save(IMAGES / FILM, save_all=True, append_images=rest, duration=_FRAME_MS, loop=0)
