"""This script redraws the build guide's breadboard picture from the board file.

A test fails while the picture is stale.

A hole has its printed name, such as "a17". Lengths are in the distance between two holes,
and y is 0 in row j, at the top.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rps_tools.common import builds

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "images" / "breadboard.svg"
ROWS = dict(zip("jihgfedcba", (0, 1, 2, 3, 4, 7, 8, 9, 10, 11), strict=True))
# The Pico's pins from left to right, with its USB socket on the left.
PICO = {
    "h": "VBUS VSYS GND 3V3_EN 3V3 ADC_VREF GP28 GND GP27 GP26 "
    "RUN GP22 GND GP21 GP20 GP19 GP18 GND GP17 GP16",
    "c": "GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15",
}
# The free holes beside those pins.
BESIDE = {
    f"{row}{number}": pin
    for row, pins in zip("ja", PICO.values(), strict=True)
    for number, pin in enumerate(pins.split(), 1)
}
BLACK, RED, WHITE, GREY = "#22252a", "#d62828", "#ffffff", "#7b8088"
# Each button's colour, the number of its left legs, and where it gets its ground.
BUTTONS = {
    "Rock": ("#e06c00", 22, "j18"),
    "Paper": ("#0b8fa3", 25, "j13"),
    "Scissors": ("#9340bf", 28, "j8"),
}
OLED = {"GND": (4.6, 20), "VCC": (6.2, 20), "SCL": (7.8, 20), "SDA": (9.4, 20)}
PIXELS_A_HOLE = 22  # So that the picture is shown at its own size in a README.


class Wire(NamedTuple):
    color: str
    start: str  # A hole beside the Pico.
    end: str  # Another hole, or a pin of the OLED.


def wires(pins: dict[str, str]) -> list[Wire]:
    hole = {pin: name for name, pin in BESIDE.items()}
    found = [
        Wire(BLACK, "a3", "GND"),
        Wire(RED, hole["3V3"], "VCC"),
        Wire("#e0b000", hole[pins["SCL"]], "SCL"),
        Wire("#2563eb", hole[pins["SDA"]], "SDA"),
    ]
    for name, (color, left, ground) in BUTTONS.items():
        # Opposite corners of a button are never joined, whichever way it is turned.
        found.append(Wire(color, hole[pins[name.upper()]], f"a{left}"))
        found.append(Wire(BLACK, ground, f"j{left + 2}"))
    return found


def place(name: str) -> tuple[float, float]:
    return OLED.get(name) or (int(name[1:]), ROWS[name[0]])


def box(x: float, y: float, width: float, height: float, fill: str, corner: float = 0.2) -> str:
    size = f'width="{width:g}" height="{height:g}" rx="{corner:g}"'
    return f'<rect x="{x - width / 2:g}" y="{y - height / 2:g}" {size} fill="{fill}"/>'


def dot(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}"/>'


def line(path: str, color: str, width: float) -> str:
    return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width:g}"/>'


def text(x: float, y: float, words: object, fill: str = BLACK, style: str = "") -> str:
    # Browsers refuse very small type, so it is set large and scaled down.
    where = f"translate({x:g} {y:g}) scale({1 / PIXELS_A_HOLE:.4f})"
    turn = " rotate(-90)" * ("up" in style.split())
    return f'<text transform="{where}{turn}" y="4.5" fill="{fill}" class="{style}">{words}</text>'


def breadboard(used: list[str]) -> Iterator[str]:
    yield box(15.5, 5.5, 33, 21, "#f1eee6", 0.5)
    yield box(15.5, 5.5, 33, 0.8, "#dcd8cc", 0)
    for y in (-3.9, -3.1, 14.1, 14.9):  # The power rails, which are not used.
        yield from (dot(x + 0.5, y, 0.14, "#d3cfc3") for x in range(1, 30) if x % 6)
    for x, y in map(place, used):
        yield box(x, 9 if y else 2, 0.7, 4.7, "#cfe3ac", 0.35)
    for row, y in ROWS.items():
        yield from (text(x, y, row, GREY) for x in (-0.2, 31.1))
        yield from (dot(x, y, 0.16, "#8f8c84") for x in range(1, 31))
    yield from (text(x, y, x, GREY, "small") for x in range(1, 31) for y in (-1, 12))


def pico(used: list[str]) -> Iterator[str]:
    yield box(10.4, 5.5, 20.3, 8.3, "#17784a")
    yield box(1, 5.5, 2.1, 2.9, "#c9ccd1") + text(1, 5.5, "USB")
    yield box(2.1, 7.7, 0.6, 0.45, "#b6ff5c") + text(1.1, 7.7, "LED", WHITE, "small")
    yield box(5.2, 6.2, 1.7, 1.2, WHITE, 0.5) + text(5.2, 5.1, "BOOTSEL", WHITE, "small")
    yield box(10.5, 5.5, 2.7, 2.7, BLACK) + text(16, 5.5, "Raspberry Pi Pico", WHITE, "bold")
    yield from (dot(x, ROWS[row], 0.28, "#e3c565") for row in PICO for x in range(1, 21))
    for hole in used:
        x, y = place(hole)
        label_y, side = (8.5, "left") if y else (2.5, "right")
        yield text(x, label_y, BESIDE[hole], WHITE, f"up small bold {side}")


def buttons() -> Iterator[str]:
    for name, (color, left, _) in BUTTONS.items():
        yield from (line(f"M{x} 4V7", "#55595f", 0.36) for x in (left, left + 2))
        yield box(left + 1, 5.5, 2.4, 2.3, "#3a3d42") + dot(left + 1, 5.5, 0.75, color)
        yield box(left + 1, 2.5, 2.85, 1.6, color) + text(left + 1, 2.5, name, WHITE, "bold")


def oled() -> Iterator[str]:
    yield box(7, 24.1, 10, 9.6, "#1d4f9c", 0.4) + box(7, 24.7, 9.4, 5.8, "#0b0c10")
    yield text(7, 23.4, "OLED display", WHITE, "bold")
    yield text(7, 24.9, "Go by the names on yours.", WHITE)
    yield text(7, 25.8, "Their order may differ!", WHITE)
    yield from (text(x, y + 1, name, WHITE, "small bold") for name, (x, y) in OLED.items())


def route(wire: Wire) -> str:
    (x, y), (to_x, to_y) = place(wire.start), place(wire.end)
    if wire.end not in OLED:  # The further it goes, the further out it runs.
        out, lane = (1 if y else -1), 1.6 + (to_x - 22) / 4
        bends = f"v{out * lane:g}q0 {out} 1 {out}H{to_x - 1}q1 0 1 {-out}"
    elif y:
        bends = f"V14C{x} 17 {to_x} 16 {to_x} 19"
    else:  # Round the end of the breadboard, so as to hide nothing.
        bends = f"V-1.6q0 -1 -1 -1H-2q-1 0 -1 1V17q0 1 1 1H{to_x - 1:g}q1 0 1 1"
    return f"M{x} {y}{bends}L{to_x} {to_y}"


def jumper(wire: Wire) -> Iterator[str]:
    yield line(route(wire), WHITE, 0.44) + line(route(wire), wire.color, 0.28)
    for end in (wire.start, wire.end):
        x, y = place(end)
        yield dot(x, y, 0.38, wire.color) + dot(x, y, 0.13, WHITE)
        if end not in OLED:
            y += 1 if y else -1
            yield dot(x, y, 0.49, wire.color) + dot(x, y, 0.41, WHITE)
            yield text(x, y, x, BLACK, "small bold")


def key(x: float, heading: str, listed: list[Wire]) -> Iterator[str]:
    yield text(x, 19.3, heading, BLACK, "left bold")
    for row, wire in enumerate(listed):
        y = 20.5 + 1.05 * row
        yield text(x + 1.2, y, wire.start, BLACK, "right")
        yield line(f"M{x + 1.7} {y:g}h1.6", wire.color, 0.28)
        yield text(x + 3.8, y, wire.end, BLACK, "left")


def draw(pins: dict[str, str]) -> str:
    every = wires(pins)
    holes = [end for wire in every for end in (wire.start, wire.end) if end not in OLED]
    shapes = [
        box(14.5, 12, 37, 35.4, WHITE, 0),
        *breadboard(holes),
        *pico([wire.start for wire in every]),
        *buttons(),
        *oled(),
        *(shape for wire in every for shape in jumper(wire)),
        *key(14.5, "Display: pin-to-socket wires", every[:4]),
        *key(24, "Buttons: pin-to-pin wires", every[4:]),
        text(14.5, 27.5, "The Pico's pins go in rows c and h, from 1 to 20.", BLACK, "left"),
        text(14.5, 28.5, "The holes in each green strip are joined inside.", BLACK, "left"),
    ]
    return "\n".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{37 * PIXELS_A_HOLE}" '
            'viewBox="-4 -5.7 37 35.4" stroke-linecap="round">',
            "<style>text { font: 14px Arial, Helvetica, sans-serif; text-anchor: middle }",
            ".small { font-size: 12px } .bold { font-weight: bold }",
            ".left { text-anchor: start } .right { text-anchor: end }</style>",
            *shapes,
            "</svg>\n",
        )
    )


if __name__ == "__main__":
    PICTURE.write_text(draw(builds.load(builds.REFERENCE).module.PINS), newline="\n")
