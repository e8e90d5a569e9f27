"""What `rps check` says of a beginner's mistakes, and of what only a board would refuse."""

import os
import re
import shutil

import pytest

from rps_tools.cli import main
from rps_tools.own_brains import board_python, board_types, brain_file, lint, move_words, trial

TOP = "from rps.brains import Brain\nclass Mine(Brain):\n    last = 0\n"
CHOOSE = "    def choose(self): return self.last\n"


def choosing(statement):
    return (
        f"{TOP}    def choose(self):\n        {statement}\n        return 0\n"
        "from collections import deque"
    )


def check(tmp_path, capsys, text):
    (tmp_path / "mine.py").write_text(text)
    status = main(["check", str(tmp_path / "mine.py")])
    return status, "".join(capsys.readouterr())


@pytest.fixture
def micropython(monkeypatch):
    monkeypatch.delenv("PICO_UF2", raising=False)
    if not shutil.which(os.environ.get("MICROPYTHON") or "micropython"):
        assert not os.environ.get("REQUIRE_MICROPYTHON")
        pytest.skip("needs micropython")


@pytest.mark.parametrize(
    ("rest", "line", "words", "is_fault"),
    [
        ("    def obsreve(self, a, b): pass", 5, "`obsreve`; write `observe`", True),
        ("    def Observe(self, a, b): pass", 5, "write `observe`", True),
        ("    def startMatch(self): pass", 5, "write `start_match`", True),
        ("    def _init_(self, randrange): pass", 5, "write `__init__`", True),
        ("def observe(self, a, b): pass", 5, "indent it", True),
        ("    def observe(a, b): pass", 5, "def observe(self, player_move, machine_move):", True),
        ("    def reason(self):\n        return str(last)", 6, "write `self.last`", True),
        ("    def learn(self, a, b): pass", 5, "nothing calls `learn`", False),
        ("    def observe(self, a, b):\n        last = a", 6, "write `self.last`", False),
        ("    def observe(me, a, b):\n        last += a", 6, "write `me.last`", False),
    ],
)
def test_a_lint_problem_is_named_with_its_line_and_what_to_write(rest, line, words, is_fault):
    (problem,) = lint.find(brain_file.parse(TOP + CHOOSE + rest, "mine.py"))
    assert (problem.line, problem.is_fault) == (line, is_fault)
    assert words in problem.words


@pytest.mark.parametrize(
    "rest",
    [
        "    def observe(self, a, b):\n        last = a\n        self.last = last",
        "    def observed(self): return 1\n    def reason(self): return str(self.observed())",
        "    def observe(self, *moves):\n        global last\n        last = 1",
        "    def reason(self): return str(last)\nlast = 1",
        "    def __repr__(self): return ''\n    def __len__(self): return 0",
    ],
)
def test_sound_code_that_looks_like_a_lint_problem_is_left_alone(rest):
    assert not lint.find(brain_file.parse(TOP + CHOOSE + rest, "mine.py"))


@pytest.mark.parametrize(
    ("body", "warned"),
    [("self.last == a", True), ("move = a", True), ("pass", False), ("self.other = a", False)],
)
def test_an_observe_that_changes_nothing_is_a_warning(body, warned):
    text = f"{TOP}{CHOOSE}    def observe(self, a, b): {body}"
    assert [problem.line for problem in trial.deafness(text, "mine.py")] == ([5] if warned else [])


def remembering(statement, kept="move", first="0"):
    return (
        f"{TOP}    def choose(self):\n        {statement}\n        return 0\n    last = {first}\n"
        f"    def observe(self, move, mine): self.last = {kept}"
    )


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (remembering("self.last == 'rock'"), "`ROCK` from rps.rules, not with 'rock'"),
        (remembering("'S' != (self.last + 1) % 3"), "`SCISSORS`"),
        (remembering("self.last == 'Paper'", first="'Paper'"), "`PAPER`"),
        (remembering("self.last in ('P', 'R')"), "`ROCK`"),
        (remembering("self.last not in 'RP'"), "`ROCK`"),
        (remembering("[self.last].count('P')"), "`PAPER`"),
        (remembering("{'rock': 1, 'paper': 2}.get(self.last, 0)"), "`ROCK`"),
        (remembering("{'R': 1, 'P': 2, 'S': 0}[self.last]"), "`ROCK`"),
        (remembering("self.last == 'R'", kept="'RPS'[move]"), None),
        (remembering("{'R': 1}.get(self.last)", kept="'RPS'[move]", first="''"), None),
        (remembering("self.last in ('R', 0); self.last == 'none'; ['rock'][0]; 'RPS'[1:]"), None),
    ],
)
def test_a_move_that_is_compared_with_a_word_is_found(text, advice):
    found = [
        (problem.line, advice in problem.words) for problem in move_words.find(text, "mine.py")
    ]
    assert found == ([(5, True)] if advice else [])


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize(
    ("statement", "lines"),
    [
        ("if self.last is 'R': return 1", [5]),
        ("if self.last is not 'rock': return 1", [5]),
        ("match self.last:\n            case 'R' | 'paper': return 1", [5]),
        ("match 'RPS'[self.last]:\n            case 'R': return 1", []),
        ("match self.last:\n            case 0: return 1\n            case _: return 2", []),
        ("if self.last is not None: return 1", []),
    ],
)
def test_a_word_is_found_after_is_or_case_too(statement, lines):
    assert [problem.line for problem in move_words.find(remembering(statement), "mine.py")] == lines


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("if self.last == 'rock': return 1", "line 5: moves are numbers, so compare with `ROCK`"),
        ("if self.last > 9: return 1 if self else 'S'", "line 5: .*return `SCISSORS`.*not 'S'"),
        ("return 'RPS'[self.last]", "on line 4, gave the illegal move 'R', not ROCK, PAPER or"),
    ],
)
def test_a_move_as_a_word_fails_the_check(tmp_path, capsys, statement, words):
    status, output = check(tmp_path, capsys, remembering(statement))
    assert status == 1
    assert re.search(words, output)


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("s = 'RP'; s[::-1]", 'write `"".join(list(s)[::-1])`'),
        ("t = 1, 2; t[1::2]", "write `tuple(list(t)[1::2])`"),
        ("b = bytearray(3); b.pop(0)", "no bytearray.pop; write `b = b[1:]`"),
        ("b = bytearray(3); del b[0]", "make `b` a list"),
        ("b = bytearray(3); b.count(0)", "write `list(b).count`"),
        ("b = bytearray(3); 0 not in b", "write `in list(b)`"),
        ("d = deque((), 3); max([0], key=d.count)", "no deque.count; write `list(d).count`"),
        ("d = deque((), 3); d.clear()", "no deque.clear"),
        ("'a b'.split(maxsplit=1)", "leave out `maxsplit=`"),
        ("deque(maxlen=10)", "write `deque((), 10)`"),
        ("deque([0])", "write `deque([0], "),
        ("sum([], start=0)", "leave out `start=`"),
        ("next(iter([]), 0)", "no default"),
        ("from collections import defaultdict", "counts.get(key, 0)"),
        ("x = [1, 2][::-1]; x.pop(); x.count(1); del x[0]; 'a'[::1]; deque((), 3).append(1)", None),
        ("b'a'.count(b'a'); 'a' in 'ab'; '{a}'.format(a=1); [].sort(key=abs)", None),
    ],
)
def test_what_a_boards_types_lack_is_found_with_no_micropython(statement, words):
    text = choosing(statement)
    found, moves = board_types.lacking(text, "mine.py")
    found += board_python.lacking(brain_file.parse(text, "mine.py"))
    assert moves
    assert [(line, words in each) for line, each in found] == ([(5, True)] if words else [])


def test_every_line_that_a_board_would_refuse_is_listed_at_once(tmp_path, capsys):
    status, output = check(tmp_path, capsys, choosing("d = deque(maxlen=3)\n        d.count(0)"))
    assert status == 1
    assert re.findall(r"mine.py, line (\d)", output) == ["5", "6"]


def test_with_no_micropython_it_says_that_the_check_was_the_weaker_one(
    tmp_path, capsys, monkeypatch
):
    monkeypatch.setenv("MICROPYTHON", str(tmp_path / "nowhere"))
    monkeypatch.setenv("PICO_UF2", str(tmp_path / "nowhere.uf2"))
    status, output = check(tmp_path, capsys, TOP + CHOOSE)
    assert status == 0
    assert "The emulator did not start" in output
    assert "ran only on this computer's Python" in output


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        (TOP + CHOOSE, 0, "runs on MicroPython"),
        (choosing("{1: 2}.keys() & {1}"), 1, "mine.py, line 5: TypeError.*on MicroPython"),
        (choosing("return list({2: 0, 1: 0, 0: 0})[0]"), 0, "other moves there than here"),
        (choosing("import time; time.monotonic_ns()"), 0, "MicroPython lacks something"),
    ],
    ids=["sound", "not on the list", "order of a dict", "only a board has it"],
)
def test_micropython_finds_what_the_list_misses(micropython, tmp_path, capsys, text, status, words):
    result = check(tmp_path, capsys, text)
    assert result[0] == status
    assert re.search(words, result[1])


@pytest.mark.parametrize(
    "text",
    [
        choosing("1 // 0"),
        choosing("import nowhere"),
        choosing("return 'R'"),
        f"{TOP}{CHOOSE}    def __init__(self): pass",
        f"{TOP}{CHOOSE}    def observe(self, a, b): self.seen.append(a)",
    ],
)
def test_a_brain_that_fails_in_play_gets_its_line_and_no_traceback(tmp_path, capsys, text):
    (tmp_path / "mine.py").write_text(text)
    main(["play", "--brain", str(tmp_path / "mine.py"), "--taps", "RP"])
    output = "".join(capsys.readouterr())
    assert "mine.py, line 5: " in output
    assert "Traceback" not in output
