"""This module stands in for CircuitPython's pwmio."""

import operator

from rps_tools.simulator.pins import PinUser, bench, gpio
from rps_tools.simulator.workbench import Pin

FULL_DUTY = 0xFFFF
LED_ROLES = ("LED_RED", "LED_GREEN", "LED_BLUE")
_HIGHEST_HZ = 62_500_000


def _valid(frequency: int) -> int:
    if not 0 < operator.index(frequency) <= _HIGHEST_HZ:
        raise ValueError("Invalid frequency")
    return frequency


class PWMOut(PinUser):
    __slots__ = ("_frequency", "_heard", "is_variable")

    def __init__(
        self,
        pin: Pin,
        *,
        duty_cycle: int = 0,
        frequency: int = 500,
        variable_frequency: bool = False,
    ) -> None:
        self._frequency, self.is_variable, self._heard = _valid(frequency), variable_frequency, 0
        super().__init__(pin)
        try:
            self._take_channel(gpio(pin))
        except (ValueError, RuntimeError):
            super().deinit()
            raise
        self.duty_cycle = duty_cycle & FULL_DUTY

    def _take_channel(self, number: int | None) -> None:
        """An RP2 has 16 channels, in pairs (slices) that share a frequency."""
        if number is None:
            return
        channel, parts = f"PWM{number % 16}", bench().peripherals
        if channel in parts:
            raise RuntimeError("Internal resource(s) in use")
        partner = parts.get(f"PWM{number % 16 ^ 1}")
        if isinstance(partner, PWMOut):
            if self.is_variable:
                raise ValueError("Invalid variable_frequency")
            if partner.is_variable:
                raise RuntimeError("Internal resource(s) in use")
            if partner.frequency != self._frequency:
                raise ValueError("Invalid frequency")
        parts[channel] = self

    @property
    def duty_cycle(self) -> int:
        return bench().duty[self.pin_name()]

    @duty_cycle.setter
    def duty_cycle(self, duty: int) -> None:
        name = self.pin_name()
        if not 0 <= operator.index(duty) <= FULL_DUTY:
            raise ValueError("duty_cycle must be 0-65535")
        bench().duty[name] = duty
        self._note_tone()

    @property
    def frequency(self) -> int:
        self.pin_name()
        return self._frequency

    @frequency.setter
    def frequency(self, frequency: int) -> None:
        self.pin_name()
        if not self.is_variable:
            raise AttributeError("Invalid variable_frequency")
        self._frequency = _valid(frequency)
        self._note_tone()

    def deinit(self) -> None:
        if self._pins:
            self.duty_cycle = 0
            del bench().duty[self.pin_name()]
        super().deinit()

    def _note_tone(self) -> None:
        name, roles = self.pin_name(), bench().roles
        hertz = self._frequency if 0 < self.duty_cycle < FULL_DUTY else 0
        if hertz != self._heard and name not in map(roles.get, LED_ROLES):
            self._heard = hertz
            bench().tones.append((bench().now, name, hertz))
