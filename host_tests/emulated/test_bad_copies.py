"""What a board says after a copy by hand has gone wrong, and what boot.py does on one."""

import pytest

from benchmarks.rig import READY, flashed_pico
from rps_tools.common import builds
from rps_tools.emulator.pico import Pico
from rps_tools.flash import bluetooth, payload
from support.emulated import BOOT_MS, ROCK, glass, started


@pytest.fixture
def drive(tmp_path):
    payload.write_folder(builds.load(builds.REFERENCE), tmp_path, compiled=True)
    return tmp_path


def last_words(drive):
    with Pico(drive) as pico:
        pico.run(BOOT_MS, r"Error.*\n")
        return next(line for line in pico.console.splitlines() if "Error" in line)


@pytest.mark.parametrize("stray", ["lib (1)", "lib 2"])
def test_a_second_lib_is_named(drive, stray):
    (drive / "lib").rename(drive / stray)
    (drive / "lib").mkdir()
    assert last_words(drive).endswith(f'Move all that is in "{stray}" into "lib".')


@pytest.mark.parametrize(
    "path", ["lib/adafruit_ticks.mpy", "lib/rps/start/assembly.mpy", "**/font.txt"]
)
def test_a_missing_file_is_named(drive, path):
    [file] = drive.glob(path)
    file.unlink()
    words = last_words(drive)
    assert file.stem in words.partition("A file is missing")[2]
    assert words.endswith("Copy all the files again, or run `rps flash`.")


def test_another_failure_is_not_called_a_missing_file(drive):
    (drive / payload.BOARD_FILE).write_text("import time\ntime.sleep(1)\nraise OSError(5)")
    assert last_words(drive).startswith("OSError: [Errno 5]")


def test_a_users_boot_py_still_runs_below_the_bluetooth_lines_where_there_is_no_radio():
    with flashed_pico(files={"boot.py": bluetooth.turned_off(b"print('mine')")}) as pico:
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
