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
_STATUS_OFF = const(0x40)  # This bit means the same on the SSD1306, SH1106 and SH1107.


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
    """This is an OLED on the I2C pins, at either usual address. Its wires may come loose in play.

    A chip that has lost power, even for a moment, answers again but has forgotten its set-up and
    is switched off. Its status byte shows that, as long as nothing else switches it on or off.
    """

    def __init__(
        self,
        pins: "Pins",
        driver: "Callable[..., BusDisplay]",
        size: "tuple[int, int]",
        **options: int,
    ) -> None:
        import busio

        displayio.release_displays()
        self._i2c = busio.I2C(pins["SCL"], pins["SDA"], frequency=400_000)
        self._driver, self._options = driver, dict(options, width=size[0], height=size[1])
        self._status, self._is_asleep = bytearray(1), False
        for self._address in _ADDRESSES:
            if self._answers(False):
                break
        else:
            self._i2c.deinit()
            raise OSError("nothing answers at I2C address 0x3C or 0x3D")
        try:
            super().__init__(self._set_up())
        except Exception:
            self._close()
            raise
        self._has_status = self._answers(True)  # Some makers' chips cannot be read.

    def light(self, level: float) -> None:
        if level == OFF:
            super().light(OFF)
        elif not self._is_asleep:
            self.display.brightness = level
        elif self._answers(False):
            # A loss of power leaves no trace on a chip that is off anyway, so it is set up again.
            rotation = self.display.rotation
            self.display = self._set_up()
            self.display.rotation, self.display.brightness = rotation, level
        self._is_asleep = level == OFF

    def connected(self) -> bool:
        if self._answers(self._has_status and not self._is_asleep):
            return True
        self._close()
        return False

    def _set_up(self) -> "BusDisplay":
        from i2cdisplaybus import I2CDisplayBus

        displayio.release_displays()
        bus = I2CDisplayBus(self._i2c, device_address=self._address)
        return self._driver(bus, auto_refresh=False, **self._options)

    def _close(self) -> None:
        displayio.release_displays()
        self._i2c.deinit()  # Releasing a display leaves its bus open.

    def _answers(self, must_be_on: bool) -> bool:
        """displayio ignores bus errors, so ask the chip ourselves."""
        if not self._i2c.try_lock():
            return False
        try:
            # After the control byte for commands, a read gives the status and not a pixel.
            self._i2c.writeto(self._address, b"\0")
            if must_be_on:
                self._i2c.readfrom_into(self._address, self._status)
        except OSError:
            return False
        finally:
            self._i2c.unlock()
        return not (must_be_on and self._status[0] & _STATUS_OFF)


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
