"""Decides which pin has which job."""

import board
import digitalio
import displayio
from micropython import const

from rps import Any
from rps.devices import BUTTON_ROLES, pins
from rps.devices.buttons import Buttons
from rps.devices.hardware import Hardware
from rps.start.settings import roles

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    Names = dict[str, str]

# The game can do without these. Any other role is a button's, the LED's or the display's.
_EXTRAS = const("BUZZER BUZZER_ENABLE NEOPIXEL NEOPIXEL_POWER PIXELS LED_RED LED_GREEN LED_BLUE")


def wire(
    build: "Any", values: "dict[str, Any]", complaints: "list[str]"
) -> "tuple[Hardware, Names]":
    """The parts that the game needs, and the pins of sound and light, which are opened later."""
    needed: Names = {}
    extras: Names = {}
    extra_roles = _EXTRAS.split()
    for role in roles(build):
        name = values[f"RPS_{role}_PIN"]
        if role not in extra_roles:
            needed[role] = name
        elif hasattr(board, name):  # A build may be on a similar board that lacks the part.
            extras[role] = name
    buttons, led = _claim_buttons_and_led(build, needed, values, complaints)
    return Hardware(build, needed, buttons, led, values["RPS_ROTATION"] == 180, complaints), extras


def _claim_buttons_and_led(
    build: "Any", names: "Names", values: "dict[str, Any]", complaints: "list[str]"
) -> "tuple[Buttons, digitalio.DigitalInOut | None]":
    high = [values[f"RPS_{role}_PRESSED"] == "high" for role in BUTTON_ROLES]
    closed = [values[f"RPS_{role}_CONTACT"] == "closed" for role in BUTTON_ROLES]
    debounce_ms = values["RPS_DEBOUNCE_MS"]

    def claim() -> "tuple[Buttons, digitalio.DigitalInOut | None]":
        found = pins(names)
        if len({id(pin) for pin in found.values()}) < len(found):
            raise ValueError("one pin has two jobs")
        led = digitalio.DigitalInOut(found["LED"]) if "LED" in found else None
        try:
            pull = getattr(build, "PULL", True)
            button_pins = [found[role] for role in BUTTON_ROLES]
            return Buttons(button_pins, high, pull, debounce_ms, closed), led
        except (ValueError, TypeError):
            if led:
                led.deinit()
            raise

    if not hasattr(board, "DISPLAY"):
        displayio.release_displays()  # An earlier program's display still holds its pins.
    try:
        return claim()
    except (ValueError, TypeError):  # A pin is in use.
        from rps.devices.wrong_pins import go_back

        go_back(build, names, names, complaints)
        return claim()
