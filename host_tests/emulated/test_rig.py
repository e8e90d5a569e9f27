"""The emulator's own checks, on small programs that owe nothing to the game."""

import re

import pytest
from PIL import Image, ImageChops

from rps_tools.common import builds
from rps_tools.emulator.pico import Pico, board_id_of
from rps_tools.flash import payload
from support.emulated import EVERY_BOARD, MACROPAD, PICO, PICO_W

BOOT_MS = 9000
LED = 25

COUNTER = """
import time, board, digitalio, microcontroller
button = digitalio.DigitalInOut(board.GP13)
button.switch_to_input(digitalio.Pull.UP)
led = digitalio.DigitalInOut(board.LED)
led.switch_to_output()
nvm = microcontroller.nvm
time.sleep(0.5)  # What is printed before USB connects is lost.
print("count", nvm[0])
while True:
    if not button.value and not led.value:
        nvm[0:1] = bytes([(nvm[0] + 1) % 256])
        print("count", nvm[0])
    led.value = not button.value
    time.sleep(0.02)
"""

I2C_BUS = "I2CDisplayBus(busio.I2C(board.GP5, board.GP4, frequency=400_000), device_address=0x3C)"
SPI_BUS = "FourWire(busio.SPI(board.GP18, board.GP19), command=board.GP16, chip_select=board.GP17)"
# panel: the build that has its driver, the size of the glass, the driver, and its arguments.
PANELS = {
    "ssd1306": ("feather-ssd1306", (128, 64), "SSD1306", I2C_BUS),
    "ssd1306-128x32": ("feather-ssd1306", (128, 32), "SSD1306", I2C_BUS),
    "sh1106": ("pico-sh1106", (128, 64), "SH1106", f"{I2C_BUS}, colstart=2"),
    "sh1107": ("feather-sh1107", (128, 64), "SH1107", I2C_BUS),
    "st7789": (
        "pico-display",
        (240, 135),
        "ST7789",
        f"{SPI_BUS}, rotation=270, rowstart=40, colstart=53, backlight_pin=board.GP20",
    ),
}
DRAWING = """
import time, board, busio, displayio
from fourwire import FourWire
from i2cdisplaybus import I2CDisplayBus
from {library} import {driver}
display = {driver}({arguments}, width={width}, height={height}, auto_refresh=False)
bitmap, palette = displayio.Bitmap({width}, {height}, 2), displayio.Palette(2)
palette[1] = 0xFFFF00
for point in {points}:
    bitmap[point] = 1
display.root_group = displayio.Group()
display.root_group.append(displayio.TileGrid(bitmap, pixel_shader=palette))
display.refresh()
display.brightness = 0.5
time.sleep(0.5)  # What is printed before USB connects is lost.
print("drawn")
time.sleep(1000)
"""


def write_drawing(folder, panel):
    """A program that lights points of no symmetry, and the picture that it should give."""
    name, (width, height), driver, arguments = PANELS[panel]
    build = builds.load(name)
    points = [(0, 0), (1, 0), (20, 9), (width - 1, height - 1)]
    payload.write_folder(build, folder)
    program = DRAWING.format(
        library=build.libraries[0],
        driver=driver,
        arguments=arguments,
        width=width,
        height=height,
        points=points,
    )
    (folder / "code.py").write_text(program)
    picture = Image.new("RGB" if build.module.COLOR else "L", (width, height))
    for point in points:
        picture.putpixel(point, (255, 255, 0) if build.module.COLOR else 255)
    return picture


def test_button_led_nvm_and_power_cut(tmp_path):
    (tmp_path / "code.py").write_text(COUNTER)
    with Pico(tmp_path, nvm=b"\x07") as pico:
        assert "count 7\n" in pico.run(BOOT_MS, r"count \d+\n")
        assert not pico.output(LED)
        pico.pin(13, 0)
        assert pico.run(150) == "count 8\n"
        assert pico.output(LED)
        pico.pin(13, None)
        erases = [done.address for done in pico.flash_operations() if done.kind == "erase"]
        assert erases.count(pico.nvm_start) == 1

        pico.power_cycle()
        assert "count 8\n" in pico.run(BOOT_MS, r"count \d+\n")
        assert pico.press(13, hold=150, bounce=3) == "count 9\n"

        pico.cut_power_after(1)  # Between the erase and the rewrite.
        pico.pin(13, 0)
        pico.run(150)
        assert pico.stopped == "power cut"
        assert pico.nvm() == b"\xff" * 4096


@pytest.mark.parametrize("panel", PANELS)
def test_panel_shows_what_its_driver_draws(tmp_path, panel):
    expected = write_drawing(tmp_path, panel)
    with Pico(tmp_path, panel=panel) as pico:
        pico.run(BOOT_MS, "drawn")
        assert ImageChops.difference(pico.screen(), expected).getbbox() is None
        assert pico.contrast() in (127, 128)
        assert 0 < pico.pixel_bursts()[-1][0] <= pico.last_pixel_change() < pico.ms

        pico.plug_display(False)
        pico.plug_display(True)
        assert pico.screen().getbbox() is None


def test_sh1106_is_garbled_by_the_ssd1306_driver(tmp_path):
    expected = write_drawing(tmp_path, "ssd1306")
    with Pico(tmp_path, panel="sh1106") as pico:
        pico.run(BOOT_MS, "drawn")
        assert ImageChops.difference(pico.screen(), expected).getbbox()


@pytest.mark.boards(*EVERY_BOARD)
def test_copying_over_usb_reloads(tmp_path):
    (tmp_path / "code.py").write_text("import time; time.sleep(0.3); print('one')")
    with Pico(tmp_path) as pico:
        pico.run(BOOT_MS, "one")
        (tmp_path / "code.py").write_text("print('two')")
        pico.copy_to_drive(tmp_path / "code.py")
        assert "soft reboot" in pico.run(5000, "two")


SOUND_AND_LIGHT = """
import time, board, digitalio, neopixel_write, pwmio
time.sleep(0.5)
buzzer = pwmio.PWMOut(board.GP2, variable_frequency=True)
for hertz, duty, ms in ((440, 0x8000, 100), (2093, 0x800, 50), (2093, 0, 30), (2093, 0x8000, 60)):
    buzzer.frequency, buzzer.duty_cycle = hertz, duty
    time.sleep(ms / 1000)
buzzer.deinit()
strip = digitalio.DigitalInOut(board.GP3)
strip.switch_to_output()
for data in (bytes((0, 255, 0x5A)), bytes(range(180))):
    neopixel_write.neopixel_write(strip, data)
print("done")
"""


def test_tones_and_pixels_are_read_from_the_pins(tmp_path):
    (tmp_path / "code.py").write_text(SOUND_AND_LIGHT)
    with Pico(tmp_path) as pico:
        pico.run(BOOT_MS, "done")
        tones, writes = pico.tones(2), pico.pixel_writes(3)
        # The nearest that the clock's divider comes to 440 Hz is 442.3.
        assert [tone.hertz for tone in tones] == pytest.approx([442.3, 2093, 2093], abs=0.1)
        assert [tone.length for tone in tones] == pytest.approx([100, 50, 60], abs=4)
        assert tones[2].ms - tones[0].ms == pytest.approx(180, abs=5)
        assert [write.data for write in writes] == [b"\x00\xff\x5a", bytes(range(180))]
        assert tones[2].ms + tones[2].length < writes[0].ms < writes[1].ms < pico.ms
        assert (pico.tones(3), pico.pixel_writes(2)) == ([], [])


WRITER = """
import board, digitalio, storage, time
time.sleep(0.5)
storage.remount("/", readonly=False)
with open("/log.txt", "a") as file:
    file.write("a line\\n")
storage.remount("/", readonly=True)
digitalio.DigitalInOut(board.LED).switch_to_output(True)
time.sleep(1000)
"""


def test_the_drive_can_be_written_only_without_a_computer(tmp_path):
    (tmp_path / "code.py").write_text(WRITER)
    with Pico(tmp_path) as pico:
        pico.run(BOOT_MS, "RuntimeError")
        with pytest.raises(FileNotFoundError):
            pico.read_file("log.txt")
        pico.power_cycle(usb=False)
        pico.run(4000)
        assert pico.output(LED)
        assert pico.read_file("/log.txt") == b"a line\n"
        erases = [done.address for done in pico.flash_operations() if done.kind == "erase"]
        assert min(erases) == pico.drive_start  # The FAT and the root folder.


WHO_AM_I = """
import board, microcontroller, os, time
time.sleep(0.5)
status = os.statvfs("/")
print(board.board_id, microcontroller.nvm[0], status[0] * status[2] // 1024, "KB")
microcontroller.nvm[0] = 8
print("saved")
"""


@pytest.mark.boards(*EVERY_BOARD)
def test_the_uf2_alone_gives_the_board_its_nvm_and_its_drive(tmp_path):
    (tmp_path / "code.py").write_text(WHO_AM_I)
    with Pico(tmp_path, nvm=b"\x07") as pico:
        [(board_id, stored, size)] = re.findall(r"(\w+) (\d+) (\d+) KB", pico.run(BOOT_MS, "saved"))
        assert board_id == pico.board_id == board_id_of()
        assert (stored, pico.nvm()[0]) == ("7", 8)
        assert int(size) == pytest.approx({PICO: 1024, PICO_W: 508, MACROPAD: 7168}[board_id], 0.05)
        assert board_id.encode() in pico.read_file("boot_out.txt")
