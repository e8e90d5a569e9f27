"""This code.py runs the whole game, and reports each round's thinking time and free heap."""

import gc
import time

import rps_board

from rps.game.game import Game
from rps.machine import Machine

think = Game.think


def timed_think(game: Game) -> None:
    began = time.monotonic_ns()
    think(game)
    microseconds = (time.monotonic_ns() - began) // 1000
    if not game.thinking:
        gc.collect()
        print(f"probe think_us={microseconds} free={gc.mem_free()}")  # type: ignore[attr-defined]


Game.think = timed_think  # type: ignore[method-assign,assignment]
Machine(rps_board).run()
