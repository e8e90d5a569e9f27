"""This module sets up and plays an emulated Pico with the game on it, for benchmarks and tests."""

import random
import re
import threading
from collections.abc import Sequence
from typing import Any

from rps import save_format
from rps.brain_runner import BrainRunner
from rps.brains import NAMES
from rps.game.game import LEARNING_VIEW
from rps.game.seats import sit_down
from rps.rules import LETTERS
from rps.save import snapshot
from rps.save.store import Store
from rps.save_format import History
from rps_tools.common import builds
from rps_tools.common.errors import CommandError
from rps_tools.emulator import Pico
from rps_tools.emulator import flashed_pico as flashed_pico
from rps_tools.emulator.pico import board_id_of
from rps_tools.flash import settings
from rps_tools.saves.memory import nvm_image, open_image, pack_snapshot

GPIOS = (13, 14, 15)
READY = r"ready .*\n"
FIRST_START_MS = 15_000  # On a new drive, the first start has more to do.
LONG_JOURNAL = 270  # Events. With a few more, the start would take a snapshot to make room.
BUZZER, PIXELS = 16, 18
SOUND_AND_LIGHTS = b'RPS_BUZZER_PIN = "GP16"\nRPS_PIXELS_PIN = "GP18"\nRPS_PIXELS = 12\n'
SOUND_AND_LIGHTS += settings.new_file(builds.load(builds.REFERENCE))  # What `rps flash` writes.
MACROPAD = "adafruit_macropad_rp2040"
_MAIN = ["Brain", "Match length", "Statistics", "Players", "Watch it learn", "Open hand", "More"]
_MORE = ["Turn sound off", "Actuary's practice", "Button test", "Erase everything"]
MENU = (*_MAIN[:-1], *_MORE)  # On a build with sound.
# Python 3.11's ast.parse can fail when two threads are in it, and a game unloads brains' code.
_ONE_AT_A_TIME = threading.Lock()


def used_memory(
    brain: str, journal: int = LONG_JOURNAL, watched: bool = False, named: bool = False
) -> bytes:
    """nvm in which every brain has played, with a long journal and a new match to 50.

    If `named`, four players have played too, and the last of them is playing.
    """
    with _ONE_AT_A_TIME:
        return _used_memory(brain, journal, watched, named)


def _used_memory(brain: str, journal: int, watched: bool, named: bool) -> bytes:
    dice = random.Random(1)
    nvm = bytearray(nvm_image(b""))
    store = Store(nvm, True, BrainRunner(dice.randrange))
    game = store.game
    game.pick_target(50)

    def play() -> None:
        game.think()
        game.play(dice.choice((0, 0, 1, 2)), game.move or 0)
        if game.match.over:
            game.new_match()

    for player in ("ANN", "BOB", "CY", "DI") * named:
        for _ in range(100):
            play()
        sit_down(game, player)
    for name in (*NAMES, brain):
        game.pick_brain(game.brain_number(name))
        for _ in range(300):
            play()
    game.change_setting(LEARNING_VIEW, watched)
    history = History(snapshot.take(game), bytearray())
    game.rebase(history)
    events = history.journal
    while len(events) < journal - 4:  # A new match takes up to three.
        play()
    game.new_match()
    while len(events) < journal:
        game.play(0, 0)
    return nvm_image(pack_snapshot(history.sections) + save_format.pack_journal(events))


def cramped(image: bytes, room: int) -> bytes:
    """The same save, padded so that it has room for only so many events before it is rewritten."""
    sections = snapshot.take(open_image(image, "the save"))
    padding = save_format.SIZE - save_format.snapshot_size(sections) - 3 - 2 * room
    sections[save_format.RESERVED] = bytes(padding)
    return nvm_image(pack_snapshot(sections))


def gpios(pico: Pico) -> tuple[int, int, int]:
    return (1, 2, 3) if pico.board_id == MACROPAD else GPIOS


def with_sound_and_lights(options: dict[str, Any]) -> tuple[str, dict[str, bytes]]:
    """The build for the board that is emulated, and the files that give it both."""
    if board_id_of(options.get("uf2")) == MACROPAD:
        return "macropad", {}
    return builds.REFERENCE, {"settings.toml": SOUND_AND_LIGHTS}


def players(console: str) -> list[int]:
    """The player's move in each round line."""
    return ["RPS".index(letter) for letter in re.findall(r"round=\d+ player=(.)", console)]


def tap_fast(pico: Pico, moves: Sequence[int]) -> str:
    """Eight 40 ms taps a second, each edge bouncing for 3 ms. Returns the console's output."""
    output = "".join(pico.press(gpios(pico)[move], hold=37, after=82, bounce=3) for move in moves)
    return output + pico.run(300)


def tap(pico: Pico, letters: str, after_ms: int = 150) -> str:
    """R, P and S tap a button, and H holds one. A tap that comes early waits its turn."""
    return "".join(
        pico.press(gpios(pico)[0], hold=750, after=400 + after_ms)
        if letter == "H"
        else pico.press(gpios(pico)[LETTERS.index(letter)], hold=40, after=after_ms)
        for letter in letters
    )


def first_menu(named: bool) -> list[str]:
    """Once somebody has a name, Players comes first."""
    return sorted(_MAIN, key=lambda item: not (named and item == "Players"))


def taps_to(item: str, has_sound: bool = True, named: bool = False) -> str:
    """What opens that item, once the menu is open."""
    if item in _MAIN:
        return "P" * first_menu(named).index(item) + "S"
    return taps_to("More") + "P" * _MORE[not has_sound :].index(item) + "S"


def open_item(pico: Pico, item: str, named: bool = False) -> str:
    return tap(pico, "H" + taps_to(item, named=named)) + pico.run(500)


def require_no_crash(pico: Pico) -> None:
    if crash := re.search("Traceback|Could not carry on", pico.console):
        start = crash.start()
        raise CommandError(f"the game crashed:\n{pico.console[max(0, start - 500) :][:2000]}")


def visit_menu(pico: Pico, statistics_pages: int = 2) -> str:
    """Open the menu, look at the statistics, and go back to the game."""
    output = pico.press(gpios(pico)[0], hold=750, after=1200)
    for button in (1, 1, 2, *[1] * statistics_pages, 0, 0):
        output += pico.press(gpios(pico)[button], after=300)
    return output + pico.run(300)
