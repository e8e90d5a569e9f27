"""This module looks after the players who are waiting while someone else plays.

The save has no room for every brain's memory of every player. So only COUNTING_BRAIN, whose state
is small, keeps one for each. The other brains relearn a player from their recent rounds.
"""

from micropython import const

from rps import Iterable
from rps.brain_runner import BrainFault
from rps.brains import COUNTING_BRAIN, PRACTISING_BRAIN
from rps.game import events
from rps.game.brain_cache import BrainCache, teach_one_round
from rps.game.records import Match, Player
from rps.save_format import STATE

_LARGEST_STATE = const(256)  # Bytes. An edited brain's could otherwise fill the save, four times.
_SMALL = const(12)  # A number below this takes one nibble, and most of a player's numbers are.
_PADDING = const(15)


def keep_memory(brains: BrainCache, player: Player) -> None:
    """Copy what COUNTING_BRAIN knows of the active player into that player."""
    number = brains.names.index(COUNTING_BRAIN)
    brains.keep_state(number)
    player.brain_state = brains.saved(STATE, number)
    player.pending_events = brains.pending(number)[:]


def introduce(brains: BrainCache, player: Player) -> None:
    """Make every brain forget the last player, and get ready to play this one."""
    for number, name in enumerate(brains.names):
        if name != PRACTISING_BRAIN:
            brains.forget(number)
        elif number in brains.queues or brains.saved(STATE, number):
            # Part of this brain's state is shared by all players, so it must forget for itself.
            brains.pending(number).append(events.NEW_PLAYER)
    to_relearn = set(player.record)
    if player.brain_state or player.pending_events:
        counting = brains.names.index(COUNTING_BRAIN)
        brains.states[STATE + counting] = player.brain_state
        brains.queues[counting] = player.pending_events
        to_relearn.discard(counting)
    brains.to_relearn = bytes(sorted(to_relearn))
    player.brain_state, player.pending_events = b"", bytearray()


def learn_pending_events(brains: BrainCache, player: Player) -> None:
    """Fold an inactive player's pending events into their brain state, with a temporary brain."""

    def learn() -> bytes:
        brain = brains.runner.create(COUNTING_BRAIN)
        if player.brain_state:
            brain.load(player.brain_state)
        while player.pending_events:
            teach_one_round(brain, player.pending_events)
        return bytes(brain.dump())

    try:
        if player.pending_events and brains.can_play(brains.names.index(COUNTING_BRAIN)):
            player.brain_state = brains.runner.run(COUNTING_BRAIN, brains.history, learn)
    except BrainFault as fault:
        if not fault.is_bug():
            raise
        brains.warnings.append(fault.describe() + ". It forgets its latest rounds.")


def pack(player: Player) -> bytes:
    """All of a player but their pending events, as one list of numbers."""
    match = player.match
    numbers = [player.brain, player.picked, match.target]
    numbers += [match.wins, match.losses, match.rounds, match.forecasts, match.right_forecasts]
    numbers += player.moves + player.steps + [len(player.record)]
    for brain in sorted(player.record):
        numbers += [brain] + player.record[brain]
    numbers += [len(player.recent)] + list(player.recent)
    if len(player.brain_state) <= _LARGEST_STATE:
        numbers += list(player.brain_state)
    return pack_numbers(numbers)


def unpack(data: bytes) -> Player:
    numbers = unpack_numbers(data)
    match = Match(numbers[2])
    match.wins, match.losses, match.rounds, match.forecasts, match.right_forecasts = numbers[3:8]
    player = Player(match, numbers[0], numbers[1])
    player.moves, player.steps = numbers[8:11], numbers[11:20]
    end = 21 + 6 * numbers[20]
    player.record = {numbers[at]: numbers[at + 1 : at + 6] for at in range(21, end, 6)}
    start, end = end + 1, end + 1 + numbers[end]
    player.recent, player.brain_state = bytearray(numbers[start:end]), bytes(numbers[end:])
    return player


def pack_numbers(numbers: "Iterable[int]") -> bytes:
    """A small number takes one nibble. Before any other, 12, 13 or 14 announces 2, 4 or 8."""
    nibbles = bytearray()
    for number in numbers:
        if number < _SMALL:
            nibbles.append(number)
        else:
            size = (number > 0xFF) + (number > 0xFFFF)
            nibbles.append(_SMALL + size)
            for shift in range((8 << size) - 4, -1, -4):
                nibbles.append(number >> shift & 15)
    nibbles.append(_PADDING)
    return bytes([nibbles[at] << 4 | nibbles[at + 1] for at in range(0, len(nibbles) - 1, 2)])


def unpack_numbers(data: bytes) -> "list[int]":
    numbers: list[int] = []
    nibbles_to_come = 0
    for byte in data:
        for nibble in (byte >> 4, byte & 15):
            if nibbles_to_come:
                numbers[-1] = numbers[-1] << 4 | nibble
                nibbles_to_come -= 1
            elif nibble < _SMALL:
                numbers.append(nibble)
            elif nibble != _PADDING:
                numbers.append(0)
                nibbles_to_come = 2 << nibble - _SMALL
    return numbers
