"""This benchmark watches the emulated Pico's free heap over hundreds of rounds with menu visits."""

import random
import re
from collections.abc import Iterator
from typing import Any

from benchmarks import rig
from benchmarks.endurance import ON_BOARD
from rps_tools.common.errors import CommandError

_LAP = 40  # Rounds between menu visits: too few to end a match to 50.


def probes(console: str) -> list[tuple[int, int]]:
    """(microseconds of thought, free bytes) for each line from on_board/probe.py."""
    return [(int(us), int(free)) for us, free in re.findall(r"think_us=(\d+) free=(\d+)", console)]


def laps(brain: str, rounds: int, **options: Any) -> Iterator[tuple[int, int, int]]:
    """For each lap: the rounds so far, the slowest thought in microseconds, the least free heap."""
    dice = random.Random(3)
    probe = {"code.py": (ON_BOARD / "probe.py").read_bytes()}
    with rig.flashed_pico(files=probe, nvm=rig.used_memory(brain, journal=1), **options) as pico:
        pico.run(rig.FIRST_START_MS, rig.READY)
        while (played := len(rig.players(pico.console))) < rounds:
            rig.visit_menu(pico)
            output = rig.tap_fast(pico, dice.choices(range(3), k=_LAP))
            rig.require_no_crash(pico)
            if len(rig.players(output)) < _LAP:  # The match ended: start the next.
                output += rig.tap(pico, "R" * 8, 1000)
            if not probes(output):
                raise CommandError(f"the game stopped after {played} rounds")
            thoughts, heaps = zip(*probes(output), strict=True)
            yield played + len(rig.players(output)), max(thoughts), min(heaps)
