"""What is in RAM, and when. Each test has a Python of its own, in which nothing is loaded yet."""

import subprocess
import sys
from pathlib import Path

START = """
import gc, sys
from rps_tools.common import builds
from rps_tools.simulator import script
from rps_tools.simulator.device import Device
from rps_tools.simulator.workbench import Workbench
def power_on(board="pico-ssd1306", **options):
    return Device(Workbench(builds.load(board), bytearray(4096)), **options)
def in_ram(*modules):
    # Those whose code is alive, whether or not sys.modules still names them.
    gc.unfreeze()
    gc.collect()
    alive = {found.__module__ for found in gc.get_objects() if isinstance(found, type)}
    return [name for name in modules if any(name in module for module in alive)]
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
table, pages = ["champion", "scenes.play"], ["scenes.pages", "adafruit_display_text"]
device = power_on(brain="champion")
script.perform(device, "RP")
assert in_ram(*table, *pages) == table
assert "rps.start.assembly" not in sys.modules
script.perform(device, "H")
assert in_ram(*table, *pages) == pages
kit = id(sys.modules["rps.drawing.text_page"])
script.perform(device, "PPS")
assert in_ram("scenes.statistics") and id(sys.modules["rps.drawing.text_page"]) == kit
script.perform(device, "RPPPS")
assert in_ram("scenes.statistics", "open_hand", *table, *pages) == ["open_hand", "champion"]
script.perform(device, "H")
assert in_ram(*table, *pages) == table
assert list(device.machine.app.controller.game.current_brain().rounds).count(9) == 510
""")


def test_what_was_imported_before_the_start_stays():
    run("""
import rps.brains.veteran
device = power_on(brain="veteran")
script.perform(device, "RH")
assert in_ram("veteran", "scenes.play") == ["veteran"]
""")


def test_ready_means_that_the_picture_the_brain_the_sound_and_the_lights_are_there():
    run("""
from rps.devices import Listener
device = power_on("macropad", brain="champion")
app, seen = device.machine.app, []
class Witness(Listener):
    def ready(self, game):
        kinds = {type(listener).__name__ for listener in app.controller.listeners}
        awake = bool(in_ram("champion")) and game.move is not None
        seen.append((device.bench.frames_drawn > 0, awake, {"Sound", "Lights"} <= kinds))
app.controller.listeners.append(Witness())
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
