"""What the entry point does for every command's output."""

import json
import os
import subprocess
import sys

import pytest
from rich.console import Console

from rps_tools.common import builds, output
from rps_tools.flash import payload
from support.computer import put, tree

FLASH = ("flash", "--board", builds.REFERENCE, "--drive")


def rps(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **environment):
    command = [sys.executable, "-m", "rps_tools", *map(str, arguments)]
    return subprocess.run(
        command, input=b"", stdout=stdout, stderr=stderr, env=os.environ | environment
    )


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def is_installed(drive):
    return payload.files(builds.load(builds.REFERENCE)).items() <= tree(drive).items()


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_flash_finishes_with_nobody_reading(tmp_path, closed_pipe, unbuffered):
    done = rps(*FLASH, tmp_path, stdout=closed_pipe, PYTHONUNBUFFERED=unbuffered)
    assert (done.returncode, done.stderr) == (0, b"")
    assert is_installed(tmp_path)


def test_arena_writes_its_file_with_nobody_reading(tmp_path, closed_pipe):
    arena = ("arena", "--brain", "classic", "--games", 1, "--json", tmp_path / "scores.json")
    done = rps(*arena, stdout=closed_pipe)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "classic" in json.dumps(json.loads((tmp_path / "scores.json").read_text()))


def test_play_saves_its_rounds_with_nobody_reading(tmp_path, closed_pipe):
    play = ("play", "--taps", "RPS", "--save", tmp_path / "save")
    done = rps(*play, stdout=closed_pipe, PYTHONUNBUFFERED="1")
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"round=6 " in rps(*play).stdout


@pytest.mark.parametrize(("arguments", "status"), [(["--help"], 0), (["boards", "nonesuch"], 1)])
def test_the_status_is_the_same_with_both_streams_closed(closed_pipe, arguments, status):
    assert rps(*arguments, stdout=closed_pipe, stderr=closed_pipe).returncode == status


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_output_that_is_lost_is_reported_once_the_work_is_done(tmp_path):
    with open("/dev/full", "wb") as full:
        done = rps(*FLASH, tmp_path, stdout=full)
    assert done.returncode == 1
    assert (
        done.stderr == b"rps: the work is done, but its output was lost: No space left on device\n"
    )
    assert is_installed(tmp_path)


def test_a_path_that_the_encoding_lacks_is_spelled_out(tmp_path):
    folder = tmp_path / "Łódź"
    folder.mkdir()
    data = {"PYTHONIOENCODING": "cp1252", "RPS_DATA_DIR": str(tmp_path / "data")}
    rps("play", "--taps", "RPS", "--save", tmp_path / "save")
    rps("restore", tmp_path / "save", "--simulator", **data)
    for command in (
        (*FLASH, folder),
        ("backup", folder / "memory.rps", "--simulator"),
        ("restore", folder / "memory.rps", "--simulator"),
    ):
        done = rps(*command, **data)
        assert (done.returncode, done.stderr) == (0, b"")
        assert "\\u0141ód\\u017a" in done.stdout.decode("cp1252")


@pytest.mark.skipif(os.name != "posix", reason="needs a file with an escape code in its name")
def test_users_text_stays_text_in_output_and_in_errors(tmp_path):
    put(tmp_path, {"lib/rps_installed.txt": b"", "lib/rps/\x1b[31mred.py": b"mine"})
    assert b"Your lib/rps/\\x1b[31mred.py stays" in rps(*FLASH, tmp_path).stdout
    assert b"'\\x1b]0;title\\x07'" in rps(*FLASH, "\x1b]0;title\a").stderr


def test_only_what_a_terminal_obeys_is_spelled_out():
    assert output.printable("Zoë\t猫\r\n\r\x9b\u202e") == "Zoë\t猫\r\n\\r\\x9b\\u202e"


def test_our_own_colours_get_through(capsys):
    with output.unfailing(), output.text_only():
        Console(force_terminal=True, color_system="standard", no_color=False).print("[red]hot")
    assert capsys.readouterr().out == "\x1b[31mhot\x1b[0m\n"
