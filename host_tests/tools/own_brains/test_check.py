import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from rps.brains import classic
from rps_tools.cli import main
from rps_tools.common.errors import CommandError
from rps_tools.own_brains import board_python, brain_file, check, trial
from rps_tools.sandbox import supervised_job

MANUAL = Path(__file__).parents[3] / "docs" / "adding-a-brain.md"
TOP = "from rps.brains import Brain\nclass MyBot(Brain):\n"
ECHO = """\
    last = 0
    def choose(self): return (self.last + 1) % 3
    def observe(self, player_move, machine_move): self.last = player_move
"""
SAVES = """\
    def dump(self): return bytes([self.last])
    def load(self, state): self.last = state[0]
"""


def tried(body):
    return trial.run(TOP + body, "mine.py")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.py"


def test_the_manuals_example_passes_with_no_warning(path, capsys):
    example = re.search(r"^( *)```python\n(.*?)```", MANUAL.read_text("utf-8"), re.S | re.M)
    path.write_text(re.sub(f"(?m)^{example[1]}", "", example[2]))
    assert main(["check", str(path)]) == 0
    output = capsys.readouterr().out
    assert "warning" not in output
    for words in "compiles", "imports only", "legal", "without chance", "the same", "fits the save":
        assert words in output


def test_a_file_is_checked_and_plays_from_an_installed_package(path, tmp_path):
    builder = WheelBuilder(str(MANUAL.parents[1]))
    (wheel,) = builder.build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    path.write_text(f"import rps\nassert 'site' in rps.__file__.split({os.sep!r})\n{TOP}{ECHO}")

    def rps(line):
        environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
        command = [sys.executable, "-m", "rps_tools", *line.split()]
        return subprocess.check_output(command, cwd=tmp_path, env=environment)

    assert b"mine.py passes" in rps("check mine.py")
    assert b"champion is better than mine.py" in rps(
        "arena --brain mine.py --versus champion --games 5 --jobs 2"
    )


def test_a_copy_of_classic_has_no_warning():
    findings = trial.run(Path(classic.__file__).read_text("utf-8"), "mine.py")
    assert not findings.mistakes + findings.warnings + findings.faults


@pytest.mark.parametrize(
    ("body", "status", "first_words"),
    [
        (
            "    def choose(self): return PAPER if self.randrange(2) else SCISSORS",
            1,
            "cannot play yet:\n  mine.py, line 3: .*`from rps.rules import PAPER, SCISSORS`",
        ),
        (ECHO.replace("self.last =", "last ="), 0, "mistake  mine.py, line 5: .*`self.last`"),
        *(
            (
                "    n = 0\n    def choose(self):\n        self.guessed = True\n"
                f"        {counting}\n        return self.n % 5 % 3",
                0,
                "mistake  mine.py, line 6: choose changes what it knows",
            )
            for counting in ("self.n = self.n + 1", "self.n += 1")
        ),
    ],
)
def test_a_mistake_in_its_thinking_comes_first_with_its_line(
    path, capsys, body, status, first_words
):
    path.write_text(TOP + body)
    assert main(["check", str(path)]) == status
    output = "".join(capsys.readouterr())
    assert re.match(f"(rps: mine.py )?{first_words}", output)
    assert not re.search("passes|learns in observe", output)


def test_only_choose_is_required():
    findings = tried("    def choose(self): return self.randrange(3)")
    assert not findings.faults + findings.warnings


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("    pass", "needs a method called choose"),
        (ECHO + "    def __init__(self): pass", r"def __init__\(self, randrange\)"),
        ("    def choose(self): return 'R'", "mine.py: .*illegal move 'R'.*in round 1"),
        (ECHO + "    def choose(self): return self.last + 1", r"illegal move 3"),
        (ECHO + "    def reason(self): return 1 // 0", "mine.py, line 6: ZeroDivisionError"),
        (ECHO + "class Other(Brain): pass", "one subclass of Brain, and holds 2"),
        (ECHO + "raise SystemExit", "SystemExit .before round 1"),
        (ECHO + "    def observe(self, *_): self.randrange(2)", "line 6: .*only choose may use"),
        (ECHO + "    def end_match(self, _): self.randrange(2)", "only choose may use chance"),
        (ECHO + "    def observe(s, *_): random.random()\nimport random", "only choose may use"),
        ("    def choose(self): return os.urandom(1)[0] % 3\nimport os", "the same dice gave"),
        (
            "    def choose(s):\n        s.mine = 1\n        return 1\n"
            "    def observe(s, *_): s.before = s.mine",
            "line 6: AttributeError.*no choose before it",
        ),
        (
            ECHO + SAVES + "    def observe(s, *_): pass\n"
            "    def choose(s):\n        s.last = (s.last + 1) % 3\n        return s.last",
            "choose changes what it knows",
        ),
        (ECHO + "    def dump(self): return bytes([self.last])", "differently once loaded"),
        (
            "    def start_match(s): s.first = 1\n    def choose(s): return s.first",
            "line 4: AttributeError.*in round 2.*no start_match",
        ),
        (ECHO + "    def dump(self): return 'x'", "dump must give bytes, and gave str"),
        (ECHO + SAVES + "    def dump(self): return bytes(5000)", "5,000 bytes.*has room for"),
    ],
)
def test_a_fault_is_told_in_plain_words(body, fault):
    (found,) = tried(body).faults
    assert re.search(fault, found)


@pytest.mark.parametrize(
    ("body", "warning"),
    [
        (ECHO, "forgets at power-off"),
        (ECHO + SAVES + "    def reason(self): return 'long' * 9", "cannot show all"),
        (
            "    seen = []\n    def choose(s): return 0\n"
            "    def observe(s, *moves): s.seen.append(moves)",
            "run out of memory",
        ),
    ],
)
def test_a_weakness_is_only_a_warning(body, warning):
    findings = tried(body)
    assert not findings.faults
    assert [warning in found for found in findings.warnings] == [True]


@pytest.mark.parametrize(
    ("line", "lacks"),
    [
        ("from collections import Counter", "no collections.Counter"),
        ("import random as r; r.choices([1])", "no random.choices"),
        ("import typing", "cannot import typing"),
        ("import os.path", "cannot import os.path"),
        ("from . import helper", "cannot import ."),
        ("import rps_tools", "cannot import rps_tools"),
        ("def later():\n    import numpy", "cannot import numpy"),
        ("format(1)", "no format"),
        ("'a'.ljust(3)", "no method ljust"),
        ("from collections import deque; import math; math.log(2)", None),
        ("from __future__ import annotations\nfrom rps.rules import ROCK", None),
        ("if TYPE_CHECKING:\n    import typing", None),
        ("try:\n    from typing import Any\nexcept ImportError:\n    pass", None),
        ("def format(x): pass\nformat(1)", None),
    ],
)
def test_what_circuitpython_lacks_is_found_by_name(line, lacks):
    found = board_python.lacking(brain_file.parse(line, "mine.py"))
    assert [lacks in words for _, words in found] == ([True] if lacks else [])


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("from collections import Counter\n" + TOP + ECHO, "mine.py, line 1: .*Counter"),
        (TOP + "    def choose(self)", "mine.py, line 3: SyntaxError"),
        (TOP + ECHO + "match 1:\n    case 1: pass", "line 6: SyntaxError.*CircuitPython's"),
        ("output = 'R'", "rpscontest.com bot"),
        pytest.param(TOP + "#" * 200_000, "over the limit of 0.2 MB", id="too large"),
        ("", "neither a brain nor a bot"),
        (TOP + "    def choose(self):\n        while True: pass", "no answer .*in round 1"),
    ],
)
def test_an_unsound_file_is_refused(path, monkeypatch, text, fault):
    monkeypatch.setattr(supervised_job, "PATIENCE_S", 1 if "while True" in text else 60)
    path.write_text(text)
    with pytest.raises(CommandError, match=fault):
        check.require_sound(path)


@pytest.mark.parametrize("name", ["_mine.py", "mine.txt", "a" * 22 + ".py"])
def test_a_name_that_a_board_would_not_list_is_refused(tmp_path, name):
    (tmp_path / name).write_text(TOP + ECHO)
    with pytest.raises(CommandError, match="its name"):
        check.require_sound(tmp_path / name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_file_is_read_however_it_was_saved(path, encoding):
    path.write_bytes("# Zoë's\n".encode(encoding))
    assert brain_file.read(path) == "# Zoë's\n"


@pytest.mark.parametrize("name", ["\x1b[31m.py", "\udcff.py"])
def test_a_name_that_is_not_text_is_refused(name):
    assert "cannot be shown" in brain_file.name_fault(name)
