"""Both lessons of docs/teaching.md, with the page's own files and commands."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from rps_tools import cli, recordings
from rps_tools.commands import play
from rps_tools.common import paths
from rps_tools.simulator import script
from support.glass import Glass

PAGE = (Path(__file__).parents[1] / "docs" / "teaching.md").read_text(encoding="utf-8")


def block(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.S)[1]


class Pupil:
    """Sits at `rps play`, and finds things in the menu by reading the screen."""

    def __init__(self, device):
        self.device, self.glass = device, Glass(device.bench.screen)

    def tap(self, letters):
        script.perform(self.device, letters, 100)

    def choose(self, *items):
        self.tap("H")
        for item in items:
            for _ in range(9):
                if self.glass.shows("> " + item):
                    break
                self.tap("P")
            assert self.glass.shows("> " + item)
            self.tap("S")

    def play_a_match(self, habit):
        while not self.device.machine.app.sitting.game.match.over:
            self.tap(habit[self.device.machine.app.sitting.game.match.rounds % len(habit)])
        self.tap("WWWW")


@pytest.fixture
def rps(tmp_path, monkeypatch, capsys):
    """Runs the page's command that begins so. `at_the_keys` takes the place of the window."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(play, "_has_desktop", lambda: False)

    def run(beginning, at_the_keys=None):
        (line,) = re.findall(f"^rps ({re.escape(beginning)}.*)", PAGE, re.M)
        monkeypatch.setattr(play, "_play", lambda device, *_: at_the_keys(Pupil(device)))
        seed = ["--seed", "1"] if at_the_keys else []
        assert cli.main(shlex.split(line) + seed) == 0
        return capsys.readouterr().out

    return run


def demonstrate(teacher):
    teacher.choose("Watch it learn")
    teacher.tap("RPS" * 5)
    teacher.choose("Open hand")
    teacher.tap("RPH")
    teacher.choose("Players", "New guest")
    teacher.tap("WP")


def take_turns(group):
    for initial, habit in enumerate(("RPS", "RRPPSS")):
        group.choose("Players", "Add a name")
        group.tap("P" * initial + "S" + "RS")
        group.play_a_match(habit)
    group.choose("Players", "New guest")
    group.tap("WP")
    group.play_a_match("R")


def test_the_first_lesson(rps):
    Path("settings.toml").write_text(block("toml"))
    assert rps("play --demo --fullscreen", demonstrate).count("round=") == 15
    assert [path.name for path in Path().iterdir()] == ["settings.toml"]
    assert not paths.simulator_save().exists()

    rps("play --save", take_turns)
    games = recordings.read(Path("table-1.csv"))
    assert [game.player for game in games] == ["A", "B", "visitor-1"]
    assert min(len(game.player_moves) for game in games) >= 20
    assert "classic" in rps("stats")

    Path("logs").mkdir()
    shutil.move("table-1.csv", "logs")
    rps("report")
    assert "visitor-1" in Path("class.html").read_text(encoding="utf-8")

    Path("ada.py").write_text(block("python"))
    assert "3 people" in rps("arena --brain ada.py classic")


def test_the_second_lesson(rps):
    Path("ada.py").write_text(block("python"))
    printed = rps("play --demo --brain", lambda pupil: pupil.tap("SPR" * 2))
    assert printed.count("result=win") == 6
    rps("check")
    assert "ada" in rps("arena --brain ada.py --versus")

    Path("class").mkdir()
    shutil.move("ada.py", "class")
    rps("tournament")
    assert "ada" in Path("tournament.html").read_text(encoding="utf-8")
