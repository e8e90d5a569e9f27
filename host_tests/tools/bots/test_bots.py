"""Each site's bots, as they are published."""

import sys
from random import Random

import pytest

from rps.rules import LETTERS
from rps_tools.arena.entrants import OwnFile
from rps_tools.common.errors import CommandError

HELPERS = {
    "helpers.py": "calls = []\ndef beats(move):\n    calls.append(1)\n    return (move + 1) % 3",
    "kit/__init__.py": "from .parts import agent",
    "kit/parts.py": "def agent(obs): return 2",
    "random.py": "raise ValueError('this is a pupil, and not the module')",
    "move.txt": "1",
}
COUNTERS = "(obs.lastOpponentAction + 1) % 3 if obs.step else 0"


@pytest.fixture
def entrant(tmp_path):
    def make(text):
        for name, content in {**HELPERS, "bot.py": text}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(content)
        return OwnFile.read(tmp_path / "bot.py", "bot.py")

    return make


def moves(entrant, theirs="RPSS", seed=0, meanwhile=lambda: None):
    bot, played = entrant.seat(Random(seed)), ""
    for letter in theirs:
        played += LETTERS[bot.choose()]
        bot.observe(LETTERS.index(letter), LETTERS.index(played[-1]))
        meanwhile()
    return played


@pytest.mark.parametrize(
    ("text", "played"),
    [
        # freeCodeCamp's
        ("def player(prev_play, seen=[]):\n seen.append(1)\n return 'RPS'[len(seen) % 3]", "PSRP"),
        ("def player(last): return copy(last)\ndef copy(move): return move or 'S'", "SRPS"),
        ("def mine(prev_play): return prev_play or 'P'", "PRPS"),
        ("output = 'S'\ndef player(prev_play): return output", "SSSS"),
        # Kaggle's
        ("def paper(): return 1", "PPPP"),
        ("agent = lambda o, c: o['step'] % c['signs']", "RPSR"),
        (f"class A:\n def __call__(self, obs, cfg): return {COUNTERS}\nagent = A()", "RPSR"),
        ("class A:\n def act(self, o, c): return 2\nagent = A().act", "SSSS"),
        ("from functools import partial\ndef f(n, o, c): return n\nagent = partial(f, 1)", "PPPP"),
        ("def player(observation, configuration): return 1", "PPPP"),
        ("output = 0\ndef f(a, b):\n global output\n output += 1\n return output % 3", "PSRP"),
        ("input, output = '', 'P'\ndef f(a, b): return len(input + output)", "PPPP"),
        ("%%writefile submission.py\ndef agent(o): return 1", "PPPP"),
        ("def agent(o): return 1\nif __name__ == '__main__':\n agent(1 / 0)", "PPPP"),
        ("import helpers\ndef f(o): return helpers.beats(len(helpers.calls))", "PSRP"),
        ("def f(o):\n from helpers import beats\n return beats(1)", "SSSS"),
        ("from kit import agent", "SSSS"),
        ("import kit.parts\ndef f(o): return kit.parts.agent(o)", "SSSS"),
        ("import random\ndef f(): return random.choice([1])", "PPPP"),
        ("def f():\n with open('/kaggle_simulations/agent/move.txt') as m: return int(*m)", "PPPP"),
        (
            "from kaggle_environments import make, evaluate\n"
            "from kaggle_environments.envs.rps.utils import get_score\n"
            "def f(o): return int(get_score(0, o.get('lastOpponentAction', 0))) % 3",
            "RRSP",
        ),
        ("from rps.rules import counter\ndef agent(obs): return counter(0)", "PPPP"),
        # rpscontest.com's
        ("def unused(a, b): pass\noutput = 'P'", "PPPP"),
        ("output = input or 'S'\ndef unused(a, b): pass", "SRPS"),
        ("def player(x): return x or 'P'\noutput = player(input)", "PRPS"),
        ("def go():\n global output\n output = input or 'S'\ngo()", "SRPS"),
        ("class Brain: pass\noutput = 'S'", "SSSS"),
    ],
)
def test_a_bot_plays_as_on_its_site_and_starts_each_game_afresh(entrant, text, played):
    bot = entrant(text)
    assert [moves(bot), moves(bot)] == [played, played]
    assert not {"helpers", "kit", "kaggle_environments"} & set(sys.modules)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("\ndef player(prev_play): return 'rock'", "player, on line 2, gave .*'rock'"),
        ("import nowhere\ndef f(): return 0", "line 1: ModuleNotFoundError.*nowhere"),
        (
            "from kaggle_environments import make\nmake('rps')\ndef f(): pass",
            "line 2: .*make is not",
        ),
        ("import helpers\ndef f():\n return helpers.beats('R')", "line 3: TypeError"),
    ],
)
def test_a_bot_that_cannot_play_is_told_why(entrant, text, fault):
    with pytest.raises(CommandError, match=fault):
        moves(entrant(text))


@pytest.mark.parametrize(
    ("setup", "draw"),
    [
        ("import random", "random.randrange(3)"),
        ("from random import *; seed()", "randint(0, 2)"),
        ("import random", "random.Random().randrange(3)"),
        ("import random", "random.SystemRandom().randrange(3)"),
        ("import secrets", "secrets.randbelow(3)"),
        ("import os", "os.urandom(1)[0] % 3"),
        ("import numpy as np", "np.random.randint(3)"),
        ("import numpy as np; dice = np.random.default_rng()", "dice.integers(3)"),
    ],
)
def test_all_chance_comes_from_the_seed_and_none_from_the_rival(entrant, setup, draw):
    if "numpy" in setup:
        pytest.importorskip("numpy")
    bot, theirs = entrant(f"{setup}\ndef agent(obs): return {draw}"), "R" * 30
    rival = bot.seat(Random(9))
    assert moves(bot, theirs) == moves(bot, theirs, meanwhile=rival.choose) != moves(bot, theirs, 1)
