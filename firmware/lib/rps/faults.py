"""What the machine says and does when something goes wrong. Imported only then."""

import traceback

import board
import microcontroller
import supervisor
from micropython import const

from rps.app import App
from rps.brains import NAMES, STAND_IN
from rps.devices import BUTTON_ROLES
from rps.game.keeper import BrainFault, describe

_REST_MS = const(1000)  # Between crashes that keep coming, so as not to flood the console.
_COPY_AGAIN = "Copy all the files again, or run rps flash."


def display_advice(pin_names: "dict[str, str]", cause: Exception) -> str:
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
    """Only a reset brings back one that an earlier program has released."""
    display = getattr(board, "DISPLAY", True)
    is_released = display is not True and not hasattr(display, "root_group")
    # Straight after a reset it is boot.py's doing, and another would only loop.
    if is_released and supervisor.runtime.run_reason != supervisor.RunReason.STARTUP:
        microcontroller.reset()


def carry_on(app: App, error: Exception) -> int:
    """Tell of a crash, once the app has been rebuilt. Returns the milliseconds to rest."""
    if isinstance(error, MemoryError) and app.crashes > 2:
        raise error  # Even a notice finds no RAM, so Machine.run starts again.
    sitting = app.sitting
    cause = error.args[1] if isinstance(error, BrainFault) else error
    may_retry = sitting.store.is_tidying_due or not app.was_short_of_memory
    if isinstance(cause, MemoryError) and may_retry:
        app.was_short_of_memory = True
        print("Short of memory: I have made room.")
        return 0  # The rebuild has made room, and has lost nothing.
    if isinstance(error, BrainFault):
        if error.args[0] in NAMES:  # Of a file, the notice gives the line.
            traceback.print_exception(cause)
        sitting.pause_due |= isinstance(cause, TimeoutError)  # Save that it is left out.
        # A brain that only just fits passes the trial on a cleared heap, and then fails in play.
        is_too_big = isinstance(cause, MemoryError) and app.crashes > 2
        outcome = _use_stand_in(app) if is_too_big else _try_the_brain_again(app)
        sitting.tell("Brain trouble", f"{describe(error)}. {outcome}")
    elif isinstance(error, ImportError):
        traceback.print_exception(error)
        sitting.tell("A file is missing", f"{error}. {_COPY_AGAIN}")
    else:
        traceback.print_exception(error)
        sitting.tell("Oops", "Something went wrong, but nothing is lost.")
    app.attendant.wake()
    return 0 if app.crashes <= 2 else _REST_MS


def _try_the_brain_again(app: App) -> str:
    try:
        app.sitting.game.sample_move()
    except BrainFault:
        app.rebuild()
        return _use_stand_in(app)
    return "Nothing is lost."


def _use_stand_in(app: App) -> str:
    app.sitting.use(STAND_IN)
    return f"So {STAND_IN} plays for now."
