"""The two kinds of coloured light. Each shows a list of colours, as 0xRRGGBB."""

import digitalio
from microcontroller import Pin

from rps import Sequence


class Pixels:
    """NeoPixels. `keys` says that the first three lie under the buttons.

    `order` is that of a pixel's bytes. A W at its end is a white LED, which stays dark.
    """

    def __init__(
        self,
        pin: Pin,
        count: int,
        power: "Pin | None" = None,
        keys: bool = False,
        order: str = "GRB",
    ) -> None:
        from neopixel_write import neopixel_write

        self.count, self.keys, self._write = count, keys, neopixel_write
        self._wire = digitalio.DigitalInOut(pin)
        self._wire.switch_to_output(False)
        self._strip_order = order
        self._bytes = bytearray(len(order) * count)
        if power:
            self._power = digitalio.DigitalInOut(power)
            self._power.switch_to_output(True)

    def show(self, colors: "Sequence[int]") -> None:
        data, order, at = self._bytes, self._strip_order, 0
        red, green = order.index("R"), order.index("G")
        for color in colors:
            data[at + red], data[at + green] = color >> 16, color >> 8 & 255
            data[at + 2] = color & 255
            at += len(order)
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
