"""This module makes Blinka's displayio draw into a Workbench's frame.

Import it after `chip.connect`.

Blinka works out what has changed, and only that is drawn. The bytes on the wire are left out.
"""

import sys
from typing import Any

import bitmaptools
import busdisplay
import displayio
import fourwire
import i2cdisplaybus
from PIL import Image

from rps_tools.simulator import bitmaps, painter
from rps_tools.simulator.chip import I2C, SPI, DigitalInOut, PinUser, bench
from rps_tools.simulator.pwm import PWMOut
from rps_tools.simulator.workbench import Pin

# The type stubs describe CircuitPython's modules, not the insides of Blinka's.
_displayio: Any = displayio
_BlinkaDisplay: Any = busdisplay.BusDisplay
# An OLED's commands for off and on, then an LCD's for sleep and waking, and for off and on.
_PANEL_ON = {0xAE: False, 0xAF: True, 0x10: False, 0x11: True, 0x28: False, 0x29: True}
_BACKLIGHT_HZ = 50_000


class Bus:
    """As on a board, releasing it frees its own pins, but not the I2C or SPI that it was given."""

    def __init__(self, *parts: PinUser) -> None:
        self._parts = parts
        _displayio.allocate_display_bus(self)

    def send(self, command: int, data: bytes) -> None:
        bench().display_on = bench().display_plugged and _PANEL_ON[command]

    def deinit(self) -> None:
        for part in self._parts:
            part.deinit()


class I2CDisplayBus(Bus):
    def __init__(self, i2c_bus: I2C, *, device_address: int) -> None:
        if device_address != bench().display_address:
            raise ValueError(f"Unable to find I2C Display at {device_address:x}")
        super().__init__()


class FourWire(Bus):
    def __init__(
        self,
        spi_bus: SPI,
        *,
        command: Pin,
        chip_select: Pin,
        reset: Pin | None = None,
        baudrate: int = 24_000_000,
    ) -> None:
        super().__init__(PinUser(command, chip_select, *([reset] if reset else [])))


class _Released:
    """On a board, a display that is released turns into an object of None's type."""

    def __getattribute__(self, name: str) -> Any:
        raise AttributeError(f"'NoneType' object has no attribute {name!r}")

    def __setattr__(self, name: str, value: object) -> None:
        getattr(self, name)


class Display(_BlinkaDisplay):  # type: ignore[misc]
    """Upright as it is made, and 16 bits deep, whatever the driver asks of its own chip."""

    def __init__(
        self, bus: Bus, init_sequence: bytes, *, width: int, height: int, **options: Any
    ) -> None:
        unknown = options.keys() - _BlinkaDisplay.__init__.__kwdefaults__.keys()
        if unknown:
            raise TypeError(f"unexpected keyword arguments {sorted(unknown)}")
        self._bus = bus
        self._monochrome = options.get("color_depth") == 1
        self._upright: int = options.get("rotation", 0)
        self._backlight = _claim_backlight(options.get("backlight_pin"))
        super().__init__(None, b"", width=width, height=height, reverse_bytes_in_word=False)
        bench().display_on, bench().display_set_up, bench().upside_down = True, True, False

    @property
    def bus(self) -> Bus:
        return self._bus

    @property
    def rotation(self) -> int:
        return int(self._upright + self._core.rotation) % 360

    @rotation.setter
    def rotation(self, degrees: int) -> None:
        _BlinkaDisplay.rotation.fset(self, (degrees - self._upright) % 360)
        self._core.full_refresh = True
        bench().upside_down = self._core.rotation == 180

    @property
    def brightness(self) -> float:
        return bench().brightness

    @brightness.setter
    def brightness(self, level: float) -> None:
        if not 0 <= level <= 1:
            raise ValueError("brightness must be 0-1")
        bench().brightness = level

    def _release(self) -> None:
        super()._release()
        if self._backlight:
            self._backlight.deinit()
        self.__class__ = _Released  # type: ignore[assignment]

    def refresh(self) -> bool:
        self._painted: Image.Image | None = None
        done: bool = super().refresh()
        bench().frames_drawn += 1
        bench().advance(bench().refresh_ms)
        return done

    def _refresh_area(self, area: Any) -> None:
        clipped = type(area)()
        if not self._core.clip_area(area, clipped) or not bench().display_plugged:
            return
        patch = self._paint(clipped) or self._render(clipped)
        if self._monochrome:
            patch = patch.convert("1", dither=Image.Dither.NONE)
        bench().frame.paste(patch, (clipped.x1, clipped.y1))

    def _paint(self, area: Any) -> Image.Image | None:
        """The quick way, if it knows every layer."""
        if self._painted is None:
            layers, colorspace = list(painter.layers(self.root_group)), self._core.colorspace
            if not all(painter.can_paint(layer, colorspace) for layer in layers):
                return None
            self._painted = painter.paint(layers, colorspace, bench().frame.size)
        return self._painted.crop((area.x1, area.y1, area.x2, area.y2))

    def _render(self, area: Any) -> Image.Image:
        pixels = bytearray((area.size() + 1) // 2 * 4)
        mask = bytearray((area.size() // 32 + 1) * 4)
        self._core.fill_area(area, memoryview(mask).cast("I"), memoryview(pixels).cast("I"))
        return Image.frombytes("RGB", (area.width(), area.height()), bytes(pixels), "raw", "BGR;16")


def _claim_backlight(pin: Pin | None) -> PinUser | None:
    if pin is None:
        return None
    try:
        return PWMOut(pin, frequency=_BACKLIGHT_HZ)
    except (ValueError, RuntimeError):  # Its slice is taken. A board says nothing either.
        output = DigitalInOut(pin)
        bench().can_dim = False
        return output


def connect() -> None:
    """Drop the last board's display, and make this board's if it has one built in."""
    _displayio._stop_background()  # Its thread only serves automatic refresh.
    _displayio.displays.clear()
    _displayio.display_buses.clear()
    vars(bitmaptools).update(
        arrayblit=bitmaps.arrayblit, blit=bitmaps.blit, fill_region=bitmaps.fill_region
    )
    vars(busdisplay).update(BusDisplay=Display)
    vars(fourwire).update(FourWire=FourWire)
    vars(i2cdisplaybus).update(I2CDisplayBus=I2CDisplayBus)
    build, left = bench().build, bench().leftovers
    if left.display_pins:
        Display(
            Bus(PinUser(*(bench().pins[name] for name in left.display_pins))),
            b"",
            width=128,
            height=64,
        )
        bench().display_on = False
    if "DISPLAY" in bench().pins and "DISPLAY" in build.source:
        width, height = build.module.SIZE
        depth = 16 if build.module.COLOR else 1
        display = Display(Bus(), b"", width=width, height=height, color_depth=depth)
        vars(sys.modules["board"]).update(DISPLAY=display)
        display.rotation += left.turned
        display.brightness = left.brightness
        bench().display_on = not left.asleep
        if left.released:
            _displayio.release_displays()
