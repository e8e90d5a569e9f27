import re
import zipfile

import pytest

from rps_tools.common import builds
from rps_tools.flash import payload
from support.computer import put, tree

FLASH = ("flash", "--board", builds.REFERENCE)


def unpacked(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def file(computer):
    return computer.folder / "machine.zip"


@pytest.mark.parametrize("options", [[], ["--source"]])
def test_it_holds_what_a_flash_installs_and_no_board_is_touched(computer, file, options):
    drive = computer.plug_drive()
    computer.succeeds(*FLASH, "--zip", file, *options)
    assert list(tree(drive)) == ["boot_out.txt"]
    computer.succeeds(*FLASH, *options)
    contents, installed = unpacked(file), tree(drive)
    del contents["README.txt"], contents["LICENSES.txt"], installed["boot_out.txt"]
    assert contents == installed


def test_a_flash_knows_the_copied_files_for_its_own(computer, file):
    computer.succeeds(*FLASH, "--zip", file)
    put(computer.plug_drive(), unpacked(file))
    assert "up to date" in computer.succeeds(*FLASH)


def test_the_notes_give_the_steps_the_wiring_and_every_licence(computer, file):
    build = builds.load(builds.REFERENCE)
    computer.succeeds(*FLASH, "--zip", file)
    contents = unpacked(file)
    for part in ("code.py last", "circuitpython.org/board/raspberry_pi_pico/", build.wiring):
        assert part in contents["README.txt"].decode()
    sections = ("\n" + contents["LICENSES.txt"].decode()).split("\n== ")[1:]
    assert [section.split()[0] for section in sections] == payload.libraries(build)
    for section in sections:
        assert "SPDX-FileCopyrightText" in section
        assert "Permission is hereby granted" in section


def test_the_lines_for_a_mac_copy_every_file_with_no_companions(computer, file):
    (computer.folder / "rocky.py").write_text(
        "from rps.brains import Brain\nclass Rocky(Brain):\n    def choose(self): return 0\n"
    )
    computer.succeeds(*FLASH, "--zip", file, "--brain", computer.folder / "rocky.py")
    contents = unpacked(file)
    lines = re.findall(
        r"cp -R?X ([^/]*)\S* /Volumes/CIRCUITPY/", contents.pop("README.txt").decode()
    )
    copied = " ".join(lines).split()
    assert {*copied, "LICENSES.txt"} == {path.partition("/")[0] for path in contents}
    assert copied[-2:] == ["code.py", "rps_spare"]


def test_it_is_repeatable_and_replaces_only_an_archive_of_ours(computer, file):
    computer.succeeds(*FLASH, "--zip", file)
    first = file.read_bytes()
    computer.succeeds(*FLASH, "--zip", file)
    assert file.read_bytes() == first
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("holiday.jpg", b"mine")
    for theirs in (file.read_bytes(), b"print('mine')"):
        file.write_bytes(theirs)
        assert "Choose another name" in computer.fails(*FLASH, "--zip", file)
        assert file.read_bytes() == theirs


def test_refusals_and_a_dry_run_write_nothing(computer, file):
    assert "--zip needs --board" in computer.fails("flash", "--zip", file)
    assert "leave out --zip" in computer.fails(*FLASH, "--zip", file, "--uf2", "any.uf2")
    assert "there is no folder" in computer.fails(*FLASH, "--zip", file / "inner.zip")
    assert "it is a folder" in computer.fails(*FLASH, "--zip", computer.folder)
    assert "write lib/rps/rules.mpy" in computer.succeeds(*FLASH, "--zip", file, "--dry-run")
    assert tree(computer.folder) == {}
