"""This check tries the lights and the buzzer, if the build has them."""

from collections.abc import Iterator

from rps_tools.doctor.board_scripts import BoardScripts
from rps_tools.doctor.findings import FAULT, NOTE, OK, Finding
from rps_tools.doctor.prompter import Prompter
from rps_tools.doctor.wiring import Wiring

_RGB_ROLES = ("LED_RED", "LED_GREEN", "LED_BLUE")
_DIM = 24  # Of 255, so that a long strip asks little of a USB port.
_WRONG_BOARD = "It is part of the board. Check with `rps boards` that the build is this board's."


def hush(scripts: BoardScripts, wiring: Wiring) -> None:
    """With the game stopped, a module that conducts while its pin is low would sound or heat up."""
    if wiring.buzzer_low and "BUZZER" in wiring.pins:
        scripts.call("extras.hold", wiring.pins["BUZZER"], True)


def check(scripts: BoardScripts, wiring: Wiring, prompter: Prompter) -> Iterator[Finding]:
    pins = wiring.pins
    if "LED" in pins:
        yield _try_led(scripts, prompter, [pins["LED"]], True, "the board's small LED lit")
    if set(_RGB_ROLES) <= pins.keys():
        names = [pins[role] for role in _RGB_ROLES]
        yield _try_led(scripts, prompter, names, False, "the colour LED white")
    for role in ("NEOPIXEL_POWER", "BUZZER_ENABLE"):
        if role in pins:
            scripts.call("extras.hold", pins[role], True)
    if "NEOPIXEL" in pins:
        yield _try_pixels(scripts, prompter, pins["NEOPIXEL"], wiring.own_pixels, None)
    if "PIXELS" in pins:
        yield _try_pixels(
            scripts, prompter, pins["PIXELS"], wiring.strip_length, wiring.strip_order
        )
    if "BUZZER" in pins:
        yield _try_buzzer(scripts, prompter, pins["BUZZER"], wiring.buzzer_low)


def _unwitnessed(topic: str, part: str) -> Finding:
    advice = "Run `rps doctor` again, and answer its questions."
    return Finding(NOTE, topic, f"Nobody said whether {part} worked.", advice)


def _try_led(
    scripts: BoardScripts, prompter: Prompter, pins: list[str], lit: bool, sight: str
) -> Finding:
    for pin in pins:
        scripts.call("extras.hold", pin, lit)
    answer = prompter.ask(f"Is {sight}?")
    for pin in pins:
        scripts.call("extras.hold", pin, not lit)
    where = f"on {', '.join(pins)}"
    if answer is None:
        return _unwitnessed("Lights", f"the light {where}")
    if answer == "no":
        return Finding(FAULT, "Lights", f"The light {where} does not work.", _WRONG_BOARD)
    return Finding(OK, "Lights", f"The light {where} works.")


def _try_pixels(
    scripts: BoardScripts, prompter: Prompter, pin: str, count: int, order: str | None
) -> Finding:
    """An `order` of None is for the board's own, which no setting changes."""
    red = bytes(_DIM * (letter == "R") for letter in order or "GRB")
    scripts.call("extras.write_pixels", pin, red * count)
    answer = prompter.ask(
        f"What colour are the NeoPixels on {pin}? I am lighting {count}.",
        ("red", "green", "mixed", "dark"),
    )
    scripts.call("extras.write_pixels", pin, bytes(4 * count))
    if answer is None:
        return _unwitnessed("Lights", f"the NeoPixels on {pin}")
    if answer == "red":
        return Finding(OK, "Lights", f"The NeoPixels on {pin} work.")
    if order is None:
        advice = _WRONG_BOARD
    elif answer == "dark":
        advice = f"Connect the strip's DIN end, not DOUT, to {pin}, and check its power and ground."
    else:
        # Green shows that two bytes are swapped. A mixture shows that a pixel's size is wrong.
        other_size = order[:3] if "W" in order else order + "W"
        better = order[1] + order[0] + order[2:] if answer == "green" else other_size
        advice = f'Put this in settings.toml:\nRPS_PIXELS_ORDER = "{better}"'
    return Finding(FAULT, "Lights", f"The NeoPixels on {pin} are {answer}, not red.", advice)


def _try_buzzer(scripts: BoardScripts, prompter: Prompter, pin: str, active_low: bool) -> Finding:
    def fault(fact: str, advice: str) -> Finding:
        return Finding(FAULT, "Buzzer", fact, advice)

    if prompter.interactive:
        prompter.tell("Listen for three beeps.")
    if not scripts.call("extras.beep", pin, active_low):
        advice = "Move it to another pin, and name that in RPS_BUZZER_PIN."
        return fault(f"{pin} has no timer (PWM slice), or shares it with the backlight.", advice)
    answer = prompter.ask(
        "Did you hear three beeps, nothing, or a sound that goes on?",
        ("beeps", "nothing", "goes on"),
    )
    if answer == "goes on":
        scripts.call("extras.hold", pin, not active_low)
        level = "high" if active_low else "low"
        advice = f'Put this in settings.toml:\nRPS_BUZZER_ACTIVE = "{level}"'
        return fault(f"It sounds while {pin} is {level}, where it should rest.", advice)
    if answer == "nothing":
        advice = f"Connect a passive buzzer between {pin} and ground. A module also needs power."
        return fault(f"It makes no sound on {pin}.", advice)
    if answer is None:
        return _unwitnessed("Buzzer", f"the buzzer on {pin}")
    return Finding(OK, "Buzzer", f"It works, on {pin}.")
