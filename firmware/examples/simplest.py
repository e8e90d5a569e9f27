"""This is the whole game, with no menu and no save. Save it over code.py on an installed board."""

import random

import board
import digitalio
import displayio
import rps_board
import terminalio
from adafruit_debouncer import Debouncer
from adafruit_display_text.label import Label

from rps.brains.classic import Classic
from rps.rules import LETTERS, LOSS, MOVE_NAMES, OUTCOME_NAMES, WIN, outcome

TARGET = 20  # The wins that take a match.

# The board file says which pin each part is on, and how to open the display.
pins = {part: getattr(board, name) for part, name in rps_board.PINS.items()}
display = rps_board.open_display(pins).display


def open_button(part: str, pressed: str) -> Debouncer:
    """A button's contacts chatter as they move, so a Debouncer waits for them to settle."""
    switch, is_high = digitalio.DigitalInOut(pins[part]), pressed == "high"
    pull = digitalio.Pull.DOWN if is_high else digitalio.Pull.UP
    switch.switch_to_input(pull if getattr(rps_board, "PULL", True) else None)
    return Debouncer(lambda: switch.value == is_high)  # True while the button is down.


buttons = list(map(open_button, ("ROCK", "PAPER", "SCISSORS"), rps_board.PRESSED))
top_line, bottom_line = Label(terminalio.FONT, y=7), Label(terminalio.FONT, y=23)
display.root_group = displayio.Group(scale=display.width // 120)
display.root_group.append(top_line)
display.root_group.append(bottom_line)


def show(top: str, bottom: str) -> None:
    top_line.text, bottom_line.text = top, bottom
    display.refresh()


def wait_for_tap() -> int:
    """The move of the next button to come up: 0 for rock, 1 for paper or 2 for scissors."""
    while True:
        for move, button in enumerate(buttons):
            button.update()
            if button.fell:
                return move


brain = Classic(random.randrange)
rounds = wins = losses = 0
show(f"First to {TARGET}", "Tap a button")
print("ready brain=classic rounds=0")

while True:
    machine_move = brain.choose()  # The machine chooses first, so it cannot cheat.
    player_move = wait_for_tap()
    result = outcome(player_move, machine_move)
    rounds += 1
    wins += result == WIN
    losses += result == LOSS
    brain.observe(player_move, machine_move)  # From the fourth move on, a count goes up.

    score = f"You {wins}, me {losses}"
    if TARGET in (wins, losses):
        score = f"You won, {wins} to {losses}!" if wins > losses else f"I won, {losses} to {wins}"
        wins = losses = 0
        brain.start_match()
    show(score, f"{MOVE_NAMES[player_move]} vs {MOVE_NAMES[machine_move]}")
    moves = f"player={LETTERS[player_move]} machine={LETTERS[machine_move]}"
    expected = "none" if brain.guessed else LETTERS[brain.expected]
    print(f"round={rounds} {moves} result={OUTCOME_NAMES[result]} expected={expected}")
