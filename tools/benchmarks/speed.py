"""How quick the whole machine is on the emulated Pico."""

import random
from dataclasses import dataclass
from typing import Any

from benchmarks import rig
from benchmarks.endurance import ON_BOARD
from benchmarks.stopwatch import time_taps
from rps.brains import DEFAULT
from rps_tools.emulator.pico import Pico

BASELINE = "baseline"
WATCHED = "learning view"
_HOLD_MS = 700
_FAST_MS = 125  # Eight taps a second.


@dataclass
class Speed:
    name: str
    ready_ms: float
    picture_ms: list[float]
    taps: int
    taps_played: int
    menu_ms: float | None = None
    by_rewrite_ms: float | None = None  # The slowest picture next to a rewrite of nvm.


def _ready_ms(pico: Pico) -> float:
    # CircuitPython spends a second on boot_out.txt the first time that it sees a drive. A board
    # has been through that before anyone can flash it.
    pico.run(2700)
    pico.power_cycle()
    pico.run(9000, rig.READY)
    return pico.ms


def _menu_ms(pico: Pico) -> float:
    held = pico.ms + _HOLD_MS
    pico.press(rig.gpios(pico)[0], hold=_HOLD_MS + 50, after=2000)
    return (pico.last_pixel_change() or 0) - held


def _from_outside(pico: Pico, name: str, moves: list[int], calm_ms: int) -> Speed:
    """Every tap is timed: one at the very moment of `ready`, the fast ones, and calm ones."""
    ready_ms = _ready_ms(pico)
    timed = time_taps(pico, [0], calm_ms)
    pico.run(_FAST_MS)
    fast = time_taps(pico, moves, _FAST_MS, bounce_ms=3)
    pico.run(_FAST_MS)
    if len(fast) == len(moves):  # Otherwise nobody can say which picture is whose.
        timed += fast
    timed += time_taps(pico, moves[: len(moves) // 2], calm_ms)
    speed = Speed(name, ready_ms, [], len(moves), len(fast))
    speed.picture_ms = [tap.picture_ms for tap in timed if not tap.next_to_a_rewrite]
    by_rewrite = [tap.picture_ms for tap in timed if tap.next_to_a_rewrite]
    speed.by_rewrite_ms = max(by_rewrite, default=None)
    return speed


def measure(name: str, taps: int, **options: Any) -> Speed:
    """`name` is a brain's, WATCHED or BASELINE. 32 taps stay within one match to 50.

    The `options` are those of `rig.flashed_pico`.
    """
    moves = random.Random(2).choices(range(3), k=taps)
    if name == BASELINE:
        plain = {"code.py": (ON_BOARD / "plain.py").read_bytes()}
        with rig.flashed_pico("feather-ssd1306", plain, **options) as pico:  # It has the driver.
            return _from_outside(pico, name, moves, calm_ms=750)

    brain, watched = (DEFAULT, True) if name == WATCHED else (name, False)
    board, files = rig.with_sound_and_lights(options)
    # The journal is full, so the fast taps meet a brain that is catching up, or else an erase.
    nvm = rig.used_memory(brain, watched=watched, named=True)
    with rig.flashed_pico(board, files, nvm=nvm, **options) as pico:
        speed = _from_outside(pico, name, moves, calm_ms=317)
        speed.menu_ms = _menu_ms(pico)
        rig.require_no_crash(pico)
    return speed
