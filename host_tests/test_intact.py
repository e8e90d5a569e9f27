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
EVERY_KIND = b"""
def outer(a=(1 << 70, 0.5, 2j, None, ..., True, ("a text too long to be a name", b"", b"\\xff"))):
    return lambda: [a for _ in a], lambda: 0
"""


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
    return SimpleNamespace(check=intact.check, is_cut_short=search.is_cut_short, opened=opened)


def test_a_file_is_cut_short_at_every_length_but_its_own(board):
    whole = compiler.compile_source(EVERY_KIND, "every_kind.py")
    assert [n for n in range(len(whole) + 1) if not board.is_cut_short(whole[:n])] == [len(whole)]
    for path, content in PROGRAM.items():
        if path.endswith(".mpy"):
            assert (board.is_cut_short(content[:-1]), board.is_cut_short(content)) == (True, False)


def test_a_good_drive_has_only_its_list_opened_whatever_the_user_has_added(board):
    theirs = ("lib/neopixel.mpy", "lib/rps/._app.mpy", "lib/rps/art/hands.txt", "lib/midi/a.mpy")
    put(Path(), dict.fromkeys(theirs, b"C"))
    board.check()
    assert board.opened == ["/lib/rps_installed.txt"]


@pytest.mark.parametrize("has_list", [True, False])
@pytest.mark.parametrize("path", ["lib/rps/scenes/menu.mpy", "lib/adafruit_display_text/label.mpy"])
def test_a_file_that_is_cut_short_is_named_and_another_version_passes(board, path, has_list):
    if not has_list:
        Path(manifest.PATH).unlink()
    Path(path).write_bytes(compiler.compile_source(b"version = 2", path))
    board.check()
    Path(path).write_bytes(PROGRAM[path][:512])
    with pytest.raises(ImportError, match=f"^{path} was cut short"):
        board.check()
