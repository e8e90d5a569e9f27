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


def _scene(pico: Pico) -> str:
    rig.require_no_crash(pico)
    return readings(pico.console[-2000:])[-1].scene


def _tap_until(pico: Pico, scenes: set[str], letters: str, after_ms: int) -> None:
    for letter in letters * 20:
        if _scene(pico) in scenes:
            return
        rig.tap(pico, letter, after_ms)
    raise CommandError(f"the game never came to {' or '.join(sorted(scenes))}")


def _pick(pico: Pico, steps: int) -> str:
    """Choose the item so far down a list, even if that ends the match. Returns the output."""
    output = rig.tap(pico, "P" * steps + "S") + pico.run(1000)
    if _scene(pico) == "Question":
        output += rig.tap(pico, "P") + pico.run(1000)
    return output


def _back_to_the_game(pico: Pico) -> None:
    if _scene(pico) not in ("Result", "Summary"):
        _tap_until(pico, {"Play", "Learning", "Result", "Summary"}, "H", 400)
    _tap_until(pico, {"Play", "Learning"}, "R", 700)


def _tour(pico: Pico, brain: str) -> None:
    _tap_until(pico, {"Result", "Summary"}, "RPS", 250)
    _tap_until(pico, {"Play"}, "R", 700)
    visits = list(_GLANCES.items())
    if brain == DEFAULT:
        visits += [("Watch it learn", "P"), ("Open hand", "P"), ("Watch it learn", "")]
    for item, taps in visits:
        rig.open_item(pico, item, named=True)
        rig.tap(pico, taps, 250)
        _back_to_the_game(pico)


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
        yield f"{playing}, rewriting nvm", min(readings(pico.console))
        rig.open_item(pico, "Match length", named=True)
        _pick(pico, 1)  # From the longest round to the shortest.
        for brain in [*brains] * times:
            seen = len(pico.console)
            rig.open_item(pico, "Brain", named=True)
            steps = (LADDER.index(brain) - LADDER.index(playing)) % len(LADDER)
            if f"ready brain={brain} " not in _pick(pico, steps):
                raise CommandError(f"the menu did not change to {brain}")
            playing = brain
            _tour(pico, brain)
            rig.require_no_crash(pico)
            found = readings(pico.console[seen:])
            wanted = _SCENES | _WATCHED_SCENES if brain == DEFAULT else _SCENES
            if missed := wanted - {reading.scene for reading in found}:
                raise CommandError(f"the tour with {brain} missed {', '.join(sorted(missed))}")
            yield brain, min(found)
