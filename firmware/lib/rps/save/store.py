"""Opens the saved game, and decides when to save it. See docs/memory.md."""

from micropython import const

from rps import Any, Callable
from rps.game import events
from rps.game.game import Game
from rps.loader import load, unload
from rps.save import save_format
from rps.save.nvm_writer import NvmWriter
from rps.save.save_format import History

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.save.nvm_writer import Nvm

FAILURES = (OSError, RuntimeError, MemoryError)  # What a write can raise.
JOURNAL_FULL = 400  # Events. More would fit, but would slow the start.
_JOURNAL_LONG = const(250)  # Enough to be worth an erase during a pause in play.
_SPARE_EVENTS = const(8)  # More than can come between two saves.
_EAGER_TRIES = const(3)  # After this many failed writes, only a pause is worth another try.


class Store:
    """`can_append` and `gap` are as for NvmWriter, and `folder` and `_guard` as for Game."""

    def __init__(
        self,
        nvm: "Nvm",
        can_append: bool,
        randrange: "Callable[[int], int]",
        folder: "str | None" = None,
        gap: int = 0,
        _guard: "Any" = None,
    ) -> None:
        self._guard = _guard
        self._writer = NvmWriter(nvm, can_append, gap)
        self._can_append, self._randrange, self._folder = can_append, randrange, folder
        self.failures = 0
        self.problem: str | None = None
        self.rounds_lost = False
        self._saved_changes = 0
        self._is_hurried = False  # The app says so while rounds come thick and fast.
        self._open(self._writer.read())
        self._note_what_is_saved()

    def _open(self, image: bytes) -> None:
        reading = load("rps.save.reading")
        try:
            packed = reading.find_snapshot(image)
            journal, used, self.rounds_lost = reading.unpack_journal(image[len(packed) :])
            history = History(reading.unpack_snapshot(packed), journal)
            self._rebuild(history)
        except (ValueError, LookupError) as error:
            known = isinstance(error, reading.Unreadable)
            self.problem = error.args[0] if known else save_format.DAMAGED
            self._start_afresh(0)
            return
        self._writer.take_in(self.game.history)
        self._saved_changes = history.changes()
        # An older save is rewritten at its first change, or its release would misread new events.
        if not self.rounds_lost and image[4] == save_format.VERSION:
            end = len(packed) + used
            self._writer.holds(history, len(journal), end)
            if used and image[end - 2] + image[end - 1] != 255:
                journal.append(events.RESUME)

    def _rebuild(self, history: History) -> None:
        game = Game(self._randrange, self._folder, self._guard)
        load("rps.save.reading").fill(game, history)
        self.game = game

    def _start_afresh(self, changes: int) -> None:
        game = Game(self._randrange, self._folder, self._guard)
        game.history = History(load("rps.save.snapshot").pack(game), bytearray(), changes)
        self.game = game

    def recover(self) -> None:
        """Replace a game that a crash may have left half changed."""
        leaving = self.game._leaving
        self.game.keepers.drop()
        self._rebuild(self.game.history)
        self.game._leaving = leaving

    def erase(self) -> None:
        self.game._leaving()
        self.game.keepers.drop()
        self._start_afresh(self.game.history.changes() + 1)
        self.problem = None

    def save(self, pause: bool, mark: "Callable[[bool], None]") -> None:
        """Write what is due. `pause` says that no round is coming; `mark` brackets a rewrite.

        Raises one of FAILURES if the write fails. The game in RAM is whole even then.
        """
        write = pause or (self._can_append and self.failures < _EAGER_TRIES)
        if self._snapshot_due(pause):
            if write and self._writer.can_extend(self.game.history):
                self.flush(mark)
            # In mid-play the erase waits for the next save, so that no round bears both delays.
            at_once = pause or not self._can_append
            self._take_snapshot(at_once)
            write = write or at_once
        if write:
            self.flush(mark)

    def _snapshot_due(self, pause: bool) -> bool:
        game = self.game
        history = game.history
        count = len(history.journal)
        if count and count + _SPARE_EVENTS >= history.room:
            return True
        # A snapshot would have to wait for the brain to catch up, or would hold up the next tap.
        if game.keepers.is_behind(game.brain) or (self._is_hurried and not pause):
            return count >= JOURNAL_FULL + 100
        if pause and self._can_append:
            return count >= _JOURNAL_LONG
        return history.changes() != self._saved_changes if pause else count >= JOURNAL_FULL

    def _take_snapshot(self, write_at_once: bool) -> None:
        game = self.game
        try:
            sections = load("rps.save.snapshot").take(game)
        except MemoryError:
            self.failures += 1
            self.recover()  # A brain was dropped, with rounds that only the journal has.
            raise
        game.history = History(sections, bytearray(), game.history.changes() + write_at_once)
        game.keepers.note_snapshot(sections)
        game._resting = {}
        unload("rps.save.")
        unload("rps.game.")

    def flush(self, mark: "Callable[[bool], None]") -> None:
        """Write whatever nvm lacks. It reads only the history, so it is safe at any moment."""
        history = self.game.history
        if self.problem != save_format.NEWER and history.changes() != self._saved_changes:
            self.failures += 1  # Until it has been read back.
            self._writer.write(history, mark)
            self._saved_changes, self.failures = history.changes(), 0
            self._note_what_is_saved()

    def _note_what_is_saved(self) -> None:
        totals = self.game.totals  # The game log would write such rounds again after a power cut.
        self._holds_unlogged = totals._logged not in (None, totals.rounds)
