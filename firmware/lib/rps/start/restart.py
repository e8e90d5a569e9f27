"""Finds out whether a brain's file made the board restart. devices/guard.py leaves the note."""

from binascii import crc32

import microcontroller
import supervisor

from rps.brains import NAMES, installed
from rps.devices import guard
from rps.devices.buttons import Buttons
from rps.rules import PAPER
from rps.save.store import Store


class Restart:
    def __init__(self, buttons: Buttons, folder: str) -> None:
        self._folder, self._is_paper_held = folder, PAPER in buttons.held_at_start
        reason, reasons = microcontroller.cpu.reset_reason, microcontroller.ResetReason
        has_reset = supervisor.runtime.run_reason == supervisor.RunReason.STARTUP
        self._was_bitten = has_reset and reason == reasons.WATCHDOG
        checksum, self._journal = guard.take_note()
        self._suspects = [
            name
            for name in installed(folder)[len(NAMES) :]
            if has_reset and crc32(f"{folder}/{name}".encode()) == checksum
        ]
        if self._was_bitten and guard.sleep_memory() is None:
            self._suspects = installed(folder)[len(NAMES) :]
        # A SAMD51 cannot tell its watchdog from its reset button.
        self._is_unsure = bool(self._suspects) and reason == reasons.UNKNOWN

    def why_files_are_off(self) -> str:
        """Empty, unless no brain that is a file may run until the next start."""
        if self._is_paper_held:
            cause = "Paper was held down"
        elif len(self._suspects) > 1:
            cause = "One of them ran for too long"
        elif self._is_unsure:
            cause = f"I restarted while {self._suspects[0]} was thinking"
        else:
            return ""
        return cause + ", so only built-in brains play until the next start."

    def get_over(self, store: Store, usual_brain: str) -> None:
        """Take back the journal from the note, and bar the file if it is surely to blame."""
        if len(self._suspects) != 1:
            return
        game, name = store.game, self._suspects[0]
        game.enrol(name)  # The journal may use its number.
        saved = guard.stamped_journal(store.history)
        if self._journal.startswith(saved):
            store.history.journal.extend(self._journal[len(saved) :])
            game.replay(bytearray(self._journal[len(saved) :]))
        if self._was_bitten:
            guard.Guard(f"{self._folder}/{name}").bar(store.history)
            if name != (game.picked_name() or usual_brain):  # Else it is named when it wakes.
                game.keeper.troubles.append(f"{name}: {guard.TOO_LONG}.")
