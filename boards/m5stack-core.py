"""M5Stack Core Basic. It has no USB drive: install with `rps flash --port`.

Rock      left button (BTN_A); held at power-on, it starts safe mode
Paper     middle button (BTN_B)
Scissors  right button (BTN_C)
Display   built in
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.panels import Panel, Pins

BOARD_IDS = ("m5stack_core_basic",)
PINS = {"ROCK": "BTN_A", "PAPER": "BTN_B", "SCISSORS": "BTN_C", "BUZZER": "SPEAKER"}
PRESSED = ("low", "low", "low")
PULL = False  # These pins have no pull resistors of their own; the board has them.
MARKS = ("", "", "")
SIZE = (320, 240)
ONE_PIECE = True
COLOR = True
LIBRARIES = ()
BLUETOOTH_WORKFLOW = False  # It would offer the files and the console to anyone nearby.


def open_display(pins: "Pins") -> "Panel":
    import board

    from rps.panels import Panel

    return Panel(board.DISPLAY, rotation=0)  # type: ignore[attr-defined]
