"""`rps flash --brain`, and what any flash does with /brains."""

import zipfile

import pytest

from rps_tools.common import builds
from support.computer import PICO, put, tree

FLASH = ("flash", "--board", builds.REFERENCE)
ROCKY = """\
from rps.brains import Brain


class Rocky(Brain):  # Zoë's
    def choose(self):
        return 0
""".encode()
PAPERY = ROCKY.replace(b"return 0", b"return 1")


@pytest.fixture(autouse=True)
def desk(computer, monkeypatch):
    put(computer.folder / "desk", {"rocky.py": ROCKY, "papery.py": PAPERY})
    monkeypatch.chdir(computer.folder / "desk")
    return computer.folder / "desk"


def test_brains_go_on_as_source_and_no_later_flash_takes_them_off(computer):
    drive = computer.plug_drive()
    by_hand = {"by_hand.py": b"not even Python", "notes/ideas.txt": b"mine"}
    put(drive / "brains", by_hand)
    computer.succeeds(*FLASH, "--brain", "rocky.py", "--brain", "papery.py", "--brain", "rocky.py")
    assert "up to date" in computer.succeeds(*FLASH, "--brain", "rocky.py")
    for options in (["--source"], []):
        computer.succeeds(*FLASH, *options)
        assert tree(drive / "brains") == by_hand | {"rocky.py": ROCKY, "papery.py": PAPERY}
    assert computer.backups() == []


def test_another_file_of_that_name_is_backed_up_over_serial_too(computer):
    board = computer.plug_serial()
    board.board_id = PICO
    put(board.drive, {"Brains/Rocky.py": PAPERY})
    computer.succeeds(*FLASH, "--port", "board0", "--brain", "rocky.py")
    assert tree(board.drive / "Brains") == {"Rocky.py": ROCKY}
    assert computer.backups() == [{"Brains/Rocky.py": PAPERY}]


def test_a_brain_as_notepad_saves_it_reaches_the_archive_as_plain_utf8(computer, desk):
    (desk / "rocky.py").write_text(ROCKY.decode(), encoding="utf-8-sig", newline="\r\n")
    computer.succeeds(*FLASH, "--zip", "machine.zip", "--brain", "rocky.py")
    with zipfile.ZipFile("machine.zip") as archive:
        assert archive.read("brains/rocky.py").splitlines() == ROCKY.splitlines()
        assert b"rocky" not in archive.read("lib/rps_installed.txt")


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("cheat.py", ROCKY.replace(b"return 0", b"return 3"), "cheat.py"),
        ("missing.py", None, "missing.py"),
        ("champion", None, "RPS_BRAIN"),
        ("other/ROCKY.py", PAPERY, "would have one name on the board"),
    ],
)
def test_a_refused_brain_leaves_the_board_as_it_was(computer, desk, name, content, expected):
    drive = computer.plug_drive()
    put(desk, {name: content} if content else {})
    assert expected in computer.fails(*FLASH, "--brain", "rocky.py", "--brain", name)
    assert list(tree(drive)) == ["boot_out.txt"]
