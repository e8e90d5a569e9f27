"""A panel is a kind of display, which knows how it is opened, dimmed and put to sleep."""

import displayio
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from busdisplay import BusDisplay
    from microcontroller import Pin

    Pins = dict[str, Pin]

BRIGHT, DIM, OFF = 1.0, 0.1, 0.0
_ADDRESSES = const((0x3C, 0x3D))


class Panel:
    """This is a display with a backlight.

    `dims` is False if the backlight is only ever on or off. A built-in display keeps whatever
    rotation the last program gave it, so its board file names the right one.
    """

    def __init__(
        self, display: "BusDisplay", dims: bool = True, rotation: "int | None" = None
    ) -> None:
        self.display, self.dims = display, dims
        display.auto_refresh = False  # A refresh at any moment could delay a tap's picture.
        if rotation is not None:
            display.rotation = rotation

    def turn_over(self) -> None:
        self.display.rotation = (self.display.rotation + 180) % 360

    def light(self, level: float) -> None:
        self.display.brightness = BRIGHT if level == DIM and not self.dims else level

    def connected(self) -> bool:
        """Once this is False, the panel is closed and must be opened anew."""
        return True


class Oled(Panel):
    """An OLED still glows at a brightness of 0, so it is switched off with a command."""

    def light(self, level: float) -> None:
        if level != OFF:
            self.display.brightness = level
        self.display.bus.send(0xAE if level == OFF else 0xAF, b"")


class I2cOled(Oled):
    """This is an OLED on the I2C pins, at either usual address. It may be unplugged in play."""

    def __init__(
        self,
        pins: "Pins",
        driver: "Callable[..., BusDisplay]",
        size: "tuple[int, int]",
        **options: int,
    ) -> None:
        import busio
        from i2cdisplaybus import I2CDisplayBus

        displayio.release_displays()
        self._i2c = busio.I2C(pins["SCL"], pins["SDA"], frequency=400_000)
        for self._address in _ADDRESSES:
            if self._answers():
                break
        else:
            self._i2c.deinit()
            raise OSError("nothing answers at I2C address 0x3C or 0x3D")
        try:
            bus = I2CDisplayBus(self._i2c, device_address=self._address)
            display = driver(bus, width=size[0], height=size[1], auto_refresh=False, **options)
        except Exception:
            self._close()
            raise
        super().__init__(display)

    def connected(self) -> bool:
        if self._answers():
            return True
        self._close()
        return False

    def _close(self) -> None:
        displayio.release_displays()
        self._i2c.deinit()  # Releasing a display leaves its bus open.

    def _answers(self) -> bool:
        """displayio ignores bus errors, so ask the chip ourselves."""
        if not self._i2c.try_lock():
            return False
        try:
            self._i2c.writeto(self._address, b"")
        except OSError:
            return False
        finally:
            self._i2c.unlock()
        return True


def quick_ssd1306(bus: "Any", **options: "Any") -> "BusDisplay":
    """A driver that sends the very commands that Adafruit's does, but joined into one.

    displayio pauses after each command, and those pauses would add 0.15 s to the start.
    """
    from busdisplay import BusDisplay

    rows = options["height"]
    setup = (
        b"\xae"  # Display off.
        b"\x14"  # The number of bytes that follow.
        b"\x20\x00\x81\xcf"  # Horizontal addressing, contrast.
        b"\xa1\xa6\xc8"  # Right way up, not inverted.
        # The rows, then the glass's clock, timing, wiring and voltage.
        + bytes((0xA8, rows - 1, 0xD5, 0x80, 0xD9, 0xF1, 0xDA, 0x12 if rows > 32 else 0x02))
        + b"\xdb\x40\x8d\x14\xaf"  # The last three: charge pump on, display on.
    )
    return BusDisplay(
        bus,
        setup,
        color_depth=1,
        grayscale=True,
        pixels_in_byte_share_row=False,
        single_byte_bounds=True,
        data_as_commands=True,
        set_column_command=0x21,
        set_row_command=0x22,
        brightness_command=0x81,
        **options,
    )
