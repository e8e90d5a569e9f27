"""Memories for tests of the host's commands, made by the firmware's own code."""

import random

from rps.rules import LETTERS, ROCK
from rps.save import snapshot
from rps.save.save_format import LATER, SIZE, snapshot_size
from rps.save.store import Store
from rps_tools.saves.memory import pack_snapshot


def nvm_after(player_moves):
    """A Pico's nvm after these moves, such as "RRPS", against a machine that only played rock."""
    nvm = bytearray(b"\xff" * SIZE)
    store = Store(nvm, True, random.Random(1).randrange)
    for letter in player_moves:
        store.game.play(LETTERS.index(letter), ROCK)
    store.flush()
    return bytes(nvm)


def packed(game):
    """All that a save would hold of it."""
    return pack_snapshot(snapshot.take(game))


def save_snapshot(store):
    """As when the journal has grown long."""
    store.is_tidying_due = True
    store.save(True)


def new_game(randrange=None, folder=None):
    return Store(bytearray(SIZE), False, randrange or random.Random(1).randrange, folder).game


def counts_in(game, seat):
    """That player's 81 counts, with every round counted."""
    game.keeper.hand_counts_to(game.player)
    player = game.player_in(seat) or game.player.successor()
    game.keeper.count_for(player)
    return player.counts[:81].ljust(81, b"\0")


def brain_of(game, name):
    return game.keeper.catch_up(game.enrol(name))


def fill_up(game, spare_events=32, piece=SIZE):
    """Add a later release's sections, of at most `piece` bytes, until only so many events fit."""
    sections = snapshot.take(game)
    room = SIZE - snapshot_size(sections) - 2 * spare_events
    tag = max(LATER, max(sections) + 1)
    while room > 3:
        size = min(piece, room - 3)
        game.history.amend(tag, bytes(size))
        room, tag = room - 3 - size, tag + 1
