"""This module turns a game into the sections of a snapshot, and makes sure that they fit nvm."""

import struct

from micropython import const

from rps import save_format as tags
from rps.brain_runner import BrainFault
from rps.brains import NAMES
from rps.game import events
from rps.game.brain_cache import BrainCache
from rps.game.game import Game

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.game.pending_log import PendingLog
    from rps.save.spare import Spare
    from rps.save_format import Sections

_LEAST_JOURNAL = const(32)  # Events that a snapshot must leave room for.
_ROOMY_JOURNAL = const(508)  # Events that it should leave room for, if compression can do that.
_LOG_PAGE = const(256)  # Bytes of the pending log that are worth a write to the drive.
# These sections hold the players and their records. They and the tags below are never left out.
_LAST_VITAL_TAG = tags.INACTIVE_PLAYER + 4
_UNUSED_TAG = const(7)


def take(game: Game) -> "Sections":
    """Bring every brain up to date, and return sections that fit in nvm."""
    before = game.history.sections
    sections = _pack(game)
    if any(game.names) and not _leaves_room(sections, _ROOMY_JOURNAL):
        from rps.save import shrinking  # Only named players can make a save this full.

        shrinking.compress_states(sections, game)
        while not _leaves_room(sections, _LEAST_JOURNAL):
            if not shrinking.drop_one_state(sections, game):
                _leave_one_out(sections, before, game.brains)
    while not _leaves_room(sections, _LEAST_JOURNAL):
        _leave_one_out(sections, before, game.brains)
    return sections


def add_pending_log(sections: "Sections", log: "PendingLog", spare: "Spare | None") -> None:
    """Add the rounds that wait for the game log's file, in whatever room the snapshot has left.

    A long run of them moves to the spare, which is the save's backup on the drive. What fits in
    neither place is dropped, and from then on rounds are only counted.
    """
    # An event takes two bytes, and as much again is kept for this section's figures and the like.
    room = max(0, tags.SIZE - tags.snapshot_size(sections) - 4 * _LEAST_JOURNAL)
    if spare and len(log.codes) > min(room, _LOG_PAGE):
        if bytes_in_spare := spare.add_page(log.bytes_in_spare, log.codes):
            log.start_page(bytes_in_spare)
        else:
            log.is_nearly_full = len(log.codes) > room - _LOG_PAGE
    if len(log.codes) > room:
        log.codes, log.is_full = log.codes[:room], True
    figures = struct.pack(tags.PENDING_LOG_LAYOUT, log.rounds, log.bytes_in_spare, log.is_full)
    sections[tags.PENDING_LOG] = figures + log.codes


def _leaves_room(sections: "Sections", journal_events: int) -> bool:
    return tags.snapshot_size(sections) + 2 * journal_events <= tags.SIZE


def _belongs_to_a_brain(tag: int) -> bool:
    return tags.TOTALS <= tag < tags.RESERVED


def _leave_one_out(sections: "Sections", before: "Sections", brains: BrainCache) -> None:
    """Drop the section that is most to blame for the lack of room, and warn the player."""

    def blame(tag: int) -> "tuple[bool, bool, int]":
        # What is not built in goes first. Of that, what has grown goes first, and then the biggest.
        is_foreign = not _belongs_to_a_brain(tag) or brains.name(tag % events.BRAINS) not in NAMES
        has_grown = tag >= tags.STATE and len(sections[tag]) > len(before.get(tag, b""))
        return is_foreign, has_grown, len(sections[tag])

    tag = max([tag for tag in sections if tag > _LAST_VITAL_TAG or tag == _UNUSED_TAG], key=blame)
    del sections[tag]
    owner = brains.name(tag % events.BRAINS) if _belongs_to_a_brain(tag) else "a later version"
    brains.warnings.append(f"There is no room to save {owner}. The rest is saved.")


def _pack(game: Game) -> "Sections":
    """Start from the last snapshot, so that a later release's sections are passed on too."""
    changed = _changed_brain_sections(game.brains, game.player.brain)
    sections: Sections = {
        tag: content
        for tag, content in game.history.sections.items()
        if content and not tags.TOTALS <= tag < tags.STATE  # The totals are all packed afresh.
    }
    # The COMPRESSED section lists the sections that are compressed. A changed one no longer is.
    compressed = [tag for tag in sections.get(tags.COMPRESSED, b"") if tag in sections]
    changed[tags.COMPRESSED] = bytes([tag for tag in compressed if tag not in changed])
    # A snapshot also serves as a backup, which may go to another board. These sections describe
    # this board's drive, so they are left for the store to add.
    for tag in (tags.GENERATION, tags.PENDING_LOG, tags.LOG_OFFSET):
        changed[tag] = b""
    changed[tags.TO_RELEARN] = game.brains.to_relearn
    changed[tags.NAMES] = tags.pack_names(game.names) if any(game.names) else b""
    for seat in game.changed_seats:
        changed[tags.INACTIVE_PLAYER + seat] = _pack_inactive_player(game, seat)
    for tag, content in changed.items():
        sections.pop(tag, None)
        if content:  # Empty content removes the section.
            sections[tag] = content
    _pack_figures(game, sections)
    return sections


def _changed_brain_sections(brains: BrainCache, playing: int) -> "dict[int, bytes]":
    """Have every brain learn its pending events, and return what the last snapshot lacks."""
    for number in list(brains.queues):
        if number != playing and brains.pending(number) and brains.can_play(number):
            brains.unload_all()  # There may not be RAM for two brains at once.
            _update_state(brains, number)
            brains.loaded.pop(number, None)
    for number in set(brains.loaded) | {playing}:
        _update_state(brains, number)
    kinds = tags.STATE, tags.SHARED_STATE, tags.PENDING_EVENTS
    changed = {kind + number: b"" for number in brains.forgotten for kind in kinds}
    for number, queue in brains.queues.items():
        changed[tags.PENDING_EVENTS + number] = bytes(queue)
    changed.update(brains.states)
    return changed


def _update_state(brains: BrainCache, number: int) -> None:
    """A brain that cannot be loaded keeps its old state, and its events stay pending."""
    must_learn = bool(brains.pending(number)) and brains.can_play(number)
    try:
        if must_learn:
            brains.load(number, may_reset=False)
    except BrainFault as fault:
        if not fault.is_bug():
            raise
    else:
        brains.keep_state(number, must_learn)


def _pack_inactive_player(game: Game, seat: int) -> bytes:
    """Empty if the seat is free or is the active player's, who has other sections."""
    from rps.game import inactive_players

    if not (player := game.changed_seats[seat]):
        return b""
    inactive_players.learn_pending_events(game.brains, player)  # The format has no place for them.
    return inactive_players.pack(player)


def _pack_figures(game: Game, sections: "Sections") -> None:
    """Add the active player, the settings and the totals, in the layouts of docs/memory.md."""
    player, match, totals = game.player, game.match, game.totals
    score = [player.brain, player.picked, match.target, match.wins, match.losses, match.rounds]
    extras = [min(match.forecasts, 0xFFFF), min(match.right_forecasts, 0xFFFF)]
    extras += [0] + totals.best_visit + [game.seat]
    sections[tags.MATCH] = struct.pack(tags.MATCH_LAYOUT, *score)
    sections[tags.EXTRAS] = struct.pack(tags.EXTRAS_LAYOUT, *extras)
    sections[tags.BRAIN_NAMES] = tags.pack_names(game.brains.names)
    sections[tags.SETTINGS] = bytes(game.settings)
    sections[tags.HABITS] = struct.pack("<13I", totals.rounds, *(player.moves + player.steps))
    sections[tags.RECENT] = bytes(player.recent)
    sections[tags.PLAYERS] = struct.pack("<I", totals.earlier_guests)
    for number, row in totals.all_time.items():
        results = row + player.record.get(number, [0] * 5)
        sections[tags.TOTALS + number] = struct.pack("<10I", *results)
