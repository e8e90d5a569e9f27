"""Packs a player who is resting into half-bytes. See docs/memory.md."""

from micropython import const

from rps import Iterable
from rps.game.match import Match
from rps.game.player import Player

_SMALL = const(12)  # A number below this takes half a byte, and most of a player's are.
_END = const(15)


def pack(player: Player) -> bytes:
    match = player.match
    numbers = [player.brain, player.picked, match.target]
    numbers += [match.wins, match.losses, match.rounds, match.forecasts, match.foreseen]
    numbers += player.moves + player.steps + [len(player.record)]
    for number in sorted(player.record):
        numbers += [number] + player.record[number]
    return pack_numbers(numbers + [len(player.recent)] + list(player.recent) + list(player.counts))


def unpack(data: bytes) -> Player:
    numbers = unpack_numbers(data)
    match = Match(numbers[2])
    match.wins, match.losses, match.rounds, match.forecasts, match.foreseen = numbers[3:8]
    player = Player(match, numbers[0], numbers[1])
    player.moves, player.steps = numbers[8:11], numbers[11:20]
    end = 21 + 6 * numbers[20]
    player.record = {numbers[at]: numbers[at + 1 : at + 6] for at in range(21, end, 6)}
    start, end = end + 1, end + 1 + numbers[end]
    player.recent, player.counts = bytearray(numbers[start:end]), bytes(numbers[end:])
    return player


def pack_numbers(numbers: "Iterable[int]") -> bytes:
    halves = bytearray()
    for number in numbers:
        if number < _SMALL:
            halves.append(number)
        else:  # 12, 13 or 14 says that it follows in 2, 4 or 8 halves.
            size = (number > 0xFF) + (number > 0xFFFF)
            halves.append(_SMALL + size)
            for shift in range((8 << size) - 4, -1, -4):
                halves.append(number >> shift & 15)
    halves.append(_END)
    return bytes([halves[at] << 4 | halves[at + 1] for at in range(0, len(halves) - 1, 2)])


def unpack_numbers(data: bytes) -> "list[int]":
    numbers: list[int] = []
    to_come = 0
    for byte in data:
        for half in (byte >> 4, byte & 15):
            if to_come:
                numbers[-1] = numbers[-1] << 4 | half
                to_come -= 1
            elif half < _SMALL:
                numbers.append(half)
            elif half != _END:
                numbers.append(0)
                to_come = 2 << half - _SMALL
    return numbers
