"""This script runs on the board to describe it and a board file, which the host never runs."""

import board
import supervisor

_KEYS = ("BOARD_IDS", "PINS", "PRESSED", "PULL", "SIZE", "NEOPIXELS")


def safe_mode() -> str:
    return str(getattr(supervisor.runtime, "safe_mode_reason", "NONE")).split(".")[-1]


def pin_ids() -> "dict[str, int]":
    """Two names of one pin have one number. A Pico W's LED is a CywPin, on its radio."""
    things = {name: getattr(board, name) for name in dir(board)}
    return {name: id(pin) for name, pin in things.items() if type(pin).__name__.endswith("Pin")}


def describe(source: str) -> "dict[str, object] | str":
    """Its values, or the error that it raises."""
    names: dict[str, object] = {}
    try:
        exec(source, names)
    except Exception as error:
        return repr(error)
    return {key: names[key] for key in _KEYS if key in names}
