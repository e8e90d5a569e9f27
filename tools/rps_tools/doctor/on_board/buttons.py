"""This script runs on the board and records what the buttons' pins do. It only reads them."""

import time

import board
import digitalio
import keypad

_scanners: "list[keypad.Keys]" = []


def listen(names: "list[str]", highs: "list[bool]", pull: bool) -> "list[bool]":
    """Start recording, and say which switches conduct now."""
    while _scanners:
        _scanners.pop().deinit()
    conducting = []
    for name, high in zip(names, highs):  # noqa: B905
        pin = getattr(board, name)
        with digitalio.DigitalInOut(pin) as wire:  # type: ignore[call-arg]
            if pull:
                wire.pull = digitalio.Pull.DOWN if high else digitalio.Pull.UP
            time.sleep(0.02)  # For a capacitor across the switch.
            conducting.append(wire.value == high)
        _scanners.append(
            keypad.Keys((pin,), value_when_pressed=high, pull=pull, interval=0.001, max_events=256)
        )
    return conducting


def edges(ms: int) -> "list[list[tuple[int, bool]]]":
    """After that long, each pin's new edges: the time, and whether the switch then conducts."""
    time.sleep(ms / 1000)
    found: list[list[tuple[int, bool]]] = []
    for keys in _scanners:
        found.append([])
        event = keys.events.get()
        while event:
            found[-1].append((event.timestamp, event.pressed))
            event = keys.events.get()
    return found
