"""What the tests on the emulator share."""

import io
import os
import subprocess
import sys
import zipfile
from typing import NamedTuple

import pytest

from benchmarks import rig
from rps_tools.common import paths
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


def finish_match(pico):
    """Returns the letters that it tapped."""
    taps = ""
    while not (taps and saved(pico).match.over):
        taps += "RPS"[len(taps) % 3]
        rig.tap(pico, taps[-1], 300)
        while len(set(pico.nvm())) == 1 or _is_writing(pico):
            pico.run(100)
    pico.run(800)
    return taps


def _is_writing(pico):
    return any(pico.ms - operation.ms < 150 for operation in pico.flash_operations()[-1:])


def install_release(commit, drive):
    """With that release's own `rps flash`."""
    release = drive.with_name(commit)
    export = ["git", "archive", "--format=zip", commit, "boards", "firmware", "tools"]
    exported = subprocess.run(export, cwd=paths.FIRMWARE.parent, capture_output=True)
    if exported.returncode:
        pytest.skip("needs a clone with the project's history")
    zipfile.ZipFile(io.BytesIO(exported.stdout)).extractall(release)
    subprocess.run(
        [sys.executable, "-m", "rps_tools", "flash", "--board", wiring().build, "--drive", drive],
        env=os.environ | {"PYTHONPATH": f"{release}/firmware/lib{os.pathsep}{release}/tools"},
        check=True,
        stdout=subprocess.DEVNULL,
    )


def saved(pico):
    return open_image(pico.nvm(), "nvm")
