"""What `rps flash` remembers of the last time, and how much it says."""

import re

import pytest

from rps_tools.cli import main
from rps_tools.common import builds
from rps_tools.flash import manifest, payload
from support.computer import PICO, put, tree

REWIRED = builds.load("pico-sh1106").source + 'PINS["ROCK"] = "GP2"\n'


@pytest.fixture
def own_file(computer):
    (computer.folder / "My wiring.py").write_text(REWIRED, encoding="utf-8")
    return computer.folder / "My wiring.py"


def forget_the_build(drive):
    """As earlier releases left it."""
    listed = drive / manifest.PATH
    listed.write_bytes(re.sub(rb"# Build.*\n", b"", listed.read_bytes()))


def test_the_build_is_remembered_until_another_is_named(computer):
    drive = computer.plug_drive()
    for build in ("pico-sh1106", "pico-display"):
        computer.succeeds("flash", "--board", build)
        (drive / payload.BOARD_FILE).write_text("edited")
        assert f"Installed {build}: 1 file" in computer.succeeds("flash")
        assert (drive / payload.BOARD_FILE).read_bytes() == builds.load(build).source.encode()
    assert computer.backups() == [{payload.BOARD_FILE: b"edited"}] * 2


def test_it_is_remembered_over_serial_too(computer):
    computer.plug_serial().board_id = PICO
    computer.succeeds("flash", "--board", "pico-sh1106", "--port", "board0")
    assert "pico-sh1106 is up to date" in computer.succeeds("flash", "--port", "board0")


def test_an_earlier_releases_build_is_known_by_its_board_file(computer, own_file):
    drive = computer.plug_drive()
    computer.succeeds("flash", "--board", "pico-ssd1306-32")
    forget_the_build(drive)
    assert "Installed pico-ssd1306-32: 1 file" in computer.succeeds("flash")
    computer.succeeds("flash", "--board", own_file)
    forget_the_build(drive)
    assert "several displays" in computer.fails("flash")


def test_a_board_file_of_ones_own_is_kept_with_its_libraries_and_is_not_run(computer, own_file):
    drive = computer.plug_drive()
    computer.succeeds("flash", "--board", own_file)
    own_file.unlink()
    put(drive, {payload.BOARD_FILE: f"{REWIRED}raise SystemExit\n".encode()})
    before = tree(drive)
    (drive / "lib/adafruit_displayio_sh1106.mpy").unlink()
    (drive / "settings.toml").unlink()
    assert "Installed My wiring:" in computer.succeeds("flash")
    after = tree(drive)
    assert manifest.build_in(after.pop(manifest.PATH)) == own_file.name
    assert after == {path: before[path] for path in before if path != manifest.PATH}


@pytest.mark.parametrize("line", ["LIBRARIES += ()", "LIBRARIES = 1", 'LIBRARIES = ["../a"]', "("])
def test_a_board_file_that_would_have_to_be_run_is_asked_for(computer, own_file, line):
    drive = computer.plug_drive()
    computer.succeeds("flash", "--board", own_file)
    put(drive, {payload.BOARD_FILE: f"{REWIRED}{line}\n".encode()})
    before = tree(drive)
    assert "My wiring.py, and its copy" in computer.fails("flash")
    assert tree(drive) == before


@pytest.mark.parametrize("noted", ["macropad", "../pico-ssd1306", "gone.py"])
def test_a_noted_build_that_does_not_fit_is_ignored(computer, noted):
    put(computer.plug_drive(), {manifest.PATH: f"# Build: {noted}\r\n".encode()})
    assert "several displays" in computer.fails("flash")


def test_the_summary_has_three_lines_and_verbose_lists_the_files(computer):
    drive = computer.plug_drive()
    lines = computer.succeeds("flash", "--board", "pico-sh1106").splitlines()
    assert [line.split()[0] for line in lines] == ["Found", "Installed", "Eject"]
    listed = computer.succeeds("flash", "--board", "pico-ssd1306", "--verbose")
    assert "  remove lib/adafruit_displayio_sh1106.mpy\n" in listed
    assert "  write lib/rps_board.py\n" in listed
    put(drive, {f"rps/{number}.py": b"mine" for number in range(6)})
    assert "Backed up 6 files to" in computer.succeeds("flash")


def test_a_terminal_gets_a_progress_bar(computer, monkeypatch, capsys):
    computer.plug_drive()
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert main(["flash", "--board", "pico-sh1106"]) == 0
    printed = capsys.readouterr()
    assert len(printed.out.splitlines()) == 3
    assert all(word in printed.err for word in ("Writing", "Reading back", "100%"))
