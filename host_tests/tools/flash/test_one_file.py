"""`rps flash --one-file`, with made-up CircuitPythons. The emulated tests boot real ones."""

import random
import struct
import zipfile

import pytest

from rps_tools.flash import fat, payload, settings, spare, uf2
from support.bootloader import checked_files, circuitpython, dropped_on
from support.computer import PICO, put, tree, uf2_file

MB = 1 << 20
ROCKY = b"from rps.brains import Brain\nclass Rocky(Brain):\n    def choose(self): return 0\n"


@pytest.fixture
def command(computer, monkeypatch):
    monkeypatch.chdir(computer.folder)
    put(computer.folder, {"cp.uf2": uf2_file(circuitpython())})
    return ("flash", "--board", "pico-ssd1306", "--uf2", "cp.uf2", "--one-file", "machine.uf2")


def on_a_pico(computer):
    flash = dropped_on(b"\xff" * 2 * MB, (computer.folder / "machine.uf2").read_bytes())
    return checked_files(flash[MB:], computer.folder / "read")


@pytest.mark.parametrize(
    ("build", "board_id", "drive", "size"),
    [
        ("pico-display", PICO, MB, 2 * MB),
        ("pico-ssd1306", "raspberry_pi_pico_w", 0x181000, 2 * MB),
        ("feather-sh1107", "adafruit_feather_rp2040", MB, 8 * MB),
        ("macropad", "adafruit_macropad_rp2040", MB, 8 * MB),
    ],
)
def test_it_leaves_circuitpython_the_old_nvm_and_what_a_flash_would_install(
    computer, command, build, board_id, drive, size
):
    program = circuitpython(board_id, drive)
    put(computer.folder, {"cp.uf2": uf2_file(program), "rocky.py": ROCKY})
    options = ("--board", build, "--brain", "rocky.py")
    assert "replaces the board's whole drive" in computer.succeeds(*command, *options)
    before = random.Random(1).randbytes(size)
    after = dropped_on(before, (computer.folder / "machine.uf2").read_bytes())
    assert after.startswith(program)
    assert after[drive - 4096 : drive] == before[drive - 4096 : drive]
    assert struct.unpack_from("<H", after, drive + 19)[0] * 512 == size - drive

    files = checked_files(after[drive:], computer.folder / "read")
    assert b"Permission is hereby granted" in files.pop("LICENSES.txt")
    assert files.items() >= spare.FILES.items()
    assert files.pop(".fseventsd/no_log") == b""
    installed = computer.plug_drive(board_id)
    computer.succeeds("flash", *options)
    (installed / "boot_out.txt").unlink()
    assert {path: files[path] for path in files if path[0] != "."} == tree(installed)


@pytest.mark.parametrize("size", [508 * 1024, MB, 2042 * 1024, 2044 * 1024, 7 * MB, 15 * MB])
def test_any_names_and_lengths_make_a_sound_volume(tmp_path, size):
    names = ["a", "a.b.c", "Mixed.Py", "café 石.py", "file~2", "x" * 255]
    names += ["n" * length for length in (8, 9, 12, 13, 14, 26, 27)]
    dice = random.Random(2)
    files = {
        folder + name: dice.randbytes(dice.choice((0, 1, 511, 512, 513, 4096, 4097)))
        for folder in ("", "lib/", "lib/A long name/deep/")
        for name in names
    }
    volume = fat.volume(files, size, "CIRCUITPY").ljust(size, b"\xa5")
    assert checked_files(volume, tmp_path) == files


def test_a_volume_can_be_filled_to_its_last_byte(tmp_path):
    room = (1016 - 1 - 3 - 32) * 512  # Less the boot sector, the table and the top folder.
    files = {"all": bytes(room)}
    assert checked_files(fat.volume(files, 1016 * 512, "FULL"), tmp_path) == files
    with pytest.raises(fat.TooFullError):
        fat.volume({"all": bytes(room + 1)}, 1016 * 512, "FULL")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_settings_go_in_however_they_were_saved(computer, command, encoding, newline):
    text = '# Zoë\nRPS_BRAIN = "champion"\n'
    (computer.folder / "class.toml").write_text(text, encoding, newline=newline)
    computer.succeeds(*command[:3], "--zip", "machine.zip", "--settings", "class.toml")
    found = zipfile.Path(computer.folder / "machine.zip", settings.NAME).read_bytes()
    assert found == text.encode() + b"CIRCUITPY_PYSTACK_SIZE = 4096\n"


def test_settings_go_in_the_one_file_and_may_name_a_brain_that_does(computer, command):
    put(computer.folder, {"class.toml": b'RPS_BRAIN = "rocky"', "rocky.py": ROCKY})
    computer.succeeds(*command, "--settings", "class.toml", "--brain", "rocky.py")
    expected = b'RPS_BRAIN = "rocky"\nCIRCUITPY_PYSTACK_SIZE = 4096\n'
    assert on_a_pico(computer)[settings.NAME] == expected


@pytest.mark.parametrize(
    ("files", "options", "cause"),
    [
        ({"cp.uf2": uf2_file(circuitpython("raspberry_pi_pico_x"))}, [], "wrong board: cp.uf2 is"),
        ({}, ["--board", "macropad"], f"is CircuitPython for {PICO}, and macropad is for"),
        ({"cp.uf2": uf2_file(circuitpython(), uf2.RP2350)}, [], "not for an RP2040"),
        ({"cp.uf2": uf2_file(circuitpython(marker=0))}, [], "does not say where its drive is"),
        ({"cp.uf2": uf2_file(circuitpython(drive=MB + 1))}, [], "does not say where"),
        ({"cp.uf2": uf2_file(circuitpython(table_end=0x204))}, [], "does not say where"),
        ({"cp.uf2": uf2_file(circuitpython(version="8.2.10"))}, [], "too old"),
        ({"cp.uf2": uf2_file(b"MicroPython")}, [], "is not CircuitPython"),
        ({"cp.uf2": uf2_file(circuitpython())[:-512]}, [], "not a whole UF2 file"),
        ({"cp.uf2": uf2_file(circuitpython(drive=0x2000))}, [], "holds a drive or nvm"),
        ({"cp.uf2": uf2_file(circuitpython(drive=2 * MB - 0x10000))}, [], "KB too large"),
        ({}, ["--one-file", "cp.uf2"], "Choose another name"),
        ({"machine.uf2": b"mine"}, [], "Choose another name"),
        ({}, ["--one-file", "machine"], "end its name with .uf2"),
        ({}, ["--one-file", "nowhere/machine.uf2"], "there is no folder"),
        ({}, ["--settings", "s.toml"], "cannot read s.toml"),
        ({"s.toml": b"{\\rtf1\\ansi\nRPS_MATCH = 5}"}, ["--settings", "s.toml"], "line 1, is not"),
        ({"s.toml": b"\nRPS_MATCH: 5"}, ["--settings", "s.toml"], "line 2, is not a setting"),
        ({"s.toml": b'CIRCUITPY_PYSTACK_SIZE = "4096"'}, ["--settings", "s.toml"], "no quotes"),
        ({"s.toml": b"\nRPS_MACH = 5"}, ["--settings", "s.toml"], "Did you mean RPS_MATCH?"),
        ({"s.toml": b'RPS_BRAIN = "rocky"'}, ["--settings", "s.toml"], "Line 1: RPS_BRAIN cannot"),
        ({"s.toml": b'RPS_ROCK_PIN = "GP29"'}, ["--settings", "s.toml"], "RPS_ROCK_PIN cannot"),
        ({"s.toml": b'RPS_BUZZER_PIN = "gp4"'}, ["--settings", "s.toml"], "cannot both be GP4"),
        ({"s.toml": b"#" * 8192}, ["--settings", "s.toml"], "8192 bytes at most"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(computer, command, files, options, cause):
    put(computer.folder, files)
    before = tree(computer.folder)
    assert cause in computer.fails(*command, *options)
    assert tree(computer.folder) == before


def test_options_that_are_missing_or_do_not_belong(computer, command):
    assert f"circuitpython.org/board/{PICO}/" in computer.fails(*command[:3], *command[5:])
    assert "--board pico-sh1106" in computer.fails("flash", *command[3:])
    assert "goes with --one-file or --zip" in computer.fails(*command[:3], "--settings", "s.toml")


def test_it_is_repeatable_touches_no_board_and_is_not_taken_for_circuitpython(computer, command):
    drive, file = computer.plug_drive(), computer.folder / "machine.uf2"
    assert f"write {payload.ENTRY}" in computer.succeeds(*command, "--dry-run")
    assert not file.exists()
    computer.succeeds(*command)
    first = file.read_bytes()
    computer.succeeds(*command)
    assert file.read_bytes() == first
    assert list(tree(drive)) == ["boot_out.txt"]
    assert "the plain file" in computer.fails(*command, "--uf2", file, "--one-file", "again.uf2")
