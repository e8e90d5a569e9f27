"""This module opens the memory that `rps stats`, `rps backup` and `rps restore` work on.

That is either a board's or the simulator's.
"""

import argparse
import contextlib
from collections.abc import Iterator
from typing import Protocol

from rps.save_format import SIZE
from rps_tools.common import paths
from rps_tools.link import ports, repl
from rps_tools.saves.board_memory import BoardMemory
from rps_tools.saves.memory import SaveFile


class Memory(Protocol):
    name: str

    def read(self) -> bytes: ...

    def write(self, image: bytes) -> None: ...

    def logs(self, image: bytes) -> dict[str, bytes]: ...


class _SimulatorMemory:
    name = "the simulator's memory"

    def __init__(self, save: SaveFile) -> None:
        self._save = save

    def read(self) -> bytes:
        return bytes(self._save[0:SIZE])

    def write(self, image: bytes) -> None:
        self._save[0:SIZE] = image

    def logs(self, image: bytes) -> dict[str, bytes]:
        return {}  # Its log is on this computer already.


def add_arguments(parser: argparse.ArgumentParser) -> "argparse._MutuallyExclusiveGroup":
    """Returns the group, for a command that has yet another source to offer."""
    machine = parser.add_mutually_exclusive_group()
    machine.add_argument("--port", help="the board's serial port; by default, found by USB id")
    machine.add_argument("--simulator", action="store_true", help="the machine of `rps play`")
    return machine


@contextlib.contextmanager
def open_memory(args: argparse.Namespace) -> Iterator[Memory]:
    """A board's game is stopped, which makes it save, and is started again afterwards."""
    if args.simulator:
        with SaveFile(paths.simulator_save()) as save:
            yield _SimulatorMemory(save)
        return
    port = args.port
    if port is None:
        port = ports.choose("For the machine of `rps play`, use --simulator")
    with repl.connect(port) as board:
        yield BoardMemory(board)


def is_blank(image: bytes) -> bool:
    """An ESP32's nvm starts as zeros, and that of the other chips as ones."""
    return set(image) in ({0x00}, {0xFF})
