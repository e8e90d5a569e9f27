"""The whole game on real CircuitPython. A boot is slow, so each test makes the most of one."""

import random
import re
from binascii import crc32

import pytest
from PIL import ImageChops

from benchmarks import rig
from benchmarks.rig import READY, flashed_pico, players, tap, tap_fast, used_memory
from rps.brains import NAMES, create
from support.emulated import BOOT_MS, PAPER, ROCK, SCISSORS, glass, open_item, saved, started
from support.glass import Glass
from support.rig import Rig

LED = 25
# The emulated chip is always a Pico, so a Feather's pins are moved to a Pico's.
PICO_WIRING = b"""
RPS_ROCK_PIN = "GP13"
RPS_PAPER_PIN = "GP14"
RPS_SCISSORS_PIN = "GP15"
RPS_SDA_PIN = "GP4"
RPS_SCL_PIN = "GP5"
"""


def lit(image):
    return image.convert("L").point(lambda level: 255 * (level > 0))


def hold(pico, gpio=ROCK):
    return pico.press(gpio, hold=750, after=600)


def saved_rounds(pico):
    return saved(pico).totals.rounds


@pytest.mark.parametrize(
    ("board", "panel", "rock"),
    [
        ("pico-ssd1306", "ssd1306", 13),
        ("pico-ssd1306-32", "ssd1306-128x32", 13),
        ("pico-sh1106", "sh1106", 13),
        ("pico-display", "st7789", 12),
        ("feather-ssd1306", "ssd1306-128x32", 13),
        ("feather-sh1107", "sh1107", 13),
    ],
)
def test_the_board_draws_the_same_pixels_as_the_simulator(board, panel, rock):
    files = {"settings.toml": PICO_WIRING} if "feather" in board else {}
    twin = Rig(board)

    def assert_same():
        assert ImageChops.difference(lit(pico.screen()), lit(twin.bench.screen())).getbbox() is None

    with flashed_pico(board, files, panel=panel) as pico:
        pico.run(BOOT_MS, READY)
        assert pico.console.endswith("ready brain=classic rounds=0\n")
        assert_same()
        pico.run(400)
        line = pico.press(rock, after=190)  # Before anything moves.
        twin.game.move = "RPS".index(re.search("machine=(.)", line)[1])
        twin.press(0, then_ms=100)
        assert line == twin.console.splitlines(keepends=True)[-1]
        assert_same()
        hold(pico, rock)
        pico.run(600)
        twin.tap("H")
        assert_same()


@pytest.mark.parametrize("brain", ["classic", "champion"])
def test_no_fast_bouncy_tap_is_lost_even_across_an_erase(brain):
    moves = random.Random(1).choices(range(3), k=32)
    with flashed_pico(nvm=rig.cramped(used_memory(brain), 40)) as pico:  # These rounds fill it.
        started(pico)
        before, began = saved_rounds(pico), pico.ms
        assert players(tap_fast(pico, moves)) == moves
        operations = pico.flash_operations()
        assert sum(step.kind == "erase" and step.ms > began for step in operations) == 1
        assert saved_rounds(pico) == before + len(moves)


def test_every_brain_learns_on_the_board_what_it_learns_on_the_host():
    with flashed_pico() as pico:
        pico.run(BOOT_MS, READY)
        expected = {}
        for name in ("classic", *(name for name in NAMES if name != "classic")):
            number = NAMES.index(name)
            if expected:
                open_item(pico, "Brain")
                while not glass(pico).shows(f"> {name}"):
                    assert pico.ms < 90_000
                    pico.press(PAPER, after=300)
                output = pico.press(SCISSORS, after=1000)
                if glass(pico).shows("This ends our"):  # Unless the machine's dice drew often.
                    output = pico.press(PAPER, after=1000)
                assert f"ready brain={name} " in output
            expected[number] = create(name, None)
            expected[number].start_match()
            output = tap_fast(pico, [0, 1, 1, 2, 0, 1, 1, 2])
            for moves in re.findall(r"player=(.) machine=(.)", output):
                expected[number].observe(*map("RPS".index, moves))
        pico.write("\x03")
        pico.run(1000, "Press any key")
        pico.write("\r")
        pico.run(1000, ">>> ")
        # The board's own brains, rebuilt from its own save.
        pico.write("import microcontroller as m, binascii as b\r")
        pico.write("from rps.save.store import Store\r")
        pico.write("from rps.brain_runner import BrainRunner\r")
        pico.write("g = Store(m.nvm, True, BrainRunner(None)).game\r")
        pico.write(f"brains = [g.brains.catch_up(n) for n in {list(expected)}]\r")
        pico.write("print([b.crc32(brain.dump()) for brain in brains], 'done')\r")
        answer = pico.run(5000, r"\d\] done")
        assert str([crc32(brain.dump()) for brain in expected.values()]) in answer
        assert saved_rounds(pico) == 8 * len(NAMES)


def test_a_power_cut_costs_only_the_round_in_play():
    with flashed_pico(nvm=used_memory("classic", 10)) as pico:
        pico.run(BOOT_MS, READY)
        before = saved_rounds(pico)
        pico.press(ROCK, after=1500)
        pico.pin(PAPER, 0)
        pico.run(40)
        pico.pin(PAPER, None)
        pico.run(15)  # Between the release and the save.
        pico.power_cycle()
        assert f"ready brain=classic rounds={before + 1}\n" in pico.run(BOOT_MS, READY)


def test_a_missing_display_is_explained_and_may_come_and_go():
    with flashed_pico(display=False, address=0x3D) as pico:
        advice = pico.run(BOOT_MS, r"No display.*\n")
        assert "Connect SCL to GP5, SDA to GP4" in advice
        led = set()
        for _ in range(8):
            pico.run(130)
            led.add(pico.output(LED))
        assert led == {True, False}
        pico.plug_display(True)
        started(pico)
        assert players(tap_fast(pico, [0, 1])) == [0, 1]

        pico.plug_display(False)
        assert "No display" in pico.run(2000, "No display")
        pico.plug_display(True)
        pico.run(1500)
        assert "round=3 player=S" in tap_fast(pico, [2])
        assert glass(pico).hands()[0] == "scissors"
        assert not pico.output(LED)


@pytest.mark.parametrize(
    ("build", "panel"),
    [("pico-ssd1306", "ssd1306"), ("pico-sh1106", "sh1106"), ("feather-sh1107", "sh1107")],
)
def test_an_oled_is_back_within_two_seconds_of_any_gap_in_its_power(build, panel):
    settings = PICO_WIRING + b"RPS_SLEEP_SECONDS = 6"
    with flashed_pico(build, {"settings.toml": settings}, panel=panel) as pico:
        started(pico)
        for gap_ms in (1, 20, 300, 900, 2500):
            tap(pico, "R")
            pico.plug_display(False)
            pico.run(gap_ms)
            pico.plug_display(True)
            pico.run(2000)
            assert glass(pico).shows("Rock", "Paper"), gap_ms
        pico.run(7000)
        assert pico.screen().getbbox() is None
        pico.plug_display(False)
        pico.plug_display(True)
        assert players(tap(pico, "R", 700)) == []
        assert glass(pico).shows("Rock", "Paper")
        assert "Traceback" not in pico.console


def test_bad_settings_a_damaged_save_and_every_menu_item_on_the_default_stack():
    damaged = bytearray(used_memory("classic"))
    damaged[40] ^= 1
    files = {"settings.toml": b'\xef\xbb\xbfrps_brain = "Veteran"\r\nRPS_DEBOUNCE_MS = true\r\n'}
    with flashed_pico(files=files, nvm=bytes(damaged)) as pico:
        assert "ready brain=veteran rounds=0" in pico.run(BOOT_MS, READY)
        screen = glass(pico)
        for words in ("Save damaged", 'RPS_DEBOUNCE_MS cannot be "true".'):
            pico.run(1400)
            assert screen.reads(words)
            pico.press(PAPER, after=500)
        tap_fast(pico, [0, 0, 1])
        for item, words in {
            "Brain": "> veteran",
            "Match length": "> First to 20 wins",
            "Statistics": "Last 3 rounds",
            "Watch it learn": "Only classic can",
            "Players": "> Add a name",
            "Open hand": "I show my move first",
            "Actuary's practice": "Play 20 matches,",
            "Button test": "Press each button.",
            "Erase everything": "Lose all players,",
        }.items():
            open_item(pico, item)
            assert screen.reads(words)
            hold(pico)
        open_item(pico, "Erase everything")
        assert "ready brain=veteran rounds=0" in pico.press(PAPER, after=1000)
        assert "Traceback" not in pico.console


def test_a_stuck_button_then_sleep_across_the_wrap_of_the_clock():
    with flashed_pico() as pico:
        pico.run(BOOT_MS, READY)
        bright = pico.contrast()
        pico.pin(SCISSORS, 0)
        pico.run(10_000)
        assert glass(pico).reads("The scissors button is stuck.")
        assert players(tap(pico, "RR", 600)) == [0]
        pico.run(31_000)
        assert 0 < pico.contrast() < bright
        pico.run(90_000)
        assert pico.screen().getbbox() is None
        assert players(tap(pico, "PR", 500)) == [0]
        assert (pico.contrast(), glass(pico).hands()[0]) == (bright, "rock")


def test_a_crash_is_reported_and_a_reload_starts_the_game_again():
    faulty = b"""
import microcontroller, rps_board
from rps.brains.classic import Classic
from rps.machine import Machine
observe, faults = Classic.observe, [1] if microcontroller.nvm[0] == 255 else []
def observe_badly(brain, player, machine):
    if player == 2 and faults:
        faults.pop() / 0
    observe(brain, player, machine)
Classic.observe = observe_badly
Machine(rps_board).run()
"""
    with flashed_pico(files={"code.py": faulty}) as pico:
        pico.run(BOOT_MS, READY)
        tap_fast(pico, [0, 2])
        pico.run(2000)
        assert glass(pico).reads("classic went wrong (ZeroDivisionError). Nothing is lost.")
        assert "round=3 player=P" in tap(pico, "RP", 600)
        pico.write("\x03")
        pico.run(1000, "Press any key")
        pico.write("\x04")
        assert "ready brain=classic rounds=3" in pico.run(BOOT_MS, READY)
        assert glass(pico).shows("Rock", "Paper", "Scissors")


def test_a_shortage_of_memory_ends_in_a_machine_whose_menu_opens():
    greedy = b"""
import rps_board
from rps.machine import Machine
from rps.scenes.play import Play
def hoard(scene):
    if scene.moves[0] == 2:
        scene.hoard = []
        while True:
            scene.hoard.append(bytes(100))
Play.revealed = hoard
Machine(rps_board).run()
"""
    nvm = used_memory("classic", 1)
    with flashed_pico(files={"code.py": greedy}, nvm=nvm) as pico:
        started(pico)
        tap(pico, "RS")
        pico.run(2500)
        assert glass(pico).shows("Oops")
        assert players(tap(pico, "PP", 700)) == [1]
        hold(pico)
        assert glass(pico).shows("> Brain")


def test_from_source_the_champion_plays_and_the_pages_open():
    nvm = used_memory("champion", 1)
    with flashed_pico(compiled=False, nvm=nvm) as pico:
        pico.run(2 * BOOT_MS, READY)  # This once, boot.py compiles the game as well.
        pico.run(500)
        assert players(tap(pico, "RP", 1000)) == [0, 1]
        open_item(pico, "Statistics")
        tap(pico, "PP", 1000)
        assert glass(pico).shows("You vs classic")
        assert "Error" not in pico.console


def test_the_display_of_an_earlier_program_and_pins_that_cannot_work_do_not_stop_it():
    earlier = b"""
import board, busio, i2cdisplaybus
i2cdisplaybus.I2CDisplayBus(busio.I2C(board.GP5, board.GP4), device_address=0x3C, reset=board.GP14)
"""
    settings = b'RPS_SDA_PIN = "GP2"\nRPS_BUZZER_PIN = "GP13"\nRPS_ROTATION = 180\n'
    with flashed_pico(files={"boot.py": earlier, "settings.toml": settings}) as pico:
        started(pico)
        assert players(tap(pico, "PPPP", 1200))[-1] == 1
        for key in ("RPS_SDA_PIN", "RPS_BUZZER_PIN"):
            assert f"{key} cannot be" in pico.console
        assert Glass(lambda: pico.screen().rotate(180)).shows("Rock", "Paper", "Scissors")


def test_compiled_files_that_are_refused_say_to_flash_again():
    of_another_version = b"C\x07\0\x1f" + bytes(9000)  # A shorter file would be called cut short.
    with flashed_pico(files={"lib/rps/machine.mpy": of_another_version}) as pico:
        pico.run(BOOT_MS, "Press any key")
        pico.write("\x04")  # The first time, it spoke before USB was up.
        assert "run `rps flash`" in pico.run(BOOT_MS, "ValueError")


WAITING = b"""
import gc, rps_board
from rps.machine import Machine
machine = Machine(rps_board)
for _ in range(50):
    machine.step()
before = gc.mem_alloc()
for _ in range(200):
    machine.step()
print("garbage", gc.mem_alloc() - before)
"""


def test_waiting_for_a_tap_leaves_no_garbage_whose_collection_could_delay_it():
    with flashed_pico(files={"code.py": WAITING, "settings.toml": rig.SOUND_AND_LIGHTS}) as pico:
        garbage = int(re.search(r"garbage (\d+)", pico.run(BOOT_MS, r"garbage .*\n"))[1])
    # The least that a step could leave is 16 bytes. A beat of the animation may leave 32.
    assert garbage < 100
