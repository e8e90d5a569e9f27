"""Finding the board and choosing its build. A refusal comes before anything is written."""

import errno
import io
import shutil
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from rps_tools.common import builds
from rps_tools.flash import drives, identity
from rps_tools.flash.drive_target import DriveTarget
from support.computer import PICO, PICO_USB_ID, boot_out, put, tree

MACROPAD = "adafruit_macropad_rp2040"


def installed_build(drive):
    content = (drive / "lib/rps_board.py").read_bytes()
    return next(build.name for build in builds.load_all() if build.path.read_bytes() == content)


def refusal(computer, *arguments):
    before = tree(computer.folder)
    message = computer.fails("flash", *arguments)
    assert tree(computer.folder) == before
    return message


def test_a_renamed_drive_is_found_and_its_id_settles_the_build(computer):
    computer.mount("CIRCUITPY", {"holiday.jpg": b"only the name is right"})
    computer.mount("server", {"boot_out.txt": boot_out()}, fstype="nfs4")
    drive = computer.plug_drive(MACROPAD, name="MY KEYS")
    assert f"{MACROPAD} with CircuitPython 10.0.0" in computer.succeeds("flash")
    assert installed_build(drive) == "macropad"


def test_the_choices_are_named_when_nobody_can_be_asked(computer):
    computer.plug_drive()
    message = refusal(computer)
    assert "--board pico-display or --board pico-sh1106 or --board pico-ssd1306" in message


def test_a_person_is_asked_until_the_answer_is_a_choice(computer, monkeypatch):
    drive = computer.plug_drive()
    monkeypatch.setattr(sys, "stdin", io.StringIO("7\nyes\n2\n"))
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True, raising=False)
    assert "2  pico-sh1106" in computer.succeeds("flash")
    assert installed_build(drive) == "pico-sh1106"
    (drive / "lib").rename(drive / "old")
    assert "several displays" in refusal(computer)  # The input has ended.


def test_no_board(computer):
    stranger = computer.plug_serial("printer")
    message = refusal(computer)
    for part in ("no board found", "cable", "printer", "--port", "BOOTSEL"):
        assert part in message
    assert stranger.received == b""


def test_a_chromebooks_drive_is_found_once_it_is_shared(computer, monkeypatch):
    monkeypatch.setattr(drives, "CHROMEBOOK", computer.mount("chromeos", {}) / "removable")
    assert "Share with Linux" in refusal(computer)
    put(drives.CHROMEBOOK, {"CIRCUITPY/boot_out.txt": boot_out(MACROPAD), "STICK/a.jpg": b""})
    computer.succeeds("flash")
    assert installed_build(drives.CHROMEBOOK / "CIRCUITPY") == "macropad"


def test_several_boards(computer):
    first, second = computer.plug_drive(MACROPAD), computer.plug_drive(MACROPAD, name="OTHER")
    assert f"{first}, {second}. Pick one with --drive" in refusal(computer)
    computer.succeeds("flash", "--drive", second)
    assert installed_build(second) == "macropad"
    assert list(tree(first)) == ["boot_out.txt"]


def test_the_wrong_board(computer):
    computer.plug_drive(MACROPAD)
    assert "Use --board macropad" in refusal(computer, "--board", "pico-ssd1306")


def test_a_board_with_no_build_takes_a_board_file(computer):
    drive = computer.plug_drive("my_board")
    assert "no build for the board my_board" in refusal(computer)
    board_file = computer.folder / "mine.py"
    board_file.write_text(builds.load("macropad").path.read_text() + "BOARD_IDS = ('my_board',)\n")
    computer.succeeds("flash", "--board", board_file)
    assert (drive / "lib/rps_board.py").read_bytes() == board_file.read_bytes()


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (boot_out(version="8.2.10"), "too old: the machine needs 9 or newer"),
        (boot_out(version="8.2.10"), "https://circuitpython.org/board/raspberry_pi_pico/"),
        (b"Adafruit CircuitPython 6.3.0 on 2021-06-01; Pico\r\n", "6.3.0, which is too old"),
        (b"", "does not give the CircuitPython version"),
        (boot_out()[:50], "does not give the CircuitPython version and the board id"),
    ],
)
def test_an_old_or_unreadable_circuitpython(computer, content, expected):
    computer.mount("CIRCUITPY", {"boot_out.txt": content})
    assert expected in refusal(computer, "--board", "pico-ssd1306")


@pytest.mark.parametrize("version", ["9.0.0", "10.0.0-beta.2", "10.1.0-3-g1234abc-dirty"])
def test_boot_out_is_read_whatever_boot_py_has_added(tmp_path, version):
    chatter = b"boot.py output:\r\nBoard ID:not_this\r\n\xff\xfe"
    put(tmp_path, {"boot_out.txt": b"\xef\xbb\xbf" + boot_out(version=version) + chatter})
    assert identity.read(tmp_path) == identity.Identity(version, PICO)


def test_a_newer_circuitpython_is_installed_on_with_a_warning(computer):
    computer.plug_drive(MACROPAD, "11.0.0")
    assert "has not been tried" in computer.succeeds("flash")


def test_a_full_drive(computer, monkeypatch):
    computer.plug_drive(MACROPAD)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=20_000))
    assert "KB more free space" in refusal(computer)


def test_a_full_drive_needs_no_room_for_what_is_there_already(computer, monkeypatch):
    computer.plug_drive(MACROPAD)
    computer.succeeds("flash")
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
    assert "up to date" in computer.succeeds("flash")


def test_a_read_only_drive(computer):
    computer.plug_drive(MACROPAD, opts="ro,nosuid")
    assert "is read-only" in refusal(computer)


@pytest.mark.parametrize("winerror", [5, 32, 33])
@pytest.mark.parametrize(("held_s", "succeeds"), [(1.5, True), (3, False)])
def test_a_file_that_a_scanner_holds_is_waited_for_and_the_drive_is_not_blamed(
    computer, monkeypatch, winerror, held_s, succeeds
):
    waits = []

    def held(real):
        def move(path, destination):
            if sum(waits) < held_s:
                error = PermissionError(errno.EACCES, "Access is denied")
                error.winerror = winerror
                raise error
            return real(path, destination)

        return move

    monkeypatch.setattr(time, "sleep", waits.append)
    monkeypatch.setattr(Path, "replace", held(Path.replace))
    computer.plug_drive(MACROPAD)
    if succeeds:
        computer.succeeds("flash")
    else:
        told = computer.fails("flash")
        assert ("virus scanner" in told, "read-only" in told, "erase" in told) == (True, 0, 0)
    assert sum(waits) == pytest.approx(min(held_s, 2))


def test_settings_that_circuitpython_cannot_read(computer):
    put(computer.plug_drive(MACROPAD), {"settings.toml": "A = 1".encode("utf-16")})
    assert "Save it as UTF-8" in refusal(computer)


def test_a_plain_folder_needs_both_options_at_first(computer):
    folder = computer.mount("STICK", {})
    assert "no board found" in refusal(computer, "--board", "macropad")
    assert "give --board" in refusal(computer, "--drive", folder)
    assert "no drive or folder" in refusal(computer, "--board", "macropad", "--drive", folder / "x")
    output = computer.succeeds("flash", "--board", "macropad", "--drive", folder)
    assert "could not be checked" in output
    assert installed_build(folder) == "macropad"
    assert "up to date" in computer.succeeds("flash", "--drive", folder)
    (folder / "lib/rps_installed.txt").unlink()
    assert "Installed macropad: 1 file" in computer.succeeds("flash", "--drive", folder)


@pytest.mark.parametrize("theirs", ["code.py", "rps/README.md", "lib/rps/rules.py"])
def test_a_folder_that_holds_other_things_is_not_taken_for_a_board(computer, theirs):
    folder = computer.mount("home", {theirs: b"mine"})
    message = refusal(computer, "--board", "macropad", "--drive", folder)
    assert "not the top of a CircuitPython drive" in message


def test_an_empty_drive_option_is_not_the_current_folder(computer, monkeypatch):
    monkeypatch.chdir(computer.mount("project", {"code.py": b"mine"}))
    assert "--drive" in refusal(computer, "--board", "macropad", "--drive", "")


def test_a_board_with_no_drive_is_installed_on_over_serial_and_keeps_its_memory(computer):
    board = computer.plug_serial()
    output = computer.succeeds("flash", "--port", "board0")
    assert installed_build(board.drive) == "m5stack-core"
    assert "The game is running: ready brain=classic rounds=0" in output
    assert (board.state, board.nvm.writes) == ("game", 0)


@pytest.mark.parametrize("console", ["No display: no pull up found", "Still starting"])
def test_a_game_that_is_not_ready_has_its_console_shown(computer, console):
    computer.plug_serial().start_message = console
    output = computer.succeeds("flash", "--port", "board0")
    assert "has not said it is ready" in output
    assert console in output


@pytest.mark.parametrize(
    ("console", "ends"),
    [
        ("AttributeError: GP99\r\n\r\nCode done running.", True),
        ("ValueError: GP14 está siendo utilizado\r\n\r\nEl código terminó de ejecutar.", True),
        ("Programm wird beendet.", True),
        ("MemoryError: échec de l'allocation", False),
    ],
)
def test_a_crash_at_the_start_fails_the_command_in_any_language(computer, console, ends):
    board = computer.plug_serial()
    board.start_message, board.program_ends = console, ends
    message = computer.fails("flash", "--port", "board0")
    assert "does not start" in message
    assert console.splitlines()[0] in message
    assert board.state != "repl"


@pytest.mark.parametrize("then", ["ready brain=random rounds=0", "No display: no pull up found"])
def test_a_crash_that_the_game_gets_over_is_no_failure(computer, then):
    board = computer.plug_serial()
    board.start_message = f"NameError: echo\r\n{then}"
    assert then in computer.succeeds("flash", "--port", "board0")
    assert board.received.endswith(b"\x04")  # No key was left for the game to find.


def test_a_second_flash_of_the_same_drive_is_refused(computer, monkeypatch, tmp_path_factory):
    drive, other = computer.plug_drive(MACROPAD), computer.plug_drive(MACROPAD, name="OTHER")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path_factory.mktemp("temporary")))
    write, refusals = DriveTarget.write, []

    def write_while_others_try(target, path, content):
        monkeypatch.setattr(DriveTarget, "write", write)
        refusals.append(refusal(computer, "--drive", drive / ".." / drive.name, "--source"))
        computer.succeeds("flash", "--drive", other)
        write(target, path, content)

    monkeypatch.setattr(DriveTarget, "write", write_while_others_try)
    computer.succeeds("flash", "--drive", drive)
    assert "another `rps flash` is at work" in refusals[0]
    assert tree(drive) == tree(other)
    assert "up to date" in computer.succeeds("flash", "--drive", drive)


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        ({"read_only": True}, "Use the drive"),
        ({"free_bytes": 4096}, "too full"),
        ({"version": (8, 2, 10)}, "too old"),
        ({"board_id": "other"}, "no build for"),
    ],
)
def test_a_refusal_over_serial_leaves_the_board_running(computer, fault, expected):
    board = computer.plug_serial(usb_id=PICO_USB_ID)
    vars(board).update(fault)
    assert expected in refusal(computer)
    assert board.state == "game"
