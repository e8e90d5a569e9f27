"""This benchmark finds the least free heap on the emulated Pico, over every brain and page."""

import random
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from benchmarks import rig
from benchmarks.endurance import ON_BOARD
from rps.brains import DEFAULT
from rps.brains.catalogue import LADDER
from rps_tools.common.errors import CommandError
from rps_tools.emulator.pico import Pico

PROBE = ON_BOARD / "heap_probe.py"
_SCENES = {
    "Play",
    "Result",
    "Summary",
    "WhatNext",
    "Naming",
    "Choice",
    "Statistics",
    "Question",
    "OpenHand",
    "ButtonTest",
}
_ROOM = 64  # For events. A pause brings on a rewrite once half of it is used.
_SHORT = "Short of memory"  # The machine then drops what is on screen, and goes on.
_RESTART = "Could not carry on"  # The machine then starts again, with a fresh heap.
_NO_FIT = "does not fit in this board's memory"
_WATCHED_SCENES = {"Learning", "OpenCounts"}
# What to tap in each page.
_GLANCES = {
    "Players": "P" * 5 + "SS",  # As far as a new name.
    "Statistics": "P" * 5,
    "Actuary's practice": "",
    "Erase everything": "",
    "Open hand": "P",
    "Button test": "P",
}


class Reading(NamedTuple):
    free: int
    scene: str


def readings(console: str) -> list[Reading]:
    """One for each line from the probe."""
    return [
        Reading(int(free), scene) for scene, free in re.findall(r"probe (\w+) (\d+)\n", console)
    ]


def _tap_until(pico: Pico, scenes: set[str], letters: str, after_ms: int) -> None:
    for letter in letters * 20:
        if readings(pico.console[-2000:])[-1].scene in scenes:
            return
        rig.tap(pico, letter, after_ms)
        rig.require_no_crash(pico)
    raise CommandError(f"the game never came to {' or '.join(sorted(scenes))}")


def _back_to_the_game(pico: Pico) -> None:
    if readings(pico.console[-2000:])[-1].scene not in ("Result", "Summary"):
        _tap_until(pico, {"Play", "Learning", "Result", "Summary"}, "H", 400)
    _tap_until(pico, {"Play", "Learning"}, "R", 700)


def _tour(pico: Pico, brain: str) -> None:
    _tap_until(pico, {"Result", "Summary"}, "RPS", 250)
    _tap_until(pico, {"Play"}, "R", 700)
    visits = list(_GLANCES.items())
    if brain == DEFAULT:
        visits += [("Watch it learn", "P"), ("Open hand", "P"), ("Watch it learn", "")]
    for item, taps in visits:
        for _ in range(2):
            output = rig.open_item(pico, item, named=True) + rig.tap(pico, taps, 250)
            if _RESTART in output:
                pico.run(4000)
            _back_to_the_game(pico)
            if _RESTART not in output and _SHORT not in output:
                break


def _with_mishaps(label: str, console: str) -> str:
    counts = {"shortages": console.count(_SHORT), "restarts": console.count(_RESTART)}
    return label + "".join(f", {name}: {count}" for name, count in counts.items() if count)


def laps(brains: Sequence[str], times: int = 2, **options: Any) -> Iterator[tuple[str, Reading]]:
    """Each brain's worst reading, each time round. `options` are for `rig.flashed_pico`."""
    board, files = rig.with_sound_and_lights(options)
    files["code.py"] = PROBE.read_bytes()
    playing = brains[-1]  # The heaviest, which meets a rewrite.
    nvm = rig.cramped(rig.used_memory(playing, named=True), _ROOM)
    with rig.flashed_pico(board, files, nvm=nvm, **options) as pico:
        pico.run(rig.FIRST_START_MS, rig.READY)
        began = pico.ms
        rig.tap_fast(pico, random.Random(4).choices(range(3), k=_ROOM // 2 + 2))
        rig.tap(pico, "HR", 1500)  # Leaving the menu is a pause.
        if not any(step.kind == "erase" and step.ms > began for step in pico.flash_operations()):
            raise CommandError(f"the game did not rewrite nvm:\n{pico.console[-1000:]}")
        rig.tap(pico, "R", 500)
        yield _with_mishaps(f"{playing}, rewriting nvm", pico.console), min(readings(pico.console))
        rig.open_item(pico, "Match length", named=True)
        rig.tap(pico, "PS", 500)  # From the longest round to the shortest.
        for brain in [*brains] * times:
            seen = len(pico.console)
            rig.open_item(pico, "Brain", named=True)
            steps = (LADDER.index(brain) - LADDER.index(playing)) % len(LADDER)
            if f"ready brain={brain} " not in rig.tap(pico, "P" * steps + "S") + pico.run(1000):
                raise CommandError(f"the menu did not change to {brain}")
            playing = brain
            try:
                _tour(pico, brain)
                rig.require_no_crash(pico)
            except CommandError:
                if _NO_FIT not in pico.console[seen:]:
                    raise
            found = readings(pico.console[seen:])
            label = _with_mishaps(brain, pico.console[seen:])
            if _NO_FIT in pico.console[seen:]:
                yield label + ", until it did not fit", min(found)
                return
            wanted = _SCENES | _WATCHED_SCENES if brain == DEFAULT else _SCENES
            if missed := wanted - {reading.scene for reading in found}:
                raise CommandError(f"the tour with {brain} missed {', '.join(sorted(missed))}")
            yield label, min(found)
