"""This script runs on the board, looks for the display, and draws on it."""

import time

import board
import digitalio
import displayio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def pulled_up(*names: str) -> "list[bool]":
    """A powered module's resistors win over the chip's weak pull towards ground."""
    if not hasattr(board, "DISPLAY"):
        displayio.release_displays()  # The game's display still holds its pins.
    levels = []
    for name in names:
        with digitalio.DigitalInOut(getattr(board, name)) as wire:  # type: ignore[call-arg]
            wire.pull = digitalio.Pull.DOWN
            time.sleep(0.01)
            levels.append(wire.value)
    return levels


def scan(sda: str, scl: str) -> "list[int]":
    """In software, because a chip's own I2C cannot swap its two pins."""
    import bitbangio

    try:
        with bitbangio.I2C(getattr(board, scl), getattr(board, sda)) as bus:  # type: ignore[call-arg]
            bus.try_lock()
            return bus.scan()
    except OSError:  # Something holds the clock low.
        return []


def draw_card(source: str, names: "dict[str, str]") -> "int | tuple[str, str]":
    """A frame and a cross. Returns the milliseconds that it took to send, or the error."""
    try:
        import bitmaptools

        build: dict[str, Any] = {}
        exec(source, build)
        panel = build["open_display"]({role: getattr(board, name) for role, name in names.items()})
        display = panel.display
        right, bottom = display.width - 1, display.height - 1
        card, palette = displayio.Bitmap(right + 1, bottom + 1, 2), displayio.Palette(2)
        palette[0], palette[1] = 0, 0xFFFFFF
        corners = ((0, 0), (right, 0), (0, bottom), (right, bottom))
        for start in corners:
            for end in corners:
                bitmaptools.draw_line(card, start[0], start[1], end[0], end[1], 1)
        display.root_group = displayio.Group()
        display.root_group.append(displayio.TileGrid(card, pixel_shader=palette))
        panel.light(1.0)
        began = time.monotonic_ns()
        display.refresh()
        return (time.monotonic_ns() - began) // 1_000_000
    except Exception as error:
        return type(error).__name__, str(error)
