"""This module chooses whether the simulated machine appears in a window or in the terminal."""

from contextlib import suppress

from rps_tools.common.builds import REFERENCE
from rps_tools.simulator import terminal
from rps_tools.simulator.controls import Controls

_FOR_A_WINDOW = "m5stack-core"  # It has colour, and no marks beside its buttons.


def has_desktop() -> bool:
    from rps_tools.simulator import window  # Slow to import, and scripts do not need it.

    return window.desktop_available()


def usual_board(in_window: bool) -> str:
    return _FOR_A_WINDOW if in_window else REFERENCE


def run(controls: Controls, in_window: bool, fullscreen: bool) -> None:
    from rps_tools.simulator import window

    with suppress(KeyboardInterrupt):
        if in_window:
            window.Window(controls, fullscreen).run()
        else:
            terminal.run(controls)
