"""Reads a save: checks its bytes, takes them apart, and rebuilds the game."""

import struct

from micropython import const

from rps import Callable
from rps.game.events import LOGGING, RESUME
from rps.save import save_format as tags

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.game.game import Game

_OLD_LOG_STATE = const(3)  # A setting. From 4 up, what the log lacked was another player's.


class Unreadable(ValueError):
    """args[0] says why: BLANK, FOREIGN, DAMAGED or NEWER."""


def find_snapshot(image: bytes) -> bytes:
    """The snapshot at the start of an image, once its checksum has passed."""
    # One wrong byte in the magic number is a damaged save, not a stranger's.
    if sum(image[at : at + 1] == tags.MAGIC[at : at + 1] for at in range(4)) < 3:
        raise Unreadable(
            tags.FOREIGN if image.strip(b"\xff") and image.strip(b"\0") else tags.BLANK
        )
    if len(image) < tags.HEADER_SIZE:
        raise Unreadable(tags.DAMAGED)
    magic, version, _ = struct.unpack_from(tags.HEADER, image)
    if magic == tags.MAGIC and tags.VERSION < version < 255:
        raise Unreadable(tags.NEWER)
    if not (snapshot := tags.snapshot_in(image)):
        raise Unreadable(tags.DAMAGED)
    return snapshot


def unpack_journal(records: bytes) -> "tuple[bytearray, int, bool]":
    """The events, how many bytes are used, and whether damage cut the events short."""
    used = min((len(records.rstrip(b"\xff")) + 1) // 2, len(records) // 2) * 2
    events = bytearray()
    torn = False
    for at in range(0, used, 2):
        event = records[at]
        if event + records[at + 1] != 255:
            torn = True
        elif torn and event != RESUME:
            return events, used, True
        else:
            torn = False
            events.append(event)
    return events, used, False


def unpack(layout: str, data: bytes) -> "tuple[int, ...]":
    """struct.unpack, with the same error for a wrong length on every Python."""
    if len(data) != struct.calcsize(layout):
        raise Unreadable(tags.DAMAGED)
    return struct.unpack(layout, data)


def rebuild(history: tags.History, make: "Callable[[tags.History], Game]") -> "Game":
    """`make` gives an empty game. A senseless history raises ValueError or LookupError."""
    if tags.BRAIN_NAMES not in history.sections:
        from rps.save.version1 import convert

        history = convert(history)
    game = make(history)
    sections, player, match, keeper = history.sections, game.player, game.match, game.keeper
    values = unpack(tags.MATCH_LAYOUT, sections[tags.MATCH])
    player.brain, player.picked, match.target, match.wins, match.losses, match.rounds = values
    keeper.names = history.section(tags.BRAIN_NAMES).decode().split("/")
    settings = sections[tags.SETTINGS]
    game.settings[: len(settings)] = settings
    _fill_totals(game, sections)
    if tags.EXTRAS in sections:  # Version 2 has none of what follows.
        totals, extras = game.totals, unpack(tags.EXTRAS_LAYOUT, sections[tags.EXTRAS])
        match.forecasts, match.foreseen, logged = extras[:3]
        totals.best_visit, game.seat = list(extras[3:6]), extras[6]
        game.names = (history.section(tags.NAMES) or b"////").decode().split("/")
        keeper.to_relearn = history.section(tags.TO_RELEARN)
        keeper.relearn(player)
        if (backlog := history.section(tags.BACKLOG)) or logged:
            _fill_backlog(game, backlog, logged)
    game.replay(history.journal)
    return game


def _fill_backlog(game: "Game", section: bytes, logged: int) -> None:
    """An earlier release noted only `logged`, which is 1 + the rounds that the log had."""
    from rps.game.backlog import Backlog

    if section:
        rounds, shelved, is_full = struct.unpack_from(tags.BACKLOG_LAYOUT, section)
        codes = section[struct.calcsize(tags.BACKLOG_LAYOUT) :]
        game.backlog = Backlog(rounds, shelved, bool(is_full), codes)
    else:
        game.settings[LOGGING], lacking = 1, game.totals.rounds + 1 - logged
        is_own_match = game.settings[_OLD_LOG_STATE] < 4
        known = min(lacking, game.match.rounds, len(game.player.recent)) * is_own_match
        game.backlog = Backlog(lacking - known) if lacking else None
        if known:
            game.add_to_backlog(game.player.recent[-known:])


def _fill_totals(game: "Game", sections: "dict[int, bytes]") -> None:
    totals, player = game.totals, game.player
    counts = list(unpack("<13I", sections[tags.HABITS]))
    totals.rounds, player.moves, player.steps = counts[0], counts[1:4], counts[4:]
    player.recent = bytearray(sections[tags.RECENT])
    totals.earlier_players = unpack("<I", sections.get(tags.PLAYERS, bytes(4)))[0]
    for tag in sections:
        if tags.TOTALS <= tag < tags.STATE:
            both = list(unpack("<10I", sections[tag]))
            totals.all_time[tag - tags.TOTALS] = both[:5]
            if any(both[5:]):
                player.record[tag - tags.TOTALS] = both[5:]
