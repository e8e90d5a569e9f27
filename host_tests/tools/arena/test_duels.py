import json
import re
import sys
from pathlib import Path

import pytest

from rps_tools.arena import duels
from rps_tools.arena.scores import Estimate
from rps_tools.cli import main
from rps_tools.sandbox import supervised_job

BRAIN = "from rps.brains import Brain\nclass MyBot(Brain):\n"
AGENT = "def agent(obs): return 0"
FILES = {
    "paper.py": BRAIN + "    def choose(self):\n        print('chatter')\n        return 1",
    # Wins from round 2 against a fixed move, but only if it starts afresh and is told the truth.
    "contest.py": """
import builtins
print("chatter")
if input == "":
    assert "rounds" not in globals()
    rounds, output = 0, "R"
else:
    rounds += 1
    output = {"R": "P", "P": "S", "S": "R"}[input]
""",
    "kaggle.py": """
calls = []
def helper(move):
    output = (move + 1) % 3
    return output
def agent(observation, configuration):
    print("chatter")
    assert observation.step == observation["step"] == len(calls) and configuration.signs == 3
    calls.append(observation.reward)
    if observation.step == 0:
        assert not hasattr(observation, "lastOpponentAction")
        return 0
    assert observation.reward == observation.step - 2
    return helper(observation.lastOpponentAction)
""",
    "dice.py": "import random\noutput = random.choice('RPS')",
    "reseeds.py": "import random\nrandom.seed(1)\noutput = 'R'",
    "loose.py": "import random\n" + BRAIN + "    def choose(self): return random.randrange(3)",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


def scores(line):
    assert main(["arena", "--json", "out.json", "--jobs", "1", *line.split()]) == 0
    return json.loads(Path("out.json").read_text())["fields"][-1]["scores"]


def test_bots_of_both_formats_start_afresh_and_print_nothing(capfd):
    results = scores("--brain contest.py kaggle.py --versus paper.py --games 5")
    for bot in "contest.py", "kaggle.py":
        assert results[bot]["summary"]["paper.py"] == {"mean": 99.8, "standard_error": 0}
    output = "".join(capfd.readouterr())
    assert "kaggle.py is better than paper.py" in output
    assert "chatter" not in output


def test_a_kaggle_bot_may_keep_a_global_called_output():
    Path("adapted.py").write_text(
        "output = 'S'\ndef run(observation, configuration):\n    return 'RPS'.index(output)"
    )
    results = scores("--brain adapted.py --versus paper.py --games 1")
    assert results["adapted.py"]["summary"]["paper.py"]["mean"] == 100


def test_chance_follows_the_seed_and_not_the_cores_or_the_rival():
    line = "--brain dice.py loose.py --versus reseeds.py --games 2"
    results = scores(line)
    assert results == scores(f"{line} --jobs 2") != scores(f"{line} --seed 1")
    assert all(abs(side["summary"]["reseeds.py"]["mean"]) < 10 for side in results.values())


def test_two_files_of_one_name_are_told_apart():
    Path("bob").mkdir()
    Path("bob/paper.py").write_text(FILES["contest.py"])
    results = scores("--brain paper.py --versus bob/paper.py --games 1")
    assert results["paper.py"]["summary"][str(Path("bob/paper.py"))]["mean"] == -99.8


def test_a_file_plays_in_the_other_fields_and_hears_that_a_match_starts():
    Path("mine.py").write_bytes(
        (
            BRAIN + "    starts = []\n    def start_match(self): self.starts.append(1)\n"
            "    def choose(self): return len(self.starts)  # Zoë's"
        ).encode("utf-16")
    )
    Path("games.csv").write_text("player,player_moves,opponent_moves\nann,RRRR,RRRR")
    assert scores("--brain mine.py --people games.csv")["mine.py"]["curve"] == [100] * 4
    assert scores("--brain mine.py --field insider --games 1")["mine.py"]["curve"] == [-100] * 1000
    assert scores("--brain mine.py --games 1")["mine.py"]["opponents"]["cycle R"]["mean"] == 100


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            BRAIN + "    n = 0\n    def choose(s):\n        s.n += 1\n        return s.n",
            "bad.py: .*illegal move 3.*in round 3",
        ),
        ("output = 'R' if input == '' else 'rock'", "bad.py: .*output is 'rock'.*in round 2"),
        ("def agent(o, c):\n    return 0 // (6 - o.step)", "bad.py, line 2: Zero.*in round 7"),
        ("def agent(o, c): pass", "bad.py: .*gave None.*in round 1"),
        ("def agent(o, c):\n    while o.step == 4: pass\n    return 0", "no answer .*in round 5"),
        ("import os\nif input: os._exit(0)\noutput = 'R'", "bad.py ended its process .in round 2"),
        ("output = 'R'\nif input\n    pass", "bad.py, line 2: SyntaxError"),
        ("x = 1", "bad.py is neither a brain nor a bot"),
    ],
)
def test_a_fault_is_reported_by_file_and_round(monkeypatch, capfd, text, message):
    monkeypatch.setattr(supervised_job, "PATIENCE_S", 1 if "while" in text else 60)
    Path("bad.py").write_text(text)
    assert main(["arena", "--brain", "classic", "--versus", "bad.py", "--jobs", "1"]) == 1
    output = capfd.readouterr()
    assert re.search(message, output.err)
    assert "Traceback" not in output.err
    assert not output.out


@pytest.mark.parametrize(
    "contest",
    [
        "--brain paper.py bad.py --versus dice.py",
        "--brain paper.py --versus bad.py dice.py",
        "--brain bad.py paper.py --field insider",
        "--brain bad.py paper.py --people games.csv",
    ],
)
def test_one_bad_file_is_listed_and_the_rest_are_scored(capsys, contest):
    Path("games.csv").write_text("player,player_moves,opponent_moves\nann,RRRR,RRRR")
    Path("bad.py").write_text(BRAIN + "    def choose(self):\n        return 1 // 0")
    assert list(scores(f"{contest} --games 1")) == ["paper.py"]
    reason = "bad.py, line 4: ZeroDivisionError"
    assert reason in capsys.readouterr().out
    (failure,) = json.loads(Path("out.json").read_text())["failed"]
    assert failure["name"] == "bad.py"
    assert failure["reason"].startswith(reason)


def test_a_bot_may_write_any_letter_to_stderr_and_close_it(capfd):
    Path("loud.py").write_text(
        "import sys\nassert sys.stderr is sys.__stderr__ is sys.stdout\n"
        "print('chatter \\udcff', file=sys.stderr, flush=True)\nsys.stderr.close()\noutput = 'S'"
    )
    results = scores("--brain loud.py --versus paper.py --games 1")
    assert results["loud.py"]["summary"]["paper.py"]["mean"] == 100
    assert "chatter" not in "".join(capfd.readouterr())


def test_a_contest_bot_is_read_as_python_2_unless_it_cannot_be(capsys):
    # In Python 2.7 these keys come out as P, S, R, so the tie goes to P.
    Path("ties.py").write_text("seen = {'S': 0, 'R': 0, 'P': 0}\noutput = max(seen, key=seen.get)")
    Path("old.py").write_text("output = 'RPS'[int(1 / 2 * 4)]")
    Path("new.py").write_text("output = f'{\"RPS\"[int(1 / 2 * 4)]}'")
    results = scores("--brain ties.py old.py new.py --versus paper.py --games 1")
    assert [each["summary"]["paper.py"]["mean"] for each in results.values()] == [0, -100, 100]
    output = capsys.readouterr().out
    assert "Read as Python 2: ties.py, old.py." in output
    assert re.search("Read as Python 3.*: new.py", output)


@pytest.mark.parametrize(
    ("module", "package"), [("nolib.plots", "nolib"), ("cv2", "opencv-python")]
)
def test_a_missing_library_is_named_with_the_command_that_installs_it(capsys, module, package):
    Path("needy.py").write_text(f"import sys\nsys.modules['cv2'] = None\nimport {module}\n{AGENT}")
    assert main(["arena", "--brain", "classic", "--versus", "needy.py"]) == 1
    complaint = capsys.readouterr().err
    assert "needy.py, line 3" in complaint
    assert sys.executable in complaint
    assert complaint.endswith(f" -m pip install {package}\n")


def test_a_brain_past_its_limit_is_refused_unparsed_and_a_bot_may_be_larger(capsys):
    padding = "# " + "x" * 10**6
    Path("big.py").write_text(f"{FILES['paper.py']}\n{padding}\n(")
    Path("heavy.py").write_text(f"{AGENT}\n{padding}")
    assert list(scores("--brain big.py heavy.py --versus paper.py --games 1")) == ["heavy.py"]
    assert "big.py is over the limit of 0.2 MB" in capsys.readouterr().out


def test_a_brain_in_the_package_is_held_to_the_rules_too(monkeypatch, capsys):
    monkeypatch.setattr("rps.brains.random.Random.choose", lambda self: -1)
    assert main(["arena", "--brain", "random", "--jobs", "1"]) == 1
    assert re.search("random: .*illegal move -1.*in round 1", capsys.readouterr().err)


def test_a_bot_cannot_meet_the_insider(capsys):
    assert main(["arena", "--brain", "dice.py", "--field", "insider"]) == 1
    assert "use --versus" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("lead", "games", "words"),
    [
        (Estimate(4, 1), 20, "a is better than b"),
        (Estimate(-4, 1), 20, "b is better than a"),
        (Estimate(2, 1), 20, "too close to call"),
        (Estimate(0, 0), 20, "too close to call"),
        (Estimate(9, 1), 2, "at least 5 games"),
    ],
)
def test_the_verdict_claims_no_more_than_the_numbers_show(lead, games, words):
    assert words in duels.verdict("a", "b", lead, games)
