"""The power is cut after every erase of real CircuitPython.

One run gives the flash at each of them. The host checks them all, and the emulator starts from
the worst.
"""

import re

import pytest

from benchmarks import rig
from rps.game.events import LOGGING
from rps.save import save_format, snapshot
from rps.save.spare import BLOCK, COPY_SIZE, SEAL_AT, SECTOR
from rps.save.store import JOURNAL_LONG
from rps_tools.common import builds
from rps_tools.emulator import flash_image, flashed_pico
from rps_tools.flash import settings
from rps_tools.saves.memory import nvm_image
from support.emulated import EVERY_BOARD, PICO, open_item, saved, wiring
from support.flash import LOG, Board, Remains, files_in
from support.saves import fill_up, new_game, packed

pytestmark = pytest.mark.boards(*EVERY_BOARD)
START_MS = 20_000  # Enough to make a spare.


def memory_before_a_rewrite(computer, log):
    """The end of its match brings one. With the log, on a charger, a page goes to the spare."""
    game = new_game()
    game.pick_target(3)
    for _ in range(100):
        game.play(0, 0)
    room, used = (120, 57) if computer else (64, 29) if log else (None, JOURNAL_LONG)
    if room:
        fill_up(game, spare_events=room)
    image = snapshot.pack_snapshot(snapshot.take(game)) + save_format.pack_journal(bytes(used))
    return nvm_image(image)


def state(game):
    """The log's setting is saved only with the first round."""
    game.settings[LOGGING] = 0
    return packed(game)


def remains_of(pico, flash, folder):
    folder.mkdir()
    flash_image.copy_out(flash[pico.drive_start :], folder)
    return Remains(flash[pico.nvm_start : pico.drive_start], files_in(folder))


def installed(remains):
    ours = re.compile("rps_spare/|games.csv")
    return {name: file for name, file in remains.files.items() if not ours.match(name)}


@pytest.mark.parametrize("log", [b"", LOG], ids=["no log", "log"])
@pytest.mark.parametrize("computer", [False, True], ids=["charger", "computer"])
def test_a_cut_after_any_erase_keeps_the_save_the_log_and_every_file(tmp_path, computer, log):
    build = wiring().build
    files = {"settings.toml": settings.new_file(builds.load(build)) + log}
    with flashed_pico(build, files, nvm=memory_before_a_rewrite(computer, log)) as pico:
        pico.run(START_MS, rig.READY)
        if not computer:
            start_ms = pico.ms
            pico.power_cycle(usb=False)
            pico.run(start_ms + 2000)  # By then it knows that no computer is coming.
        at_power_on, began, taps = saved(pico), pico.ms, ""
        pico.run(500)
        while not saved(pico).match.over:
            taps += "RPS"[len(taps) % 3]
            rig.tap(pico, taps[-1], 300)
            while len(set(pico.nvm())) == 1 or pico.ms - pico.flash_operations()[-1].ms < 150:
                pico.run(100)
        pico.run(800)
        at_the_end, sound = saved(pico), remains_of(pico, pico.flash(), tmp_path / "sound")
        cuts = [cut for cut in pico.flash_after_each_erase() if cut[0].ms > began]
        assert [erase.address for erase, _ in cuts].count(pico.nvm_start) == 1
        assert len(cuts) == 1 if computer else len(cuts) >= (6 if log else 2)
        # With a computer, that one erase costs the sitting.
        expected = [at_power_on if computer else at_the_end] * len(cuts)
        without_nvm = cuts[-1][1]

        pico.power_cycle(usb=True)
        pico.run(START_MS, rig.READY)
        cuts += pico.flash_after_each_erase()
        expected += [at_the_end] * (len(cuts) - len(expected))

        board, unsafe = Board(tmp_path / "drive", settings=log), []
        board.uid = bytes.fromhex(re.search(r"UID:(\w+)", sound.files["boot_out.txt"].decode())[1])
        spare_starts = pico.flash().index(board.uid, pico.drive_start) - SEAL_AT - SECTOR
        spare_sectors = range(spare_starts, spare_starts + 2 * (BLOCK + COPY_SIZE))
        for number, ((erase, flash), game) in enumerate(zip(cuts, expected, strict=True)):
            if erase.address != pico.nvm_start and erase.address not in spare_sectors:
                unsafe.append(erase.ms)
                continue
            remains = remains_of(pico, flash, tmp_path / str(number))
            assert installed(remains) == installed(sound), erase
            board.put_back(remains)
            assert state(board.power_on().game) == state(game), erase
            logged = "".join(round[2] for round in board.logged())
            assert logged == (taps if log and game is at_the_end else ""), erase
        # The log's file grows at power-on, in one short burst. Nothing else is open to a cut.
        assert len(unsafe) <= 4 * bool(log)
        print(f"{len(cuts) - len(unsafe)} cuts, and these erases were unsafe: {unsafe}")

        pico.power_cycle(without_nvm)
        assert f"rounds={expected[0].totals.rounds}\n" in pico.run(START_MS, rig.READY)
        if log and not computer:
            assert pico.read_file("games.csv") == (board.folder / "games.csv").read_bytes()


def test_a_spare_is_made_again_after_a_cut_has_wiped_its_folder(tmp_path):
    with flashed_pico(wiring().build, has_spare=False) as pico:
        pico.run(START_MS, rig.READY)
        rig.tap(pico, "RP", 300)
        sound = remains_of(pico, pico.flash(), tmp_path / "sound")
        pico.power_cycle()
        pico.run(START_MS, rig.READY)
        *_, (_, without_a_folder) = pico.flash_after_each_erase()
        pico.power_cycle(without_a_folder)
        assert "rounds=2\n" in pico.run(START_MS, rig.READY)
        rig.tap(pico, "S", 300)

        pico.power_cycle()
        pico.run(START_MS, rig.READY)
        cuts = list(pico.flash_after_each_erase())
        assert 1 <= len(cuts) <= 3
        for number, (_, flash) in enumerate(cuts):
            assert installed(remains_of(pico, flash, tmp_path / str(number))) == installed(sound)
        flash = bytearray(pico.flash())
        flash[pico.nvm_start : pico.drive_start] = nvm_image(b"")
        pico.power_cycle(flash)
        assert "rounds=3\n" in pico.run(START_MS, rig.READY)


@pytest.mark.boards(PICO)
def test_an_erase_with_a_computer_attached_reaches_the_spare_at_once():
    with flashed_pico(nvm=rig.used_memory("classic", 1)) as pico:
        pico.run(START_MS, rig.READY)
        open_item(pico, "Erase everything")
        rig.tap(pico, "P", 300)
        assert "rounds=0\n" in pico.run(START_MS, rig.READY)
        flash = bytearray(pico.flash())
        flash[pico.nvm_start : pico.drive_start] = nvm_image(b"")
        pico.power_cycle(flash)
        assert "rounds=0\n" in pico.run(START_MS, rig.READY)
