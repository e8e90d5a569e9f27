"""This module plays one game between a brain and a live or recorded opponent.

A game's record is the brain's gain in each round: +1, 0 or -1.
"""

from array import array
from collections.abc import Sequence
from typing import Protocol

from rps.rules import DRAW, LOSS, WIN, outcome
from rps_tools.recordings import Recording

Game = Sequence[int]

GAIN = {DRAW: 0, WIN: -1, LOSS: +1}  # Outcomes are the player's.


class Side(Protocol):
    """A brain or its opponent. Each sees the other as the player and itself as the machine."""

    def choose(self) -> int: ...

    def observe(self, player_move: int, machine_move: int, /) -> None: ...


def play(brain: Side, opponent: Side, rounds: int) -> Game:
    gains = array("b")
    for _ in range(rounds):
        machine_move, player_move = brain.choose(), opponent.choose()
        gains.append(GAIN[outcome(player_move, machine_move)])
        brain.observe(player_move, machine_move)
        opponent.observe(machine_move, player_move)
    return gains


def replay(brain: Side, recording: Recording) -> Game:
    """The brain is scored on its own choice, but learns from the round that the person saw."""
    gains = array("b")
    for player_move, recorded_move in recording.rounds():
        gains.append(GAIN[outcome(player_move, brain.choose())])
        brain.observe(player_move, recorded_move)
    return gains
