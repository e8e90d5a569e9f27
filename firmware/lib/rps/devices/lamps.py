"""The two kinds of coloured light. Each shows a list of colours, as 0xRRGGBB."""

import digitalio
from microcontroller import Pin

from rps import Sequence


class Pixels:
    """NeoPixels. `keys` says that the first three lie under the buttons."""

    def __init__(
        self, pin: Pin, count: int, power: "Pin | None" = None, keys: bool = False
    ) -> None:
        from neopixel_write import neopixel_write

        self.count, self.keys, self._write = count, keys, neopixel_write
        self._wire = digitalio.DigitalInOut(pin)
        self._wire.switch_to_output(False)
        self._bytes = bytearray(3 * count)
        if power:
            self._power = digitalio.DigitalInOut(power)
            self._power.switch_to_output(True)

    def show(self, colors: "Sequence[int]") -> None:
        data, at = self._bytes, 0
        for color in colors:  # Green goes first.
            data[at], data[at + 1], data[at + 2] = color >> 8 & 255, color >> 16, color & 255
            at += 3
        self._write(self._wire, data)


class RgbLed:
    """Its red, green and blue are each lit while their pin is low."""

    count, keys = 1, False

    def __init__(self, *pins: Pin) -> None:
        from pwmio import PWMOut

        self._channels = [PWMOut(pin, duty_cycle=0xFFFF, frequency=1000) for pin in pins]

    def show(self, colors: "Sequence[int]") -> None:
        for channel, shift in zip(self._channels, (16, 8, 0)):
            channel.duty_cycle = 0xFFFF - 257 * (colors[0] >> shift & 255)
