"""Opens the saved game, and decides when to save it. See docs/memory.md."""

from micropython import const

from rps import Any, Callable, loader
from rps.game import events
from rps.game.game import Game
from rps.save import save_format
from rps.save.nvm_writer import NvmWriter
from rps.save.save_format import History

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.save.nvm_writer import Nvm

FAILURES = (OSError, RuntimeError)  # What a write can raise.
JOURNAL_FULL = 400  # Events. More would fit, but would slow the start.
_JOURNAL_LONG = const(250)  # Enough to be worth an erase during a pause in play.
_SPARE_EVENTS = const(8)  # More than can come between two saves.
_EAGER_TRIES = const(3)  # After this many failed writes, only a pause is worth another try.


class Store:
    """`can_append` and `gap` are as for NvmWriter, and `folder` and `guard` as for Game."""

    def __init__(
        self,
        nvm: "Nvm",
        can_append: bool,
        randrange: "Callable[[int], int]",
        folder: "str | None" = None,
        gap: int = 0,
        guard: "Callable[[str], Any] | None" = None,
    ) -> None:
        self._surroundings = randrange, folder, guard
        self._writer = NvmWriter(nvm, can_append, gap)
        self.can_append = can_append
        self.failures = 0
        self.problem: str | None = None
        self.rounds_lost = False
        self._saved_changes = 0
        self.is_hurried = False  # The sitting says so while rounds come thick and fast.
        self._open(self._writer.read())
        self._note_what_is_saved()

    @property
    def history(self) -> History:
        return self.game.history  # type: ignore[return-value]

    def _new_game(self, history: History) -> Game:
        return Game(history, *self._surroundings)

    def _open(self, image: bytes) -> None:
        from rps.save import reading

        try:
            packed = reading.find_snapshot(image)
            journal, used, self.rounds_lost = reading.unpack_journal(image[len(packed) :])
            history = History(reading.unpack_snapshot(packed), journal)
            self.game = reading.rebuild(history, self._new_game)
        except (ValueError, LookupError) as error:
            known = isinstance(error, reading.Unreadable)
            self.problem = error.args[0] if known else save_format.DAMAGED
            self._start_afresh(0)
            return
        self._writer.take_in(self.history)
        self._saved_changes = history.changes()
        # An older save is rewritten at its first change, or its release would misread new events.
        if not self.rounds_lost and image[4] == save_format.VERSION:
            end = len(packed) + used
            self._writer.holds(history, len(journal), end)
            if used and image[end - 2] + image[end - 1] != 255:
                journal.append(events.RESUME)

    def _start_afresh(self, changes: int) -> None:
        from rps.save import snapshot

        game = self._new_game(History({}, bytearray()))
        game.start_from(History(snapshot.take(game), bytearray(), changes))
        self.game = game

    def recover(self) -> None:
        """Replace a game that a crash may have left half changed."""
        leaving = self.game.leaving
        self.game.keeper.drop_all()
        from rps.save import reading

        self.game = reading.rebuild(self.history, self._new_game)
        self.game.leaving = leaving

    def erase(self) -> None:
        self.game.leaving()
        self._start_afresh(self.history.changes() + 1)
        self.problem = None

    def save(self, pause: bool, mark: "Callable[[bool], None]") -> None:
        """Write what is due. `pause` says that no round is coming; `mark` brackets a rewrite.

        Raises one of FAILURES if the write fails. The game in RAM is whole even then.
        """
        write = pause or (self.can_append and self.failures < _EAGER_TRIES)
        if self._snapshot_due(pause):
            if write and self._writer.can_extend(self.history):
                self.flush(mark)
            # In mid-play the erase waits for the next save, so that no round bears both delays.
            at_once = pause or not self.can_append
            self._take_snapshot(at_once)
            write = write or at_once
        if write:
            self.flush(mark)

    def _snapshot_due(self, pause: bool) -> bool:
        history = self.history
        count = len(history.journal)
        if count and count + _SPARE_EVENTS >= history.room:
            return True
        # A snapshot would have to wait for the brain to catch up, or would hold up the next tap.
        if self.game.is_behind() or (self.is_hurried and not pause):
            return count >= JOURNAL_FULL + 100
        if pause and self.can_append:
            return count >= _JOURNAL_LONG
        return history.changes() != self._saved_changes if pause else count >= JOURNAL_FULL

    def _take_snapshot(self, write_at_once: bool) -> None:
        from rps.save import snapshot

        sections = snapshot.take(self.game)
        self.game.start_from(History(sections, bytearray(), self.history.changes() + write_at_once))
        loader.unload()

    def flush(self, mark: "Callable[[bool], None]") -> None:
        """Write whatever nvm lacks. It reads only the history, so it is safe at any moment."""
        history = self.history
        if self.problem != save_format.NEWER and history.changes() != self._saved_changes:
            self.failures += 1  # Until it has been read back.
            self._writer.write(history, mark)
            self._saved_changes, self.failures = history.changes(), 0
            self._note_what_is_saved()

    def _note_what_is_saved(self) -> None:
        totals = self.game.totals  # The game log would write such rounds again after a power cut.
        self.holds_unlogged = totals.logged not in (None, totals.rounds)
