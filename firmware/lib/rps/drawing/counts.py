"""This module draws a brain's mind: its 81 counts as bars, and its shift register."""

from bitmaptools import fill_region
from displayio import Bitmap, Group, Palette, TileGrid
from micropython import const

from rps.drawing.artwork import CELL, MOVE_PICTURES, VERDICT_WORDS, WHITE, TextLine, ink
from rps.drawing.screen import Screen

_MOVE_COLORS = const((0xFF7040, 0x60E0A0, 0xC080FF))
_POINTER = const(4)  # Rows above the bars.


class _Bars(Group):
    """The bars have a column for each three moves, and a row for each move that can follow."""

    def __init__(self, screen: Screen, top: int, row_height: int) -> None:
        layout = screen.layout
        self._pitch = pitch = (layout.text_width - CELL) // 27
        self._row_height = row_height
        super().__init__(x=(layout.width - 27 * pitch + CELL) // 2, y=top + _POINTER)
        self._drawn = bytearray(81)  # The height at which each bar is drawn now.
        self._bitmap = Bitmap(27 * pitch, 3 * row_height, 4)
        palette = Palette(4)
        for move in range(3):
            palette[1 + move] = color = _MOVE_COLORS[move] if screen.color else WHITE
            y = (move + 1) * row_height - CELL + 1
            TextLine(self, screen.font, CELL, color, -CELL, y, align=0).write(MOVE_PICTURES[move])
        self.append(TileGrid(self._bitmap, pixel_shader=palette))
        for address in range(81):
            self._draw(address, 0)

        arrow = Bitmap(pitch + 2, _POINTER, 2)
        for step in range(3):
            fill_region(arrow, step, step, pitch + 2 - step, step + 1, 1)
        box = Bitmap(pitch + 2, row_height + 1, 2)
        box.fill(1)
        fill_region(box, 1, 1, pitch + 1, row_height + 1, 0)
        self._arrow = TileGrid(arrow, pixel_shader=ink(WHITE), y=-_POINTER - 1)
        self._box = TileGrid(box, pixel_shader=ink(WHITE))
        self.append(self._arrow)
        self.append(self._box)

    def _draw(self, address: int, height: int) -> None:
        pitch, move, bitmap = self._pitch, address % 3, self._bitmap
        x, floor = address // 3 * pitch + 1, (move + 1) * self._row_height
        if self._drawn[address]:
            fill_region(bitmap, x, floor - self._drawn[address], x + pitch - 2, floor, 0)
        if height:
            fill_region(bitmap, x, floor - height, x + pitch - 2, floor, 1 + move)
        else:
            bitmap[x, floor - 1] = 1 + move
        self._drawn[address] = height

    def update(self, counts: bytearray, column: "int | None", raised: "int | None") -> None:
        # A full bar stands for 2, then 4, then 8: the scale changes seldom, as that is slow.
        full, most, room, drawn = 2, max(counts), self._row_height - 4, self._drawn
        while full < most:
            full *= 2
        for address in range(81):
            count = counts[address]
            height = count and 2 + (count * room + full - 1) // full  # Even 1 is more than a dot.
            if height != drawn[address]:
                self._draw(address, height)
        self._arrow.hidden, self._box.hidden = column is None, raised is None
        if column is not None:
            self._arrow.x = self._box.x = column * self._pitch - 1
        if raised is not None:
            self._box.y = raised * self._row_height


class CountsView(Group):
    """This is the picture of "Watch it learn". At 128x32 it has only its words, and no bars."""

    def __init__(self, screen: Screen, player: str = "") -> None:
        super().__init__()
        layout, font = screen.layout, screen.font
        self._screen, self._player = screen, player
        width, left, y = layout.text_width, layout.margin, layout.top
        self._sides = [
            TextLine(
                self, font, 32, screen.colors[side], left + side * (width - 32), y, 1, 2 * side
            )
            for side in (0, 1)
        ]
        self._round = TextLine(self, font, 62, WHITE, left + width // 2 - 31, y)
        self._bars = None
        if layout.compact:
            y += 12
        else:
            row_height = min((layout.reason_y - y - 18) // 3, 24)
            y = (y + layout.reason_y - 3 * row_height) // 2
            self._bars = _Bars(screen, y + 1, row_height)
            self.append(self._bars)
            y = layout.reason_y + 1
        self._register = TextLine(self, font, width, screen.accent, left, y)
        self._counts = TextLine(self, font, width, WHITE, left, layout.why_y)

    def set_round(self, wins: int, losses: int, moves: "tuple[int, int] | None" = None) -> None:
        self._sides[0].write(f"{self._player or 'YOU'} {wins}")
        self._sides[1].write(f"ME {losses}")
        if moves is None:
            self._round.write("vs")
        else:
            verdict = VERDICT_WORDS[(moves[0] - moves[1]) % 3]
            self._round.write(f"{MOVE_PICTURES[moves[0]]} {verdict} {MOVE_PICTURES[moves[1]]}")

    def set_words(self, register: str, counts: str) -> None:
        """On a small display the counts take the place of the button names."""
        self._register.write(register)
        self._counts.write(counts)
        layout = self._screen.layout
        self._screen.hide_keys(bool(counts) and layout.why_y == layout.keys_y)

    def set_bars(
        self, counts: bytearray, column: "int | None" = None, raised: "int | None" = None
    ) -> None:
        """Point at a column, and frame the count of the move that has just gone up in it."""
        if self._bars is not None:
            self._bars.update(counts, column, raised)


def register_pictures(register: int, length: int) -> str:
    """The register's newest moves as little pictures, the oldest of them first."""
    return "".join([MOVE_PICTURES[register // 3**age % 3] for age in range(length - 1, -1, -1)])


def three_counts(counts: bytearray, column: int, raised: "int | None" = None) -> str:
    """A column's counts as the brain consulted them, with +1 on the one that has gone up since."""
    words = []
    for move in range(3):
        count = counts[3 * column + move]
        words.append(
            f"{MOVE_PICTURES[move]} " + (f"{count - 1}+1" if move == raised else str(count))
        )
    text = "   ".join(words)
    return "Counts: " + text if len(text) < 19 else text  # Large counts need all the room.
