"""This module works out what the simulated board's NeoPixels and RGB LED look like."""

from typing import NamedTuple

from rps_tools.simulator.pwm import FULL_DUTY, LED_ROLES
from rps_tools.simulator.workbench import Workbench

Color = tuple[int, int, int]
DARK = (0, 0, 0)
_GLARE = 0.2  # An LED at a tenth of its power still looks bright.


class Lights(NamedTuple):
    keys: list[Color]  # Under rock, paper and scissors, if they are lit.
    rows: list[list[Color]]


def _seen(red: float, green: float, blue: float) -> Color:
    """The colour on a monitor, for shares of full power."""
    peak = max(red, green, blue)
    gain = 255 * peak**_GLARE / peak if peak else 0
    return round(red * gain), round(green * gain), round(blue * gain)


def _pixels(data: bytes, count: int, order: str = "GRB") -> list[Color]:
    size = len(order)
    levels = [level / 255 for level in data.ljust(size * count, b"\0")]
    pixels = [dict(zip(order, levels[size * at :], strict=False)) for at in range(count)]
    return [_seen(*(min(1, led[hue] + led.get("W", 0)) for hue in "RGB")) for led in pixels]


def look(bench: Workbench) -> Lights:
    board, roles = bench.build.module, bench.roles
    keys: list[Color] = []
    rows = []
    if "NEOPIXEL" in roles:
        powered = "NEOPIXEL_POWER" not in roles or bench.outputs.get(roles["NEOPIXEL_POWER"])
        data = bench.pixels.get(roles["NEOPIXEL"], b"") if powered else b""
        pixels = _pixels(data, getattr(board, "NEOPIXELS", 1))
        if getattr(board, "LIT_KEYS", False):
            keys, *rows = (pixels[at : at + 3] for at in range(0, len(pixels), 3))
        else:
            rows.append(pixels)
    if roles.keys() & set(LED_ROLES):
        duties = [bench.duty.get(roles.get(role, ""), FULL_DUTY) for role in LED_ROLES]
        rows.append([_seen(*(1 - duty / FULL_DUTY for duty in duties))])
    strips = [data for pin, data in bench.pixels.items() if pin != roles.get("NEOPIXEL")]
    order = bench.strip_order
    return Lights(keys, rows + [_pixels(data, len(data) // len(order), order) for data in strips])
