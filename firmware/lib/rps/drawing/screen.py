"""The screen is the whole display: a scene's picture, and the names of the buttons."""

from displayio import Bitmap, Group, TileGrid
from micropython import const

from rps import Sequence
from rps.drawing.artwork import (
    MOVE_PICTURES,
    WHITE,
    TextLine,
    ink,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.drawing.layout import Layout
    from rps.panels import Panel

MOVE_KEYS = ("Rock", "Paper", "Scissors")
# The player, the machine, hints; then a draw, a win, a loss and VERSUS.
_COLORS = (0xFFB830, 0x40C0FF, 0xA0A8C0, WHITE, 0x50E060, 0xFF5858, WHITE)
_KEY_WIDTH = const(57)


class Screen:
    """This holds the artwork and the layers to show. Nothing reaches the display until `refresh`.

    `marks` are printed beside the buttons, and `mirrored` says that scissors is on the left.
    """

    panel: "Panel"  # Its display may be replaced when it wakes.

    def __init__(
        self, layout: "Layout", color: bool, marks: "Sequence[str]", mirrored: bool = False
    ) -> None:
        from rps.drawing import art_files  # It is imported here so that it can be unloaded.

        self.layout = layout
        self.mistakes: list[str] = []  # What is wrong with the artwork's files.
        self.font = font = art_files.load_font(self.mistakes)
        self.color, self._marks, self._mirrored = color, marks, mirrored
        self.colors = _COLORS if color else (WHITE,) * len(_COLORS)
        self.accent, _, self.hint = self.colors[:3]
        # The pictures are loaded once, since reading them needs a big free block of heap.
        self.hands = art_files.load_pictures("hands.txt", self.mistakes)
        self.verdicts = art_files.load_pictures("verdicts.txt", self.mistakes)
        self.key_names: Sequence[str] = ("", "", "")

        self._key_row = Group()
        self._keys = [
            TextLine(self._key_row, font, _KEY_WIDTH, self.hint, 0, layout.keys_y) for _ in marks
        ]
        if layout.has_key_rule:
            self.add_rule(self._key_row, layout.keys_y - 3)
        self.root = Group(scale=layout.scale)
        for layer in (Group(), self._key_row):
            self.root.append(layer)

    def add_rule(self, group: Group, y: int) -> None:
        """Add a dotted line across the screen, unless the screen is too low for one."""
        if not self.layout.compact:
            dot = Bitmap(2, 1, 2)
            dot[0] = 1
            group.append(
                TileGrid(dot, pixel_shader=ink(self.hint), width=self.layout.width // 2, y=y)
            )

    def show(self, content: Group) -> None:
        # A new root group is sent as one full frame, which is quicker than many small areas.
        self.panel.display.root_group = None  # type: ignore[assignment]
        if self.root[0] is not content:
            self.root[0] = content
        self._key_row.hidden = False
        self.panel.display.root_group = self.root

    def show_message(self, text: str) -> None:
        """Show one line and nothing else, at once."""
        content, layout = Group(), self.layout
        TextLine(content, self.font, layout.width, WHITE, 0, layout.height // 2 - 4).write(text)
        self.show(content)
        self.hide_keys(True)
        self.refresh()

    def clear(self) -> None:
        """Let go of what is shown, so that its RAM can be used again."""
        self.root[0] = Group()

    def set_keys(self, names: "Sequence[str]") -> None:
        """Show what each button does, with the mark that is printed beside it on the board."""
        self.key_names = names
        for button, key in enumerate(self._keys):
            mark, name = self._marks[button], names[button]
            if mark and name:
                name = f"{mark}:{name}"
            elif name == MOVE_KEYS[button]:  # A move's name teaches what its picture means.
                name = MOVE_PICTURES[button] + name
            key.write(name)
        keys = list(reversed(self._keys)) if self._mirrored else self._keys
        left, middle, right = [key.right - key.left for key in keys]
        width, margin = self.layout.width, self.layout.margin
        # The middle name gives way to a long neighbour.
        crowded = 2 * (margin + max(left, right) + 6) + middle > width
        starts = (
            margin,
            (width - middle + (left - right) * crowded) // 2,
            width + 1 - margin - right,
        )
        for key, x in zip(keys, starts):
            key.x = x - key.left

    def hide_keys(self, hidden: bool) -> None:
        if hidden != self._key_row.hidden:  # Even setting the same value resends the row.
            self._key_row.hidden = hidden

    def refresh(self) -> None:
        self.panel.display.refresh()
