"""The example, saved over code.py on a board that has been played."""

import pytest

from benchmarks.rig import FIRST_START_MS, READY, players, tap
from rps_tools.common import paths
from rps_tools.emulator.pico import Pico, board_id_of
from support.computer import boot_out, put
from support.emulated import EVERY_BOARD, wiring

EXAMPLE = {"code.py": (paths.FIRMWARE / "examples" / "simplest.py").read_bytes()}


@pytest.mark.boards(*EVERY_BOARD)
def test_it_plays_and_rps_flash_brings_the_machine_back_with_its_memory(computer):
    flash = ("flash", "--board", wiring().build)
    drive = computer.mount("CIRCUITPY", {"boot_out.txt": boot_out(board_id_of())})
    computer.succeeds(*flash)
    put(computer.folder, EXAMPLE)
    with Pico(drive) as pico:
        pico.run(FIRST_START_MS, READY)
        machines_start_ms = pico.ms
        tap(pico, "RPS", 300)
        pico.copy_to_drive(computer.folder / "code.py")
        assert "ready brain=classic rounds=0" in pico.run(FIRST_START_MS, READY)
        first_picture = pico.screen()
        assert "round=5 player=R machine=P result=loss expected=R" in tap(pico, "RRRRR", 500)
        assert pico.screen() != first_picture
        pico.power_cycle()
        pico.run(machines_start_ms)  # The example can print `ready` before USB has connected.
        assert players(tap(pico, "SPR", 500)) == [2, 1, 0]
        memory = pico.nvm()

    put(drive, EXAMPLE)
    computer.succeeds(*flash)
    assert computer.backups()[-1] == EXAMPLE
    with Pico(drive, nvm=memory) as pico:
        assert "ready brain=classic rounds=3" in pico.run(FIRST_START_MS, READY)
