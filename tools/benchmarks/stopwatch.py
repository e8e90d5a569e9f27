"""This module times taps on the emulator, from the button's release to the round's last pixel."""

from collections.abc import Sequence
from typing import NamedTuple

from benchmarks import rig
from rps_tools.emulator.pico import Pico

_HELD_MS = 40
_BOUNCE_MS = 0.5  # Between the edges of a bounce.
_PATIENCE_MS = 1500  # For the last round's line.


class Tap(NamedTuple):
    picture_ms: float
    next_to_a_rewrite: bool


def time_taps(pico: Pico, moves: Sequence[int], every_ms: int, bounce_ms: int = 0) -> list[Tap]:
    """Tap at that steady pace, from now. There is a Tap for each round that is played.

    A round's console line follows its picture, so the picture is the last change before the line.
    """
    began, seen = pico.ms, len(pico.console)
    presses = [began + every_ms * place for place in range(len(moves))]
    edges = [
        (at + _BOUNCE_MS * step, rig.gpios(pico)[move], is_down == (step % 2 == 0))
        for pressed, move in zip(presses, moves, strict=True)
        for at, is_down in ((pressed, True), (pressed + _HELD_MS, False))
        for step in range(round(bounce_ms / _BOUNCE_MS) + 1)
    ]
    drawn: list[float] = []
    picture, changed, last_change = pico.screen().tobytes(), began, pico.last_pixel_change()
    while len(drawn) < len(moves) and pico.ms < presses[-1] + _PATIENCE_MS:
        while edges and edges[0][0] <= pico.ms:
            _, gpio, is_down = edges.pop(0)
            pico.pin(gpio, 0 if is_down else None)
        is_awaited = pico.ms >= presses[len(drawn)] + _HELD_MS
        to_next_edge = edges[0][0] - pico.ms if edges else 1
        pico.run(min(1, to_next_edge) if is_awaited else to_next_edge)
        if (change := pico.last_pixel_change()) != last_change:
            last_change, earlier, picture = change, picture, pico.screen().tobytes()
            if change and picture != earlier:
                changed = change
        drawn += [changed] * (len(rig.players(pico.console[seen:])) - len(drawn))
    erases = [step.ms for step in pico.flash_operations() if step.kind == "erase"]
    return [
        Tap(done - pressed - _HELD_MS, any(abs(erase - pressed) < every_ms for erase in erases))
        for pressed, done in zip(presses, drawn, strict=False)
    ]
