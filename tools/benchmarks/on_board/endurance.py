"""This script plays and saves rounds with the firmware's core alone, under any Python.

Arguments: the folder that holds rps, a brain, a number of rounds, and how often to report.
Each report has the rounds played, a checksum of every move and reason so far, a checksum of nvm,
and the bytes of heap in use (0 on CPython).
"""

import gc
import sys
from binascii import crc32

sys.path.insert(0, sys.argv[1])

from rps.brain_runner import BrainRunner
from rps.save.store import Store

# A board loads this ready compiled at each rewrite. Compiling it each time would take over 30 KB.
__import__("rps.save.snapshot")


class Dice:
    """The same draws on every Python, in small integers."""

    def __init__(self) -> None:
        self._first, self._second = 1, 1

    def randrange(self, limit: int) -> int:
        self._first = self._first * 171 % 30269
        self._second = self._second * 172 % 30307
        return (self._first * 30307 + self._second) % limit


def main(brain: str, rounds: int, report_every: int) -> None:
    dice = Dice()
    nvm = bytearray(b"\xff" * 4096)
    store = Store(nvm, True, BrainRunner(dice.randrange))
    game = store.game
    game.pick_brain(game.brain_number(brain))
    player = history = 0
    gc.collect()  # As the machine does before it loads a brain.
    for played in range(1, rounds + 1):
        while game.thinking:
            game.think()
        assert game.move is not None
        history = crc32(f"{game.move}{game.reason}".encode(), history)
        # A player with a habit that changes now and then, and some noise.
        player = dice.randrange(3) if dice.randrange(3) == 0 else (player + played // 150) % 3
        game.play(player, game.move)
        store.save(game.match.over)
        if game.match.over:
            game.new_match()
        if played % report_every == 0:
            gc.collect()
            print(played, history, crc32(nvm), getattr(gc, "mem_alloc", int)())


main(sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
