"""The power is cut after every erase of real CircuitPython.

One run gives the flash at each of them. The emulator then starts from each, and the erases of that
start are checked in turn.
"""

import shutil

import pytest

from benchmarks import rig
from rps import save_format
from rps.save import snapshot
from rps.save.store import JOURNAL_LONG
from rps.save_format import JOURNAL_FULL
from rps_tools.cli import main
from rps_tools.common import builds
from rps_tools.common.errors import CommandError
from rps_tools.emulator import Pico, flash_image, flashed_pico
from rps_tools.emulator.pico import board_id_of
from rps_tools.flash import payload, settings, spare
from rps_tools.link import repl
from rps_tools.saves.memory import nvm_image, pack_snapshot
from support.computer import put, tree, uf2_file
from support.emulated import (
    EVERY_BOARD,
    PICO,
    finish_match,
    install_release,
    open_item,
    saved,
    wiring,
)
from support.flash import LOG
from support.saves import fill_up, new_game

pytestmark = pytest.mark.boards(*EVERY_BOARD)
START_MS = 20_000
BOOT_OUT = "boot_out.txt"
LAST_RELEASE = "57a40c5"
NO_DRIVE = b"import storage\nstorage.disable_usb_drive()\n"


def memory(journal, room=None):
    """A match to 3 after 100 rounds, with a journal of so many draws."""
    game = new_game()
    game.pick_target(3)
    for _ in range(100):
        game.play(0, 0)
    if room:
        fill_up(game, spare_events=room)
    image = pack_snapshot(snapshot.take(game)) + save_format.pack_journal(bytes(journal))
    return nvm_image(image)


def start_on_a_charger(pico, start_ms):
    pico.power_cycle(usb=False)
    pico.run(start_ms + 3500)  # By then it knows that no computer is coming.


def without_nvm(pico):
    flash = bytearray(pico.flash())
    flash[pico.nvm_start : pico.drive_start] = nvm_image(b"")
    return flash


class Inspector:
    """Knows the files of a board, and looks for harm to any but the spare's."""

    def __init__(self, pico, folder):
        self.pico, self.folder = pico, folder
        self.sound = self.files(pico.flash())

    def files(self, flash):
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()
        try:
            flash_image.copy_out(flash[self.pico.drive_start :], self.folder)
        except CommandError:
            return None
        found = tree(self.folder).items()
        return {name: file for name, file in found if not name.startswith((spare.FOLDER, BOOT_OUT))}

    def cuts(self, is_first_start=False):
        """The flash at each erase since power-on, but those of CircuitPython's own boot_out.txt."""
        cuts, harmful = [], []
        for erase, flash in self.pico.flash_after_each_erase():
            if self.files(flash) == self.sound:
                cuts.append(flash)
            else:
                harmful.append(erase.ms)
        if harmful:
            assert is_first_start, harmful
            assert harmful[-1] - harmful[0] < 200, harmful
        return cuts

    def assert_each_recovers(self, cuts, rounds):
        """Also from a second cut, at any erase of the start that follows."""
        second = [again for flash in cuts for again in self.rebase(flash, rounds)]
        for flash in second:
            self.rebase(flash, rounds)
        print(f"{len(cuts)} first cuts and {len(second)} second ones")

    def rebase(self, flash, rounds):
        self.pico.power_cycle(flash, usb=True)
        assert f"rounds={rounds}\n" in self.pico.run(START_MS, rig.READY)
        self.files(flash)
        has_boot_out = b"No file is cut short" in tree(self.folder).get(BOOT_OUT, b"")
        return self.cuts(is_first_start=not has_boot_out)


def test_a_new_board_erases_nothing_but_for_boot_out_and_later_nothing_at_all(tmp_path):
    with flashed_pico(wiring().build) as pico:
        inspector = Inspector(pico, tmp_path / "files")
        pico.run(START_MS, rig.READY)
        cuts = inspector.cuts(is_first_start=True)
        rig.tap(pico, "RP", 300)
        pico.power_cycle()
        assert "rounds=2\n" in pico.run(START_MS, rig.READY)
        assert pico.flash_operations() == []
        inspector.assert_each_recovers(cuts, 0)


def test_cuts_in_a_first_start_that_finds_a_save(tmp_path):
    with flashed_pico(wiring().build, nvm=memory(10)) as pico:
        inspector = Inspector(pico, tmp_path / "files")
        pico.run(START_MS, rig.READY)
        cuts = inspector.cuts(is_first_start=True)
        assert len(cuts) >= 2
        inspector.assert_each_recovers(cuts, 110)


def test_cuts_in_a_start_that_makes_room(tmp_path):
    with flashed_pico(wiring().build, nvm=memory(JOURNAL_FULL - 3)) as pico:
        inspector = Inspector(pico, tmp_path / "files")
        pico.run(START_MS, rig.READY)
        finish_match(pico)
        rounds = saved(pico).totals.rounds
        pico.power_cycle()
        pico.run(START_MS, rig.READY)
        cuts = inspector.cuts()
        assert (len(cuts) >= 2, len(saved(pico).history.journal)) == (True, 0)
        inspector.assert_each_recovers(cuts, rounds)


def test_cuts_in_a_compaction_on_a_charger(tmp_path):
    with flashed_pico(wiring().build, nvm=memory(JOURNAL_LONG)) as pico:
        inspector = Inspector(pico, tmp_path / "files")
        pico.run(START_MS, rig.READY)
        start_on_a_charger(pico, pico.ms)
        taps = finish_match(pico)
        cuts = inspector.cuts()
        assert len(cuts) >= 2
        inspector.assert_each_recovers(cuts, 100 + JOURNAL_LONG + len(taps))


def test_a_cut_in_an_erase_with_a_computer_goes_back_to_the_spare(tmp_path):
    with flashed_pico(wiring().build, nvm=memory(57, room=120)) as pico:
        inspector = Inspector(pico, tmp_path / "files")
        pico.run(START_MS, rig.READY)
        pico.power_cycle()
        pico.run(START_MS, rig.READY)
        finish_match(pico)
        cuts = inspector.cuts()
        assert len(cuts) == 1
        inspector.rebase(cuts[0], 157)


def test_rounds_that_only_the_last_releases_spare_has_survive_the_upgrade(computer):
    drive = computer.plug_drive(board_id_of())
    install_release(LAST_RELEASE, drive)
    put(drive, {settings.NAME: (drive / settings.NAME).read_bytes() + LOG})
    with Pico(drive, nvm=memory(29, room=64)) as pico:
        pico.run(30_000, rig.READY)
        pico.power_cycle()
        pico.run(START_MS, rig.READY)
        start_on_a_charger(pico, pico.ms)
        taps = finish_match(pico)
        assert saved(pico).pending_log.bytes_in_spare
        flash = without_nvm(pico)
        shutil.rmtree(drive)
        drive.mkdir()
        flash_image.copy_out(flash[pico.drive_start :], drive)
    kept = [(drive / copy).read_bytes() for copy in spare.COPIES]

    computer.succeeds("flash")
    assert [(drive / copy).read_bytes() for copy in spare.COPIES] == kept
    with Pico(drive) as pico:
        assert f"rounds={129 + len(taps)}\n" in pico.run(START_MS, rig.READY)
        assert f",{taps}," in pico.read_file("games.csv").decode()


@pytest.mark.boards(PICO)
def test_rps_flash_mends_a_wiped_folder_among_holes(computer, plug, monkeypatch, capsys):
    for wait in ("ANSWER", "HANDSHAKE", "GAME_START"):
        monkeypatch.setattr(repl, wait, 180)
    drive, names = computer.folder / "drive", [f"notes/{number}.txt" for number in range(40)]
    payload.write_folder(builds.load(builds.REFERENCE), drive, compiled=True)
    no_drive = (drive / "boot.py").read_bytes() + NO_DRIVE
    put(drive, {"boot.py": no_drive} | dict.fromkeys(names, b"mine" * 500))
    with Pico(drive, nvm=memory(10)) as pico:
        pico.run(START_MS, rig.READY)
        flash = bytearray(pico.flash())
        wiped = flash.index(b"COPY       ", pico.drive_start) // 4096 * 4096
        flash[wiped : wiped + 4096] = b"\xff" * 4096
        pico.power_cycle(flash)
        assert "No spare" not in pico.run(START_MS, rig.READY)
        port = plug(pico).port
        with repl.connect(port) as link:
            link.run(f"import os\nfor name in {names[::2]}: os.remove(name)")

        def doctor():
            main(["doctor", "--unattended", "--port", port])
            return capsys.readouterr().out

        assert "One copy is damaged" in (report := doctor())
        assert "KB have leaked" in report
        assert "set aside" in computer.succeeds("flash", "--port", port)
        assert "Both copies are in place" in doctor()
        mended = pico.flash()
    put(computer.folder, {"mended.uf2": uf2_file(mended)})
    with Pico(uf2=computer.folder / "mended.uf2") as pico:
        inspector = Inspector(pico, computer.folder / "files")
        assert len(inspector.sound) > 20
        for rounds in (120, 130):  # A backup is given to one copy, and then another to the other.
            flash = bytearray(pico.flash())
            flash[pico.nvm_start : pico.drive_start] = memory(rounds - 100)
            assert len(inspector.rebase(flash, rounds)) >= 2


@pytest.mark.boards(PICO)
def test_it_names_a_missing_spare_and_erased_settings_and_needs_no_boot_out(tmp_path):
    payload.write_folder(builds.load(builds.REFERENCE), tmp_path, compiled=True)
    shutil.rmtree(tmp_path / spare.FOLDER)
    put(
        tmp_path,
        {settings.NAME: b"\xff" * 900, "boot.py": NO_DRIVE},
    )
    with Pico(tmp_path) as pico:
        console = pico.run(START_MS, rig.READY)
        assert "No spare save" in console
        assert "erased flash" in console
        pico.write("\x03")
        pico.run(2000, "Press any key")
        pico.write("\r")
        pico.run(2000, ">>> ")
        pico.write(f"import os; os.remove({BOOT_OUT!r}); print(6 * 7)\r")
        assert "Error" not in pico.run(2000, "42")
        pico.write("\x04")
        assert "rounds=0" in pico.run(START_MS, rig.READY)


@pytest.mark.boards(PICO)
def test_an_erase_with_a_computer_attached_reaches_the_spare_at_once():
    with flashed_pico(nvm=rig.used_memory("classic", 1)) as pico:
        pico.run(START_MS, rig.READY)
        open_item(pico, "Erase everything")
        rig.tap(pico, "P", 300)
        assert "rounds=0\n" in pico.run(START_MS, rig.READY)
        pico.power_cycle(without_nvm(pico))
        assert "rounds=0\n" in pico.run(START_MS, rig.READY)
