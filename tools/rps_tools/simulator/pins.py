"""This module holds the connected Workbench, and claims its pins, for every hardware stand-in."""

import re
from collections.abc import Sequence

from rps_tools.simulator.workbench import Pin, Workbench

_bench: Workbench


def bench() -> Workbench:
    return _bench


def use(workbench: Workbench) -> None:
    global _bench
    _bench = workbench


def gpio(pin: Pin) -> int | None:
    """The pin's number on an RP2 chip, where its name tells."""
    match = re.fullmatch(r"GP(\d+)(_A\d)?", pin.name)
    return int(match[1]) if match else None


class PinUser:
    __slots__ = ("_pins",)

    def __init__(self, *pins: Pin) -> None:
        self._pins: list[Pin] = []
        try:
            for pin in pins:
                bench().claim(pin)
                self._pins.append(pin)
        except (TypeError, ValueError):
            PinUser.deinit(self)
            raise

    def deinit(self) -> None:
        bench().claimed.difference_update(self._pins)
        self._pins = []
        for part in [part for part, user in bench().peripherals.items() if user is self]:
            del bench().peripherals[part]

    def pin_name(self) -> str:
        if not self._pins:
            raise ValueError("Object has been deinitialized and can no longer be used.")
        return self._pins[0].name

    def _take_peripheral(self, kind: str, period: int, places: Sequence[int]) -> None:
        """An RP2 has two of a kind. Its pins belong to each in turn, and each pin has one job."""
        numbers = [number for pin in self._pins if (number := gpio(pin)) is not None]
        if len(numbers) < len(self._pins):
            return
        units = {f"{kind}{number // period % 2}" for number in numbers}
        jobs = [number % min(period, 4) for number in numbers]
        if len(units) > 1 or jobs != list(places):
            self.deinit()
            raise ValueError("Invalid pins")
        if bench().peripherals.setdefault(units.pop(), self) is not self:
            self.deinit()
            raise ValueError(f"{kind} peripheral in use")
