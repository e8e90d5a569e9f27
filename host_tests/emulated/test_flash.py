"""`rps flash`, judged by whether real CircuitPython then runs the game."""

import os
import re
import shutil

import pytest
import serial

from benchmarks.rig import GPIOS, READY
from rps_tools.common import builds, paths
from rps_tools.emulator.pico import Pico
from rps_tools.link import repl
from support.computer import PICO, boot_out, put, tree
from support.emulated import install_release

BOOT_MS = 15_000
FIRST_RELEASE = "a521017"
FLASH = ("flash", "--board", builds.REFERENCE)
NO_DRIVE = {"boot.py": b"import storage\nstorage.disable_usb_drive()\n"}
ROCKY = b"from rps.brains import Brain\nclass Rocky(Brain):\n    def choose(self): return 0\n"
# All but the last would be run or imported instead of one of the machine's files.
THEIR_PROJECT = {
    "code.py": b"print('their code.py')\n",
    "code.txt": b"import time\nwhile True:\n    print('their program')\n    time.sleep(1)\n",
    "rps.py": b"raise SystemExit\n",
    "lib/adafruit_ticks/__init__.py": b"raise SystemExit\n",
    "settings.toml": b'\xef\xbb\xbf# caf\xc3\xa9\r\nRPS_BRAIN = "frequency"\r\n[mine]\r\nA = 1',
}


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """The emulator is several times slower than a board."""
    monkeypatch.setattr(repl, "GAME_START", 180)


def interrupt_the_third_piece_of_data(monkeypatch):
    """Ctrl-C on the computer, while the board has a file open and a command half received."""
    write, pieces = serial.Serial.write, []

    def interrupted(port, data):
        count = write(port, data)
        if b"a2b_base64" in data:
            pieces.append(data)
            if len(pieces) == 3:
                raise KeyboardInterrupt
        return count

    monkeypatch.setattr(serial.Serial, "write", interrupted)


def test_a_board_with_no_drive_is_installed_on_and_reinstalled_on(computer, plug, monkeypatch):
    put(computer.folder / "drive", NO_DRIVE | THEIR_PROJECT)
    with Pico(computer.folder / "drive") as pico:
        pico.run(BOOT_MS, "their program")
        board = plug(pico)
        interrupt_the_third_piece_of_data(monkeypatch)
        assert "interrupted" in computer.fails(*FLASH, "--port", board.port)
        assert computer.backups() == [NO_DRIVE | THEIR_PROJECT]

        output = computer.succeeds(*FLASH, "--port", board.port, "--verbose")
        assert f"Found {PICO} with CircuitPython" in output
        assert "write lib/rps/rules.mpy" in output
        assert "The game is running: ready brain=frequency rounds=0" in output, output[-600:]
        assert board.play("RPS") == [("1", "R"), ("2", "P"), ("3", "S")]

        learned = pico.nvm()
        rewired = computer.folder / "rewired.py"
        source = builds.load(builds.REFERENCE).path.read_text()
        source += 'PINS.update({"ROCK": "GP15", "SCISSORS": "GP13"})  # Café.\n'
        rewired.write_text(source, encoding="utf-8-sig", newline="\r\n")  # As Notepad may.
        output = computer.succeeds("flash", "--board", rewired, "--port", board.port, "-v")
        assert re.findall(r"write (.*\.m?py)", output) == ["lib/rps_board.py"]
        assert "The game is running: ready brain=frequency rounds=3" in output
        assert pico.nvm() == learned
        assert board.play("R") == [("4", "S")]

        pico.plug_display(False)
        board.wait_for("No display")
        assert "No display" in computer.succeeds(*FLASH, "--port", board.port)


def test_a_crash_at_the_start_fails_the_command_in_the_boards_own_language(computer, plug):
    build, drive = builds.load(builds.REFERENCE), computer.plug_drive()
    computer.succeeds(*FLASH)
    put(drive, NO_DRIVE | {"code.py": THEIR_PROJECT["code.txt"]})
    broken = computer.folder / "broken.py"
    on_a_board = 'import sys\nif sys.platform == "RP2040":\n    import nonesuch\n'
    broken.write_text(build.path.read_text() + on_a_board)
    with Pico(drive) as pico:
        pico.run(BOOT_MS, "their program")
        message = computer.fails("flash", "--board", broken, "--port", plug(pico).port)
    assert "does not start" in message
    assert re.search("ImportError: .*nonesuch", message)


def test_the_first_releases_install_is_upgraded_and_its_memory_kept(computer):
    drive = computer.plug_drive()
    install_release(FIRST_RELEASE, drive)
    with Pico(drive) as pico:
        pico.run(BOOT_MS, READY)
        assert "round=1 player=R" in pico.press(GPIOS[0], after=300)
        learned = pico.nvm()
    edits = {f"lib/rps/{name}.py": b"raise SystemExit" for name in ("rules", "brains/champion")}
    put(drive, edits)

    computer.succeeds(*FLASH)
    assert computer.backups() == [edits]
    fresh = computer.plug_drive(name="FRESH")
    computer.succeeds(*FLASH, "--drive", fresh)
    assert tree(drive).keys() == tree(fresh).keys()
    with Pico(drive, nvm=learned) as pico:
        assert "ready brain=classic rounds=1" in pico.run(BOOT_MS, READY)
        assert "round=2 player=S" in pico.press(GPIOS[2], after=600)  # With a rewrite.


def test_the_zips_contents_play_and_a_py_beside_a_mpy_wins(computer):
    archive, drive = computer.folder / "machine.zip", computer.folder / "drive"
    put(computer.folder, {"rocky.py": ROCKY})
    computer.succeeds(*FLASH, "--zip", archive, "--brain", computer.folder / "rocky.py")
    shutil.unpack_archive(archive, drive)
    with (drive / "settings.toml").open("a") as settings:
        settings.write('RPS_BRAIN = "rocky.py"\n')
    rules = (paths.RPS_PACKAGE / "rules.py").read_bytes()
    put(drive, {"lib/rps/rules.py": rules + b"print('tinkered')\n"})
    assert (drive / "lib/rps/rules.mpy").exists()
    with Pico(drive) as pico:
        assert re.search("(?s)tinkered.*ready brain=rocky", pico.run(BOOT_MS, READY))
        assert "round=1 player=P machine=R" in pico.press(GPIOS[1], after=300)


def test_from_the_bootloader_to_a_game_by_way_of_the_drive(computer, monkeypatch):
    """The drives are folders, of which the emulator then boots the second."""
    bootloader = computer.mount("RPI-RP2", {"INFO_UF2.TXT": b"Board-ID: RPI-RP2\n"})

    def restart():
        computer.partitions.clear()
        computer.mount("CIRCUITPY", THEIR_PROJECT | {"boot_out.txt": boot_out()})

    computer.clock.on_sleep = restart
    monkeypatch.setattr("rps_tools.flash.bootloader.time", computer.clock)
    output = computer.succeeds(*FLASH, "--uf2", os.environ["PICO_UF2"])
    version = re.findall(r"Installing CircuitPython (\S+)", output)[0]
    assert computer.backups() == [THEIR_PROJECT]

    with Pico(computer.folder / "CIRCUITPY", uf2=bootloader / "firmware.uf2") as pico:
        assert "ready brain=frequency rounds=0" in pico.run(BOOT_MS, READY)
        assert "round=1 player=P" in pico.press(GPIOS[1], after=300)
        pico.write("\x03")
        pico.run(2000, "Press any key")
        pico.write("\r")
        assert f"CircuitPython {version} on" in pico.run(2000, ">>> ")
