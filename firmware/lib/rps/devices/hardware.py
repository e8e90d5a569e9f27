"""This module holds the board's buttons, LED and display, on the pins that were chosen."""

from micropython import const

from rps import Any
from rps.devices import pins
from rps.panels import Panel

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from digitalio import DigitalInOut

    from rps.devices.buttons import Buttons


def open_time_limit(path: str) -> "Any":
    """The time limit's code is imported only when a user's brain is about to run."""
    from rps.devices.time_limit import TimeLimit

    return TimeLimit(path)


class Hardware:
    """This has the parts that the game cannot do without. `names` has the pin for each role.

    A pin may prove wrong only when it is tried, and a sentence is then added to `complaints`.
    """

    def __init__(
        self,
        build: "Any",
        names: "dict[str, str]",
        buttons: "Buttons",
        led: "DigitalInOut | None",
        upside_down: bool,
        complaints: "list[str]",
    ) -> None:
        self.build, self.names, self.buttons, self._led = build, names, buttons, led
        self.upside_down, self.complaints = upside_down, complaints

    def set_led(self, lit: bool) -> None:
        if self._led:
            self._led.switch_to_output(lit)

    def open_display(self) -> Panel:
        """Raises OSError, RuntimeError or ValueError if the display is missing or miswired."""
        try:
            panel: Panel = self.build.open_display(pins(self.names))
        except (OSError, RuntimeError, ValueError) as error:
            from rps.devices.wrong_pins import open_on_usual_pins

            panel = open_on_usual_pins(self.build, self.names, self.complaints, error)
        if self.upside_down:
            panel.turn_over()
        return panel
