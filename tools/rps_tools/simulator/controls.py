"""This module decides what the computer's keys do, in the window and in the terminal."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from rps.rules import LETTERS, SCISSORS
from rps_tools.simulator import drive, script
from rps_tools.simulator.device import Device
from rps_tools.simulator.script import BUTTON_KEYS, HOLDS

if TYPE_CHECKING:
    from rps.scenes.scene import Scene

# A key is the character that it types, or one of these.
LEFT, UP, RIGHT, DOWN = "\u2190\u2191\u2192\u2193"
ENTER, ESCAPE, BACKSPACE = "\n\x1b\b"
LONGEST_FRAME_MS = 250  # After a laptop has slept, do not run through all the time that passed.
_HELD_ENTER_MS = 700  # Longer than a keyboard waits before it repeats a key.
_TAKEN = {*LETTERS, *HOLDS, "F", "Q", "W"}


class Card(NamedTuple):
    """Words in place of the machine's screen. They may be in any script, which its font is not."""

    heading: str
    text: str
    note: str
    choices: dict[int, tuple[str, str]]  # For a button, its caption and its key.
    rows: tuple[str, ...] = ()  # A list to pick from.
    cursor: int | None = None  # The row that Enter would pick.


class Controls:
    card: Card | None = None
    banner = ""  # Who is playing, if the machine's own screen cannot say.

    def __init__(self, device: Device) -> None:
        self.device = device
        bench = device.bench
        turned = bench.upside_down and getattr(bench.build.module, "ONE_PIECE", False)
        self.order = (2, 1, 0) if turned else (0, 1, 2)  # The buttons, from left to right.
        marks = [mark.upper() for mark in bench.build.module.MARKS]
        # A mark that the screen shows, as in "1:Paper", is that button's key.
        self._marks = {
            button: mark
            for button, mark in enumerate(marks)
            if len(mark) == 1 and mark.isalnum() and mark not in _TAKEN
        }
        self._arrows = dict(zip((LEFT, DOWN, RIGHT), self.order, strict=True))
        self._buttons = {
            **BUTTON_KEYS,
            **self._arrows,
            **{mark: button for button, mark in self._marks.items()},
        }
        self._entered_at = -_HELD_ENTER_MS

    @property
    def _scene(self) -> "Scene | None":
        with suppress(IndexError):  # There is none while the machine gets over a crash.
            return self.device.machine.app.scene
        return None

    @property
    def _can_go_back(self) -> bool:
        return self._scene is not None and self._scene.can_go_back

    @property
    def is_typing(self) -> bool:
        """Are letters part of a name just now?"""
        return self._scene is not None and self._scene.takes_text

    def button(self, key: str) -> int | None:
        """The one that this key works, as it goes down."""
        if key == ENTER and not self.is_typing:
            return self._button_for_enter()
        return (self._arrows if self.is_typing else self._buttons).get(key.upper())

    def _button_for_enter(self) -> int | None:
        """Enter works the last button that has a caption: OK, Next, or Yes.

        An Enter that is held down, or struck twice, must not open a question and also answer it.
        """
        now, before = self.device.bench.now, self._entered_at
        self._entered_at = now
        captions = self.device.key_names
        button = max([at for at, caption in enumerate(captions) if caption], default=SCISSORS)
        return None if captions[button] == "Yes" and now - before < _HELD_ENTER_MS else button

    def takes_letter(self, key: str, letter: str) -> bool:
        """Hear of a key as it goes down, and of what it types. True if it must do no more."""
        return False

    def pick(self, row: int) -> None:
        """Move a card's cursor to that row, and press Enter."""
        if self.card and self.card.cursor is None:
            self.strike(DOWN)
        if self.card and self.card.cursor is not None:
            for key in DOWN * (row - self.card.cursor) + UP * (self.card.cursor - row) + ENTER:
                self.strike(key)

    def caption(self, button: int) -> str:
        """What the button does now."""
        return self.device.key_names[button]

    def keys(self, button: int) -> list[str]:
        """Its letter, and its mark or its digit."""
        if self.is_typing:
            return [("Left", "Down", "Right")[self.order.index(button)]]
        second = self._marks.get(button, str(button + 1))
        return [key for key in (LETTERS[button], second) if self._buttons[key] == button]

    def hints(self, *more: str) -> list[str]:
        """What the other keys do. An exhibit keeps the owner's to itself."""
        if self.is_typing:
            return ["Type a name, then Enter", "Esc: back"]
        if not self.device.machine.app.controller.has_menu:
            return []
        return ["Esc: back" if self._can_go_back else "H: menu", *more, "Q: quit"]

    def run(self, ms: int) -> None:
        self.device.run(ms)

    def go_back(self) -> bool:
        """False if there is no page to go back from."""
        if not self._can_go_back:
            return False
        self._use_scene(lambda scene: scene.back())
        return True

    def strike(self, key: str, pause_ms: int = 20) -> bool:
        """Do all that a key does, from going down to coming up. False to quit."""
        if (button := self.button(key)) is not None:
            self.device.press(button, then_ms=pause_ms)
        elif key == ESCAPE:
            return self.go_back()
        elif key == UP:
            self._use_scene(lambda scene: scene.move_cursor(-1))
        elif self.is_typing:
            self._use_scene(lambda scene: scene.type_key(key))
        elif key.upper() in (*HOLDS, "W"):
            script.perform(self.device, key.upper(), pause_ms)
        elif key.upper() == "Q":
            return False
        return True

    def _use_scene(self, action: "Callable[[Scene], None]") -> None:
        """Do what a keyboard can, and three buttons cannot. If asleep, the machine only wakes."""
        if self._scene and self.device.machine.app.idle_timer.touch():
            with drive.mounted():
                action(self._scene)
        self.device.run(1)
