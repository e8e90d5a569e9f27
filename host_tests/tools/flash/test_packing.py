"""Compiled modules or source, and the way from one to the other, with the real firmware."""

import os
import sys

import mpy_cross
import pytest

from rps_tools.common import builds
from rps_tools.flash import manifest, payload, settings, spare
from support.computer import PICO, boot_out, put, tree

FLASH = ("flash", "--board", builds.REFERENCE)
SOURCE = payload.files(builds.load(builds.REFERENCE))
COMPILED = payload.compile_modules(SOURCE)
EDIT = {"lib/rps/rules.py": SOURCE["lib/rps/rules.py"] + b"LIZARD = 3\n"}


def program(drive):
    others = ("boot_out.txt", "boot.py", settings.NAME, manifest.PATH, *spare.FILES)
    return {path: content for path, content in tree(drive).items() if path not in others}


def script(folder, body):
    if os.name != "posix":
        pytest.skip("the stand-in for a compiler is a script")
    path = folder / "their-mpy-cross"
    path.write_text(f"#!{sys.executable} -S\nimport sys\n{body}\n")
    path.chmod(0o755)
    return path


@pytest.mark.parametrize("version", ["9.0.0", "10.2.1"])
def test_compiled_is_the_default_and_a_second_run_writes_nothing(computer, version):
    drive = computer.plug_drive(version=version)
    assert "The modules are compiled" in computer.succeeds(*FLASH, "--verbose")
    assert program(drive) == COMPILED
    assert "up to date" in computer.succeeds(*FLASH)


def test_compiled_over_serial(computer):
    board = computer.plug_serial()
    board.board_id = PICO
    computer.succeeds(*FLASH, "--port", "board0")
    assert program(board.drive) == COMPILED


@pytest.mark.parametrize(
    ("version", "options", "reason"),
    [
        ("10.0.0", ["--source"], "--source was given"),
        ("11.0.0", [], "not known to work on CircuitPython 11"),
        (None, [], "version of CircuitPython is unknown"),
        ("10.0.0", ["--mpy-cross", "nonesuch"], "nonesuch does not run"),
        ("10.0.0", ["--mpy-cross", mpy_cross.mpy_cross], "does not write .mpy files for"),
    ],
)
def test_source_is_installed_with_the_reason(computer, version, options, reason):
    drive = computer.plug_drive(version=version) if version else computer.mount("empty", {})
    output = computer.succeeds(*FLASH, "--drive", drive, *options)
    assert "The modules are source" in output
    assert reason in output
    assert program(drive) == SOURCE


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("open(sys.argv[4], 'wb').write(b'C\\5 of version 8')", "does not write .mpy files for"),
        ("sys.exit(0)", "does not write .mpy files for"),
        ("sys.exit('MemoryError: too big')", ".mpy: MemoryError: too big"),
    ],
)
def test_a_compiler_that_does_not_work_gives_source(computer, body, reason):
    drive = computer.plug_drive()
    assert reason in computer.succeeds(*FLASH, "--mpy-cross", script(computer.folder, body))
    assert program(drive) == SOURCE


def test_adafruits_compiler_is_used_if_it_is_named(computer, monkeypatch):
    drive = computer.plug_drive()
    monkeypatch.chdir(computer.folder)
    theirs = script(computer.folder, "open(sys.argv[4], 'wb').write(b'C\\6 theirs')")
    assert "by their-mpy-cross" in computer.succeeds(*FLASH, "--mpy-cross", theirs.name)
    assert (drive / "lib/rps/rules.mpy").read_bytes() == b"C\6 theirs"


def test_from_source_to_compiled_and_back_only_the_edit_is_backed_up(computer):
    drive = computer.plug_drive()
    computer.succeeds(*FLASH, "--source")
    put(drive, EDIT)
    computer.succeeds(*FLASH)
    assert program(drive) == COMPILED
    computer.succeeds(*FLASH, "--source")
    assert program(drive) == SOURCE
    assert computer.backups() == [EDIT]


def test_a_py_beside_a_mpy_moves_to_the_backup(computer):
    drive = computer.plug_drive()
    computer.succeeds(*FLASH)
    put(drive, EDIT)
    assert "Your lib/rps/rules.py would run instead" in computer.succeeds(*FLASH)
    assert program(drive) == COMPILED
    assert computer.backups() == [EDIT]


def test_a_module_that_has_become_a_folder_leaves_nothing_behind(computer, monkeypatch):
    drive = computer.plug_drive()
    with monkeypatch.context() as patch:
        old = {"lib/rps/brains.py": b"one = 'file'", "code.py": b"old"}
        patch.setattr(payload, "files", lambda build: old)
        computer.succeeds(*FLASH)
    put(drive, {"lib/rps/brains.py": b"mine"})
    computer.succeeds(*FLASH)
    assert program(drive) == COMPILED
    assert computer.backups() == [{"lib/rps/brains.py": b"mine"}]


def test_a_reflash_mends_a_board_whose_circuitpython_was_upgraded(computer):
    drive = computer.plug_drive()
    computer.succeeds(*FLASH)
    put(drive, {"boot_out.txt": boot_out(version="11.0.0")})
    computer.succeeds(*FLASH)
    assert program(drive) == SOURCE
    assert computer.backups() == []
