"""This package runs real CircuitPython on an emulated Pico, Pico W or MacroPad."""

from rps_tools.emulator.flashed import flashed_pico
from rps_tools.emulator.pico import Pico

__all__ = ["Pico", "flashed_pico"]
