"""The stand-ins refuse what CircuitPython refuses, and record what a board would put out."""

import os
import sys

import pytest

from rps_tools.common import builds
from rps_tools.simulator import chip, drive
from rps_tools.simulator.pwm import PWMOut
from rps_tools.simulator.workbench import Leftovers, Workbench
from support.real_pins import BOARDS

PICO = BOARDS["raspberry_pi_pico"][1].split()


def power_on(build="pico-ssd1306", pins=PICO, **leftovers):
    bench = Workbench(builds.load(build), bytearray(), pins)
    bench.leftovers = Leftovers(**leftovers)
    chip.connect(bench)
    from rps_tools.simulator import display

    display.connect()
    return bench, sys.modules["board"]


def show_a_dot(display):
    import displayio

    palette = displayio.Palette(1)
    palette[0] = 0xFFFFFF
    display.root_group = displayio.Group()
    display.root_group.append(displayio.TileGrid(displayio.Bitmap(1, 1, 1), pixel_shader=palette))
    display.refresh()


def test_each_change_of_tone_is_recorded():
    bench, board = power_on()
    buzzer = PWMOut(board.GP2, frequency=440, variable_frequency=True)
    buzzer.duty_cycle = 0x8000
    bench.advance(30)
    buzzer.frequency = 880
    buzzer.duty_cycle = 0x4000
    assert bench.duty == {"GP2": 0x4000}
    bench.advance(20)
    buzzer.deinit()
    assert bench.tones == [(0, "GP2", 440), (30, "GP2", 880), (50, "GP2", 0)]
    with pytest.raises(ValueError, match="deinitialized"):
        buzzer.duty_cycle = 1


def test_pwm_channels_share_their_slices_frequency():
    _, board = power_on()
    fixed = PWMOut(board.GP20, frequency=50_000)
    with pytest.raises(AttributeError):
        fixed.frequency = 440
    with pytest.raises(TypeError):
        fixed.duty_cycle = 0.5
    with pytest.raises(RuntimeError, match="in use"):
        PWMOut(board.GP4, frequency=50_000)
    with pytest.raises(ValueError, match="Invalid variable_frequency"):
        PWMOut(board.GP5, variable_frequency=True)
    with pytest.raises(ValueError, match="Invalid frequency"):
        PWMOut(board.GP21)
    fixed.deinit()
    assert PWMOut(board.GP5, variable_frequency=True).frequency == 500


def test_pixels_are_written_only_through_an_output():
    bench, board = power_on()
    pin = chip.DigitalInOut(board.GP3)
    chip.neopixel_write(pin, b"abc")
    with pytest.raises(AttributeError):
        pin.value = True
    pin.switch_to_output()
    chip.neopixel_write(pin, bytearray(b"def"))
    assert (bench.pixels, bench.pixel_writes) == ({"GP3": b"def"}, [(0, "GP3", b"def")])


@pytest.mark.parametrize(
    ("bus", "wrong", "right"),
    [
        (chip.I2C, (4, 5), (5, 4)),
        (chip.I2C, (7, 4), (1, 4)),
        (chip.SPI, (19, 18), (18, 19)),
        (chip.SPI, (10, 19), (2, 19)),
    ],
)
def test_an_rp2_bus_needs_its_own_pins(bus, wrong, right):
    bench, _ = power_on()
    with pytest.raises(ValueError, match="Invalid pins"):
        bus(*(bench.pins[f"GP{number}"] for number in wrong))
    bus(*(bench.pins[f"GP{number}"] for number in right))
    assert len(bench.claimed) == 2


def test_not_every_name_in_board_is_a_pin():
    _, board = power_on()
    for thing in (board.STEMMA_I2C, board.board_id):
        with pytest.raises(TypeError):
            chip.DigitalInOut(thing)


def test_an_earlier_display_holds_its_pins_until_it_is_released():
    _, board = power_on(display_pins=("GP14", "GP15"))
    with pytest.raises(ValueError, match="GP14 in use"):
        chip.DigitalInOut(board.GP14)
    sys.modules["displayio"].release_displays()
    chip.DigitalInOut(board.GP14)


def test_a_built_in_display_stays_as_it_was_left():
    bench, board = power_on("macropad", None, asleep=True, turned=180)
    show_a_dot(board.DISPLAY)
    assert bench.screen().getbbox() is None
    board.DISPLAY.bus.send(0xAF, b"")
    assert (board.DISPLAY.rotation, bench.screen().getbbox()) == (180, (127, 63, 128, 64))
    _, board = power_on("macropad", None, released=True)
    with pytest.raises(AttributeError, match="NoneType"):
        board.DISPLAY.auto_refresh = False


def test_a_backlight_that_cannot_dim_goes_dark():
    bench, board = power_on("wio-terminal", None)
    bench.can_dim = False
    show_a_dot(board.DISPLAY)
    assert bench.screen().getbbox()
    board.DISPLAY.brightness = 0.99
    assert (board.DISPLAY.brightness, bench.screen().getbbox()) == (0.99, None)


def test_the_drive_is_written_only_after_a_remount_with_no_computer():
    bench, _ = power_on()
    path = f"{bench.drive}/log.txt"
    with drive.mounted():
        with pytest.raises(OSError, match="Read-only"), open(path, "a"):
            pass
        bench.computer_attached = True
        with pytest.raises(RuntimeError):
            drive.remount("/", readonly=False)
        bench.computer_attached = False
        drive.remount("/", readonly=False)
        free = os.statvfs("/")[3]
        with open(path, "a") as file:
            file.write("x" * 513)
        assert (os.statvfs("/")[3], drive.getmount("/").readonly) == (free - 2, False)


@pytest.mark.parametrize(("like_9_1", "reported"), [(False, (0, True)), (True, (1, False))])
def test_a_key_that_is_down_from_the_start_brings_no_event(like_9_1, reported, monkeypatch):
    monkeypatch.setattr(chip.Keys, "_pressed_after_reset", like_9_1)
    bench, board = power_on()
    bench.closed[0] = True
    keys = chip.Keys([board.GP13, board.GP14], value_when_pressed=False)
    bench.advance(50, scanning=False)
    assert not keys.events
    keys.reset()
    assert [event[:2] for event in keys.events.waiting] == [reported]
