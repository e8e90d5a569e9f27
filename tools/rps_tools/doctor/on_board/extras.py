"""This script runs on the board and works the buzzer and the lights."""

import time

import board
import digitalio

_outputs: "dict[str, digitalio.DigitalInOut]" = {}


def hold(name: str, level: bool) -> None:
    if name not in _outputs:
        _outputs[name] = digitalio.DigitalInOut(getattr(board, name))
    _outputs[name].switch_to_output(level)


def beep(name: str, resting: bool) -> bool:
    """False if the pin can have no timer of its own."""
    import pwmio

    if name in _outputs:
        _outputs.pop(name).deinit()
    try:
        pwm = pwmio.PWMOut(getattr(board, name), frequency=880, variable_frequency=True)
    except (ValueError, RuntimeError):
        return False
    for _ in range(3):
        for duty in (0x8000, 0xFFFF if resting else 0):
            pwm.duty_cycle = duty
            time.sleep(0.15)
    pwm.deinit()
    hold(name, resting)
    return True


def write_pixels(name: str, data: bytes) -> None:
    from neopixel_write import neopixel_write

    hold(name, False)
    time.sleep(0.01)  # They may only just have been given power.
    neopixel_write(_outputs[name], data)
