"""This module draws pages of text, with the labels of adafruit_display_text."""

from adafruit_display_text.label import Label
from displayio import Group
from fontio import Glyph
from micropython import const

from rps import Any, Sequence
from rps.drawing.artwork import CELL, WHITE, Font
from rps.drawing.screen import Screen

_CURSOR = const("> ")


class _LabelFont:
    """This adapts our font to the interface that a Label expects."""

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
    """Lines break at spaces, and within a word only if it is wider than a line."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            if line and font.width(f"{line} {word}") > width:
                lines.append(line)
                line = ""
            line += " " + word if line else word
            while font.width(line) > width:
                end = len(line) - 1
                while font.width(line[:end] + "-") > width:
                    end -= 1
                lines.append(line[:end] + "-")
                line = line[end:]
        lines.append(line)
    return lines


class TextPage(Group):
    """A page has a title and some lines, each of them a Label."""

    def __init__(self, screen: Screen) -> None:
        super().__init__()
        self._screen = screen
        self._font: Any = _LabelFont(screen.font)
        if screen.font.is_broken:
            import terminalio

            self._font = terminalio.FONT
        layout = screen.layout
        screen.add_rule(self, (layout.title_y + layout.line_ys[0]) // 2 + 3)
        self._note_y = layout.line_ys[-1] + (not layout.compact)
        self._note_rule = Group()
        screen.add_rule(self._note_rule, self._note_y - 2)
        self._labels: dict[tuple[str, int], Group] = {}  # By their text and colour.
        self._words = Group()
        self.figure = Group()  # For a page's own drawing, such as a chart.
        for layer in (self._note_rule, self._words, self.figure):
            self.append(layer)

    def write(self, title: str, lines: "Sequence[str]", cursor: int = -1, note: str = "") -> None:
        """`cursor` points at a line of a list. Other text is centred. A `note` is the last line."""
        screen, layout = self._screen, self._screen.layout
        ys, left = layout.line_ys, layout.margin
        wanted: list[tuple[str, int, int | None, int]] = [
            (title, screen.accent, None, layout.title_y),
            (note, screen.hint, None, self._note_y),
        ]
        if cursor < 0:
            lower = max(0, len(ys) - len(lines)) * (ys[1] - ys[0]) // 2
            wanted += [(line, WHITE, None, y + lower) for line, y in zip(lines, ys)]
        else:
            indent = left + screen.font.width(_CURSOR)
            wanted += [(line, WHITE, indent, y) for line, y in zip(lines, ys)]
            wanted.append((_CURSOR, WHITE, left, ys[cursor]))
        self._note_rule.hidden = not note
        for group in (self._words, self.figure):
            while len(group):
                group.pop()
        # A label is slow to make, so one that is wanted again is kept.
        reusable = {row[:2]: self._labels[row[:2]] for row in wanted if row[:2] in self._labels}
        self._labels = {}
        for text, color, x, y in wanted:
            if text:
                label = (
                    reusable.pop((text, color))
                    if (text, color) in reusable
                    else self._label(text, color)
                )
                self._labels[text, color] = label
                label.x, label.y = self._centred(text) if x is None else x, y
                self._words.append(label)

    def write_big(self, word: str) -> None:
        """Write a word at twice the size, in the middle of the page."""
        screen, ys = self._screen, self._screen.layout.line_ys
        label = self._label(word, screen.accent, 2)
        label.x = screen.layout.width // 2 - screen.font.width(word)
        label.y = (ys[0] + ys[-1]) // 2 - 4
        self.figure.append(label)

    def _label(self, text: str, color: int, scale: int = 1) -> Group:
        """A label in a group, whose x and y then give its top left corner."""
        holder = Group(scale=scale)
        holder.append(Label(self._font, text=text, color=color, y=CELL, base_alignment=True))
        return holder

    def _centred(self, text: str) -> int:
        return max(0, (self._screen.layout.width + 1 - self._screen.font.width(text)) // 2)
