"""What the entry point does for every command's output."""

import os
import subprocess
import sys

import pytest

from rps_tools import cli
from rps_tools.common import auto_backup, builds, paths, user_text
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


def test_a_reader_that_has_gone_causes_no_complaint(tmp_path, closed_pipe):
    assert rps(*FLASH, tmp_path, stdout=closed_pipe, PYTHONUNBUFFERED="").stderr == b""
    assert is_installed(tmp_path)


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    "command",
    [
        "arena --brain random --versus frequency --games 1 --details --json {}.json",
        "play --taps RPSRPS --png {}.png",
        "--help",
    ],
)
def test_a_reader_that_has_gone_costs_no_file(tmp_path, closed_pipe, command, unbuffered):
    arguments = [word.format(tmp_path / "out") for word in command.split()]
    done = rps(*arguments, stdout=closed_pipe, PYTHONUNBUFFERED=unbuffered)
    assert (done.returncode, done.stderr) == (0, b"")
    assert len(list(tmp_path.glob("out.*"))) == ("{}" in command)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_output_that_is_lost_is_reported(tmp_path):
    with open("/dev/full", "wb") as full:
        done = rps(*FLASH, tmp_path, stdout=full, PYTHONUNBUFFERED="")
    assert done.returncode != 0
    assert b"No space left on device" in done.stderr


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
    assert b"lib/rps/\\x1b[31mred.py" in rps(*FLASH, tmp_path).stdout
    assert b"'\\x1b]0;title\\x07'" in rps(*FLASH, "\x1b]0;title\a").stderr


def test_only_what_a_terminal_obeys_is_spelled_out():
    assert user_text.printable("Zoë\t猫\r\n\r\x9b\u202e") == "Zoë\t猫\r\n\\r\\x9b\\u202e"


def test_a_bare_rps_lists_the_everyday_commands_first(capsys):
    assert cli.main([]) == 0
    printed = capsys.readouterr().out
    places = [printed.index(f" {name}") for name in cli.COMMANDS]
    assert places == sorted(places)
    assert printed.count("\n  rps ") == len(cli.EVERYDAY)


def test_a_read_only_data_folder_is_named_with_the_remedy(monkeypatch, capsys):
    folder, access = paths.data_folder(), os.access
    monkeypatch.setattr(os, "access", lambda path, mode: path != folder and access(path, mode))
    assert cli.main(["stats", "--simulator"]) == 1
    assert capsys.readouterr().err == (
        f"rps: cannot write in {folder} (it is read-only). Make that folder writable, or set "
        "RPS_DATA_DIR to another\n"
    )


@pytest.mark.skipif(os.name != "posix", reason="needs a symbolic link")
def test_a_backup_is_named_by_where_it_really_is(tmp_path):
    (paths.data_folder() / "backups").symlink_to(tmp_path)
    assert auto_backup.keep("test", {"a": b"1"}).parent == tmp_path.resolve()
