"""Finds a tap that began and ended while flash was being erased.

An erase stops all code for some 50 ms, `keypad` included. But an RP2 chip notes every rise and
fall of a pin in hardware, and keeps the note until it is cleared.
"""

import sys

import microcontroller
from micropython import const

from rps import Any
from rps.devices import BUTTON_ROLES, pins
from rps.devices.buttons import PRESS, TAP
from rps.devices.hardware import Hardware

# IO_BANK0's INTR registers, which have four bits for each pin. A 1 that is written clears a bit.
_REGISTERS = {"RP2040": 0x400140F0, "RP2350": 0x40028230}
_FELL_AND_ROSE = const(0b1100)
_SCAN_US = const(5000)  # By then `keypad` has seen a press that has only just begun.


class Lookout:
    """It watches from when it is made until `report`. On other chips it does nothing."""

    def __init__(self, hardware: "Hardware | None") -> None:
        self._watched: list[tuple[int, Any, int]] = []  # A button, its register, and its place.
        if not hardware or sys.platform not in _REGISTERS:
            return
        from memorymap import AddressRange

        self._buttons = buttons = hardware.buttons
        wired, chip = pins(hardware.names), microcontroller.pin  # type: ignore[attr-defined]
        gpios = {id(getattr(chip, name)): name[4:] for name in dir(chip) if name[:4] == "GPIO"}
        for button, role in enumerate(BUTTON_ROLES):
            word, place = divmod(int(gpios[id(wired[role])]), 8)
            register = AddressRange(start=_REGISTERS[sys.platform] + 4 * word, length=4)
            self._watched.append((button, register, place))
        buttons.poll()
        self._edge_times = list(buttons._edge_times)
        self._in_motion = list(buttons._down) + buttons._bouncing  # Their bounce is no tap.
        self._turn = len(buttons.gestures) + bool(buttons._tappers)  # After a press that has begun.
        for _, register, place in self._watched:
            register[0:4] = (_FELL_AND_ROSE << 4 * place).to_bytes(4, "little")

    def report(self) -> None:
        """Hand any such tap to the buttons, as if they had seen it."""
        moved = [
            button
            for button, register, place in self._watched
            if register[0:4][place // 2] >> place % 2 * 4 & _FELL_AND_ROSE == _FELL_AND_ROSE
        ]
        if not moved:
            return
        buttons, turn = self._buttons, self._turn
        microcontroller.delay_us(_SCAN_US)
        buttons.poll()
        for button in moved:
            was_seen = buttons._edge_times[button] != self._edge_times[button]
            if not was_seen and button not in self._in_motion and turn <= len(buttons.gestures):
                buttons.gestures[turn:turn] = [(PRESS, button), (TAP, button)]
