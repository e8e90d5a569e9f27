"""Turns a game into the sections of a snapshot."""

import struct

from micropython import const

from rps.brains import NAMES
from rps.game import events
from rps.game.game import Game
from rps.game.totals import Totals
from rps.loader import load
from rps.save import save_format as tags

_LEAST_JOURNAL = const(32)  # Events that a snapshot must leave room for.
_WHOLE_JOURNAL = const(508)  # And that it should: the most that Store ever uses.
# What is never left out, beside the tags up to PLAYERS: the players and their records.
_VITAL = range(tags._EXTRAS, tags.RESTING + 5)


def take(game: Game) -> "dict[int, bytes]":
    """Bring every brain up to date, and give sections that fit in nvm."""
    bring_up_to_date(game)
    sections = pack(game)
    is_crowded = any(game._names) and not _leaves_room(sections, _WHOLE_JOURNAL)
    if is_crowded:
        load("rps.save.crowding").squeeze(sections, game)
    while not _leaves_room(sections, _LEAST_JOURNAL):
        if not (is_crowded and load("rps.save.crowding").give_way(sections, game)):
            _leave_one_out(sections, game)
    return sections


def _leaves_room(sections: "dict[int, bytes]", journal: int) -> bool:
    return tags.snapshot_size(sections) + 2 * journal <= tags.SIZE


def bring_up_to_date(game: Game) -> None:
    """Have every brain learn all that waits for it, and write down what it knows."""
    keepers = game.keepers
    for number, keeper in list(keepers.by_number.items()):
        if number != game.brain and keeper.unlearned and keeper.is_installed():
            keepers.put_away(unless_it_would_forget=True)  # There may not be RAM for two.
            keepers.write_down(keeper, True)
            keeper.drop()
    for keeper in keepers.by_number.values():
        keepers.write_down(keeper, bool(keeper.unlearned) and keeper.is_installed())


def _is_a_brains(tag: int) -> bool:
    return tags.TOTALS <= tag < tags.LATER


def _leave_one_out(sections: "dict[int, bytes]", game: Game) -> None:
    keepers, before = game.keepers, game.history.sections

    def blame(tag: int) -> "tuple[bool, bool, int]":
        # What is not built in goes first, and of that, what has grown since it last fitted.
        own = not _is_a_brains(tag) or keepers.name(tag % events.BRAINS) not in NAMES
        grown = tag >= tags.STATE and len(sections[tag]) > len(before.get(tag, b""))
        return own, grown, len(sections[tag])

    tag = max([tag for tag in sections if tag > tags.PLAYERS and tag not in _VITAL], key=blame)
    del sections[tag]
    owner = keepers.name(tag % events.BRAINS) if _is_a_brains(tag) else "a later version"
    keepers.troubles.append(f"There is no room to save {owner}. The rest is saved.")


def pack(game: Game) -> "dict[int, bytes]":
    """The game, with each brain as it was last written down."""
    match, keepers = game.match, game.keepers
    # What has not changed is passed on, and so are a later release's sections.
    sections = {
        tag: content
        for tag, content in game.history.sections.items()
        if (tag >= tags.STATE and content and tag % events.BRAINS not in keepers.forgotten)
        or (tag > tags.PLAYERS and not _is_a_brains(tag))
    }
    sections[tags.MATCH] = struct.pack(
        tags.MATCH_LAYOUT,
        game.brain,
        game.picked,
        match.target,
        match.wins,
        match.losses,
        match.rounds,
    )
    sections[tags.BRAIN_NAMES] = tags.pack_names(keepers.names)
    sections[tags.SETTINGS] = bytes(game.settings)
    pack_totals(game.totals, sections)
    _pack_players(game, sections)
    for number, keeper in keepers.by_number.items():
        parts = {tags.UNLEARNED: bytes(keeper.unlearned)}
        parts.update(keeper.written)
        for part, content in parts.items():
            sections.pop(part + number, None)
            if content:
                sections[part + number] = content
    before = game.history.sections  # A state that is passed on stays squeezed.
    if squeezed := [
        t for t in sections.pop(tags.SQUEEZED, b"") if sections.get(t) is before.get(t, 0)
    ]:
        sections[tags.SQUEEZED] = bytes(squeezed)
    return sections


def _pack_players(game: Game, sections: "dict[int, bytes]") -> None:
    match, totals = game.match, game.totals
    extras = [min(match.forecasts, 0xFFFF), min(match.foreseen, 0xFFFF)]
    extras += [0 if totals._logged is None else totals._logged + 1] + totals._best_visit
    sections[tags._EXTRAS] = struct.pack(tags.EXTRAS_LAYOUT, *(extras + [game._seat]))
    names = tags.pack_names(game._names) if any(game._names) else b""
    for tag, content in ((tags._NAMES, names), (tags.TO_RELEARN, game._to_relearn)):
        sections.pop(tag, None)
        if content:
            sections[tag] = content
    if game._resting:
        load("rps.game.players").pack(game, sections)


def pack_totals(totals: Totals, sections: "dict[int, bytes]") -> None:
    sections[tags.HABITS] = struct.pack("<13I", totals.rounds, *(totals.moves + totals.steps))
    sections[tags.RECENT] = bytes(totals.recent)
    sections[tags.PLAYERS] = struct.pack("<I", totals.earlier_players)
    for number, row in totals.all_time.items():
        both = row + totals.this_player.get(number, [0] * 5)
        sections[tags.TOTALS + number] = struct.pack("<10I", *both)


def pack_snapshot(sections: "dict[int, bytes]") -> bytes:
    snapshot = bytearray(tags.snapshot_size(sections))
    tags.pack_snapshot_into(snapshot, sections)
    return bytes(snapshot)
