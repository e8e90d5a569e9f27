"""What the tests on the emulator share."""

from typing import NamedTuple

from benchmarks import rig
from rps_tools.emulator.pico import board_id_of
from rps_tools.saves.memory import open_image
from support.glass import Glass

BOOT_MS = 9000
ROCK, PAPER, SCISSORS = rig.GPIOS
PICO, PICO_W, MACROPAD = "raspberry_pi_pico", "raspberry_pi_pico_w", "adafruit_macropad_rp2040"


class Wiring(NamedTuple):
    build: str
    buttons: tuple[int, int, int]


EVERY_BOARD = {
    PICO: Wiring("pico-ssd1306", rig.GPIOS),
    PICO_W: Wiring("pico-ssd1306", rig.GPIOS),
    MACROPAD: Wiring("macropad", (1, 2, 3)),
}


def wiring():
    """Of the board that PICO_UF2 is for."""
    return EVERY_BOARD[board_id_of()]


def started(pico):
    """Its console, once it has also loaded its brain."""
    return pico.run(BOOT_MS, rig.READY) + pico.run(500)


def glass(pico):
    def finished_picture():
        while pico.ms - pico.last_pixel_change() < 20 and not pico.stopped:
            pico.run(10)
        return pico.screen()

    return Glass(finished_picture)


def open_item(pico, item):
    """On a build with no sound."""
    return rig.tap(pico, "H" + rig.taps_to(item, has_sound=False)) + pico.run(600)


def saved(pico):
    return open_image(pico.nvm(), "nvm")
