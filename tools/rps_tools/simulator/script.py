"""This module parses and plays a script of button taps, written as one letter each."""

from rps.rules import LETTERS, ROCK, SCISSORS
from rps_tools.common.errors import CommandError
from rps_tools.simulator.device import HOLD_MS, OWNER_MS, Device

HELP = (
    "R, P and S (or 1, 2 and 3) tap a button, H holds one, W waits a second, "
    "and O holds rock and scissors as an exhibit's owner does"
)
BUTTON_KEYS = {key: place % 3 for place, key in enumerate(LETTERS + "123")}
HOLDS = {"H": ((ROCK,), HOLD_MS), "O": ((ROCK, SCISSORS), OWNER_MS)}  # Buttons, and how long.
PAUSE_MS = 440  # With the tap itself, two a second.


def parse(script: str) -> str:
    for place, letter in enumerate(script.upper(), 1):
        if letter not in BUTTON_KEYS and letter not in "HOW," and not letter.isspace():
            raise CommandError(f"letter {place} of the taps is {letter!r}: {HELP}")
    return "".join(script.upper().replace(",", " ").split())


def perform(device: Device, letters: str, pause_ms: int = PAUSE_MS) -> None:
    for letter in letters:
        if letter == "W":
            device.run(1000)
        elif letter in HOLDS:
            device.hold(*HOLDS[letter], pause_ms)
        else:
            device.press(BUTTON_KEYS[letter], then_ms=pause_ms)
