"""This module holds a brain to the rules, and names it and the round when it breaks one."""

from collections.abc import Callable
from multiprocessing import parent_process
from typing import Any

from rps.brains import Brain
from rps_tools.sandbox import faults, worker_status


class Refereed(Brain):
    """The brain that `make` returns. `file` is what its tracebacks call it."""

    def __init__(self, make: Callable[[], Brain], name: str, file: str) -> None:
        self.name, self.file = name, file
        self.round = 0
        self.brain: Brain = self.call(make)
        self.round = 1

    def call(self, work: Callable[..., Any], *arguments: object) -> Any:
        worker_status.begin(self.name, self.round)
        try:
            return work(*arguments)
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and not parent_process():
                raise  # A real Ctrl-C, which never reaches a worker.
            fault = faults.describe(error, self.name, self.file)
            message = f"{fault} ({faults.when(self.round)}){faults.remedy(error)}"
            raise faults.Fault(message, self.name, raised=True) from None
        finally:
            worker_status.end()

    def choose(self) -> int:
        move: int = self.call(self._legal_move)
        return move

    def _legal_move(self) -> int:
        if type(self.brain).choose is Brain.choose:
            raise NotImplementedError("a brain needs a method called choose")
        move = self.brain.choose()
        if move not in (0, 1, 2):
            legal = "ROCK, PAPER or SCISSORS, which are 0, 1 and 2"
            raise faults.illegal("choose", self.brain.choose, move, legal)
        return int(move)

    def observe(self, player_move: int, machine_move: int) -> None:
        self.call(self.brain.observe, player_move, machine_move)
        self.round += 1

    def start_match(self) -> None:
        self.call(self.brain.start_match)

    def end_match(self, machine_won: bool) -> None:
        self.call(self.brain.end_match, machine_won)
