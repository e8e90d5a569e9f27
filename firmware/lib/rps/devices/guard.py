"""Keeps a brain in a file from locking the machine. The built-in brains never load this.

The usual culprit is a `while` loop, so each of those is made to look at the clock. Whatever else
hangs is left to the chip's watchdog. An ESP32's raises an exception. The others can only restart
the board, so a note is first left in memory that outlives a restart.
"""

import struct
import time
from binascii import crc32

import microcontroller
import supervisor
from micropython import const
from watchdog import WatchDogMode

from rps import Any, Callable
from rps.brains import NAMES, installed
from rps.devices.buttons import Buttons
from rps.game.game import Game
from rps.rules import PAPER
from rps.save.save_format import HABITS

_PATIENCE_S = const(3)  # For one call of a brain.
_WATCHDOG_S = const(5)
_BARRED = const(12)  # The tag of a section that has the CRC-32 of each file that ran too long.
_MOST_BARRED = const(16)
_NOTE = const("<IH")  # The CRC-32 of the brain's name, and the length of the journal that follows.
_NOTE_SIZE = const(6)
_TOO_LONG = const("it ran for too long, and is left out until the file is changed")


class Guard:
    """Watches one brain's file, as that is now."""

    def __init__(self, game: Game, name: str) -> None:
        self._game, self._name = game, name
        self._checksum = _checksum(f"{game.folder}/{name}")
        self._deadline = 0.0

    def is_barred(self) -> bool:
        barred = self._game.history.section(_BARRED)
        return any(barred[at : at + 4] == self._checksum for at in range(0, len(barred), 4))

    def bar(self) -> None:
        if not self.is_barred():
            barred = self._game.history.section(_BARRED) + self._checksum
            self._game.amend(_BARRED, barred[-4 * _MOST_BARRED :])

    def run(self, work: "Callable[[], Any]") -> "Any":
        """Raises TimeoutError if the work takes too long, or if this file has done so before."""
        if self.is_barred():
            raise TimeoutError(_TOO_LONG)
        self._deadline = time.monotonic() + _PATIENCE_S
        watchdog: Any = microcontroller.watchdog
        watchdog.timeout = _WATCHDOG_S
        try:
            try:
                watchdog.mode = WatchDogMode.RAISE
            except NotImplementedError:
                _leave_note(self._name, self._game)
                watchdog.mode = WatchDogMode.RESET
            return work()
        except Exception as error:
            if not self.is_overdue():
                raise
            self.bar()
            raise TimeoutError(_TOO_LONG) from error
        finally:  # After Ctrl-C or a reload too.
            watchdog.mode = None
            _take_note()

    def is_overdue(self) -> bool:
        return time.monotonic() > self._deadline

    def _in_time(self) -> bool:
        if time.monotonic() > self._deadline:
            raise TimeoutError
        return True

    def watch_loops(self, source: bytes, contents: "dict[str, object]") -> bytes:
        """Turns `while x:` into `while _in_time() and x:`. `contents` are the file's globals."""
        contents["_in_time"] = self._in_time
        pieces = source.split(b"while")
        quotes = 0
        for at in range(1, len(pieces)):
            before, after = pieces[at - 1], pieces[at]
            quotes += before.count(b'"""') + before.count(b"'''")
            begins_line = before.rstrip(b" \t")[-1:] in (b"\n", b"\r")
            is_loop = begins_line and after[:1] in (b" ", b"\t", b"(") and quotes % 2 == 0
            if is_loop and b":=" not in after.split(b"\n", 1)[0]:  # That cannot follow an `and`.
                pieces[at] = b" _in_time() and" + after
        return b"while".join(pieces)


def _checksum(path: str) -> bytes:
    checksum = 0
    try:
        with open(path, "rb") as file:
            while piece := file.read(512):
                checksum = crc32(piece, checksum)
    except OSError:
        pass  # Loading the brain will say what is wrong.
    return struct.pack("<I", checksum)


def _sleep_memory() -> "Any":
    """It outlives a restart. A Pico 2 has none."""
    try:
        import alarm
    except ImportError:
        return None
    return alarm.sleep_memory


def _journal(game: Game) -> bytes:
    """The snapshot's count of rounds comes first, to say which snapshot these events follow."""
    return game.history.section(HABITS)[:4] + bytes(game.history.journal)


def _leave_note(name: str, game: Game) -> None:
    """A SAMD51 saves only at a pause, so its journal goes too. An RP2040 has no room, or need."""
    memory = _sleep_memory()
    if memory is not None:
        journal = _journal(game)
        journal = journal if _NOTE_SIZE + len(journal) <= len(memory) else b""
        note = struct.pack(_NOTE, crc32(name.encode()), len(journal)) + journal
        memory[: len(note)] = note


def _take_note() -> "tuple[int, int]":
    memory = _sleep_memory()
    if memory is None:
        return 0, 0
    note = struct.unpack(_NOTE, memory[:_NOTE_SIZE])
    memory[:_NOTE_SIZE] = bytes(_NOTE_SIZE)
    return note


def _has_just_reset() -> bool:
    return supervisor.runtime.run_reason == supervisor.RunReason.STARTUP


def _was_bitten_with_no_note() -> bool:
    is_bitten = microcontroller.cpu.reset_reason == microcontroller.ResetReason.WATCHDOG
    return is_bitten and _has_just_reset() and _sleep_memory() is None


def why_files_are_off(buttons: Buttons, folder: str) -> str:
    """Empty, unless no brain that is a file may run until the next start."""
    if PAPER in buttons.held_at_start:
        cause = "Paper was held down"
    elif _was_bitten_with_no_note() and len(installed(folder)) > len(NAMES) + 1:
        cause = "One of them ran for too long"
    else:
        return ""
    return cause + ", so only built-in brains play until the next start."


def get_over_restart(game: Game, default_brain: str) -> None:
    """If a brain was at work when the board restarted, bar it, and take back the journal."""
    name_checksum, length = _take_note()
    for name in installed(game.folder)[len(NAMES) :]:
        if _was_bitten_with_no_note() or (
            _has_just_reset() and crc32(name.encode()) == name_checksum
        ):
            Guard(game, name).bar()
            game.enrol(name)  # The journal may use its number.
            noted = bytes(_sleep_memory()[_NOTE_SIZE : _NOTE_SIZE + length]) if length else b""
            saved = _journal(game)
            if noted.startswith(saved):
                game.history.journal.extend(noted[len(saved) :])
                game.replay(bytearray(noted[len(saved) :]))
            if name != (game.picked_name() or default_brain):  # Else it is named when it wakes.
                game.keepers.troubles.append(f"{name}: {_TOO_LONG}.")
