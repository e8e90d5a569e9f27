"""Our lines in the user's boot.py, and the Bluetooth that they turn off on an M5Stack."""

import sys
import zipfile
from types import SimpleNamespace

import pytest

from rps_tools.common.paths import FIRMWARE
from support.computer import put, tree

FLASH = ("flash", "--port", "board0")


@pytest.fixture
def drive(computer):
    board = computer.plug_serial()
    board.board_id = "m5stack_core_basic"
    return board.drive


def bluetooth_after(boot_file, monkeypatch):
    runtime = SimpleNamespace(ble_workflow=True, safe_mode_reason="a crash")
    supervisor = SimpleNamespace(runtime=runtime, SafeModeReason=SimpleNamespace(BROWNOUT="a dip"))
    monkeypatch.setitem(sys.modules, "supervisor", supervisor)
    monkeypatch.setitem(sys.modules, "rps_intact", None)  # As if lib had not been copied.
    exec(boot_file, {})
    return runtime.ble_workflow


def test_a_new_boot_py_turns_it_off(computer, drive, monkeypatch):
    assert "The game is running" in computer.succeeds(*FLASH)
    assert b"microcontroller.reset()" in computer.boards["board0"].received
    assert bluetooth_after((drive / "boot.py").read_bytes(), monkeypatch) is False
    again = computer.succeeds(*FLASH)
    assert "up to date" in again
    assert "boot.py" not in again


@pytest.mark.parametrize("name", ["boot.py", "BOOT.TXT"])
@pytest.mark.parametrize(
    "theirs", [b"print('mine')", b"# caf\xc3\xa9: ble_workflow = False\r\nprint('mine')\r\n"]
)
def test_the_users_own_keeps_every_byte_and_still_runs(
    computer, drive, monkeypatch, capsys, name, theirs
):
    put(drive, {name: theirs})
    assert "Warning" not in computer.succeeds(*FLASH)
    assert "up to date" in computer.succeeds(*FLASH)
    [(path, content)] = [item for item in tree(drive).items() if item[0].lower()[:5] == "boot."]
    assert (path, content[-len(theirs) :]) == (name, theirs)
    assert computer.backups() == [{name: theirs}]
    assert bluetooth_after(content, monkeypatch) is False
    assert capsys.readouterr().out == "mine\n"


@pytest.mark.parametrize("choice", [True, False])
def test_a_boot_py_that_has_made_its_own_choice_is_left(computer, drive, choice):
    theirs = f"import supervisor\nsupervisor.runtime.ble_workflow = {choice}\n".encode()
    put(drive, {"boot.py": theirs})
    assert ("anyone nearby" in computer.succeeds(*FLASH)) == choice
    content = (drive / "boot.py").read_bytes()
    assert (content.endswith(theirs), content.count(b"ble_workflow")) == (True, 1)


@pytest.mark.parametrize("theirs", [b"print(", b"\xef\xbb\xbfimport os", "x = 1".encode("utf-16")])
def test_a_boot_py_that_cannot_run_is_warned_of(computer, drive, theirs):
    put(drive, {"boot.py": theirs})
    assert "has an error and cannot run, so anyone nearby" in computer.succeeds(*FLASH)
    assert (drive / "boot.py").read_bytes().endswith(theirs)


@pytest.mark.parametrize("build", ["m5stack-core", "pico-ssd1306"])
def test_only_that_builds_archive_turns_it_off(computer, build, monkeypatch):
    computer.succeeds("flash", "--board", build, "--zip", computer.folder / "machine.zip")
    boot = zipfile.Path(computer.folder / "machine.zip", "boot.py").read_bytes()
    assert bluetooth_after(boot, monkeypatch) == (build != "m5stack-core")


def test_an_upgrade_replaces_our_lines_and_leaves_those_around_them(computer, drive):
    computer.succeeds(*FLASH)
    ours = (drive / "boot.py").read_bytes()
    put(drive, {"boot.py": b"a = 1\n" + ours.replace(b"import", b"import old,") + b"b = 2\n"})
    computer.succeeds(*FLASH)
    assert (drive / "boot.py").read_bytes() == ours + b"a = 1\nb = 2\n"


def test_safe_mode_turns_it_off_too(monkeypatch):
    monkeypatch.setitem(sys.modules, "microcontroller", SimpleNamespace())
    assert bluetooth_after((FIRMWARE / "safemode.py").read_bytes(), monkeypatch) is False
