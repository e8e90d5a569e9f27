"""Every command that the README and the lessons show, typed in empty folders as they say."""

import io
import re
import shlex
import shutil
from pathlib import Path

import pytest

from rps_tools import cli
from rps_tools.simulator.controls import DOWN
from support import pupil
from support.computer import computer  # noqa: F401

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")
LESSONS = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
NEVER_REPEATS = "rpsrsprpspsrpsps"


@pytest.fixture
def reader(monkeypatch, capsys, tmp_path):
    class Reader:
        def __init__(self, page):
            pattern = r"(?:^|`)(?:rps|python3 tools/run.py) (\w[^`#\n]*)"
            self.untried = [line.strip() for line in re.findall(pattern, page, re.M)]
            self.lines = self.untried.copy()

        def go_to(self, laptop):
            (tmp_path / laptop).mkdir(exist_ok=True)
            monkeypatch.chdir(tmp_path / laptop)

        def type(self, pattern, at_the_keys=None, status=0):
            (line,) = {line for line in self.lines if re.fullmatch(pattern, line)}
            self.untried = [other for other in self.untried if other != line]
            pupil.seat(monkeypatch, at_the_keys)
            assert cli.main(shlex.split(line) + ["--seed", "1"] * bool(at_the_keys)) == status
            return "".join(capsys.readouterr())

    return Reader


def test_the_readme(reader):
    newcomer = reader(README)
    assert "round=3 player=S" in newcomer.type("play", lambda player: player.keys("rps"))
    assert "USB" in newcomer.type("doctor", status=1)
    assert newcomer.untried == ["test"]  # That is what is running now.


def demonstrate(teacher):
    teacher.choose("Watch it learn")
    teacher.keys("rps" * 5)
    teacher.choose("Open hand")
    teacher.keys("rph")
    assert teacher.glass.shows("Your last moves:")


def test_both_lessons(reader, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))  # It is the same class.
    class_ = reader(LESSONS)
    class_.go_to("table 1")
    class_.type("lesson", lambda ada: ada.take_turn("Ada\n", NEVER_REPEATS))
    class_.type("lesson", lambda ada: ada.take_turn(DOWN + "\n", NEVER_REPEATS))
    class_.go_to("table 2")
    class_.type("lesson", lambda zoe: zoe.take_turn("Zoë\n", "rrppss"))

    class_.go_to("projector")
    assert class_.type("play --demo --fullscreen", demonstrate).count("round=") == 15
    assert not list(Path().iterdir())
    Path("logs").mkdir()
    for file in tmp_path.glob("table */*/*"):
        shutil.copy(file, "logs")
    assert "2 pupils" in class_.type("report .*")
    assert "Zoë" in Path("class.html").read_text(encoding="utf-8")

    class_.go_to("table 1")
    Path("ada.py").write_text(re.search("```python\n(.*?)```", LESSONS, re.S)[1])
    assert class_.type("play .*ada.py", lambda ada: ada.keys("sprspr")).count("result=win") == 6
    class_.type("check .*")
    next(Path().glob("lesson-*")).rename("FOLDER")
    scores = []
    for answer in "counter(self.last_move)", "counter(counter(self.last_move))":
        starter = Path("ada.py").read_text()
        Path("ada.py").write_text(starter.replace("counter(self.last_move)", answer))
        printed = class_.type("arena .*FOLDER")
        scores.append(float(re.search(r"^\W*ada\S*\W+?([-+]?\d+\.\d)", printed, re.M)[1]))
    assert scores[0] < 0 < scores[1]

    class_.go_to("projector")
    Path("class").mkdir()
    shutil.copy(tmp_path / "table 1" / "ada.py", "class")
    class_.type("tournament .*")
    assert "ada" in Path("tournament.html").read_text(encoding="utf-8")
    assert "2 people" in class_.type("arena .*--people logs")
    assert class_.untried == []
