"""What is in RAM, and when. Each test has a Python of its own, in which nothing is loaded yet."""

import subprocess
import sys
from pathlib import Path

START = """
import gc, sys, weakref
from rps_tools import builds
from rps_tools.simulator import script
from rps_tools.simulator.device import Device
from rps_tools.simulator.workbench import Workbench
def power_on(board="pico-ssd1306", **options):
    return Device(Workbench(builds.load(board), bytearray(4096)), **options)
def loaded(*names):
    return [name for name in names if name in sys.modules]
"""


def run(program):
    done = subprocess.run(
        [sys.executable, "-c", START + program],
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_a_brain_and_the_pages_take_turns_and_a_scene_goes_when_it_is_left():
    run("""
brain = ["rps.brains.champion", "rps.brains.champion.experts", "rps.scenes.play"]
pages = ["rps.scenes.menu", "rps.drawing.text_page"]
device = power_on(brain="champion")
script.perform(device, "RP")
assert loaded(*brain, *pages, "rps.start.assembly", "rps.start.settings") == brain
awake = weakref.ref(device.machine.app.game.wake_brain())
script.perform(device, "H")
assert loaded(*brain, *pages) == pages
assert awake() is None
kit = sys.modules["rps.drawing.text_page"]
script.perform(device, "PPS")
assert loaded(*pages) == pages[1:] and sys.modules[pages[1]] is kit
script.perform(device, "P")
assert not loaded("adafruit_display_text", "rps.game.habits")
script.perform(device, "H")
assert loaded(*brain, *pages) == brain
assert list(device.machine.app.game.wake_brain().rounds).count(9) == 510
""")


def test_what_a_program_imported_for_itself_stays():
    run("""
import rps.brains.veteran
device = power_on(brain="veteran")
script.perform(device, "RH")
assert loaded("rps.brains.veteran", "rps.scenes.play") == ["rps.brains.veteran"]
""")


def test_a_brains_code_goes_with_the_brain():
    run("""
from rps.game.game import Game
game = Game(lambda limit: 0)
for name in ("veteran", "frequency"):
    game.pick_brain(game.enrol(name))
    game.think()
    assert loaded("rps.brains.veteran", "rps.brains.frequency") == ["rps.brains." + name]
""")


def test_ready_means_that_the_picture_the_brain_the_sound_and_the_lights_are_there():
    run("""
from rps.devices import Listener
device = power_on("macropad", brain="champion")
app, seen = device.machine.app, []
class Witness(Listener):
    def ready(self, game):
        kinds = {type(listener).__name__ for listener in app.listeners}
        awake = game.keepers.open(game.brain).brain is not None and game.move is not None
        seen.append((device.bench.frames_drawn > 0, awake, {"Sound", "Lights"} <= kinds))
app.listeners.append(Witness())
device.run(1000)
assert seen == [(True, True, True)], seen
""")


def test_sound_and_lights_wait_for_the_display_which_has_first_claim_on_pins():
    run("""
bench = Workbench(builds.load("pico-display"), bytearray(4096))
board, order = vars(bench.build.module), []
open_display = board["open_display"]
board["open_display"] = lambda pins: order.append(set(bench.duty)) or open_display(pins)
Device(bench).run(100)
assert not order[0] & {"GP6", "GP7", "GP8"} and {"GP6", "GP7", "GP8"} <= set(bench.duty)
""")


def test_the_gap_for_names_is_given_up_in_silence_when_ram_first_runs_out():
    run("""
import io
from contextlib import redirect_stderr, redirect_stdout
from rps import loader
gc.mem_free = lambda: 40_000
power_on()
assert not loader._gap
gc.mem_free = lambda: 60_000
device = power_on()
told = []
def no_ram():
    raise MemoryError
for _ in range(2):
    with redirect_stdout(io.StringIO()) as console, redirect_stderr(io.StringIO()):
        device.machine.app.game.think = no_ram
        script.perform(device, "R")
    told.append("Oops" in console.getvalue())
assert (told, loader._gap) == ([False, True], []), told
""")
