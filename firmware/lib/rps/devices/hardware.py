"""The board's buttons, LED and display, once the settings have had their say."""

from micropython import const

from rps import Any
from rps.devices import pins
from rps.loader import load
from rps.panels import Panel

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.start.settings import Settings


def _open_guard(game: "Any", name: str) -> "Any":
    return load("rps.devices.guard").Guard(game, name)


class Hardware:
    def __init__(self, build: "Any", settings: "Settings") -> None:
        wiring = load("rps.start.wiring")
        options = load("rps.start.options").read(settings, build)
        self.build = build
        self.rejections = settings.rejections  # A pin may prove to be wrong only when it is tried.
        self.upside_down = options["RPS_ROTATION"] == 180
        self.strip_length = options["RPS_PIXELS"]
        self._strip_order = options["RPS_PIXELS_ORDER"]
        self._active_low = options["RPS_BUZZER_ACTIVE"] == "low"
        self.names: dict[str, str]
        self.names, self.extras = wiring.choose_pins(build, settings)
        self.buttons, self._led = wiring.claim_buttons_and_led(build, self.names, settings)

    def set_led(self, lit: bool) -> None:
        if self._led:
            self._led.switch_to_output(lit)

    def open_display(self) -> Panel:
        """Raises OSError, RuntimeError or ValueError if the display is missing or miswired."""
        try:
            panel: Panel = self.build.open_display(pins(self.names))
        except (OSError, RuntimeError, ValueError) as error:
            from rps.devices.wrong_pins import open_on_usual_pins

            panel = open_on_usual_pins(self.build, self.names, self.rejections, error)
        if self.upside_down:
            panel.turn_over()
        return panel
