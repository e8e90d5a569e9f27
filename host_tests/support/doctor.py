"""What the doctor's tests share."""

from dataclasses import replace

from rps_tools.common import builds
from rps_tools.doctor import wiring

PICO_PINS = {f"GP{number}": number for number in range(29)} | {"LED": 25}


def read_wiring(text=b"", own_brains=()):
    build = builds.load("pico-ssd1306")
    values = vars(build.module)
    return wiring.read("raspberry_pi_pico", build.source, values, PICO_PINS, text, own_brains)


def pico_wiring(**changes):
    return replace(read_wiring(), **changes)
