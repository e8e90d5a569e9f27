"""Raspberry Pi Pico, Pico W or Pico 2 with a 128x64 SSD1306 OLED.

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
LIBRARIES = ()


def open_display(pins: "Pins") -> "Panel":
    from rps.panels import I2cOled, quick_ssd1306

    return I2cOled(pins, quick_ssd1306, SIZE)
