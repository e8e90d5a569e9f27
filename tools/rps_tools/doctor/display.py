"""This check finds the display, and asks the user whether it shows what it is sent."""

from collections.abc import Iterator

from rps_tools.doctor.board_scripts import BoardScripts
from rps_tools.doctor.findings import FAULT, NOTE, OK, Finding
from rps_tools.doctor.prompter import Prompter
from rps_tools.doctor.wiring import Wiring

_OLED_ADDRESSES = (0x3C, 0x3D)
_WRONG_OLED = (
    "Noise, one good strip or a missing edge means another chip or size than the build's. "
    "`rps boards` lists the builds, such as pico-ssd1306 and pico-sh1106: give the other to "
    "`rps flash --board`."
)


def check(scripts: BoardScripts, wiring: Wiring, prompter: Prompter) -> Iterator[Finding]:
    is_i2c = {"SDA", "SCL"} <= wiring.pins.keys()
    if is_i2c:
        yield (finding := _look_on_the_bus(scripts, wiring.pins["SDA"], wiring.pins["SCL"]))
        if finding.verdict == FAULT:
            return
    result = scripts.call("display.draw_card", wiring.board_file, wiring.pins)
    if isinstance(result, tuple):
        kind, message = result
        advice = (
            f"{message}\nMend any fault in the files first. If you moved its pins in "
            "settings.toml, the chip may be unable to use them for a display: move them back."
        )
        yield Finding(FAULT, "Display", f"It could not be opened ({kind}).", advice)
        return
    timing = f"A whole picture takes {result} ms."
    answer = prompter.ask("Does the screen show a frame along all four edges, with a cross in it?")
    if answer == "no":
        advice = _WRONG_OLED if is_i2c else "Check that it is seated well, and the right way round."
        yield Finding(FAULT, "Display", f"The test picture is wrong. {timing}", advice)
    elif answer:
        yield Finding(OK, "Display", f"The test picture is right. {timing}")
    else:
        advice = "Run `rps doctor` again, and answer its questions."
        yield Finding(NOTE, "Display", f"Nobody looked at the test picture. {timing}", advice)


def _look_on_the_bus(scripts: BoardScripts, sda: str, scl: str) -> Finding:
    def fault(fact: str, advice: str) -> Finding:
        return Finding(FAULT, "Display", fact, advice)

    wires = f"Connect VCC to 3V3, GND to GND, SDA to {sda} and SCL to {scl}."
    has_sda, has_scl = scripts.call("display.pulled_up", sda, scl)
    if not (has_sda or has_scl):
        return fault(f"Nothing that has power is on {sda} or {scl}.", wires)
    if not (has_sda and has_scl):
        role, pin = ("SCL", scl) if has_sda else ("SDA", sda)
        return fault(f"The {role} wire does not reach {pin}, or it touches ground.", wires)
    addresses = scripts.call("display.scan", sda, scl)
    for address in _OLED_ADDRESSES:
        if address in addresses:
            return Finding(OK, "Display", f"It answers at 0x{address:02X}, on {sda} and {scl}.")
    if addresses:
        found = ", ".join(f"0x{address:02X}" for address in addresses[:4])
        advice = "That is not an OLED, which has 0x3C or 0x3D. `rps boards` lists those that fit."
        return fault(f"Something answers at {found}, but no display does.", advice)
    if scripts.call("display.scan", scl, sda):
        return fault("SDA and SCL are swapped.", f"Put SDA on {sda} and SCL on {scl}.")
    advice = f"{wires} Check GND first, and that the pins are soldered. Else it may be broken."
    return fault("Nothing answers, with SDA and SCL either way round.", advice)
