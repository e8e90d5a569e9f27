"""Puts the parts together, runs the loop, and gets over a lost display or a crash."""

import random
import sys
import time

import supervisor
from adafruit_ticks import ticks_diff, ticks_ms
from micropython import const

# All that these import stays in RAM. See loader.py.
from rps import Any, Callable, loader
from rps.app import App
from rps.devices.console import Console
from rps.devices.hardware import Hardware
from rps.panels import BRIGHT, Panel
from rps.save.store import FAILURES

try:
    from usb_cdc import console as _usb_console
except ImportError:  # An M5Stack, or the simulator.
    _usb_console = None

_CHECK_MS = const(250)  # Between looks at the display, and between blinks of the LED.
_RETRY_MS = const(1000)
_REPEAT_ADVICE = const(20)  # Looks. A console that is opened late must get the advice too.


class Machine:
    """`build` is a board file. The other arguments are for the simulator."""

    def __init__(
        self,
        build: "Any",
        settings_file: "bytes | None" = None,
        platform: str = sys.platform,
        randrange: "Callable[[int], int]" = random.randrange,
        brain: "str | None" = None,
        drive: str = "/",
        player: "str | None" = None,
        target: "int | None" = None,
    ) -> None:
        self._panel: Panel | None = None
        self._looked_at = ticks_ms()
        self._failed_looks = 0
        self._fault: Exception | None = None  # One that it has yet to get over.
        loader.settle()
        from rps.start import assembly, wiring

        drive = drive.rstrip("/")
        values, complaints = assembly.read_settings(build, settings_file, drive)
        self.hardware: Hardware
        self.hardware, extras = wiring.wire(build, values, complaints)
        self._extras = (extras, values) if extras else None  # They wait for the display.
        try:
            self.app: App = assembly.assemble(self.hardware, values, platform, randrange, drive)
            self.app.sitting.listeners.insert(0, Console())
            self.app.sitting.begin(brain, player, target)
            assembly.greet(self.app, values["RPS_GREETING"], complaints)
        except Exception:
            # CircuitPython shows the error on any open display.
            self._open_display()
            raise

    def run(self) -> None:
        try:
            while True:
                if _usb_console:  # Ctrl-C cannot get through a buffer that is full of stray input.
                    _usb_console.reset_input_buffer()
                rest = self.step()
                # Even the recovery has found no RAM. Names are never freed, but by a new start.
                if rest and isinstance(self._fault, MemoryError) and self.save_now():
                    supervisor.reload()
                time.sleep(rest / 1000)
        finally:  # Ctrl-C, or a reload because a file has changed.
            self.close()

    def close(self) -> None:
        self.app.attendant.hush()
        self.save_now()
        if self._panel:  # The next program gets the display as this one leaves it.
            self._panel.light(BRIGHT)
            if self.hardware.upside_down:
                self._panel.turn_over()

    def save_now(self) -> bool:
        """False if it could not."""
        try:
            self.app.sitting.store.flush()
        except FAILURES as error:
            print(f"Could not save: {error}")
            return False
        return True

    def step(self) -> int:
        """One turn of the loop. Returns the milliseconds to rest before the next."""
        try:
            if self._fault:
                return self._get_over(self._fault)
            if self._panel is None:
                return self._look_for_display()
            now = ticks_ms()
            if not self.hardware.buttons.busy and not (
                0 <= ticks_diff(now, self._looked_at) < _CHECK_MS
            ):
                self._looked_at = now
                if not self._panel.connected():
                    self._panel = None
                    self.app.attendant.hush()
                    self.save_now()  # The plug may be next.
                    return 0
            return self.app.step()
        except Exception as error:
            again, self._fault = self._fault, error
            if again:
                print(f"Could not carry on: {error!r}")
            return _RETRY_MS if again else 0

    def _get_over(self, fault: Exception) -> int:
        """The one handler for every crash, a MemoryError included."""
        self.app.rebuild()  # First, to make room for the import.
        from rps.faults import carry_on

        rest = carry_on(self.app, fault)
        self._fault = None
        return rest

    def _open_display(self) -> "Panel | None":
        hardware = self.hardware
        try:
            panel = hardware.open_display()
        except Exception as error:
            from rps.faults import display_advice, revive_built_in_display

            if self._failed_looks % _REPEAT_ADVICE == 0:
                print(display_advice(hardware.names, error))
                revive_built_in_display()
            self._failed_looks += 1
            hardware.set_led(self._failed_looks % 2 == 1)
            return None
        self._failed_looks = 0
        hardware.set_led(False)
        return panel

    def _look_for_display(self) -> int:
        app, hardware = self.app, self.hardware
        hardware.buttons.poll()
        hardware.buttons.gestures.clear()  # Nobody plays blind.
        panel = self._open_display()
        if panel and self._extras:  # Only now, so that the display has first claim on pins.
            from rps.start.extras import open_extras

            extras, self._extras = self._extras, None  # Whatever happens, this is tried once.
            app.sitting.listeners += open_extras(hardware, *extras)
        while hardware.complaints:
            app.sitting.tell("Check settings.toml", hardware.complaints.pop(0))
        if panel is None:
            return _CHECK_MS
        self._panel = panel
        app.attach(panel)
        return 0
