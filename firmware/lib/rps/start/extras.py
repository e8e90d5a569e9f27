"""Opens the sound and the lights. A build with neither never loads this."""

from rps import Any, Callable
from rps.devices import Listener, pins
from rps.devices.hardware import Hardware


def open_extras(
    hardware: Hardware, names: "dict[str, str]", values: "dict[str, Any]"
) -> "list[Listener]":
    """Open the display first, so that it has first claim on pins and timers."""
    build = hardware.build

    def fitted(make: "Callable[..., Any]", *roles: str) -> "list[Any]":
        """The part, or nothing if it is not there or its pins have other jobs."""
        for _ in range(2):
            if roles[0] in names:
                found = pins(names)
                try:
                    return [make(*[found.get(role) for role in roles])]
                except (ValueError, TypeError, RuntimeError):
                    from rps.devices.wrong_pins import refuse_extra

                    refuse_extra(build, hardware.names, names, roles, hardware.complaints)
        return []

    listeners: list[Listener] = []
    if set(names) & {"PIXELS", "NEOPIXEL", "LED_RED"}:
        from rps.devices.lamps import Pixels, RgbLed
        from rps.devices.lights import Lights

        count, keys = getattr(build, "NEOPIXELS", 1), getattr(build, "LIT_KEYS", False)
        lamps = fitted(
            lambda *two: Pixels(two[0], count, two[1], keys), "NEOPIXEL", "NEOPIXEL_POWER"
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
            lambda *two: Sound(two[0], two[1], values["RPS_BUZZER_ACTIVE"] == "low"),
            "BUZZER",
            "BUZZER_ENABLE",
        )
    return listeners
