"""This module gets over a setting that names a pin which cannot do its job."""

from micropython import const

from rps import Any, Iterable, Sequence
from rps.devices import BUTTON_ROLES, pins, rejection
from rps.panels import Panel

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    Names = dict[str, str]


def use_usual_pins(
    build: "Any", names: "Names", roles: "Iterable[str]", complaints: "list[str]"
) -> None:
    """Use the usual pins for these roles, and name each setting that had moved one."""
    for role in sorted(roles):
        usual = build.PINS.get(role, "")
        if names.get(role, usual) != usual:
            complaints.append(rejection(f"RPS_{role}_PIN", names.pop(role), usual))
            if usual:
                names[role] = usual


def refuse_extra(
    build: "Any", needed: "Names", extras: "Names", roles: "Sequence[str]", complaints: "list[str]"
) -> None:
    """Use the usual pins for a sound or a light. If a buzzer's pin is free, say why it failed."""
    name, count = extras[roles[0]], len(complaints)
    use_usual_pins(build, extras, roles, complaints)
    if roles[0] == "BUZZER" and extras.get("BUZZER") != name and _is_free(name):
        complaints[count] += " " + _whose_timer(name, needed, extras)


def _is_free(name: str) -> bool:
    import board  # These imports are late so that `rps doctor` can use this module on a computer.
    import digitalio

    try:
        digitalio.DigitalInOut(getattr(board, name)).deinit()
    except (ValueError, TypeError):
        return False
    return True


def _whose_timer(name: str, needed: "Names", extras: "Names") -> str:
    """A tune changes its PWM timer's frequency, so a buzzer cannot share that timer."""
    users = [(needed.get("BACKLIGHT", ""), "backlight")]
    users += [(pin, "colour LED") for role, pin in extras.items() if role.startswith("LED_")]
    for pin, part in users:
        if _pwm_slice(name) is not None and _pwm_slice(name) == _pwm_slice(pin):
            return f"That pin shares a timer (PWM slice) with the {part}."
    return "That pin has no timer (PWM) that is free."


def _pwm_slice(name: str) -> "int | None":
    """A Pico has eight PWM slices, and its pins take them in pairs."""
    return int(name[2:]) // 2 % 8 if name[:2] == "GP" and name[2:].isdigit() else None


def open_on_usual_pins(
    build: "Any", names: "Names", complaints: "list[str]", error: Exception
) -> Panel:
    """Retry a display that raised `error` on the build's own pins, or else raise that again."""
    roles = [role for role in names if role not in BUTTON_ROLES and role != "LED"]
    usual = dict(names)
    use_usual_pins(build, usual, roles, [])
    if usual == names:
        raise error
    if isinstance(error, ValueError):  # The chip cannot use those pins, however they are wired.
        use_usual_pins(build, names, roles, complaints)
    try:
        panel: Panel = build.open_display(pins(usual))
    except (OSError, RuntimeError, ValueError) as second:
        raise (second if usual == names else error) from None
    use_usual_pins(build, names, roles, complaints)
    return panel
