"""What is kept of a player while another plays, and how it is packed. See docs/memory.md."""

from micropython import const

from rps import Iterable

_NO_BRAIN = const(255)
_SMALL = const(12)  # A number below this takes half a byte, and most of a player's are.
_END = const(15)


class Resting:
    def __init__(self, match: "list[int]") -> None:
        # The brain, the one picked, the match length; wins, losses, rounds, forecasts, foreseen.
        self.match = match
        self.moves, self.steps = [0] * 3, [0] * 9  # These four are as in Totals.
        self.rows: dict[int, list[int]] = {}
        self.recent = bytearray()
        self.counts = b""  # What classic's `dump` gave, if it has met this player.
        self.unlearned = bytearray()  # What classic has yet to count. It is never packed.

    def forget_brain(self, number: int) -> None:
        self.rows.pop(number, None)
        if self.match[0] == number:
            self.match[0], self.match[3:] = 0, [0] * 5
        if self.match[1] == number:
            self.match[1] = _NO_BRAIN

    def pack(self) -> bytes:
        numbers = self.match + self.moves + self.steps + [len(self.rows)]
        for number in sorted(self.rows):
            numbers += [number] + self.rows[number]
        return _pack(numbers + [len(self.recent)] + list(self.recent) + list(self.counts))

    @staticmethod
    def unpack(data: bytes) -> "Resting":
        numbers = _unpack(data)
        player = Resting(numbers[:8])
        player.moves, player.steps = numbers[8:11], numbers[11:20]
        end = 21 + 6 * numbers[20]
        player.rows = {numbers[at]: numbers[at + 1 : at + 6] for at in range(21, end, 6)}
        start, end = end + 1, end + 1 + numbers[end]
        player.recent, player.counts = bytearray(numbers[start:end]), bytes(numbers[end:])
        return player


def _pack(numbers: "Iterable[int]") -> bytes:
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


def _unpack(data: bytes) -> "list[int]":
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
