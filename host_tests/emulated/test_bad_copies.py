"""What a board says after a copy by hand has gone wrong, and what boot.py does on one."""

import pytest

from benchmarks.rig import READY, flashed_pico
from rps_tools.common import builds
from rps_tools.emulator.pico import Pico
from rps_tools.flash import boot_file, payload
from support.emulated import BOOT_MS, ROCK, glass, started


@pytest.fixture
def drive(tmp_path):
    payload.write_folder(builds.load(builds.REFERENCE), tmp_path, compiled=True)
    return tmp_path


def last_words(drive):
    """On the console, which shows that USB and so the drive are up, and in boot_out.txt."""
    with Pico(drive) as pico:
        return pico.run(BOOT_MS, r"Error.*\n") + pico.read_file("boot_out.txt").decode()


@pytest.mark.parametrize("path", ["lib/adafruit_ticks.mpy", "lib/rps/start/assembly.mpy"])
def test_a_missing_file_is_named(drive, path):
    (drive / path).unlink()
    advice, _, error = last_words(drive).partition("Error")
    assert "copy them all again or run `rps flash`" in advice
    assert (drive / path).stem in error


@pytest.mark.parametrize("path", ["lib/rps/machine.mpy", "lib/adafruit_debouncer.mpy"])
def test_a_file_that_was_cut_short_is_named(drive, path):
    (drive / path).write_bytes((drive / path).read_bytes()[:512])
    assert last_words(drive).count(f"{path} was cut short") == 2


def test_it_is_named_with_no_boot_py_too(drive):
    (drive / "boot.py").unlink()
    (drive / "lib/rps/__init__.mpy").write_bytes(b"C\6\0\x1f")
    assert "lib/rps/__init__.mpy was cut short" in last_words(drive)


def test_a_users_boot_py_still_runs_below_the_bluetooth_lines_where_there_is_no_radio():
    boot = boot_file.updated(b"print('mine')", builds.load("m5stack-core"))
    with flashed_pico(files={"boot.py": boot}) as pico:
        pico.run(BOOT_MS, READY)
        assert pico.read_file("boot_out.txt").split()[-1] == b"mine"


def test_a_missing_driver_is_not_blamed_on_the_wires(tmp_path):
    payload.write_folder(builds.load("pico-sh1106"), tmp_path, compiled=True)
    (tmp_path / "lib/adafruit_displayio_sh1106.mpy").unlink()
    with Pico(tmp_path, panel="sh1106") as pico:
        assert "its driver is missing" in pico.run(BOOT_MS, r"No display.*\n")


def test_a_file_that_is_first_missed_during_play_is_named_on_the_screen(drive):
    (drive / "lib/rps/scenes/menu.mpy").unlink()
    with Pico(drive) as pico:
        started(pico)
        pico.press(ROCK, hold=750, after=1500)
        assert glass(pico).shows("A file is missing")
        assert glass(pico).reads("run rps flash.")
