"""Gets rows onto the drive exactly once, wherever the power goes.

The save first notes the file's stamp, and afterwards that the rounds are logged. If it holds only
the first note, the stamp shows whether the rows got there.
"""

import os

import storage
import supervisor

from rps import Callable
from rps.devices.hardware import Hardware
from rps.devices.log_file import LogFile as LogFile
from rps.devices.log_taps import Lookout
from rps.game import events
from rps.game.game import LOG_STATE, UNTRACED, Game
from rps.save.store import FAILURES, Store

_HELD = "a computer has the drive"


def is_written(game: Game, file: LogFile) -> bool:
    """Settle a write that was cut short, if there was one. True if its rows are in the file."""
    noted = game.settings[LOG_STATE] & ~UNTRACED
    if noted and file.stamp not in (1, noted):
        game.note_logged()
        return True
    _note_stamp(game, 0)
    return False


def take_drive(drive: str, keep_free: int, while_connected: bool) -> bool:
    """Make it writable, or raise a RuntimeError that says why not. False if it was already."""
    sizes = os.statvfs(drive)
    if sizes[1] * sizes[4] < keep_free:
        raise RuntimeError("the drive is nearly full")
    if not storage.getmount("/").readonly:
        return False
    is_connected = supervisor.runtime.usb_connected
    if is_connected and not while_connected:
        raise RuntimeError(_HELD)
    try:
        storage.remount("/", readonly=False)
    except RuntimeError:
        # A board on a battery still counts the drive as taken after the cable has gone.
        left = "the drive was not ejected. Switch me off and on to mend that"
        raise RuntimeError(_HELD if is_connected else left) from None
    return True


def append(
    game: Game,
    file: LogFile,
    store: "Store | None",
    hardware: "Hardware | None",
    mark: "Callable[[bool], None]",
) -> None:
    mark(True)
    lookout = Lookout(hardware)
    try:
        _note_stamp(game, file.stamp)
        if store and (store.can_append or store.holds_unlogged):  # Or it would be a wasted erase.
            _save(store)
        try:
            file.append()
        except FAILURES:
            _note_stamp(game, 0)
            raise
        game.note_logged()
        if store and store.can_append:  # On other chips it is not worth an erase of its own.
            _save(store)
    finally:
        lookout.report()
        mark(False)


def _note_stamp(game: Game, stamp: int) -> None:
    state = game.settings[LOG_STATE]
    if stamp != state & ~UNTRACED:
        value = state & UNTRACED | stamp
        game.note_logged(events.SETTING + events.SETTING_VALUES * LOG_STATE + value)


def _save(store: Store) -> None:
    try:
        store.flush(lambda saving: None)
    except FAILURES:
        pass  # The log is all the more useful then, and the app tells of saves that fail.
