"""Turns a game into the sections of a snapshot."""

import struct

from micropython import const

from rps.brains import NAMES
from rps.game import events
from rps.game.game import Game
from rps.game.player import Player
from rps.save import save_format as tags

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.game.backlog import Backlog
    from rps.save.spare import Spare

_LEAST_JOURNAL = const(32)  # Events that a snapshot must leave room for.
_WHOLE_JOURNAL = const(508)  # And that it should.
_PAGE = const(256)  # Bytes of a backlog that are worth the erases of moving them to the spare.
# What is never left out, beside the tags up to PLAYERS: the players and their records.
_VITAL = range(tags.EXTRAS, tags.RESTING + 5)


def take(game: Game) -> "dict[int, bytes]":
    """Bring every brain up to date, and give sections that fit in nvm."""
    before = game.history.sections  # type: ignore[attr-defined]
    sections = _pack(game, before)
    if any(game.names) and not _leaves_room(sections, _WHOLE_JOURNAL):
        from rps.save import crowding

        crowding.squeeze(sections, game)
        while not _leaves_room(sections, _LEAST_JOURNAL):
            if not crowding.give_way(sections, game):
                _leave_one_out(sections, before, game)
    while not _leaves_room(sections, _LEAST_JOURNAL):
        _leave_one_out(sections, before, game)
    return sections


def add_backlog(sections: "dict[int, bytes]", backlog: "Backlog", spare: "Spare | None") -> None:
    """It gets the room that is left. What fits neither there nor in the spare is lost."""
    room = max(0, tags.SIZE - tags.snapshot_size(sections) - 4 * _LEAST_JOURNAL)
    if spare and len(backlog.codes) > min(room, _PAGE):
        if shelved := spare.add_page(backlog.shelved, backlog.codes):
            backlog.start_page(shelved)
        else:
            backlog.is_nearly_full = len(backlog.codes) > room - _PAGE
    if len(backlog.codes) > room:
        backlog.codes, backlog.is_full = backlog.codes[:room], True
    figures = struct.pack(tags.BACKLOG_LAYOUT, backlog.rounds, backlog.shelved, backlog.is_full)
    sections[tags.BACKLOG] = figures + backlog.codes


def _leaves_room(sections: "dict[int, bytes]", journal: int) -> bool:
    return tags.snapshot_size(sections) + 2 * journal <= tags.SIZE


def _is_a_brains(tag: int) -> bool:
    return tags.TOTALS <= tag < tags.LATER


def _leave_one_out(sections: "dict[int, bytes]", before: "dict[int, bytes]", game: Game) -> None:
    keeper = game.keeper

    def blame(tag: int) -> "tuple[bool, bool, int]":
        # What is not built in goes first, and of that, what has grown since it last fitted.
        own = not _is_a_brains(tag) or keeper.name(tag % events.BRAINS) not in NAMES
        grown = tag >= tags.STATE and len(sections[tag]) > len(before.get(tag, b""))
        return own, grown, len(sections[tag])

    tag = max([tag for tag in sections if tag > tags.PLAYERS and tag not in _VITAL], key=blame)
    del sections[tag]
    owner = keeper.name(tag % events.BRAINS) if _is_a_brains(tag) else "a later version"
    keeper.troubles.append(f"There is no room to save {owner}. The rest is saved.")


def _pack(game: Game, before: "dict[int, bytes]") -> "dict[int, bytes]":
    brain_parts = game.keeper.pack(game.player.brain)
    # What has not changed is passed on, and so are a later release's sections.
    sections = {
        tag: content
        for tag, content in before.items()
        if content and not tags.TOTALS <= tag < tags.STATE
    }
    changed = {tags.brain_tag(*key): content for key, content in brain_parts.items()}
    squeezed = [tag for tag in sections.get(tags.SQUEEZED, b"") if tag in sections]
    changed[tags.SQUEEZED] = bytes([tag for tag in squeezed if tag not in changed])
    for tag in (tags.GENERATION, tags.BACKLOG, tags.LOG_PLACE):  # No backup may have these.
        changed[tag] = b""
    changed[tags.TO_RELEARN] = game.keeper.to_relearn
    changed[tags.NAMES] = tags.pack_names(game.names) if any(game.names) else b""
    for seat, player in game.moved.items():
        changed[tags.RESTING + seat] = _pack_resting(game, player) if player else b""
    for tag, content in changed.items():
        sections.pop(tag, None)
        if content:
            sections[tag] = content
    _pack_figures(game, sections)
    return sections


def _pack_resting(game: Game, player: Player) -> bytes:
    from rps.save import resting

    game.keeper.count_for(player)
    return resting.pack(player)


def _pack_figures(game: Game, sections: "dict[int, bytes]") -> None:
    player, match, totals = game.player, game.match, game.totals
    score = [player.brain, player.picked, match.target, match.wins, match.losses, match.rounds]
    extras = [min(match.forecasts, 0xFFFF), min(match.foreseen, 0xFFFF)]
    extras += [0] + totals.best_visit + [game.seat]
    sections[tags.MATCH] = struct.pack(tags.MATCH_LAYOUT, *score)
    sections[tags.EXTRAS] = struct.pack(tags.EXTRAS_LAYOUT, *extras)
    sections[tags.BRAIN_NAMES] = tags.pack_names(game.keeper.names)
    sections[tags.SETTINGS] = bytes(game.settings)
    sections[tags.HABITS] = struct.pack("<13I", totals.rounds, *(player.moves + player.steps))
    sections[tags.RECENT] = bytes(player.recent)
    sections[tags.PLAYERS] = struct.pack("<I", totals.earlier_players)
    for number, row in totals.all_time.items():
        both = row + player.record.get(number, [0] * 5)
        sections[tags.TOTALS + number] = struct.pack("<10I", *both)
