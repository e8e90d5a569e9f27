"""Keeps a brain in a file from locking the machine. The built-in brains never load this.

The usual culprit is a `while` loop, so each of those is made to look at the clock. Whatever else
hangs is left to the chip's watchdog. An ESP32's raises an exception. The others can only restart
the board, so a note is first left in memory that outlives a restart.
"""

import struct
import time
from binascii import crc32

import microcontroller
from micropython import const
from watchdog import WatchDogMode

from rps import Any, Callable
from rps.save.save_format import BARRED, HABITS, SIZE, History

_PATIENCE_S = const(3)  # For one call of a brain.
_WATCHDOG_S = const(5)
_MOST_BARRED = const(16)
_NOTE = const("<IH")  # The CRC-32 of the brain's path, and the length of the journal that follows.
_NOTE_SIZE = const(6)
TOO_LONG = "it ran for too long, and is left out until the file is changed"


class Guard:
    """Watches one brain's file, as that is now."""

    def __init__(self, path: str) -> None:
        self._path, self._checksum = path, _checksum(path)
        self._deadline = 0.0

    def is_barred(self, history: History) -> bool:
        barred = history.section(BARRED)
        return any(barred[at : at + 4] == self._checksum for at in range(0, len(barred), 4))

    def bar(self, history: History) -> None:
        if not self.is_barred(history):
            history.amend(BARRED, (history.section(BARRED) + self._checksum)[-4 * _MOST_BARRED :])

    def run(self, work: "Callable[[], Any]", history: History) -> "Any":
        """Raises TimeoutError if the work takes too long, or if this file has done so before."""
        if self.is_barred(history):
            raise TimeoutError(TOO_LONG)
        self._deadline = time.monotonic() + _PATIENCE_S
        watchdog: Any = microcontroller.watchdog
        watchdog.timeout = _WATCHDOG_S
        try:
            try:
                watchdog.mode = WatchDogMode.RAISE
            except NotImplementedError:
                _leave_note(self._path, history)
                watchdog.mode = WatchDogMode.RESET
            return work()
        except Exception as error:
            if not self.is_overdue():
                raise
            self.bar(history)
            raise TimeoutError(TOO_LONG) from error
        finally:  # After Ctrl-C or a reload too.
            watchdog.mode = None
            take_note()

    def is_overdue(self) -> bool:
        return time.monotonic() > self._deadline

    def in_time(self) -> bool:
        if time.monotonic() > self._deadline:
            raise TimeoutError
        return True


def _checksum(path: str) -> bytes:
    checksum = 0
    try:
        with open(path, "rb") as file:
            while piece := file.read(512):
                checksum = crc32(piece, checksum)
    except OSError:
        pass  # Loading the brain will say what is wrong.
    return struct.pack("<I", checksum)


def sleep_memory() -> "Any":
    """It outlives a restart. A Pico 2 has none."""
    try:
        import alarm
    except ImportError:
        return None
    return alarm.sleep_memory


def stamped_journal(history: History) -> bytes:
    """The snapshot's count of rounds comes first, to say which snapshot these events follow."""
    return history.section(HABITS)[:4] + bytes(history.journal)


def _leave_note(path: str, history: History) -> None:
    """A SAMD51 saves only at a pause, so its journal goes too. An RP2040 has no room, or need."""
    memory = sleep_memory()
    if memory is not None:
        journal = stamped_journal(history)
        journal = journal if _NOTE_SIZE + len(journal) <= len(memory) else b""
        note = struct.pack(_NOTE, crc32(path.encode()), len(journal)) + journal
        memory[: len(note)] = note


def take_note() -> "tuple[int, bytes]":
    """The checksum and the journal that it holds, if there is one."""
    memory = sleep_memory()
    if memory is None:
        return 0, b""
    checksum, length = struct.unpack(_NOTE, memory[:_NOTE_SIZE])
    memory[:_NOTE_SIZE] = bytes(_NOTE_SIZE)
    return checksum, bytes(memory[_NOTE_SIZE : _NOTE_SIZE + min(length, SIZE // 2)])
