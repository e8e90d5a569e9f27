"""After each way of installing, the board has its spare and plays a whole match."""

import os
import shutil

import pytest

from benchmarks.rig import READY
from rps_tools.emulator.pico import Pico, board_id_of
from rps_tools.flash import spare
from rps_tools.link import repl
from support.computer import put, uf2_file
from support.emulated import EVERY_BOARD, finish_match, saved, wiring

pytestmark = pytest.mark.boards(*EVERY_BOARD)


def by_drive(computer, flash, plug):
    drive = computer.plug_drive(board_id_of())
    computer.succeeds(*flash)
    return Pico(drive)


def by_zip(computer, flash, plug):
    computer.succeeds(*flash, "--zip", computer.folder / "machine.zip")
    shutil.unpack_archive(computer.folder / "machine.zip", computer.folder / "drive")
    return Pico(computer.folder / "drive")


def by_one_file(computer, flash, plug):
    file = computer.folder / "machine.uf2"
    computer.succeeds(*flash, "--uf2", os.environ["PICO_UF2"], "--one-file", file)
    return Pico(uf2=file)


def by_serial(computer, flash, plug):
    put(computer.folder / "drive", {"boot.py": b"import storage\nstorage.disable_usb_drive()\n"})
    with Pico(computer.folder / "drive") as pico:
        pico.run(8000)
        assert "The game is running" in computer.succeeds(*flash, "--port", plug(pico).port)
        put(computer.folder, {"whole.uf2": uf2_file(pico.flash())})
    return Pico(uf2=computer.folder / "whole.uf2")


@pytest.mark.parametrize("install", [by_drive, by_zip, by_one_file, by_serial])
def test_a_whole_match_plays(computer, plug, monkeypatch, install):
    for wait in ("ANSWER", "HANDSHAKE", "GAME_START"):
        monkeypatch.setattr(repl, wait, 180)
    with install(computer, ("flash", "--board", wiring().build), plug) as pico:
        pico.run(20_000, READY)
        assert {path: pico.read_file(path) for path in spare.FILES} == spare.FILES
        taps = finish_match(pico)
        assert saved(pico).totals.rounds == len(taps) >= 20
        assert "Traceback" not in pico.console
