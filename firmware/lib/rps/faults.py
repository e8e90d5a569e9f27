"""This is what the machine says and does when something goes wrong. It is imported only then."""

import traceback

import board
import microcontroller
import supervisor
from micropython import const

from rps.app import App
from rps.brain_runner import BrainFault
from rps.brains import STAND_IN
from rps.devices import BUTTON_ROLES

_FEW_CRASHES = const(2)  # After more than this in a row, trying the same again is no use.
_REST_MS = const(1000)  # Between crashes that keep coming, so as not to flood the console.
_COPY_AGAIN = "Copy all the files again, or run rps flash."


def display_advice(pin_names: "dict[str, str]", cause: Exception) -> str:
    """What to print for a display that will not open. `pin_names` has the pin for each role."""
    if isinstance(cause, ImportError):
        return f"No display: its driver is missing ({cause}). {_COPY_AGAIN}"
    wires = ", ".join(
        f"{role} to {pin_names[role]}"
        for role in sorted(pin_names)
        if role not in BUTTON_ROLES and role != "LED"
    )
    if not wires and hasattr(board, "DISPLAY"):
        return (
            f"No display: {cause}. It is built in, so check that boot.py does not release it and "
            "that this build is the one for this board. Then press the reset button."
        )
    return (
        f"No display: {cause}. Connect {wires or 'it'}, VCC to 3V3 and GND to GND, and check "
        "that no two wires are swapped. The game goes on once the display answers."
    )


def revive_built_in_display() -> None:
    """Reset the board if an earlier program has released its display, as nothing else helps."""
    display = getattr(board, "DISPLAY", True)
    is_released = display is not True and not hasattr(display, "root_group")
    # Straight after a reset, boot.py must have released it, and another reset would only loop.
    if is_released and supervisor.runtime.run_reason != supervisor.RunReason.STARTUP:
        microcontroller.reset()


def report_crash(app: App, error: Exception) -> int:
    """Tell of a crash, once the app has been rebuilt. Returns the milliseconds to sleep."""
    controller, game = app.controller, app.controller.game
    if isinstance(error, BrainFault):
        _report_brain_fault(app, error)
    elif isinstance(error, MemoryError) and game.brain_name in game.brains.runner.files:
        # A user's brain can fill the heap and leave some other code to find that out.
        cause = f"I ran out of memory with {game.brain_name}"
        controller.post_notice("Brain trouble", f"{cause}. {_use_stand_in(app)}")
    else:
        traceback.print_exception(error)
        if isinstance(error, ImportError):
            controller.post_notice("A file is missing", f"{error}. {_COPY_AGAIN}")
        else:
            controller.post_notice("Oops", "Something went wrong, but nothing is lost.")
        # With no RAM or no code for a page, showing the notice may be the very thing that fails.
        if app.crashes > _FEW_CRASHES and isinstance(error, (MemoryError, ImportError)):
            controller.notices.clear()
    app.idle_timer.wake()
    return 0 if app.crashes <= _FEW_CRASHES else _REST_MS


def _report_brain_fault(app: App, fault: BrainFault) -> None:
    """Name the brain, and let the stand-in play if the playing brain cannot."""
    _, error, path = fault.args
    if not path:  # A user's file needs no traceback, since the notice gives its line.
        traceback.print_exception(error)
    # A file that has run out of time is now blocked, and that must reach the save.
    app.controller.is_save_due |= isinstance(error, TimeoutError)
    can_play_on = app.crashes <= _FEW_CRASHES and _can_brain_choose(app)
    outcome = "Nothing is lost." if can_play_on else _use_stand_in(app)
    app.controller.post_notice("Brain trouble", f"{fault.describe()}. {outcome}")


def _can_brain_choose(app: App) -> bool:
    try:
        app.controller.game.sample_move()
    except BrainFault:
        app.rebuild()  # The failed trial has used up rounds that the brain has yet to learn.
        return False
    return True


def _use_stand_in(app: App) -> str:
    """Change to the brain that cannot fail, and return a sentence that says so."""
    app.controller.use_brain(STAND_IN)
    return f"So {STAND_IN} plays for now."
