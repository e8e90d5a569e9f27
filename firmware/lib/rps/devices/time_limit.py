"""A time limit keeps a user's brain from locking the machine. Built-in brains never load this.

The usual culprit is a `while` loop, so each of those is made to check the deadline. Whatever else
hangs is left to the chip's watchdog. An ESP32's raises an exception. The others can only reset the
board, and start/hung_brain.py then works out which file it was.
"""

import struct
import time

import microcontroller
from micropython import const
from watchdog import WatchDogMode

from rps import Any, Callable
from rps.devices import sleep_note
from rps.devices.drive import crc_of_file
from rps.save_format import BLOCKED_FILES, History

_DEADLINE_S = const(3)  # For one call of a brain.
_WATCHDOG_S = const(5)
_MOST_BLOCKED = const(16)
TOO_LONG = "it ran for too long, and is left out until the file is changed"


class TimeLimit:
    """This watches one file. A file that has hung is blocked by its CRC, so an edit frees it."""

    def __init__(self, path: str) -> None:
        self._crc = struct.pack("<I", crc_of_file(path) or 0)
        self._deadline = 0.0
        # A chip that cannot tell its watchdog from a power-on needs a note of what was running.
        self._needs_note = microcontroller.cpu.reset_reason == microcontroller.ResetReason.UNKNOWN

    def is_blocked(self, history: History) -> bool:
        blocked = history.section(BLOCKED_FILES)
        return any(blocked[at : at + 4] == self._crc for at in range(0, len(blocked), 4))

    def block(self, history: History) -> None:
        if not self.is_blocked(history):
            blocked = history.section(BLOCKED_FILES) + self._crc
            history.set_section(BLOCKED_FILES, blocked[-4 * _MOST_BLOCKED :])

    def run(self, work: "Callable[[], Any]", history: History) -> "Any":
        """Raises TimeoutError if the work takes too long, or if this file has done so before."""
        if self.is_blocked(history):
            raise TimeoutError(TOO_LONG)
        self._deadline = time.monotonic() + _DEADLINE_S
        watchdog: Any = microcontroller.watchdog
        watchdog.timeout = _WATCHDOG_S
        try:
            if self._needs_note:
                sleep_note.leave(sleep_note.BRAIN_RUNNING)
            try:
                watchdog.mode = WatchDogMode.RAISE
            except NotImplementedError:
                watchdog.mode = WatchDogMode.RESET
            return work()
        except Exception as error:
            if not self.is_overdue():
                raise
            self.block(history)
            raise TimeoutError(TOO_LONG) from error
        finally:  # The watchdog must stop after Ctrl-C or a reload too.
            watchdog.mode = None
            if self._needs_note:
                sleep_note.take(sleep_note.BRAIN_RUNNING)

    def is_overdue(self) -> bool:
        return time.monotonic() > self._deadline

    def check_deadline(self) -> bool:
        """This is put into the condition of each `while`, so it returns True or raises."""
        if time.monotonic() > self._deadline:
            raise TimeoutError
        return True
