import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from rps_tools.cli import main
from rps_tools.sandbox import supervised_job

BRAIN = "from rps.brains import Brain\nclass Mine(Brain):\n    def choose(self):\n"
SOUND = {
    "rock.py": "output = 'R'",
    "paper.py": BRAIN + "        return 1",
    "counter.py": "def player(prev_play): return {'R': 'P', 'P': 'S'}.get(prev_play, 'R')",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class").mkdir()
    put(SOUND)


def put(files):
    for name, text in files.items():
        Path("class", name).write_text(text, encoding="utf-8")


def results(options=""):
    line = f"tournament class --rounds 50 --jobs 2 --json out.json {options}"
    assert main(line.split()) == 0
    return json.loads(Path("out.json").read_text())


def names(rows):
    return [row["name"] for row in rows]


def test_the_standings_say_who_beat_whom(capsys):
    document = results()
    assert names(document["standings"]) == ["counter.py", "paper.py", "rock.py"]
    paper = document["standings"][1]
    assert (paper["beat"], paper["lost_to"]) == (["rock.py"], ["counter.py"])
    assert paper["score"] == (100 - 96) / 2
    output = capsys.readouterr()
    assert re.search(r"2 +paper.py +2.0 ±0.0 +2 +1 +0 +1\n", output.out)
    assert re.search(r"2 paper.py +-   \+", output.out)
    assert "your rights" in output.err


def test_built_in_brains_join_and_helpers_do_not():
    put({"helpers.py": "def beats(move): return 1", "._rock.py": "\0"})
    put({"uses.py": "import helpers, counter\ndef agent(): return helpers.beats(0)"})
    document = results("--brain classic")
    assert sorted(names(document["standings"])) == sorted([*SOUND, "uses.py", "classic"])
    assert not document["failed"]
    assert "Not entered, since another file imports it: helpers.py." in document["notes"]


def test_whatever_is_not_entered_is_named(capsys):
    put({"ann.py.txt": "", "cy": SOUND["paper.py"], "eve.docx": "", "__flo.py": "output = 'S'"})
    Path("class/gus").mkdir()
    for _ in "first run", "with its page there":
        document = results("-o class/page.html")
        assert "__flo.py" in names(document["standings"])
        assert document["notes"][1:] == [
            "Not entered, since its name does not end in .py: ann.py.txt, cy, eve.docx.",
            "Not entered, since it is a folder, and those are not searched: gus.",
        ]
    assert "cy, eve.docx" in capsys.readouterr().out


def test_each_author_is_told_what_the_check_would_tell_them(capsys):
    learns = "\n    last = 0\n    def observe(self, move, mine): self.last"
    files = {
        "ben.py": (f"{BRAIN}        return 0\n    def obsreve(self, a, b): pass", 5, "`observe`"),
        "di.py": (f"{BRAIN}        return int(self.last == 'rock'){learns} = move", 4, "`ROCK`"),
        "ed.py": (f"{BRAIN}        return 'paper'", 4, "`PAPER`"),
        "fay.py": (f"{BRAIN}        return self.last{learns} == move", 6, "changes nothing"),
    }
    put({name: text for name, (text, _, _) in files.items()})
    document = results("-o page.html")
    printed, page = (
        capsys.readouterr().out,
        BeautifulSoup(Path("page.html").read_bytes(), "html.parser"),
    )
    assert names(document["failed"]) == ["ed.py"]
    assert names(document["mistakes"]) == list(files)
    for mistake, (_, line, advice) in zip(document["mistakes"], files.values(), strict=True):
        place, words = mistake["reason"].split(": ", 1)
        assert place == f"{mistake['name']}, line {line}"
        assert advice in words
        assert mistake["reason"] in printed
        assert mistake["reason"] in page.text
        main(["check", f"class/{mistake['name']}"])
        assert words in "".join(capsys.readouterr())


def test_each_bad_file_is_listed_with_its_line_and_changes_no_score(monkeypatch, capfd):
    monkeypatch.setattr(supervised_job, "MEGABYTES", 300)
    late = "import os, sys\nkept = []\ndef agent(obs):\n    if obs.step < 7: return 0\n"
    bad = {
        "crashes.py": (late + "    return [][0]", "line 5: IndexError.*round 8"),
        "deep.py": (late + "    return agent(obs)", "line [45]: RecursionError"),
        "dies.py": (
            late + "    x = 1\n    os._exit(0)",
            "ended its process .in round 8, at line 6",
        ),
        "empty.py": ("", "neither a brain nor a bot"),
        "exits.py": (late + "    sys.exit()", "line 5: it exits"),
        "greedy.py": (late + "    while 1:\n        kept.append([0] * 10**6)", "memory .at line 6"),
        "hoards.py": (late + "    kept.append([0] * 10**6)\n    return 0", "memory .at line 5"),
        "interrupts.py": (late + "    raise KeyboardInterrupt", "line 5: KeyboardInterrupt"),
        "prints.py": (late + "    while 1:\n        print(1)", "line 6: it prints without end"),
        "shouts.py": (late + "    while 1: print(1, file=sys.stderr)", "line 5: it prints"),
        "typo.py": (BRAIN + "        return (", "line 4: SyntaxError"),
    }
    alone = results()
    put({name: text for name, (text, _) in bad.items()})
    document = results("--time-limit 120")
    assert document["standings"] == alone["standings"]
    assert names(document["failed"]) == list(bad)
    output = capfd.readouterr()
    for failure in document["failed"]:
        assert re.search(bad[failure["name"]][1], failure["reason"])
        assert failure["reason"] in output.out
    assert "Traceback" not in output.err


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("x = 0\n        while 1:\n            for n in 1, 2: x += n", "no answer.*at line 5"),
        ("x = 9\n        return x ** x ** x ** x", "no answer.*in round 1, at line 5"),
        ("__import__('time').sleep(0.2)\n        return 0", "too slow.*--time-limit"),
    ],
)
def test_a_file_that_takes_too_long_is_stopped(body, reason):
    put({"stuck.py": f"{BRAIN}        {body}"})
    document = results("--time-limit 2")
    assert len(document["standings"]) == 3
    (failure,) = document["failed"]
    assert re.search(f"stuck.py .*{reason}", failure["reason"])


def test_a_seed_gives_one_result_in_any_process():
    put({f"set{n}.py": f"output = list({{'R{n}', 'P{n}', 'S{n}'}})[0][0]" for n in range(4)})
    put({"random.py": "import random\ndef agent(): return random.Random().randrange(3)"})
    put({"signal.py": "output = 'R' if input != 'P' else 1 / 0"})

    def run(salt, *options):
        line = "-P -m rps_tools tournament . --rounds 20 --games 2"
        environment = {**os.environ, "PYTHONHASHSEED": salt}
        command = [sys.executable, *line.split(), *options]
        return subprocess.check_output(command, cwd="class", env=environment).replace(
            b"seed 1", b""
        )

    first = run("1", "--seed=1", "--jobs=1")
    assert first == run("2", "--seed=1", "--jobs=2") != run("1", "--seed=2").replace(b"seed 2", b"")


def test_the_page_has_the_results_and_names_stay_text():
    name = "a&lt;b'[red]{{1}}.py"
    put({name: "output = 'S'", "bad.py": "raise ValueError('<script>\\x1b[2J')\noutput = 'R'"})
    document = results("-o page.html")
    page = BeautifulSoup(Path("page.html").read_text("utf-8"), "html.parser")
    listed = [cell.text for cell in page.select(".standings .name")]
    assert listed == names(document["standings"])
    assert name in listed
    assert len(page.select("td.won")) == sum(len(row["beat"]) for row in document["standings"])
    assert "<script>\\x1b[2J" in page.li.text
    assert not page.script


def test_with_nobody_to_rank_the_failures_are_still_written(capsys):
    put(dict.fromkeys(SOUND, "output = ("))
    assert main(["tournament", "class", "--json", "out.json", "-o", "page.html"]) == 1
    assert len(json.loads(Path("out.json").read_text())["failed"]) == 3
    assert "rock.py, line 1" in Path("page.html").read_text("utf-8")
    assert "every entry failed" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("nowhere", "not a folder"),
        ("class/rock.py", "not a folder"),
        (".", "0 entries, and a tournament needs two.*class"),
        ("class --rounds 1001", "at most 1,000 rounds"),
        ("class -o class/rock.py", "will not write over"),
        ("class -o a --json a", "two outputs"),
        ("class --json nowhere/a", "no folder nowhere"),
        ("class --brain nowhere.py", "cannot read nowhere.py"),
    ],
)
def test_it_fails_before_playing_and_says_why(capsys, line, message):
    assert main(["tournament", *line.split()]) == 1
    assert re.search(message, capsys.readouterr().err)
