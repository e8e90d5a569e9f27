"""Every screen of every brain, on one sheet for each display size, to be read before a release.

Usage: python tools/contact_sheet.py FOLDER [BOARD ...]
"""

import io
import random
import re
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from PIL import Image

from benchmarks.rig import taps_to
from rps.brains import NAMES
from rps.rules import LETTERS
from rps_tools.common import builds
from rps_tools.simulator import script
from rps_tools.simulator.device import Device
from rps_tools.simulator.workbench import Workbench

BOARDS = ("pico-ssd1306-32", "pico-ssd1306", "pico-display", "wio-terminal")
_COLUMNS, _TILE_WIDTH, _GAP = 8, 256, 8
_CASE = "#4b5263"
# Screens that differ only in these are one screen.
_INCIDENTAL = re.compile(r"[\d#|.\x01-\x03](?!/)|rock|paper|scissors|TIE|YOU WIN|I WIN")
_IN_THE_MENU = {
    "Brain": "PPPPPPRR RWWW RWWW PWWW SWWW",  # The waits bring 128x32 to its second lines.
    "Match length": "P",
    "Statistics": "PPPP",
    "Watch it learn": "RPSRP HPPPPPS RP",
    "Players": "S SRP SSSPH PPS PPR WP HS PPSR PSSH HS PPPPSS",
    "Open hand": "RWWP",
    "Actuary's practice": "WPW",
    "Button test": "RPS",
    "Erase everything": "P",
}
_ENDLESS = """from rps.brains import Brain
class Endless(Brain):
    def choose(self):
        raise TimeoutError("it ran for too long")
"""


def _words(layer: Any) -> Iterator[str]:
    if hasattr(layer, "text"):
        yield layer.text
    elif hasattr(layer, "append") and not layer.hidden:
        for inner in layer:
            yield from _words(inner)


class Visit:
    """Someone at a new machine. `screens` has what they saw, by its words."""

    def __init__(self, board: str, settings: str, player: str | None = None) -> None:
        bench = Workbench(builds.load(board), bytearray(4096))
        (bench.drive / "brains").mkdir()
        (bench.drive / "brains" / "mine.py").write_text(_ENDLESS)
        self.device = Device(bench, seed=1, settings=settings.encode(), player=player)
        self.game = self.device.machine.app.controller.game
        self.screens: dict[str, Image.Image] = {}
        self.tap("W")

    def tap(self, letters: str) -> None:
        for letter in script.parse(letters):
            script.perform(self.device, letter)
            words = "|".join(_words(self.device.machine.app.screen.root))
            self.screens.setdefault(_INCIDENTAL.sub("", words), self.device.bench.screen())

    def open(self, item: str) -> None:
        has_sound = any(part.makes_sound for part in self.device.machine.app.controller.listeners)
        self.tap("H" + taps_to(item, has_sound, any(self.game.names)))

    def play(self, wins: bool, button: str = "P") -> None:
        """A match, by cheating or with a habit, and on to the end of what is said of it."""
        dice = random.Random(2)
        while not self.game.match.over:
            move = (self.game.move or 0) + 1 if wins else dice.choice((0, 0, 0, 1))
            self.tap(LETTERS[move % 3])
        self.tap("WWW")
        while self.game.match.over:
            self.tap(button)


def visits(board: str) -> Iterator[Visit]:
    for brain in NAMES:
        visit = Visit(board, f"RPS_BRAIN = {brain}\nRPS_MATCH = 5")
        visit.play(wins=False)
        yield visit
    for item, taps in _IN_THE_MENU.items():
        visit = Visit(board, "")
        visit.tap("RPSRP")
        visit.open(item)
        visit.tap(taps)
        yield visit
    visit = Visit(board, "RPS_MATCH = 10")
    for step in [2, 0, 1, 2, 1] * 4 + [2, 1]:  # A close match, up to match point for both.
        visit.tap(LETTERS[((visit.game.move or 0) + step) % 3] + "WWW")
    for item in ("Brain", "Match length"):
        visit.open(item)
        visit.tap("PSH")
    yield visit
    visit = Visit(board, "RPS_MATCH = 50")
    visit.tap("RRRP" + "RRRRP" * 6)  # After three rocks, either of two moves may come.
    yield visit
    visit = Visit(board, "RPS_MATCH = 5", "ANN")
    visit.play(wins=False, button="S")
    visit.tap("S")
    for _ in NAMES:
        visit.play(wins=True, button="R")
        visit.tap("S")
    visit.device.machine.app.controller.change_player("BO")
    visit.open("Statistics")
    visit.tap("PPH")
    visit.device.machine.app.controller.change_player("ANN")
    visit.open("Statistics")
    visit.tap("PPPPP")
    yield visit
    visit = Visit(board, 'RPS_EXHIBIT = "on"\nRPS_MATCH = 3')
    visit.tap("WWWWR")
    visit.play(wins=True)
    visit.tap("W" * 62)
    yield visit
    visit = Visit(board, "RPS_BRAIN = mine.py\nRPS_MACTH = 3")
    visit.tap("PWPWPWPWP")
    yield visit


def sheet(board: str) -> Image.Image:
    screens: dict[str, Image.Image] = {}
    with redirect_stdout(io.StringIO()):
        for visit in visits(board):
            screens |= visit.screens
    tiles = list(screens.values())
    rows = [tiles[at : at + _COLUMNS] for at in range(0, len(tiles), _COLUMNS)]
    zoom = max(1, _TILE_WIDTH // rows[0][0].width)
    width, height = (zoom * side for side in rows[0][0].size)
    page = Image.new("RGB", (_COLUMNS * (width + _GAP), len(rows) * (height + _GAP)), _CASE)
    for y, row in enumerate(rows):
        for x, screen in enumerate(row):
            tile = screen.resize((width, height), Image.Resampling.NEAREST)
            page.paste(tile, (x * (width + _GAP) + _GAP // 2, y * (height + _GAP) + _GAP // 2))
    return page


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name in sys.argv[2:] or BOARDS:
        path = folder / "{}x{}.png".format(*builds.load(name).module.SIZE)
        sheet(name).save(path)
        print(path)
