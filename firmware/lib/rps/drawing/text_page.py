"""Draws pages of text, with the labels of adafruit_display_text."""

import gc

from displayio import Group
from fontio import Glyph
from micropython import const

from rps import Sequence
from rps.drawing.artwork import CELL, WHITE, Font, Strip
from rps.drawing.screen import Screen

_CURSOR = const("> ")
# The library and a page of its labels take 18 KB, which a heap like an M5Stack's cannot spare.
_HAS_ROOM = not hasattr(gc, "mem_free") or gc.mem_free() > 48_000
if _HAS_ROOM:
    from adafruit_display_text.label import Label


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
    """A title and lines, each of them a Label."""

    def __init__(self, screen: Screen) -> None:
        super().__init__()
        self._screen, self._font = screen, _LabelFont(screen.font)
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
        spare = {row[:2]: self._labels[row[:2]] for row in wanted if row[:2] in self._labels}
        self._labels = {}
        for text, color, x, y in wanted:
            if text:
                label = (
                    spare.pop((text, color)) if (text, color) in spare else self._label(text, color)
                )
                self._labels[text, color] = label
                label.x, label.y = self._centred(text) if x is None else x, y
                self._words.append(label)

    def write_big(self, word: str) -> None:
        """At twice the size, in the middle of the page."""
        screen, ys = self._screen, self._screen.layout.line_ys
        label = self._label(word, screen.accent, 2)
        label.x = screen.layout.width // 2 - screen.font.width(word)
        label.y = (ys[0] + ys[-1]) // 2 - 4
        self.figure.append(label)

    def _label(self, text: str, color: int, scale: int = 1) -> Group:
        """Its top left corner is its place."""
        holder, font = Group(scale=scale), self._screen.font
        if _HAS_ROOM:
            holder.append(Label(self._font, text=text, color=color, y=CELL, base_alignment=True))
        else:
            Strip(holder, font, font.width(text), color, 0, 0, align=0).write(text)
        return holder

    def _centred(self, text: str) -> int:
        return max(0, (self._screen.layout.width + 1 - self._screen.font.width(text)) // 2)
