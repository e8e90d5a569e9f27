"""Draws pages of text.

adafruit_display_text breaks their lines and sets their big words. It takes 9 KB, so it is loaded
only for that.
"""

from displayio import Group
from fontio import Glyph
from micropython import const

from rps import Any, Sequence
from rps.drawing.artwork import CELL, WHITE, Font, Strip
from rps.drawing.screen import Screen
from rps.loader import load

_CURSOR = const("> ")


class _LabelFont:
    """Our font, in the form that the library asks for."""

    ascent, descent = CELL, 0

    def __init__(self, font: Font) -> None:
        self._font = font

    def get_bounding_box(self) -> "tuple[int, int]":
        return CELL, CELL

    def get_glyph(self, codepoint: int) -> Glyph:
        cell = self._font.cells(chr(codepoint))[0]
        size = CELL if cell else 0  # A space needs no tile.
        return Glyph(self._font.bitmap, cell, size, size, 0, 0, self._font.widths[cell], 0)


def wrap(text: str, font: Font, width: int = 120) -> "list[str]":
    library = load("adafruit_display_text")
    lines: list[str] = library.wrap_text_to_pixels(text, width + 1, _LabelFont(font))
    return lines


def _big_word(screen: Screen, word: str, y: int) -> "Any":
    """A Label at twice the size, in the middle of the display."""
    font = screen.font
    label = load("adafruit_display_text.label").Label(
        _LabelFont(font), text=word, color=screen.accent, scale=2, base_alignment=True
    )
    label.x, label.y = screen.layout.width // 2 - font.width(word), y + 2 * CELL
    return label


class TextPage(Group):
    """A title and lines. A Label takes 100 bytes a letter, so the lines are Strips."""

    def __init__(self, screen: Screen) -> None:
        super().__init__()
        self._layout = layout = screen.layout
        self._font = font = screen.font
        self._title = Strip(self, font, layout.width, screen.accent, 0, layout.title_y)
        width, left = layout.text_width, layout.margin
        self._lines = [Strip(self, font, width, WHITE, left, y, align=0) for y in layout.line_ys]
        y = layout.line_ys[-1] + (not layout.compact)
        self._note = Strip(self, font, width, screen.hint, left, y)
        screen.add_rule(self, (layout.title_y + layout.line_ys[0]) // 2 + 3)
        self._note_rule = Group()
        screen.add_rule(self._note_rule, y - 2)
        self.append(self._note_rule)
        self.figure = Group()  # For a page's own drawing, such as a chart.
        self.append(self.figure)

    def write(self, title: str, lines: "Sequence[str]", cursor: int = -1, note: str = "") -> None:
        """`cursor` points at a line of a list. Other text is centred. A `note` is the last line."""
        layout, strips = self._layout, self._lines
        self._title.write(title)
        ys = layout.line_ys
        lower = max(0, len(ys) - len(lines)) * (ys[1] - ys[0]) // 2 if cursor < 0 else 0
        for row, strip in enumerate(strips):
            text = lines[row] if row < len(lines) else ""
            strip.write(_CURSOR + text if row == cursor else text)
            indent = 0 if row == cursor else self._font.width(_CURSOR)
            if cursor < 0:
                indent = (layout.text_width + 1 - strip.right) // 2
            strip.x, strip.y = layout.margin + indent, ys[row] + lower
        self._note.write(note)
        self._note_rule.hidden = not note
        while len(self.figure):
            self.figure.pop()
