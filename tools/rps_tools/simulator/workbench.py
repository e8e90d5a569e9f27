"""A Workbench is a simulated board's hardware: a clock, switches, a display, lights and memory."""

import atexit
import heapq
import shutil
import tempfile
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from rps_tools.common.builds import Build
from rps_tools.common.paths import RPS_PACKAGE
from rps_tools.flash import spare

if TYPE_CHECKING:
    from rps.save.nvm_writer import Nvm

TICKS_PERIOD = 1 << 29
_FIRST_TICK = TICKS_PERIOD - 65_000  # As on a board, the first wrap comes after about a minute.
BUTTON_ROLES = ("ROCK", "PAPER", "SCISSORS")
BUS_NAMES = ("I2C", "SPI", "STEMMA_I2C", "UART")  # In `board`, these are functions.


class Pin:
    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name


@dataclass(frozen=True)
class Leftovers:
    """What an earlier program did to displays, which outlive a reload."""

    display_pins: tuple[str, ...] = ()  # Held by a display that it added.
    asleep: bool = False  # This and the rest are of a display that is built in.
    turned: int = 0  # Degrees.
    brightness: float = 1.0
    released: bool = False


class Workbench:
    """`pin_names` are those that the board offers; by default, those that its build uses."""

    def __init__(self, build: Build, nvm: "Nvm", pin_names: Iterable[str] | None = None) -> None:
        pins = build.module.PINS
        self.build = build
        self.nvm = nvm
        self.board_names = list(pin_names or [*pins.values(), *BUS_NAMES, "DISPLAY"])
        self.pins = {name: Pin(name) for name in self.board_names if name not in BUS_NAMES}
        self.art = RPS_PACKAGE / "art"  # The folder of the artwork.
        self.leftovers = Leftovers()
        self.claimed: set[Pin] = set()
        self.outputs: dict[str, bool] = {}
        self.wire(pins, build.module.PRESSED)
        self.closed = [False, False, False]  # Whether each button is down.
        self.normally_closed = [False, False, False]  # Such a switch conducts until it is down.
        self.scanners: list[Callable[[], None]] = []
        self.interrupts_disabled = 0  # Calls nest.
        self.during_read: Callable[[], None] | None = None  # Befalls the next read of an event.
        self.now = 0
        self._edges: list[tuple[int, int, int, bool]] = []
        self._edges_made = 0

        self.display_plugged = True
        self.display_set_up = False  # After a loss of power, switching it on does not light it.
        self.display_address = 0x3C
        self.display_on = False
        self.brightness = 1.0
        self.upside_down = False  # Whether the program has turned the picture to suit a mounting.
        self.can_dim = True  # If not, the backlight is on only above a brightness of 0.99.
        self.refresh_ms = 0  # How long each refresh blocks the firmware.
        self.frame = Image.new("RGB", build.module.SIZE)
        self.frames_drawn = 0

        self.duty: dict[str, int] = {}  # Of each pin that PWM drives now.
        self.tones: list[tuple[int, str, int]] = []  # At each change: ms, pin, and Hz or 0.
        self.pixels: dict[str, bytes] = {}  # What was last written to each pin's NeoPixels.
        self.strip_order = "GRB"  # How an added strip reads those bytes.
        self.pixel_writes: list[tuple[int, str, bytes]] = []
        self.peripherals: dict[str, object] = {}  # The parts of an RP2 chip that are in use.

        self.watchdog_can_raise = True  # As an ESP32's can. The others only restart the board.
        self.sleep_memory: bytearray | None = bytearray(256)  # A Pico 2 has none.
        self.reset_reason = "POWER_ON"
        self.run_reason = "STARTUP"

        self.computer_attached = False
        self.drive_readonly = True
        self.drive_size = 500 * 1024
        self.has_spare = True  # As the installer leaves a drive.

    @cached_property
    def drive(self) -> Path:
        """The folder that stands for the root of CIRCUITPY. It can be assigned."""
        folder = tempfile.mkdtemp(prefix="rps-drive-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        for name, content in spare.FILES.items() if self.has_spare else ():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_bytes(content)
        return Path(folder)

    def wire(self, roles: Mapping[str, str], pressed: Iterable[str]) -> None:
        """Connect each role's part to the pin of that name, with buttons pressed low or high."""
        self.roles = dict(roles)
        # For each switch, its pin and whether pressing it drives that pin high.
        self.wiring = [
            (roles[role], level == "high")
            for role, level in zip(BUTTON_ROLES, pressed, strict=True)
        ]

    def forget(self) -> None:
        """Empty the records that would grow for ever."""
        self.tones.clear()
        self.pixel_writes.clear()

    def ticks_ms(self) -> int:
        return (_FIRST_TICK + self.now) % TICKS_PERIOD

    def claim(self, pin: Pin) -> None:
        if not isinstance(pin, Pin):
            raise TypeError("pin must be of type Pin")
        if pin in self.claimed:
            raise ValueError(f"{pin.name} in use")
        self.claimed.add(pin)

    def driven(self, pin: Pin, high: bool) -> bool:
        """Is a switch that conducts driving this pin to that level?"""
        switches = zip(self.closed, self.normally_closed, self.wiring, strict=True)
        return any(down != at_rest and wire == (pin.name, high) for down, at_rest, wire in switches)

    def switch(self, button: int, closed: bool, after_ms: int = 0) -> None:
        """Move a switch, then. It happens on time even while the firmware is busy."""
        self._edges_made += 1
        heapq.heappush(self._edges, (self.now + after_ms, self._edges_made, button, closed))

    def advance(self, ms: int, scanning: bool = True) -> None:
        """Let time pass. Pins are not scanned while flash is erased."""
        end = self.now + ms
        while self._edges and self._edges[0][0] <= end:
            self.now, _, button, self.closed[button] = heapq.heappop(self._edges)
            if scanning:
                self._scan()
        self.now = end
        if not scanning:
            self._scan()

    def _scan(self) -> None:
        for scan in self.scanners:
            scan()

    def plug_display(self, plugged: bool) -> None:
        """Either way the panel has lost power, and is dark until it is set up again."""
        self.display_plugged = plugged
        self.display_on = self.display_set_up = False
        self.frame = Image.new("RGB", self.frame.size)

    def mounted_screen(self) -> Image.Image:
        return self.screen().rotate(180) if self.upside_down else self.screen()

    def screen(self) -> Image.Image:
        """What the glass shows."""
        light = self.brightness if self.can_dim else self.brightness > 0.99
        glow = 0.35 + 0.65 * light if self.display_on and self.display_set_up and light else 0
        return (
            self.frame.copy() if glow == 1 else self.frame.point(lambda level: round(level * glow))
        )
