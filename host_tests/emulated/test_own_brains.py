"""Files in /brains, sound and broken, on real CircuitPython."""

import pytest

from benchmarks.rig import flashed_pico, players, tap
from support.emulated import glass, open_item, started

ECHO = b"""\xef\xbb\xbffrom rps.brains import Brain\r
class MyBot(Brain):\r
    last = 0\r
    def choose(self): return self.last\r
    def observe(self, player, machine): self.last = player\r
    def dump(self): return bytes([self.last])\r
    def load(self, state): self.last = state[0]\r
"""
START = b"from rps.brains import Brain\nclass Bad(Brain):\n    def choose(self):\n        "


def test_a_file_is_in_the_menu_and_is_saved():
    with flashed_pico(files={"brains/echo.py": ECHO}) as pico:
        started(pico)
        open_item(pico, "Brain")
        tap(pico, "P" * 3, 250)
        assert glass(pico).shows("> echo.py")
        assert "ready brain=echo.py" in tap(pico, "S", 800)
        assert "player=P machine=S" in tap(pico, "SP")
        pico.power_cycle()
        assert "ready brain=echo.py rounds=2" in started(pico)
        assert "player=R machine=P" in tap(pico, "R")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (b"return (1 +\n", "bad.py, line"),
        (b"from collections import Counter\n", "bad.py, line 4: ImportError"),
        (b"return 9\n", "bad.py: ValueError"),
        (b"return [bytes(999) for _ in range(999)]\n", "MemoryError"),
    ],
)
def test_a_broken_file_is_named_and_the_machine_plays_on(line, words):
    files = {"brains/bad.py": START + line, "settings.toml": b'RPS_BRAIN = "bad"\n'}
    with flashed_pico(files=files) as pico:
        started(pico)
        pico.run(1800)
        assert glass(pico).reads(f"Brain trouble {words}")
        assert players(tap(pico, "RRRP", 500))[-1] == 1
        assert "ready brain=random" in pico.console
