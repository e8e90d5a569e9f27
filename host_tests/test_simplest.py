"""firmware/examples/simplest.py on the simulator's stand-ins, and the page that explains it."""

import random
import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from rps.brains import classic
from rps.rules import LETTERS, OUTCOME_NAMES, ROCK, outcome
from rps_tools.common import builds, paths
from rps_tools.simulator import chip
from rps_tools.simulator.workbench import Workbench
from support.rig import Rig

EXAMPLE = (paths.FIRMWARE / "examples" / "simplest.py").read_text()
CLASSIC = Path(classic.__file__).read_text()
PAGE = (paths.FIRMWARE.parent / "docs" / "simplest.md").read_text(encoding="utf-8")
CHEAT, NO_DICE, COUNT_TO_ONE = re.findall(r"```diff\n(.*?)```", PAGE, re.S)
ONE_PAPER = "R" * 8 + "P" + "RRR"
THEN_ROCK = "R" * 40


class Unplugged(Exception):
    pass


@pytest.fixture
def play(monkeypatch, capsys):
    def play(taps, board="pico-ssd1306", example=EXAMPLE, brain=CLASSIC):
        """Returns each round's console line as a dict, the example's globals and its screen."""
        bench = Workbench(builds.load(board), bytearray(4096))
        chip.connect(bench)
        from rps_tools.simulator import display

        display.connect()
        for place, letter in enumerate(taps):  # Each edge bounces.
            for step, ms in enumerate((0, 1, 2, 60, 61, 62)):
                bench.switch(LETTERS.index(letter), step % 2 == 0, 100 + 150 * place + ms)

        def read_pin(pin, high, driven=bench.driven):
            """The example never sleeps, so time passes as it reads the buttons."""
            bench.advance(1)
            if bench.now > 100 + 150 * len(taps):
                raise Unplugged
            return driven(pin, high)

        bench.driven = read_pin
        module = ModuleType(classic.__name__)
        exec(brain, vars(module))
        names = {}
        with monkeypatch.context() as patch:
            patch.setitem(sys.modules, classic.__name__, module)
            patch.setitem(sys.modules, "rps_board", bench.build.module)
            patch.setattr(random, "randrange", random.Random(1).randrange)
            with pytest.raises(Unplugged):
                exec(example, names)
        ready, *lines = capsys.readouterr().out.splitlines()
        assert ready == "ready brain=classic rounds=0"
        return [dict(pair.split("=") for pair in line.split()) for line in lines], names, bench

    return play


def edited(source, diff):
    before, after = (
        "".join(line[1:] for line in diff.splitlines(True) if line[0] != other) for other in "+-"
    )
    assert source.count(before) == 1
    return source.replace(before, after)


def losses(rounds):
    return sum(line["result"] == "loss" for line in rounds)


def test_it_is_short():
    assert len(EXAMPLE.splitlines()) <= 80


@pytest.mark.parametrize("board", builds.names())
def test_it_plays_on_every_build_and_its_longest_line_is_on_the_glass(play, board):
    rounds, names, bench = play("RPSS", board)
    assert "".join(line["player"] for line in rounds) == "RPSS"
    assert names["bottom_line"].text.startswith("scissors vs ")
    names["show"]("", "")
    assert not bench.screen().getbbox()
    names["show"]("You won, 20 to 19!", "scissors vs scissors")
    _, top, right, bottom = bench.screen().getbbox()
    assert 0 < top < bottom < bench.screen().height
    assert right > 115 * names["display"].root_group.scale


def test_it_prints_the_full_machines_lines(play):
    rounds, _, _ = play("RPS" * 5)
    rig = Rig()
    rig.tap("RPS" * 5)
    assert list(rounds[0]) == re.findall(r"(\w+)=", rig.console.splitlines()[-1])
    assert [line["expected"] for line in rounds] == re.findall(r"expected=(\w+)", rig.console)
    for number, line in enumerate(rounds, 1):
        result = outcome(LETTERS.index(line["player"]), LETTERS.index(line["machine"]))
        assert (line["round"], line["result"]) == (str(number), OUTCOME_NAMES[result])


def test_a_match_ends_at_20_and_the_next_begins(play):
    example = edited(EXAMPLE, CHEAT)
    for taps, score in ((19, "You 0, me 19"), (20, "I won, 20 to 0"), (21, "You 0, me 1")):
        assert play("R" * taps, example=example)[1]["top_line"].text == score


def test_the_pages_drawing_is_what_classic_does():
    throws = []
    brain = classic.Classic(lambda sides: throws.append(sides) or int(0.634 * sides))
    for letter in "RPSP":
        brain.observe(LETTERS.index(letter), ROCK)
    (address,) = map(int, re.findall(r"counts\[(\d+)\] goes up", PAGE))
    assert (brain.register, brain.counts[address]) == (address, 1)
    for address, count in re.findall(r"counts\[(\d+)\] is (\d)", PAGE):
        brain.counts[int(address)] = int(count)
    assert (brain.choose(), throws) == (ROCK, [13])
    assert brain.reason() == "After PSP: 7 of 13 times"


def test_once_it_cheats_it_wins_every_round(play):
    taps = "".join(random.Random(2).choices("RPS", k=30))
    assert losses(play(taps, example=edited(EXAMPLE, CHEAT))[0]) == 30 > losses(play(taps)[0])


def test_the_two_edits_to_classic_do_as_the_page_says(play):
    no_dice, as_it_is, count_to_one = (
        losses(play(ONE_PAPER + THEN_ROCK, brain=brain)[0][len(ONE_PAPER) :])
        for brain in (edited(CLASSIC, NO_DICE), CLASSIC, edited(CLASSIC, COUNT_TO_ONE))
    )
    assert no_dice == len(THEN_ROCK) > as_it_is > 32
    assert 14 <= count_to_one <= 26


@pytest.mark.parametrize("diff", [NO_DICE, COUNT_TO_ONE], ids=["no dice", "count to one"])
def test_an_edited_copy_of_classic_plays_in_the_full_machine(diff, tmp_path):
    (tmp_path / "brains").mkdir()
    (tmp_path / "brains" / "copy.py").write_text(edited(CLASSIC, diff))
    rig = Rig(drive=tmp_path, brain="copy.py")
    rig.tap(ONE_PAPER)
    assert (rig.played, rig.game.brain_name) == (ONE_PAPER, "copy.py")
