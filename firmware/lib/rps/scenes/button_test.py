"""A way to check that the buttons are wired right."""

from rps.drawing.screen import MOVE_KEYS
from rps.drawing.text_page import _big_word
from rps.scenes.pages import Page


class ButtonTest(Page):
    """Names each press and counts them, so that a bounce shows as a jump."""

    _presses = 0
    _last = ""

    def draw(self) -> None:
        if self._presses:
            ys = self.screen.layout.line_ys
            sheet = self.write(f"Press {self._presses}. Hold to leave", ())
            sheet.figure.append(_big_word(self.screen, self._last, (ys[0] + ys[-1]) // 2 - 4))
        else:
            self.write("Button test", ("Press each button.", "Hold one to leave."))
        self.screen.set_keys(MOVE_KEYS)

    def press(self, button: int) -> None:
        self._presses, self._last = self._presses % 999 + 1, MOVE_KEYS[button]
        self.draw()
        self.screen.refresh()
