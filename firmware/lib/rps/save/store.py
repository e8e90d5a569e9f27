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
JOURNAL_LONG = 250  # Events that are worth a new snapshot, when that is safe and nobody waits.
_A_MATCH = const(64)  # With room for fewer events, a pause may be the last before nvm is full.
LAST_ROOM = 16  # More events than the next round, a generation and the log's place can take.
_EAGER_TRIES = const(3)  # After this many failed writes, only a pause is worth another try.

# The moments at which the machine may save. TIDYING is a pause that was made for a compaction.
START, ROUND, PAUSE, MATCH_END, TIDYING, STOP = range(6)
# Whether to compact, which is to fold the journal into a new snapshot, and so to erase nvm.
NO, IF_SAFE, YES = range(3)
# Where to write. Whatever erases NVM goes to the spare first, if that can be written.
NOWHERE, SPARE, NVM = range(3)


def next_action(
    moment: int,
    can_append: bool,
    events: int,
    room: int,
    is_brain_behind: bool = False,
    is_snapshot_saved: bool = True,
    needs_nvm: bool = False,
    failures: int = 0,
) -> "tuple[int, int]":
    """The whole policy: whether to compact now, and where to write. It changes nothing.

    The journal has `room` for so many `events`. IF_SAFE means only if the spare covers the erase.
    """
    # A chip that cannot append would wear its nvm out, so there the spare is enough.
    place = NVM if can_append or needs_nvm else SPARE
    left = room - events
    if moment == START:
        return IF_SAFE if can_append and save_format.is_cramped(events, room) else NO, NOWHERE
    if moment == STOP:
        return NO, place
    if moment == TIDYING or (events and left <= LAST_ROOM):
        return YES, place
    if moment == ROUND:
        return NO, place if can_append and failures < _EAGER_TRIES else NOWHERE
    if events and not (can_append or is_snapshot_saved):
        return YES, place  # A new snapshot with half its journal would overrule the spare.
    if is_brain_behind or not events:  # A snapshot would have to wait for the brain.
        return NO, place
    # To put an erase off gains nothing on a chip that erases for every save.
    if left <= min(events, _A_MATCH) or (events >= JOURNAL_LONG and not can_append):
        return YES, place
    # After a match, a tap only skips the prize-giving, so the erase can lose none that matters.
    return IF_SAFE if moment == MATCH_END and events >= JOURNAL_LONG else NO, place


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
        # The app makes a pause for it, before the first picture.
        self.is_tidying_due = self._next_action(START)[0] == IF_SAFE and self._is_in_spare()

    def _next_action(self, moment: int) -> "tuple[int, int]":
        history, writer = self.history, self.writer
        return next_action(
            moment,
            self.can_append,
            len(history.journal),
            history.room,
            moment in (PAUSE, MATCH_END) and self.game.is_behind(),
            writer.holds_snapshot(history) or history.changes() == self._saved_changes,
            # A save in nvm with no generation, or from before an erase, must not stay there.
            self._was_erased or not writer.generation,
            self.failures,
        )

    def _is_in_spare(self) -> bool:
        spare, history = self._open_spare(), self.history
        # The last byte may be blank, and then the spare leaves it out.
        end = save_format.snapshot_size(history.sections) + 2 * len(history.journal) - 1
        generation, length, _ = spare.newest_header() if spare else (0, 0, 0)
        return generation == self.writer.generation and length >= end

    def _can_write_spare(self) -> bool:
        spare = self._open_spare() if self._drive and self._drive.may_be_free() else None
        return spare is not None and spare.can_be_written()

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
            history = History(save_format.unpack_snapshot(packed), journal)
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
            self.renumber()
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
        moment = (MATCH_END if self.game.match.over else PAUSE) if pause else ROUND
        compacts, place = self._next_action(TIDYING if self.is_tidying_due else moment)
        if compacts == YES or (compacts == IF_SAFE and self._can_write_spare()):
            if self.writer.can_extend(self.history):
                self.flush()  # The round comes first, since a snapshot takes a while.
            # If RAM runs out, it is tried once more, before anything is on screen again.
            self.is_tidying_due = not self.is_tidying_due
            self._start_afresh(self.game)
            self.is_tidying_due = False
            loader.unload()
        if place != NOWHERE:
            self._write(place, self.before_erase)

    def flush(self) -> None:
        """Write whatever is not saved. It reads only the history, so it is safe at any moment."""
        self._write(self._next_action(STOP)[1])

    def renumber(self) -> None:
        """Write the save to the spare and to nvm, with a new generation."""
        self.history.amend(save_format.GENERATION, b"")
        self._write(NVM)

    def _write(self, place: int, before_erase: "Callable[[], None]" = lambda: None) -> None:
        history, writer = self.history, self.writer
        # A computer can replace the spare's files, so a save that only they hold must go to nvm.
        is_at_risk = writer.is_nvm_behind and self._drive and not self._drive.may_be_free()
        is_saved = history.changes() == self._saved_changes and not is_at_risk
        if self.problem == save_format.NEWER or is_saved:
            return
        self.failures += 1  # Until it has been read back.
        if writer.can_extend(history):
            writer.extend(history)
        else:
            spare = self._open_spare()
            has_old_game = self._was_erased and spare and spare.newest_header()[0]
            if spare and has_old_game and not spare.can_be_written():
                # A later cut could bring the erased game back from the spare. boot.py replaces
                # that when it finds a save with no generation.
                writer.rewrite(history, None, False, before_erase)
                spare.drive.take_from_computer()
            writer.number(history, spare)
            # With one copy, a cut while it is written would leave only what nvm last had.
            skips_nvm = place == SPARE and spare is not None and len(spare.sound) > 1
            writer.rewrite(history, spare, skips_nvm, before_erase)
        self._saved_changes, self.failures, self._was_erased = history.changes(), 0, False
