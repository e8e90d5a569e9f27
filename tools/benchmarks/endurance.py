"""This benchmark plays long runs under MicroPython, with a capped heap.

It runs only the firmware's core, which is the part that needs no hardware.
"""

import os
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from rps_tools.common.errors import CommandError
from rps_tools.common.paths import RPS_PACKAGE

ON_BOARD = Path(__file__).parent / "on_board"
# Objects on a 64-bit laptop are about twice their size on a board, so this is about 80 KB there.
HEAP_KB = 160


class Report(NamedTuple):
    rounds: int
    moves_checksum: int
    nvm_checksum: int
    heap_used: int


def micropython() -> list[str]:
    """The command that starts MicroPython with the capped heap."""
    program = shutil.which(os.environ.get("MICROPYTHON") or "micropython")
    if program is None:
        raise CommandError(
            "there is no micropython on PATH or in MICROPYTHON; conda-forge has a package of it"
        )
    return [program, "-X", f"heapsize={HEAP_KB}k"]


def play(interpreter: list[str], brain: str, rounds: int, report_every: int) -> list[Report]:
    arguments = ON_BOARD / "endurance.py", RPS_PACKAGE.parent, brain, rounds, report_every
    done = subprocess.run([*interpreter, *map(str, arguments)], capture_output=True, text=True)
    lines = done.stdout.splitlines()
    if done.returncode or not all(line[0].isdigit() for line in lines):
        raise CommandError(f"{brain} failed under {interpreter[0]}:\n{done.stdout}{done.stderr}")
    return [Report(*map(int, line.split())) for line in lines]
