"""The buttons on CircuitPython's own `keypad`, whose start differs between releases."""

from benchmarks.rig import flashed_pico
from support.emulated import BOOT_MS, PAPER, ROCK, SCISSORS

PROGRAM = b"""\
import gc, time, board
from rps.devices.buttons import Buttons
buttons = Buttons((board.GP13, board.GP14, board.GP15), [False] * 3, True, 5, (False, False, True))
def idle_bytes():
    before = gc.mem_alloc()
    for _ in range(20):
        buttons.poll()
    return gc.mem_alloc() - before
time.sleep(0.5)
print("held", buttons.held_at_start, "idle", idle_bytes())
while True:
    buttons.poll()
    while buttons.gestures:
        gesture, button = buttons.gestures.pop(0)
        print(("press", "tap", "hold", "cancel", "stuck")[gesture], "RPS"[button], end=", ")
    time.sleep(0.05)
"""


def test_a_stuck_button_a_normally_closed_one_and_a_roll():
    with flashed_pico(files={"code.py": PROGRAM}) as pico:
        pico.pin(PAPER, 0)
        pico.pin(SCISSORS, 0)  # It is normally closed.

        def move(*steps):
            output = ""
            for gpio, level, ms in steps:
                pico.pin(gpio, level)
                output += pico.run(ms)
            return output + pico.run(200)

        assert "held [1] idle 0\n" in pico.run(BOOT_MS, r"idle \d+\n")
        roll = move((ROCK, 0, 30), (SCISSORS, None, 10), (ROCK, None, 30), (SCISSORS, 0, 0))
        assert roll == "press R, tap R, press S, tap S, "
        together = move((ROCK, 0, 3), (SCISSORS, None, 40), (ROCK, None, 9), (SCISSORS, 0, 0))
        assert together == "press R, cancel R, "
        assert pico.run(8000, ", ") == "stuck P, "
        assert move((PAPER, None, 50), (PAPER, 0, 40), (PAPER, None, 0)) == "press P, tap P, "
