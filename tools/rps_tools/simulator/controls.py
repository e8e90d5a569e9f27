"""Which keys of the computer work which buttons, in the window and in the terminal."""

from rps.rules import LETTERS, PAPER, SCISSORS
from rps_tools.simulator.device import Device
from rps_tools.simulator.script import BUTTON_KEYS, HOLDS

LEFT, DOWN, RIGHT, ENTER = "\u2190", "\u2193", "\u2192", "\n"
_UP = "\u2191"
_TAKEN = {*LETTERS, *HOLDS, "F", "Q", "W"}


class Controls:
    def __init__(self, device: Device) -> None:
        self._device = device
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
        self.buttons = {
            **BUTTON_KEYS,
            **dict(zip((LEFT, DOWN, RIGHT), self.order, strict=True)),
            **{mark: button for button, mark in self._marks.items()},
            ENTER: SCISSORS,
        }

    def caption(self, button: int) -> str:
        """What the button does now."""
        return self._device.key_names[button]

    def _hints(self, *hints: str) -> list[str]:
        """Those of the keys that are for the owner, which an exhibit keeps to itself."""
        return [] if self._device.machine.app.sitting.is_exhibit else list(hints)

    def _step_back(self) -> None:
        """A board has no button for that, so in a list this taps Next until it has gone round."""
        app = self._device.machine.app
        scene = app.scene
        for _ in getattr(scene, "_names", ())[1:]:
            if app.scene is scene:
                self._device.press(PAPER)
                self._device.bench.forget()  # Or every click would be heard.

    def keys(self, button: int) -> list[str]:
        """Its letter, and its mark or its digit."""
        second = self._marks.get(button, str(button + 1))
        return [key for key in (LETTERS[button], second) if self.buttons[key] == button]
