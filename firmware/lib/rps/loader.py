"""Loads code when it is wanted, and unloads it again. No other file decides what is in RAM.

All of the machine's code together would nearly fill a Pico's heap. Unloading only forgets a
module's name, so code that is still in use lives on until its last user has gone.
"""

import gc
import sys

from micropython import const

from rps import Any, Sequence

# What every page of text needs. It is slow to load, so it stays from one page to the next.
PAGE_CODE = ("rps.scenes.pages", "rps.drawing.text_page")
# The modules whose names begin like this may go. All others stay once they are loaded.
_MAY_GO = PAGE_CODE + (
    "adafruit_display_text",
    "rps.scenes.",
    "rps.drawing.table",
    "rps.drawing.counts",
    "rps.brains.",
    "rps.own_brains.files",
    "rps.game.habits",
    "rps.game.figures",
    "rps.save.snapshot",
    "rps.save.crowding",
    "rps.game.honour",
    "rps.game.players",
    "rps.save.resting",
    "rps.devices.guard",
    "rps.devices.log_file",
    "rps.devices.log_taps",
    "rps.devices.log_writer",
    # Only the start needs these.
    "rps.start.assembly",
    "rps.save.reading",
    "rps.drawing.layout",
    "rps.start.settings",
    "rps.start.options",
    "rps.start.encodings",
    "rps.start.wiring",
    "rps.start.extras",
)
_loaded: "list[str]" = []  # Only these go: what a program has imported for itself is its own.
# A board keeps every name that it has met in a table, which sooner or later grows by this much.
_NAME_TABLE = const(9216)
_LEAST_TO_START = const(52_000)  # Free bytes. With fewer, the game needs that gap itself.
_gap: "list[bytearray]" = []


def keep_gap() -> None:
    """Set room aside for the table of names, since a well-used heap has no gap so big."""
    if not _gap and getattr(gc, "mem_free", int)() > _LEAST_TO_START:
        _gap.append(bytearray(_NAME_TABLE))


def give_up_gap() -> bool:
    """For when RAM has run out. False if it has gone already."""
    if not _gap:
        return False
    _gap.clear()
    hasattr(sys, "a name that is new")  # So that a full table grows before the gap is nibbled.
    return True


def load(name: str) -> "Any":
    """Import that module."""
    if name not in sys.modules:
        before = sys.modules.copy()
        try:
            __import__(name)
        except MemoryError:
            if not give_up_gap():
                raise
            __import__(name)
        finally:
            for new in list(sys.modules):
                if new not in before and _begins(new, _MAY_GO):
                    _loaded.append(new)
            before.clear()  # A board may keep a stale pointer to it, and so to every module.
    return sys.modules[name]


def borrow(name: str) -> "Any":
    """The same for a moment's work: the code goes as soon as the caller has let go of it."""
    module = load(name)
    unload(name)
    return module


def disown() -> None:
    """Leave all that is loaded so far to the program, which may be holding on to it."""
    _loaded.clear()


def unload(beginning: str = "", keep: "Sequence[str]" = ()) -> None:
    """Let go of all that may go, or of those modules whose names begin so."""
    for name in list(_loaded):
        if name.startswith(beginning) and not _begins(name, keep):
            _loaded.remove(name)
            _forget(name)


def _forget(name: str) -> None:
    sys.modules.pop(name, None)
    package, _, module = name.rpartition(".")
    if hasattr(sys.modules.get(package), module):
        delattr(sys.modules[package], module)


def _begins(name: str, beginnings: "Sequence[str]") -> bool:
    return any(map(name.startswith, beginnings))
