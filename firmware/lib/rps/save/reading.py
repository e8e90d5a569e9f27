"""This module checks the bytes of a save, takes them apart, and rebuilds the game from them."""

import struct

from micropython import const

from rps import save_format as tags
from rps.game.events import RESUME

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.brain_runner import BrainRunner
    from rps.game.game import Game

_OLD_LOG_SETTING = const(3)  # The index of a setting that only earlier releases wrote.


class Unreadable(ValueError):
    """A save cannot be opened, and args[0] says why: BLANK, FOREIGN, DAMAGED or NEWER."""


def find_snapshot(image: bytes) -> bytes:
    """The snapshot at the start of an image of nvm, once its checksum has passed."""
    # One wrong byte in the magic number is a damaged save, and not another program's data.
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
    """The events, how many bytes their records take, and whether damage cut the events short.

    A record is an event and its complement. One that a power cut tore is either the last, or is
    followed by RESUME. Any other bad record is damage, and nothing after it is trusted.
    """
    used = 2 * tags.count_records(records)
    events = bytearray()
    is_after_bad_record = False
    for at in range(0, used, 2):
        event = records[at]
        if event + records[at + 1] != 255:
            is_after_bad_record = True
        elif is_after_bad_record and event != RESUME:
            return events, used, True
        else:
            is_after_bad_record = False
            events.append(event)
    return events, used, False


def rebuild(history: tags.History, runner: "BrainRunner") -> "Game":
    """Load the snapshot and replay the journal. Nonsense raises ValueError or LookupError."""
    from rps.game.game import Game  # boot.py uses only the checks above, and is quicker without it.

    if tags.BRAIN_NAMES not in history.sections:
        from rps.save.version1 import convert

        history = convert(history)
    game = Game(history, runner)
    sections, player, match, brains = history.sections, game.player, game.match, game.brains
    values = _unpack(tags.MATCH_LAYOUT, sections[tags.MATCH])
    player.brain, player.picked, match.target, match.wins, match.losses, match.rounds = values
    brains.names = history.section(tags.BRAIN_NAMES).decode().split("/")
    for index, value in enumerate(sections[tags.SETTINGS]):
        if value:
            game.apply_setting(index, value)
    _load_totals(game)
    if tags.EXTRAS in sections:  # Version 2 has none of what follows.
        extras = _unpack(tags.EXTRAS_LAYOUT, sections[tags.EXTRAS])
        match.forecasts, match.right_forecasts, old_log_count = extras[:3]
        game.totals.best_visit, game.seat = list(extras[3:6]), extras[6]
        game.names = (history.section(tags.NAMES) or b"////").decode().split("/")
        brains.to_relearn = history.section(tags.TO_RELEARN)
        brains.relearn(player)
        if history.section(tags.PENDING_LOG):
            _load_pending_log(game)
        elif old_log_count:
            _convert_old_log(game, old_log_count - 1)
    game.replay(history.journal)
    return game


def _unpack(layout: str, data: "bytes | memoryview") -> "tuple[int, ...]":
    """This is struct.unpack, with the same error for a wrong length on every Python."""
    if len(data) != struct.calcsize(layout):
        raise Unreadable(tags.DAMAGED)
    return struct.unpack(layout, data)


def _load_totals(game: "Game") -> None:
    totals, player, sections = game.totals, game.player, game.history.sections
    counts = list(_unpack("<13I", sections[tags.HABITS]))
    totals.rounds, player.moves, player.steps = counts[0], counts[1:4], counts[4:]
    player.recent = bytearray(sections[tags.RECENT])
    totals.earlier_guests = _unpack("<I", sections.get(tags.PLAYERS, bytes(4)))[0]
    for tag in sections:
        if tags.TOTALS <= tag < tags.STATE:
            results = list(_unpack("<10I", sections[tag]))  # Everyone's five, then this player's.
            totals.all_time[tag - tags.TOTALS] = results[:5]
            if any(results[5:]):
                player.record[tag - tags.TOTALS] = results[5:]


def _load_pending_log(game: "Game") -> None:
    """Load the rounds that have yet to be written to the game log's file."""
    from rps.game.pending_log import PendingLog

    section = game.history.section(tags.PENDING_LOG)
    rounds, bytes_in_spare, is_full = struct.unpack_from(tags.PENDING_LOG_LAYOUT, section)
    codes = section[struct.calcsize(tags.PENDING_LOG_LAYOUT) :]
    game.pending_log = PendingLog(rounds, bytes_in_spare, bool(is_full), codes)


def _convert_old_log(game: "Game", logged: int) -> None:
    """An earlier release saved only how many rounds were logged, and not the unlogged rounds.

    Those of the present match are recovered from the player's recent rounds. The rest are only
    counted, and the log will say that they are missing.
    """
    from rps.game.game import LOGGING
    from rps.game.pending_log import PendingLog

    game.settings[LOGGING], unlogged = 1, game.totals.rounds - logged
    # That release set this setting to 4 or more if the player had changed since the last logging.
    is_same_player = game.settings[_OLD_LOG_SETTING] < 4
    known = min(unlogged, game.match.rounds, len(game.player.recent)) * is_same_player
    game.pending_log = PendingLog(unlogged - known) if unlogged else None
    if known:
        game.add_to_pending_log(game.player.recent[-known:])
