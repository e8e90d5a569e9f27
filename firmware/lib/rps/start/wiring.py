"""This module decides which pin has which role, and opens the parts that are on those pins."""

import board
import digitalio
import displayio
from micropython import const

from rps import Any, Callable
from rps.devices import BUTTON_ROLES, Listener, pins
from rps.devices.buttons import Buttons
from rps.devices.hardware import Hardware
from rps.start.settings import roles

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    PinNames = dict[str, str]  # By role.

# The extras are the sound and the lights. Any other role is a button's, the LED's or the display's.
_EXTRAS = const("BUZZER BUZZER_ENABLE NEOPIXEL NEOPIXEL_POWER PIXELS LED_RED LED_GREEN LED_BLUE")


def claim_pins(build: "Any", values: "dict[str, Any]", complaints: "list[str]") -> Hardware:
    """Open the buttons and the LED. If the settings' pins cannot work, the build's are used."""
    names = _pin_names(build, values, False)
    high = [values[f"RPS_{role}_PRESSED"] == "high" for role in BUTTON_ROLES]
    closed = [values[f"RPS_{role}_CONTACT"] == "closed" for role in BUTTON_ROLES]

    def claim() -> Hardware:
        found = pins(names)
        if len({id(pin) for pin in found.values()}) < len(found):
            raise ValueError("one pin has two jobs")
        led = digitalio.DigitalInOut(found["LED"]) if "LED" in found else None
        try:
            button_pins, pull = [found[role] for role in BUTTON_ROLES], getattr(build, "PULL", True)
            buttons = Buttons(button_pins, high, pull, values["RPS_DEBOUNCE_MS"], closed)
        except (ValueError, TypeError):
            if led:
                led.deinit()
            raise
        return Hardware(build, names, buttons, led, values["RPS_ROTATION"] == 180, complaints)

    if not hasattr(board, "DISPLAY"):
        displayio.release_displays()  # An earlier program's display still holds its pins.
    try:
        return claim()
    except (ValueError, TypeError):  # A pin is in use.
        from rps.devices.wrong_pins import use_usual_pins

        use_usual_pins(build, names, names, complaints)
        return claim()


def extras_opener(
    hardware: Hardware, values: "dict[str, Any]"
) -> "Callable[[], list[Listener]] | None":
    """A function that opens the sound and the lights, or None if there are neither."""
    names = _pin_names(hardware.build, values, True)
    # A build may be on a similar board that lacks the part.
    names = {role: name for role, name in names.items() if hasattr(board, name)}
    return (lambda: _open_extras(hardware, names, values)) if names else None


def _pin_names(build: "Any", values: "dict[str, Any]", of_extras: bool) -> "PinNames":
    extras = _EXTRAS.split()
    wanted = [role for role in roles(build) if (role in extras) == of_extras]
    return {role: values[f"RPS_{role}_PIN"] for role in wanted}


def _open_extras(
    hardware: Hardware, names: "PinNames", values: "dict[str, Any]"
) -> "list[Listener]":
    build = hardware.build

    def fitted(make: "Callable[..., Any]", *part_roles: str) -> "list[Any]":
        """A list of `make(pins)`, which is empty if the part is absent or its pins are taken."""
        for _ in range(2):  # The second try is on the build's usual pins.
            if part_roles[0] in names:
                found = pins(names)
                try:
                    return [make(*[found.get(role) for role in part_roles])]
                except (ValueError, TypeError, RuntimeError):
                    from rps.devices.wrong_pins import refuse_extra

                    refuse_extra(build, hardware.names, names, part_roles, hardware.complaints)
        return []

    listeners: list[Listener] = []
    if set(names) & {"PIXELS", "NEOPIXEL", "LED_RED"}:
        from rps.devices.lights import Lights, Pixels, RgbLed

        count, keys = getattr(build, "NEOPIXELS", 1), getattr(build, "LIT_KEYS", False)
        lamps = fitted(
            lambda pin, power: Pixels(pin, count, power, keys), "NEOPIXEL", "NEOPIXEL_POWER"
        )
        lamps += fitted(RgbLed, "LED_RED", "LED_GREEN", "LED_BLUE")
        lamps += fitted(
            lambda pin: Pixels(pin, values["RPS_PIXELS"], order=values["RPS_PIXELS_ORDER"]),
            "PIXELS",
        )
        listeners.append(Lights(lamps))
    if "BUZZER" in names:
        from rps.devices.sound import Sound

        listeners += fitted(
            lambda pin, enable: Sound(pin, enable, values["RPS_BUZZER_ACTIVE"] == "low"),
            "BUZZER",
            "BUZZER_ENABLE",
        )
    return listeners
