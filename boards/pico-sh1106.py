"""Raspberry Pi Pico, Pico W or Pico 2 with a 128x64 SH1106 OLED, often sold as an SSD1306.

Rock      GP13 (pin 17) to ground
Paper     GP14 (pin 19) to ground
Scissors  GP15 (pin 20) to ground
OLED      SDA GP4 (pin 6), SCL GP5 (pin 7), VCC 3V3 (pin 36), GND (pin 3)
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.panels import Panel, Pins

BOARD_IDS = (
    "raspberry_pi_pico",
    "raspberry_pi_pico_w",
    "raspberry_pi_pico2",
    "raspberry_pi_pico2_w",
)
PINS = {
    "ROCK": "GP13",
    "PAPER": "GP14",
    "SCISSORS": "GP15",
    "SDA": "GP4",
    "SCL": "GP5",
    "LED": "LED",
}
PRESSED = ("low", "low", "low")
MARKS = ("", "", "")
SIZE = (128, 64)
COLOR = False
LIBRARIES = ("adafruit_displayio_sh1106",)


def open_display(pins: "Pins") -> "Panel":
    from adafruit_displayio_sh1106 import SH1106

    from rps.panels import I2cOled

    # The chip has 132 columns, and the glass shows the middle 128.
    return I2cOled(pins, SH1106, SIZE, colstart=2)
