"""The file of `rps flash --one-file`, and nothing else, boots the game."""

import os

import pytest

from benchmarks.rig import READY
from rps_tools.emulator.pico import Pico
from support.bootloader import checked_files, dropped_on
from support.computer import put, uf2_file
from support.emulated import EVERY_BOARD, saved, wiring
from support.saves import nvm_after

pytestmark = pytest.mark.boards(*EVERY_BOARD)

BOOT_MS = 15_000
ROCKY = b"from rps.brains import Brain\nclass Rocky(Brain):\n    def choose(self): return 0\n"


def one_file(computer, *options):
    file = computer.folder / "machine.uf2"
    uf2 = os.environ["PICO_UF2"]
    computer.succeeds(
        "flash", "--board", wiring().build, "--uf2", uf2, "--one-file", file, *options
    )
    return file


def test_a_blank_board_plays_with_the_teachers_brain_and_settings(computer):
    own = {"My_Rocky_Brain.py": ROCKY, "class.toml": b'RPS_BRAIN = "My_Rocky_Brain.py"\n'}
    put(computer.folder, own)
    brain, settings = (computer.folder / name for name in own)
    with Pico(uf2=one_file(computer, "--brain", brain, "--settings", settings)) as pico:
        assert "ready brain=my_rocky_brain.py rounds=0" in pico.run(BOOT_MS, READY).lower()
        assert "round=1 player=P machine=R" in pico.press(wiring().buttons[1], after=400)
        assert pico.screen().getbbox()
        drive = pico.flash()[pico.drive_start :]

    # CircuitPython has written to the drive by now, and `rps flash` knows the rest for its own.
    files = checked_files(drive, computer.folder / "read")
    assert pico.board_id.encode() in files["boot_out.txt"]
    computer.mount("CIRCUITPY", files)
    assert f"{wiring().build} is up to date" in computer.succeeds("flash")


def test_a_used_drive_is_replaced_and_the_save_is_kept(computer):
    (computer.folder / "code.txt").write_text("print('It would run instead of code.py.')\n" * 500)
    with Pico(nvm=nvm_after("RPSPR")) as pico:
        pico.run(8000)  # CircuitPython formats the drive.
        pico.copy_to_drive(computer.folder / "code.txt")
        pico.run(2000)
        assert pico.read_file("code.txt") == (computer.folder / "code.txt").read_bytes()
        save, used = pico.nvm(), pico.flash()

    flash = dropped_on(used, one_file(computer).read_bytes())
    (computer.folder / "whole.uf2").write_bytes(uf2_file(flash))
    with Pico(uf2=computer.folder / "whole.uf2") as pico:
        assert pico.nvm() == save
        assert "ready brain=classic rounds=5" in pico.run(BOOT_MS, READY)
        assert "round=6 player=S" in pico.press(wiring().buttons[2], after=600)
        assert saved(pico).totals.rounds == 6
        files = checked_files(pico.flash()[pico.drive_start :], computer.folder / "read")
    assert "code.txt" not in files
    assert "boot_out.txt" in files
