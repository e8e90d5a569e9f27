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
def in_ram(*classes):
    gc.unfreeze()
    gc.collect()
    alive = {kind.__name__ for kind in gc.get_objects() if isinstance(kind, type)}
    return [name for name in classes if name in alive]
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
table, pages = ["Champion", "Experts", "Play"], ["Choice", "TextPage", "LabelBase"]
device = power_on(brain="champion")
script.perform(device, "RP")
assert in_ram(*table, *pages) == table
assert not {"rps.start.assembly", "rps.brains.champion.values"} & set(sys.modules)
script.perform(device, "H")
assert in_ram(*table, *pages) == pages
kit = id(sys.modules["rps.drawing.text_page"])
script.perform(device, "PPS")
assert in_ram("Statistics") and id(sys.modules["rps.drawing.text_page"]) == kit
script.perform(device, "RPPPS")
assert in_ram("Statistics", "OpenHand", *table, *pages) == ["OpenHand", "Champion", "Experts"]
script.perform(device, "H")
assert in_ram(*table, *pages) == table
assert list(device.machine.app.sitting.game.wake_brain().rounds).count(9) == 510
""")


def test_what_was_imported_before_the_start_stays():
    run("""
import rps.brains.veteran
device = power_on(brain="veteran")
script.perform(device, "RH")
assert in_ram("Veteran", "Play") == ["Veteran"]
""")


def test_ready_means_that_the_picture_the_brain_the_sound_and_the_lights_are_there():
    run("""
from rps.devices import Listener
device = power_on("macropad", brain="champion")
app, seen = device.machine.app, []
class Witness(Listener):
    def ready(self, game):
        kinds = {type(listener).__name__ for listener in app.sitting.listeners}
        awake = bool(in_ram("Champion")) and game.move is not None
        seen.append((device.bench.frames_drawn > 0, awake, {"Sound", "Lights"} <= kinds))
app.sitting.listeners.append(Witness())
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


def test_a_small_heap_gets_the_same_pages_without_the_library():
    run("""
def statistics(free):
    gc.mem_free = lambda: free
    device = power_on(seed=1)
    script.perform(device, "RPSRHPPSP")
    found = device.bench.screen().tobytes(), bool(in_ram("LabelBase"))
    script.perform(device, "H")
    return found
(plain, has_labels), (labelled, has_labels_then) = statistics(30_000), statistics(60_000)
assert plain == labelled and (has_labels, has_labels_then) == (False, True)
""")
