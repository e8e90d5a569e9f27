"""Memories for tests of the host's commands, made by the firmware's own code."""

import random

from rps.brain_runner import BrainRunner
from rps.brains import NAMES, installed
from rps.game import inactive_players
from rps.rules import LETTERS, ROCK
from rps.save import snapshot
from rps.save.store import Store
from rps.save_format import RESERVED, SIZE, snapshot_size
from rps_tools.saves.memory import pack_snapshot


def nvm_after(player_moves):
    """A Pico's nvm after these moves, such as "RRPS", against a machine that only played rock."""
    nvm = bytearray(b"\xff" * SIZE)
    store = Store(nvm, True, BrainRunner(random.Random(1).randrange))
    for letter in player_moves:
        store.game.play(LETTERS.index(letter), ROCK)
    store.flush()
    return bytes(nvm)


def packed(game):
    """All that a save would hold of it."""
    return pack_snapshot(snapshot.take(game))


def save_snapshot(store):
    """As when the journal has grown long."""
    store.compact()


class Folder(dict):
    """The brains' files in a folder, including any that a test writes there later."""

    def __init__(self, folder):
        super().__init__(dict.fromkeys(["so that it is not empty"]))
        self.folder = folder

    def __iter__(self):
        return iter(installed(str(self.folder))[len(NAMES) :])

    def __contains__(self, name):
        return name in list(self)

    def __getitem__(self, name):
        return str(self.folder / name)

    def get(self, name, default):
        return str(self.folder / name) if name in self else default


def runner(folder=None):
    return BrainRunner(random.Random(1).randrange, folder and Folder(folder))


def new_game(randrange=None):
    return Store(bytearray(SIZE), False, BrainRunner(randrange or random.Random(1).randrange)).game


def counts_in(game, seat):
    """That player's 81 counts, with every round counted."""
    inactive_players.keep_memory(game.brains, game.player)
    player = game.player_in(seat) or game.player.successor()
    inactive_players.learn_pending_events(game.brains, player)
    return player.brain_state[:81].ljust(81, b"\0")


def practice_of(game):
    return brain_of(game, "actuary").practice


def brain_of(game, name):
    return game.brains.catch_up(game.brain_number(name))


def fill_up(game, spare_events=32, piece=SIZE):
    """Add a later release's sections, of at most `piece` bytes, until only so many events fit."""
    sections = snapshot.take(game)
    room = SIZE - snapshot_size(sections) - 2 * spare_events
    tag = max(RESERVED, max(sections) + 1)
    while room > 3:
        size = min(piece, room - 3)
        game.history.set_section(tag, bytes(size))
        room, tag = room - 3 - size, tag + 1
