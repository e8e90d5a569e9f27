"""The check, before the first import, that no compiled file was cut short."""

import importlib
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from rps_tools.common import builds
from rps_tools.flash import compiler, manifest, payload
from support.computer import put

BUILD = builds.load("pico-sh1106")
PROGRAM = payload.compile_modules(payload.files(BUILD))


def ilistdir(folder):
    for path in Path(folder).iterdir():
        yield path.name, 0x4000 if path.is_dir() else 0x8000, 0, path.stat().st_size


@pytest.fixture
def board(tmp_path, monkeypatch):
    def open_on_drive(path, mode):
        opened.append(path)
        return Path(path.lstrip("/")).open(mode)

    opened, mounts = [], {"/": SimpleNamespace(ilistdir=ilistdir)}
    put(tmp_path, payload.whole_drive(BUILD, PROGRAM))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "storage", SimpleNamespace(getmount=mounts.get))
    intact, search = map(importlib.import_module, ("rps_intact", "rps_intact.search"))
    monkeypatch.setattr(intact, "storage", sys.modules["storage"])
    for module in (intact, search):
        monkeypatch.setattr(module, "open", open_on_drive, raising=False)
    return SimpleNamespace(check=intact.check, opened=opened)


def test_a_good_drive_has_only_its_list_opened_whatever_the_user_has_added(board):
    theirs = ("lib/neopixel.mpy", "lib/rps/._app.mpy", "lib/rps/art/hands.txt", "lib/midi/a.mpy")
    put(Path(), dict.fromkeys(theirs, b"C"))
    board.check()
    assert board.opened == ["/lib/rps_installed.txt"]


@pytest.mark.parametrize(
    ("path", "size"),
    [
        ("lib/rps/scenes/menu.mpy", 0),
        ("lib/rps/scenes/menu.mpy", -1),
        ("lib/adafruit_display_text/label.mpy", 512),
    ],
)
def test_a_file_that_is_cut_short_is_named(board, path, size):
    Path(path).write_bytes(PROGRAM[path][:size])
    with pytest.raises(ImportError, match=f"^{path} was cut short"):
        board.check()


def test_another_version_of_a_library_passes_and_so_does_a_drive_with_no_list(board):
    path = "lib/adafruit_display_text/label.mpy"
    Path(path).write_bytes(compiler.compile_source(b"version = 2", path))
    board.check()
    assert len(board.opened) == 2
    Path(manifest.PATH).unlink()
    board.check()
