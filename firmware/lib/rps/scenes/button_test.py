"""The button test lets a maker check that the buttons are wired right."""

from rps.drawing.screen import MOVE_KEYS
from rps.scenes.pages import Page


class ButtonTest(Page):
    """This names each press and counts them, so that a bounce shows as a jump."""

    _presses = 0
    _last = ""

    def draw(self) -> None:
        if self._presses:
            self.write(f"Taps: {self._presses}. Hold to leave", ()).write_big(self._last)
        else:
            self.write("Button test", ("Press each button.", "Hold one to leave."))
        self.screen.set_keys(MOVE_KEYS)

    def press(self, button: int) -> None:
        self._presses, self._last = self._presses % 999 + 1, MOVE_KEYS[button]
        self.draw()
        self.screen.refresh()
