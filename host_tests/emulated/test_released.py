"""What release 1's users wrote and stored, on real CircuitPython."""

from pathlib import Path

from rps_tools.benchmarks.rig import flashed_pico, tap
from support.emulated import BOOT_MS, saved, started

FIXTURES = Path(__file__).parents[1] / "fixtures"
NAMES = """
import sys
from rps import Loan
missing = []
for line in open("names.txt"):
    module, *entries = line.split()
    with Loan():
        found = __import__(module, None, None, ("_",))
        names = [entry.split("(")[0] for entry in entries]
        missing += [module + "." + n for n in names if "." not in n and not hasattr(found, n)]
print("missing", missing)
"""
PROGRAM = b"""
import microcontroller, random, rps_board
from rps.store import Store
game = Store(microcontroller.nvm, True, random.randrange).game
print("counted", game.tally.rounds, game.wins, sum(game.mind(0).catch_up().counts))
del game
from rps.machine import Machine
Machine(rps_board).run()
"""


def test_every_old_path_imports_with_its_names():
    lines = (FIXTURES / "release1_names.txt").read_bytes().splitlines()
    names = b"\n".join(line for line in lines if line.startswith(b"rps."))
    assert b"rps.store" in names
    with flashed_pico(files={"code.py": NAMES.encode(), "names.txt": names}) as pico:
        assert "missing []\n" in pico.run(3 * BOOT_MS, r"(missing|Error).*\n")


def test_an_old_program_opens_a_version_1_save_which_then_becomes_version_3():
    old = (FIXTURES / "v1.nvm").read_bytes()
    with flashed_pico(files={"code.py": PROGRAM}, nvm=old) as pico:
        assert started(pico).endswith("counted 903 5 18\nready brain=champion rounds=903\n")
        assert "round=904" in tap(pico, "R", 1000)
        assert (pico.nvm()[4], saved(pico).totals.rounds) == (3, 904)
