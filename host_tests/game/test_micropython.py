"""The core under MicroPython, CircuitPython's nearest relative that runs on a laptop."""

import os
import subprocess
import sys

import pytest

from benchmarks import endurance
from rps.brains import NAMES
from rps_tools.common import paths
from rps_tools.common.errors import CommandError


@pytest.fixture
def micropython():
    try:
        return endurance.micropython()
    except CommandError as error:
        if os.environ.get("REQUIRE_MICROPYTHON"):
            raise
        pytest.skip(str(error))


def run(micropython, source):
    prelude = f"import sys; sys.path.insert(0, {str(paths.RPS_PACKAGE.parent)!r})\n"
    done = subprocess.run([*micropython, "-c", prelude + source], capture_output=True, text=True)
    return done.stdout + done.stderr


@pytest.mark.parametrize("brain", NAMES)
def test_the_same_draws_give_the_same_moves_and_the_same_save(micropython, brain):
    here, there = (
        endurance.play(python, brain, 1000, 100) for python in ([sys.executable], micropython)
    )
    assert len(there) == 10
    assert [report[:3] for report in there] == [report[:3] for report in here]


def test_a_round_of_classic_allocates_nothing(micropython):
    source = """
import micropython
from rps.brains import create
def play(brain):
    micropython.heap_lock()
    for number in range(2000):
        brain.observe(number * number % 7 % 3, brain.choose())
    micropython.heap_unlock()
    print(max(brain.counts))
play(create("classic", lambda limit: limit - 1))
"""
    assert run(micropython, source) == "255\n"


def test_every_file_for_a_board_compiles(micropython):
    files = [str(path) for top in (paths.FIRMWARE, paths.BOARDS) for path in top.rglob("*.py")]
    source = f"print(len([bool(compile(open(f).read(), f, 'exec')) for f in {files!r}]))"
    assert run([micropython[0]], source) == f"{len(files)}\n"


def test_a_rewrite_needs_no_gap_in_the_heap_as_big_as_the_save(micropython):
    source = """
import gc
from rps.save.store import Store
nvm = bytearray(4096)
from rps.brain_runner import BrainRunner
store = Store(nvm, False, BrainRunner(lambda limit: 0))
for number in range(10, 20):
    store.game.history.set_section(160 + number, bytes(300))
store.game.play(0, 1)
gc.collect()
# Fill every gap of 1.5 KB, and then open some of them again, none beside another.
blocks = [None] * 100
try:
    for place in range(100):
        blocks[place] = bytes(1500)
except MemoryError:
    for place in range(0, 100, 3):
        blocks[place] = None
gc.collect()
try:
    bytes(3000)
except MemoryError:
    store.save(True)
    print(nvm[:3] == b"RPS", nvm[5] + 256 * nvm[6] > 3000)
"""
    assert run(micropython, source) == "True True\n"
