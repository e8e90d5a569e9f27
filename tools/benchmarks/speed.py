"""This benchmark measures how quick the whole machine is on the emulated Pico."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from benchmarks import rig
from benchmarks.stopwatch import time_taps
from rps.brains import DEFAULT
from rps.save.store import LAST_ROOM
from rps_tools.common.errors import CommandError
from rps_tools.common.paths import FIRMWARE
from rps_tools.emulator.pico import Pico

SIMPLEST = "simplest.py"
WATCHED = "learning view"
_HOLD_MS = 700
_CALM_MS = 317
_EXAMPLES_CALM_MS = 750
_CRAMPED = 40  # Events for which a nearly full save has room.
_FAST_MS = 125  # Eight taps a second.


@dataclass
class Speed:
    name: str
    first_ready_ms: float  # The first start after an install.
    ready_ms: float  # A later one, after a sitting.
    picture_ms: list[float]
    taps: int
    taps_played: int
    menu_ms: float | None = None
    by_rewrite_ms: float | None = None  # The slowest picture next to a rewrite of nvm.


def _wait_for_ready_line(pico: Pico) -> float:
    pico.run(rig.FIRST_START_MS, rig.READY)
    return pico.ms


def _wait_for_first_picture(pico: Pico) -> float:
    """For the example, which can print `ready` before USB has connected, so that nobody hears."""
    pico.run(rig.FIRST_START_MS / 2)
    return pico.last_pixel_change() or 0


def _menu_ms(pico: Pico) -> float:
    held = pico.ms + _HOLD_MS
    pico.press(rig.gpios(pico)[0], hold=_HOLD_MS + 50, after=2000)
    return (pico.last_pixel_change() or 0) - held


def _from_outside(
    pico: Pico, name: str, moves: list[int], calm_ms: int, start: Callable[[Pico], float]
) -> Speed:
    """Every tap is timed: one as soon as `start` returns its time, the fast ones, and calm ones."""
    first_start_ms = start(pico)
    rig.tap(pico, "R", calm_ms)
    pico.power_cycle()
    starts = first_start_ms, start(pico)
    timed = time_taps(pico, [0], calm_ms)
    pico.run(_FAST_MS)
    fast = time_taps(pico, moves, _FAST_MS, bounce_ms=3)
    pico.run(_FAST_MS)
    if len(fast) == len(moves):  # Otherwise nobody can say which picture is whose.
        timed += fast
    timed += time_taps(pico, moves[: len(moves) // 2], calm_ms)
    return Speed(name, *starts, [tap.picture_ms for tap in timed], len(moves), len(fast))


def _by_rewrite_ms(pico: Pico, moves: list[int]) -> float:
    pico.run(rig.FIRST_START_MS, rig.READY)
    rig.tap_fast(pico, moves[: _CRAMPED - LAST_ROOM - 8])
    timed = time_taps(pico, moves[:12], _CALM_MS)
    if len(timed) < 12 or not any(tap.next_to_a_rewrite for tap in timed):
        raise CommandError(f"a tap was lost, or nvm was not rewritten:\n{pico.console[-1000:]}")
    return max(tap.picture_ms for tap in timed)


def measure(name: str, taps: int, **options: Any) -> Speed:
    """`name` is a brain's, WATCHED or SIMPLEST. 32 taps stay within one match to 50.

    The `options` are those of `rig.flashed_pico`.
    """
    moves = random.Random(2).choices(range(3), k=taps)
    if name == SIMPLEST:
        example = {"code.py": (FIRMWARE / "examples" / SIMPLEST).read_bytes()}
        with rig.flashed_pico(rig.with_sound_and_lights(options)[0], example, **options) as pico:
            return _from_outside(pico, name, moves, _EXAMPLES_CALM_MS, _wait_for_first_picture)

    brain, watched = (DEFAULT, True) if name == WATCHED else (name, False)
    board, files = rig.with_sound_and_lights(options)
    # The journal is long, so the fast taps meet a brain that is still catching up.
    nvm = rig.used_memory(brain, watched=watched, named=True)
    with rig.flashed_pico(board, files, nvm=nvm, **options) as pico:
        speed = _from_outside(pico, name, moves, _CALM_MS, _wait_for_ready_line)
        speed.menu_ms = _menu_ms(pico)
        rig.require_no_crash(pico)
    with rig.flashed_pico(board, files, nvm=rig.cramped(nvm, _CRAMPED), **options) as pico:
        speed.by_rewrite_ms = _by_rewrite_ms(pico, moves)
    return speed
