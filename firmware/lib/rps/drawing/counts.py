"""A picture of classic's mind: its 81 counts as bars, and its shift register."""

from bitmaptools import fill_region
from displayio import Bitmap, Group, Palette, TileGrid

from rps import const
from rps.drawing.artwork import CELL, MOVE_PICTURES, VERDICT_WORDS, WHITE, Strip, ink
from rps.drawing.screen import Screen

_MOVE_COLORS = const((0xFF7040, 0x60E0A0, 0xC080FF))
_POINTER = const(4)  # Rows above and below the bars.


class _Bars(Group):
    """A column for each three moves, and a row for each move that can follow them."""

    def __init__(self, screen: Screen, top: int, row_height: int) -> None:
        layout = screen.layout
        self._pitch = pitch = (layout.text_width - CELL) // 27
        self._row_height = row_height
        super().__init__(x=(layout.width - 27 * pitch + CELL) // 2, y=top + _POINTER)
        self._drawn = bytearray(81)
        self._bitmap = Bitmap(27 * pitch, 3 * row_height, 4)
        palette = Palette(4)
        for move in range(3):
            palette[1 + move] = color = _MOVE_COLORS[move] if screen.color else WHITE
            y = (move + 1) * row_height - CELL
            Strip(self, screen.font, CELL, color, -CELL, y, align=0).write(MOVE_PICTURES[move])
        self.append(TileGrid(self._bitmap, pixel_shader=palette))
        for address in range(81):
            self._draw(address, 0)

        arrows = Bitmap(pitch + 2, 3 * row_height + 2 * _POINTER - 1, 2)
        for step in range(3):
            for y in (step, arrows.height - 1 - step):
                fill_region(arrows, step, y, pitch + 2 - step, y + 1, 1)
        box = Bitmap(pitch + 2, row_height + 1, 2)
        box.fill(1)
        fill_region(box, 1, 1, pitch + 1, row_height + 1, 0)
        self._arrows = TileGrid(arrows, pixel_shader=ink(WHITE), y=-_POINTER)
        self._box = TileGrid(box, pixel_shader=ink(WHITE))
        self.append(self._arrows)
        self.append(self._box)

    def _draw(self, address: int, count: int) -> None:
        pitch, move, room = self._pitch, address % 3, self._row_height - 2
        # A pixel a count at first, and then less, so that 255 just fits.
        height = min(count, room * (count.bit_length() + 4) // 12)
        x, floor = address // 3 * pitch + 1, (move + 1) * self._row_height - 1
        if self._drawn[address]:
            fill_region(self._bitmap, x, floor - room, x + pitch - 2, floor + 1, 0)
        if count:
            fill_region(self._bitmap, x, floor - height, x + pitch - 2, floor + 1, 1 + move)
        else:
            self._bitmap[x, floor] = 1 + move
        self._drawn[address] = count

    def update(self, counts: bytearray, column: "int | None", raised: "int | None") -> None:
        drawn = self._drawn
        for address in range(81):
            if counts[address] != drawn[address]:
                self._draw(address, counts[address])
        self._arrows.hidden, self._box.hidden = column is None, raised is None
        if column is not None:
            self._arrows.x = self._box.x = column * self._pitch - 1
        if raised is not None:
            self._box.y = raised * self._row_height - 1


class CountsView(Group):
    """At 128x32 there is no room for the bars."""

    def __init__(self, screen: Screen) -> None:
        super().__init__()
        layout, font = screen.layout, screen.font
        width, left = layout.text_width, layout.margin
        spare = 0 if layout.compact else layout.keys_y - layout.top - 56
        growth = min(spare // 6, 10)
        gap = (spare - 3 * growth) // 4
        y = layout.top
        self._sides = [
            Strip(self, font, 32, screen.colors[side], left + side * (width - 32), y, 1, 2 * side)
            for side in (0, 1)
        ]
        self._round = Strip(self, font, 56, WHITE, left + width // 2 - 28, y)
        y += CELL + gap
        self._register = Strip(self, font, width, screen.accent, left, y)
        y += CELL + gap
        self._bars = None
        if not layout.compact:
            self._bars = _Bars(screen, y, CELL + growth)
            self.append(self._bars)
            y += 3 * (CELL + growth) + 2 * _POINTER + gap
        self._counts = Strip(self, font, width, WHITE, left, y)

    def set_round(self, wins: int, losses: int, moves: "tuple[int, int] | None" = None) -> None:
        self._sides[0].write(f"YOU {wins}")
        self._sides[1].write(f"{losses} ME")
        if moves is None:
            self._round.write("vs")
        else:
            verdict = VERDICT_WORDS[(moves[0] - moves[1]) % 3]
            self._round.write(f"{MOVE_PICTURES[moves[0]]} {verdict} {MOVE_PICTURES[moves[1]]}")

    def set_words(self, register: str, counts: str) -> None:
        self._register.write(register)
        self._counts.write(counts)

    def set_bars(
        self, counts: bytearray, column: "int | None" = None, raised: "int | None" = None
    ) -> None:
        """Point at a column, and frame the count of the move that has just gone up in it."""
        if self._bars is not None:
            self._bars.update(counts, column, raised)


def register_pictures(register: int, length: int) -> str:
    """Its newest moves, the oldest of them first."""
    return "".join([MOVE_PICTURES[register // 3**age % 3] for age in range(length - 1, -1, -1)])


def three_counts(counts: bytearray, column: int, raised: "int | None" = None) -> str:
    """As they were consulted, with +1 on the one that has gone up since."""
    words = []
    for move in range(3):
        count = counts[3 * column + move]
        words.append(
            f"{MOVE_PICTURES[move]} " + (f"{count - 1}+1" if move == raised else str(count))
        )
    return "    ".join(words)
