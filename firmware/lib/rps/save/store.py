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
    from rps.save.spare import Drive, Spare

FAILURES = (OSError, RuntimeError)  # What a write can raise.
# These count events.
JOURNAL_LONG = 250  # Enough to be worth a new snapshot, when that is safe and nobody waits.
JOURNAL_FULL = 400  # More would slow every start, so the next one makes room.
_A_MATCH = const(64)  # With less room than this, a pause may be the last before nvm is full.
LAST_ROOM = 16  # More than the next round, a generation and the log's place can take.
_EAGER_TRIES = const(3)  # After this many failed writes, only a pause is worth another try.


class Store:
    """`can_append` and `gap` are as for NvmWriter, and `folder` and `guard` as for Game.

    The spare is on `drive`. With none, or while a computer has it, an erase is not protected.
    """

    def __init__(
        self,
        nvm: "Nvm",
        can_append: bool,
        randrange: "Callable[[int], int]",
        folder: "str | None" = None,
        gap: int = 0,
        guard: "Callable[[str], Any] | None" = None,
        drive: "Drive | None" = None,
    ) -> None:
        self._surroundings, self._drive = (randrange, folder, guard), drive
        self.writer = NvmWriter(nvm, can_append, gap)
        self.can_append = can_append
        self.before_erase: Callable[[], None] = lambda: None  # Only `save` calls it.
        self.failures = 0
        self.problem: str | None = None
        self.rounds_lost = False
        self._saved_changes = 0
        self._was_erased = False  # Until that has been written.
        self._open(self.writer.read())
        self.wants_room = can_append and self._is_cramped_and_spared()

    def _is_cramped_and_spared(self) -> bool:
        """Room is best made at the start, while the spare has everything and nothing is at risk."""
        used, room = len(self.history.journal), self.history.room
        spare = self._open_spare() if used >= min(JOURNAL_FULL, room // 2) else None
        # The last byte may be blank, and then the spare leaves it out.
        end = save_format.snapshot_size(self.history.sections) + 2 * used - 1
        return spare is not None and spare.reaches(self.writer.generation, end)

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
            self._start_afresh(self._new_game(History({}, bytearray())))
            self._saved_changes = self.history.changes()  # It is not worth saving yet.
            return
        self.writer.take_in(self.history)
        self._saved_changes = history.changes()
        # An older save is rewritten at its first change, or its release would misread new events.
        if not self.rounds_lost and image[4] == save_format.VERSION:
            end = len(packed) + used
            self.writer.holds(history, len(journal), end)
            if used and image[end - 2] + image[end - 1] != 255:
                journal.append(events.RESUME)

    def _start_afresh(self, game: Game) -> None:
        """From a new snapshot of that game, and an empty journal."""
        from rps.save import snapshot

        if game.backlog and not self.can_append and self._drive and self._drive.may_be_free():
            # A page of the log goes into both copies, so neither may be alone in having the save.
            self.history.amend(save_format.GENERATION, b"")
            self.flush(spare_will_do=False)
        sections = snapshot.take(game)
        if game.backlog:
            snapshot.add_backlog(sections, game.backlog, self._open_spare())
        game.start_from(History(sections, bytearray(), self._saved_changes + 1))
        self.game = game

    def _open_spare(self) -> "Spare | None":
        if not self._drive or self.problem == save_format.NEWER:  # Then the spare is not ours.
            return None
        from rps.save.spare import Spare

        return Spare(self._drive)

    def recover(self) -> None:
        """Replace a game that a crash may have left half changed."""
        self.game.keeper.drop_all()
        from rps.save import reading

        self.game = reading.rebuild(self.history, self._new_game)

    def erase(self) -> None:
        """Only the game log's part is kept."""
        game = self._new_game(History({}, bytearray()))
        game.backlog = self.game.backlog
        game.settings[events.LOGGING] = self.game.settings[events.LOGGING]
        self._start_afresh(game)
        self.problem, self._was_erased = None, True

    def save(self, pause: bool) -> None:
        """Write what is due. `pause` says that no round is coming.

        Raises one of FAILURES if the write fails. The game in RAM is whole even then.
        """
        is_due = pause or (self.can_append and self.failures < _EAGER_TRIES)
        if self._is_snapshot_due(pause):
            if is_due and self.writer.can_extend(self.history):
                self.flush()  # The round comes first, since a snapshot takes a while.
            # If RAM runs out, it is tried once more, before anything is on screen again.
            self.wants_room = not self.wants_room
            self._start_afresh(self.game)
            self.wants_room = False
            loader.unload()
            is_due = True
        if is_due:
            self.flush(before_erase=self.before_erase)

    def _is_snapshot_due(self, pause: bool) -> bool:
        used = len(self.history.journal)
        left = self.history.room - used
        if self.wants_room or (used and left <= LAST_ROOM):
            return True
        is_news = pause and used and self.history.changes() != self._saved_changes
        if is_news and not (self.can_append or self.writer.holds_snapshot(self.history)):
            return True  # A new generation with half its journal would overrule the spare.
        if not pause or self.game.is_behind():  # It would have to wait for the brain.
            return False
        if used and left <= min(used, _A_MATCH):
            return True
        if used < JOURNAL_LONG:
            return False
        if not (self.can_append and self._drive):  # Then to put the erase off would gain nothing.
            return True
        # A tap only skips the prize-giving, so none that matters can be lost.
        if not (self.game.match.over and self._drive.may_be_free()):
            return False
        spare = self._open_spare()
        return spare is not None and spare.can_be_written()

    def flush(
        self, spare_will_do: "bool | None" = None, before_erase: "Callable[[], None]" = lambda: None
    ) -> None:
        """Write whatever is not saved. It reads only the history, so it is safe at any moment.

        A chip that cannot append saves its nvm from wear, and by default writes only the spare.
        """
        history, writer = self.history, self.writer
        if self.problem == save_format.NEWER or history.changes() == self._saved_changes:
            return
        self.failures += 1  # Until it has been read back.
        if writer.can_extend(history):
            writer.extend(history)
        else:
            if spare_will_do is None:
                spare_will_do = not (self.can_append or self._was_erased)
            # A save in nvm that has no generation would count for more than the spare.
            spare, spare_will_do = self._open_spare(), spare_will_do and writer.generation > 0
            is_spared = writer.rewrite(history, spare, spare_will_do, before_erase)
            if self._was_erased and not is_spared and spare and spare.generation():
                spare.drive.take_from_computer()  # Or a later cut could bring it all back.
        self._saved_changes, self.failures, self._was_erased = history.changes(), 0, False
