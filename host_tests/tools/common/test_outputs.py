"""An output replaces only an earlier one of its kind: every output against every other file."""

import contextlib
import errno
import io
import os
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest
from PIL import Image

from rps_tools.cli import main
from rps_tools.common import paths
from support.bootloader import circuitpython
from support.computer import put, tree, uf2_file
from support.saves import nvm_after

LOG = "player,opponent,player_moves,opponent_moves,result\r\nANN,classic,RPS,PSR,loss\r\n"
BRAIN = b"from rps.brains import Brain\nclass Rocky(Brain):\n    def choose(self): return 0\n"
ARENA = "arena --brain classic --people log.csv --games 1 --jobs 1"
TOURNAMENT = "tournament entries --brain classic --games 1 --rounds 5 --jobs 1"
FLASH = "flash --board pico-ssd1306 --source"
OUTPUTS = {
    "stats.csv": "stats save --csv",
    "stats.json": "stats save --json",
    "arena.json": f"{ARENA} --json",
    "tournament.json": f"{TOURNAMENT} --json",
    "tournament.html": f"{TOURNAMENT} -o",
    "report.html": "report log.csv -o",
    "screen.png": "play --png",
    "machine.zip": f"{FLASH} --zip",
    "machine.uf2": f"{FLASH} --uf2 circuitpython.uf2 --one-file",
    "backup.rps": "backup --simulator",
}
if find_spec("matplotlib"):
    OUTPUTS |= {f"plot.{suffix}": f"{ARENA} --plot" for suffix in ("png", "svg", "pdf")}
if find_spec("rdata"):
    OUTPUTS["converted.csv"] = "convert study.RData"


def users_files():
    photo, archive = io.BytesIO(), io.BytesIO()
    Image.new("RGB", (128, 64)).save(photo, "PNG")
    with zipfile.ZipFile(archive, "w") as packed:
        packed.writestr("README.txt", "Mine")
    return {
        "save": nvm_after("RPS"),
        "log.csv": LOG.encode(),
        "excel.csv": LOG.replace(",", ";").encode("utf-8-sig"),
        "excel.txt": LOG.replace(",", "\t").encode("utf-16"),
        "games.csv": b"player,opponent,player_moves,opponent_moves\nann,bob,R,P\n",
        "entries/rocky.py": BRAIN,
        "circuitpython.uf2": uf2_file(circuitpython()),
        "thesis.txt": b"My thesis",
        "mine.json": b'{"seed": 1, "games": 2, "rounds": 3}',
        "mine.html": b"<!DOCTYPE html>\n<style>\n.luck { }\n.standings { }\n</style>",
        "mine.png": photo.getvalue(),
        "mine.svg": b'<?xml version="1.0"?><svg/>',
        "mine.pdf": b"%PDF-1.4",
        "mine.zip": archive.getvalue(),
    }


def write_study(path):
    import pandas
    import rdata

    columns = ["game_id", "round_index", "is_bot", "bot_strategy", "player_move"]
    rows = [("a", 1, is_bot, "cycler", "rock") for is_bot in (0, 1)]
    rdata.write_rda(path, {"data": pandas.DataFrame(rows, columns=columns)})


def run(output, path=None):
    paths.simulator_save().write_bytes(nvm_after("RPS"))
    return main([*OUTPUTS[output].split(), path or output])


@pytest.fixture(scope="module")
def every_file(tmp_path_factory):
    """The user's own, and one of each output."""
    folder = tmp_path_factory.mktemp("outputs")
    put(folder, users_files())
    with contextlib.chdir(folder), pytest.MonkeyPatch.context() as patch:
        patch.setenv("RPS_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        if "converted.csv" in OUTPUTS:
            write_study("study.RData")
        assert [output for output in OUTPUTS if run(output)] == []
    return tree(folder)


@pytest.fixture
def files(every_file, tmp_path, monkeypatch):
    put(tmp_path, every_file)
    monkeypatch.chdir(tmp_path)
    return every_file


@pytest.mark.parametrize("output", OUTPUTS)
def test_any_other_file_is_refused_by_name_before_the_work_and_kept(output, files, capsys):
    for name, content in files.items():
        if OUTPUTS.get(name) != OUTPUTS[output]:
            Path(output).write_bytes(content)
            assert run(output) == 1, name
            printed = capsys.readouterr()
            assert printed.err.startswith(f"rps: will not write over {output},"), name
            assert (printed.out, Path(output).read_bytes()) == ("", content), name


@pytest.mark.parametrize("output", OUTPUTS)
def test_an_earlier_one_is_replaced(output, files):
    os.utime(output, (0, 0))
    assert run(output) == 0
    assert Path(output).stat().st_mtime > 0
    assert tree(Path()).keys() == files.keys()


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_only_a_plain_file_is_replaced(files):
    os.mkfifo("pipe")
    assert run("stats.csv", "pipe") == 1
    assert Path("pipe").is_fifo()


def test_a_write_that_fails_leaves_the_earlier_output_and_no_draft(files, monkeypatch, capsys):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    assert main(["report", "games.csv", "-o", "report.html"]) == 1
    assert "cannot write report.html: No space left" in capsys.readouterr().err
    assert tree(Path()) == files
