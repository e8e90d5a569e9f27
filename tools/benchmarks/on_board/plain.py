"""This script is the baseline for speed: the game as one would first write it.

It has the default I2C speed, automatic refresh, a label for each text and a polling loop.
"""

# mypy: disable-error-code="attr-defined"

import random

import board
import busio
import digitalio
import displayio
import terminalio
from adafruit_debouncer import Debouncer
from adafruit_display_text.label import Label
from adafruit_displayio_ssd1306 import SSD1306
from i2cdisplaybus import I2CDisplayBus

from rps.brains import create
from rps.drawing.art_files import load_pictures
from rps.drawing.artwork import ink
from rps.rules import LETTERS, LOSS, OUTCOME_NAMES, WIN, outcome

displayio.release_displays()
bus = I2CDisplayBus(busio.I2C(board.GP5, board.GP4), device_address=0x3C)
display = SSD1306(bus, width=128, height=64)
buttons = []
for pin in (board.GP13, board.GP14, board.GP15):
    switch = digitalio.DigitalInOut(pin)
    switch.switch_to_input(digitalio.Pull.UP)
    buttons.append(Debouncer(switch))

pictures = load_pictures("hands.txt", [])
hands = [
    displayio.TileGrid(
        pictures, pixel_shader=ink(0xFFFFFF), tile_width=32, tile_height=24, x=x, y=16
    )
    for x in (8, 88)
]
hands[1].flip_x = True
score, verdict, reason, keys = (
    Label(terminalio.FONT, x=x, y=y) for x, y in ((0, 6), (52, 28), (0, 46), (0, 58))
)
keys.text = "Rock  Paper  Scissors"
group = displayio.Group()
for layer in (hands[0], hands[1], score, verdict, reason, keys):
    group.append(layer)
display.root_group = group

brain = create("classic", random.randrange)
move = brain.choose()
totals = [0, 0, 0]
print("ready brain=classic rounds=0")
while True:
    for button, debouncer in enumerate(buttons):
        debouncer.update()
        if debouncer.rose:
            result = outcome(button, move)
            totals[result] += 1
            hands[0][0], hands[1][0] = button, move
            score.text = f"YOU {totals[WIN]}  #{sum(totals)}  {totals[LOSS]} ME"
            verdict.text = OUTCOME_NAMES[result]
            reason.text = brain.reason()
            print(f"round={sum(totals)} player={LETTERS[button]} machine={LETTERS[move]}")
            brain.observe(button, move)
            move = brain.choose()
