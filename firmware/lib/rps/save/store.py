"""The store opens the saved game, and decides when and where to save it.

An event is appended to the journal in nvm. A compaction folds the journal into a new snapshot, and
writing a snapshot erases nvm. A power cut in that erase would lose everything, so the save first
goes to the spare, a pair of files on the drive. Each snapshot is numbered with a generation, by
which a start tells whether nvm or the spare is the later. docs/memory.md has the whole design.
"""

from micropython import const

from rps import Callable, save_format
from rps.brain_runner import BrainRunner
from rps.game import events
from rps.game.game import LOGGING, Game
from rps.save.nvm_writer import NvmWriter
from rps.save_format import History

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.save.nvm_writer import Nvm
    from rps.save.spare import Drive, Spare

WRITE_ERRORS = (OSError, RuntimeError)
JOURNAL_LONG = 250  # So many events are worth a compaction, when that is safe and nobody waits.
LAST_ROOM = 16  # Events. This much is kept free, for what may be added before the next save.
_EVENTS_IN_A_MATCH = const(64)  # With less room, nvm may fill up before the next pause.
_EAGER_TRIES = const(3)  # After this many failed writes, only a pause is worth another try.

# The moments at which the machine may save. At a PAUSE, no round is about to be played.
START, ROUND, PAUSE, MATCH_END, STOP = range(5)
# Whether to compact. IF_SAFE means only if the spare can cover the erase.
NO, IF_SAFE, YES = range(3)
# Where to write. A write to NVM that needs an erase goes to the spare first, if it can.
NOWHERE, SPARE, NVM = range(3)


def next_action(
    moment: int,
    can_append: bool,
    events: int,
    room: int,
    *,
    is_brain_behind: bool = False,
    is_snapshot_saved: bool = True,
    needs_nvm: bool = False,
    failures: int = 0,
) -> "tuple[int, int]":
    """The whole policy: whether to compact now, and where to write. It changes nothing.

    The journal holds so many `events`, and has `room` for so many in all. A chip that `can_append`
    adds to nvm with no erase. Any other would wear its nvm out, so it prefers the spare alone.
    """
    place = NVM if can_append or needs_nvm else SPARE
    room_left = room - events
    if moment == START:
        is_crowded = can_append and save_format.is_journal_crowded(events, room)
        return IF_SAFE if is_crowded else NO, NOWHERE
    if moment == STOP:
        return NO, place
    if events and room_left <= LAST_ROOM:
        return YES, place
    if moment == ROUND:
        return NO, place if can_append and failures < _EAGER_TRIES else NOWHERE
    if events and not (can_append or is_snapshot_saved):
        # The snapshot has changed, so it must be written whole. Only the snapshot has a checksum,
        # so a cut could leave it with half its journal. Compacting leaves no journal to lose.
        return YES, place
    if is_brain_behind or not events:  # A compaction would stall until the brain had caught up.
        return NO, place
    is_long = events >= JOURNAL_LONG
    # A chip that cannot append erases at every save anyway, so it gains nothing by waiting.
    if room_left <= min(events, _EVENTS_IN_A_MATCH) or (is_long and not can_append):
        return YES, place
    # No button is read during an erase. At the end of a match, a missed tap costs no round.
    return IF_SAFE if moment == MATCH_END and is_long else NO, place


class Store:
    """A store owns the game, and keeps it saved in `nvm` and in the spare on `drive`.

    Without a drive, or while a computer has it, nothing covers an erase of nvm. A method that
    writes raises one of WRITE_ERRORS if it fails, and the game in RAM is whole even then.
    """

    def __init__(
        self, nvm: "Nvm", can_append: bool, runner: BrainRunner, drive: "Drive | None" = None
    ) -> None:
        self.can_append, self._runner, self._drive = can_append, runner, drive
        self.writer = NvmWriter(nvm, can_append)
        self.before_erase: Callable[[], None] = lambda: None  # `flush` does not call it.
        self.failures = 0  # Writes that have failed in a row.
        self.problem: str | None = None  # Why the save could not be opened, as in save_format.
        self.rounds_lost = False  # Was the end of the journal damaged?
        self._saved_changes = 0  # What `history.changes()` gave when it was last saved.
        self._has_unsaved_erase = False
        self._open(self.writer.read())
        # boot.py copies a crowded save to the spare, so that the start can safely compact it.
        self.opened_crowded = self._next_action(START)[0] == IF_SAFE and self._is_in_spare()

    @property
    def history(self) -> History:
        return self.game.history

    # Opening.

    def _open(self, image: bytes) -> None:
        """Rebuild the game from an image of nvm, or start a new one if that cannot be read."""
        from rps.save import reading

        try:
            packed = reading.find_snapshot(image)
            journal, used, self.rounds_lost = reading.unpack_journal(image[len(packed) :])
            history = History(save_format.unpack_snapshot(packed), journal)
            self.game = reading.rebuild(history, self._runner)
        except (ValueError, LookupError) as error:
            is_explained = isinstance(error, reading.Unreadable)
            self.problem = error.args[0] if is_explained else save_format.DAMAGED
            self._take_snapshot(Game(History({}, bytearray()), self._runner))
            self._saved_changes = self.history.changes()  # An unplayed game is not worth a write.
            return
        self.writer.adopt(self.history)
        self._saved_changes = history.changes()
        # A save of an older version is never appended to, since its release would misread the new
        # events. Like a damaged one, it is rewritten whole at its first change.
        if not self.rounds_lost and image[4] == save_format.VERSION:
            end = len(packed) + used
            self.writer.mark_saved(history, len(journal), end)
            is_last_record_torn = used and image[end - 2] + image[end - 1] != 255
            if is_last_record_torn:  # RESUME tells a later start that a power cut did that.
                journal.append(events.RESUME)

    def rebuild_game(self) -> None:
        """Replace a game that a crash may have left half changed, by replaying its history."""
        self.game.brains.loaded.clear()  # The new game needs the RAM that the old brains have.
        from rps.save import reading

        self.game = reading.rebuild(self.history, self._runner)

    def erase(self) -> None:
        """Start a new game. Only the rounds that wait for the game log are kept."""
        game = Game(History({}, bytearray()), self._runner)
        game.pending_log = self.game.pending_log
        game.settings[LOGGING] = self.game.settings[LOGGING]
        self._take_snapshot(game)
        self.problem, self._has_unsaved_erase = None, True

    # Saving.

    def save(self, is_pause: bool) -> None:
        """Do what the policy says, after a round or at a pause in play."""
        moment = (MATCH_END if self.game.match.over else PAUSE) if is_pause else ROUND
        compacts, place = self._next_action(moment)
        if compacts == YES or (compacts == IF_SAFE and self._can_write_spare()):
            self.compact()
        elif place != NOWHERE:
            self._write(place, self.before_erase)

    def compact(self) -> None:
        """Fold the journal into a new snapshot, and write that."""
        place = self._next_action(STOP)[1]
        self.opened_crowded = False
        if self.writer.can_append(self.history):
            self.flush()  # The latest round is saved first, since a snapshot takes a while.
        self._take_snapshot(self.game)
        self._write(place, self.before_erase)

    def flush(self) -> None:
        """Write whatever is unsaved. This runs no brain, so it is safe even after Ctrl-C."""
        self._write(self._next_action(STOP)[1])

    def write_new_generation(self) -> None:
        """Write the save to the spare and to nvm, numbered so that it outranks every older copy."""
        self.history.set_section(save_format.GENERATION, b"")  # A changed snapshot gets a number.
        self._write(NVM)

    def _next_action(self, moment: int) -> "tuple[int, int]":
        history, writer, game = self.history, self.writer, self.game
        is_saved = history.changes() == self._saved_changes
        return next_action(
            moment,
            self.can_append,
            len(history.journal),
            history.room,
            is_brain_behind=game.brains.is_behind(game.player.brain),
            is_snapshot_saved=is_saved or writer.has_saved_snapshot(history),
            # A start trusts a save in nvm that has no generation over any spare, so such a save
            # must be replaced there. So must a game that the player has asked to erase.
            needs_nvm=self._has_unsaved_erase or not writer.generation,
            failures=self.failures,
        )

    def _take_snapshot(self, game: Game) -> None:
        """Make that game the store's, with a new snapshot and an empty journal, in RAM only."""
        from rps.save import snapshot

        if game.pending_log and not self.can_append and self._may_drive_be_free():
            # The log's pages are about to be added to both of the spare's files, and a cut can
            # destroy the file being written. That file must not hold the only copy of the save.
            self.write_new_generation()
        sections = snapshot.take(game)
        if game.pending_log:
            snapshot.add_pending_log(sections, game.pending_log, self._open_spare())
        game.rebase(History(sections, bytearray(), self._saved_changes + 1))
        self.game = game

    def _write(self, place: int, before_erase: "Callable[[], None]" = lambda: None) -> None:
        history, writer = self.history, self.writer
        # A computer can replace the spare's files, so a save that only they hold must go to nvm.
        is_at_risk = writer.is_nvm_behind and not self._may_drive_be_free()
        is_saved = history.changes() == self._saved_changes and not is_at_risk
        if is_saved or self.problem == save_format.NEWER:  # A later release's save is left alone.
            return
        self.failures += 1  # The last line takes this back, unless the write raises.
        if writer.can_append(history):
            writer.append(history)
        else:
            self._rewrite(place, before_erase)
        self._saved_changes, self.failures, self._has_unsaved_erase = history.changes(), 0, False

    def _rewrite(self, place: int, before_erase: "Callable[[], None]") -> None:
        """Write the whole save, and not only its new events."""
        history, writer, spare = self.history, self.writer, self._open_spare()
        spare_generation = spare.newest_header()[0] if spare else 0
        if spare and spare_generation and self._has_unsaved_erase and not spare.can_be_written():
            # The spare still holds the erased game, and a computer has the drive. So the new game
            # goes to nvm with no generation, and the board resets. boot.py, which runs before USB
            # starts, then gives it one and copies it over the spare.
            writer.rewrite(history, None, False, before_erase)
            spare.drive.reset_board()
        writer.assign_generation(history, spare_generation)
        # With only one file left in the spare, a cut while that is written would lose the save.
        skips_nvm = place == SPARE and spare is not None and len(spare.intact_copies) > 1
        writer.rewrite(history, spare, skips_nvm, before_erase)

    # The spare.

    def _open_spare(self) -> "Spare | None":
        """None if there is no drive, or if the spare belongs to a later release's save."""
        if not self._drive or self.problem == save_format.NEWER:
            return None
        from rps.save.spare import Spare

        return Spare(self._drive)

    def _may_drive_be_free(self) -> bool:
        return self._drive is not None and self._drive.may_be_free()

    def _can_write_spare(self) -> bool:
        spare = self._open_spare() if self._may_drive_be_free() else None
        return spare is not None and spare.can_be_written()

    def _is_in_spare(self) -> bool:
        """Does the spare hold this snapshot, and the whole of its journal?"""
        spare, history = self._open_spare(), self.history
        # The spare leaves out a last byte of 0xFF, so its copy may be one byte shorter.
        end = save_format.snapshot_size(history.sections) + 2 * len(history.journal) - 1
        generation, length, _ = spare.newest_header() if spare else (0, 0, 0)
        return generation == self.writer.generation and length >= end
