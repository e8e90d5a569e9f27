"""What CircuitPython and the flash chip really do when the log is written."""

import pytest

from benchmarks.rig import GPIOS, READY, flashed_pico, players, tap

NAME = "\xe9t\xe9.csv"
SETTINGS = f'RPS_MATCH = 50\nRPS_LOG_FILE = "{NAME}"\n'.encode()
# So that each round is followed by a write, as every hundredth is.
EVERY_ROUND = b"""import rps_board
from rps.machine import Machine
from rps.devices import game_log
game_log.RECENT = 1
Machine(rps_board).run()
"""
FILES = {"settings.toml": SETTINGS, "code.py": EVERY_ROUND}
EJECT, TEST_UNIT_READY = [0x1B, 0, 0, 0, 2, 0], [0] * 6


def erases(pico):
    steps = pico.flash_operations()
    return [step.ms for step in steps if step.kind == "erase" and step.address >= pico.drive_start]


def run_into_erase(pico, number):
    """Stop within 4 ms of the start of that erase of the drive, counting from now."""
    wanted, began = len(erases(pico)) + number, pico.ms
    while len(erases(pico)) < wanted:
        assert pico.ms < began + 1500, pico.console
        pico.run(4)


def logged(pico):
    return "".join(row.split(",")[2] for row in pico.read_file(NAME).decode().splitlines()[1:])


def test_a_40_ms_tap_that_falls_inside_an_erase_is_played_once():
    with flashed_pico(files=FILES, mount=False) as pico:
        pico.run(9000, READY)
        if "a computer has" in tap(pico, "R", 900):
            pytest.skip("with a console, CircuitPython 9 keeps no log")
        played = [0]
        # The last tap lies across two erases, so `keypad` sees it too.
        for button, erase, delay_ms in ((1, 1, 0), (0, 2, 0), (2, 1, 30)):
            tap(pico, "R", 1)
            run_into_erase(pico, erase)
            pico.run(delay_ms)
            pico.press(GPIOS[button], hold=37, after=1300, bounce=3)
            played += [0, button]
            assert players(pico.console) == played
        assert logged(pico) == "".join("RPS"[move] for move in played)


@pytest.mark.parametrize("moment", ["before the row", "after the row"])
def test_a_cut_between_the_save_and_the_row_logs_the_round_once(moment):
    with flashed_pico(files=FILES, usb=False) as pico:
        pico.run(3500)
        tap(pico, "R", 900)
        steps = [step for step in pico.flash_operations() if step.ms > erases(pico)[-2] - 1]
        for_a_row = sum(step.address >= pico.drive_start for step in steps)
        # The round and the stamp are one operation each.
        pico.cut_power_after(2 + for_a_row * (moment == "after the row"))
        tap(pico, "P", 900)
        assert pico.stopped == "power cut"
        assert logged(pico) == ("RP" if moment == "after the row" else "R")
        pico.power_cycle()
        pico.run(4000)
        assert logged(pico) == "RP"


def test_an_ejected_drive_stays_ejected():
    with flashed_pico(files=FILES) as pico:
        pico.run(9000, READY)
        pico.run(200)

        def succeeds(command):
            return pico._engine.ask("scsi", command=command, data="")["status"] == 0

        assert succeeds(TEST_UNIT_READY)
        assert succeeds(EJECT)
        assert players(tap(pico, "R", 900)) == [0]
        assert not succeeds(TEST_UNIT_READY)
        assert not succeeds(TEST_UNIT_READY)
        # CircuitPython 9 can write and leave the drive ejected, and 10 cannot.
        assert "a computer has the drive" in pico.console or logged(pico) == "R"
