"""The machine puts the parts together, runs the loop, and gets over a lost display or a crash."""

import random
import sys
import time

import supervisor
from adafruit_ticks import ticks_diff, ticks_ms
from micropython import const

# These modules, and all that they import, stay in RAM for good. The app unloads any other.
from rps import Any, Callable
from rps.app import App
from rps.devices.console import Console
from rps.devices.hardware import Hardware
from rps.panels import BRIGHT, Panel
from rps.save.store import WRITE_ERRORS

try:
    from usb_cdc import console as _usb_console
except ImportError:  # An M5Stack and the simulator have no USB console.
    _usb_console = None

_CHECK_MS = const(250)  # Between checks of the display, and between blinks of the LED.
_RETRY_MS = const(1000)
_REPEAT_ADVICE = const(20)  # Failed checks. A console that is opened late needs the advice too.


class Machine:
    """This is the whole program. `build` is a board file, and the rest is for the simulator."""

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
        self._checked_at = ticks_ms()
        self._failed_checks = 0
        self._crash: Exception | None = None  # An error that it has yet to recover from.
        resident = set(sys.modules)
        from rps.start import assembly, wiring

        drive = drive.rstrip("/")
        values, complaints = assembly.read_settings(build, settings_file, drive)
        self.hardware: Hardware = wiring.claim_pins(build, values, complaints)
        # The sound and the lights are opened after the display, which has first claim on pins.
        self._open_extras = wiring.extras_opener(self.hardware, values)
        try:
            store = assembly.open_store(platform, randrange, drive)
            self.app: App = assembly.assemble(self.hardware, store, values, drive, resident)
            self.app.controller.listeners.insert(0, Console())
            self.app.controller.begin(brain, player, target)
            assembly.greet(self.app, values["RPS_GREETING"], complaints)
        except Exception:
            self._open_display()  # CircuitPython shows the error on any display that is open.
            raise

    def run(self) -> None:
        try:
            while True:
                if _usb_console:  # Ctrl-C cannot get through a buffer that is full of stray input.
                    _usb_console.reset_input_buffer()
                sleep_ms = self.step()
                # Even the recovery has found no RAM. Only a reload frees the interned names, of
                # which a long run with users' own files can collect too many for a small heap.
                if sleep_ms and isinstance(self._crash, MemoryError) and self.save_now():
                    supervisor.reload()
                time.sleep(sleep_ms / 1000)
        finally:  # Ctrl-C, or a reload because a file has changed.
            self.close()

    def close(self) -> None:
        self.app.idle_timer.put_listeners_to_sleep()
        self.save_now()
        if self._panel:  # The next program gets the display as this one leaves it.
            self._panel.light(BRIGHT)
            if self.hardware.upside_down:
                self._panel.turn_over()

    def save_now(self) -> bool:
        """False if it could not."""
        try:
            self.app.controller.store.flush()
        except WRITE_ERRORS as error:
            print(f"Could not save: {error}")
            return False
        return True

    def step(self) -> int:
        """Do one turn of the loop, and return the milliseconds to sleep before the next."""
        try:
            if self._crash:
                return self._recover(self._crash)
            if self._panel is None:
                return self._look_for_display()
            if self._is_check_due() and not self._panel.connected():
                self._panel = None
                self.app.idle_timer.put_listeners_to_sleep()
                self.save_now()  # Whoever has pulled the display may pull the plug next.
                return 0
            return self.app.step()
        except Exception as error:
            # The recovery waits for the next step, when this error's frames have been freed.
            was_recovering, self._crash = self._crash, error
            if was_recovering:
                print(f"Could not carry on: {error!r}")
            return _RETRY_MS if was_recovering else 0

    def _is_check_due(self) -> bool:
        """The display is not checked while a button is down, since that would delay a picture."""
        now = ticks_ms()
        if self.hardware.buttons.busy or 0 <= ticks_diff(now, self._checked_at) < _CHECK_MS:
            return False
        self._checked_at = now
        return True

    def _recover(self, crash: Exception) -> int:
        """This is the one handler for every crash."""
        self.app.rebuild()  # This comes first, as it frees RAM for the import.
        from rps.faults import report_crash

        sleep_ms = report_crash(self.app, crash)
        self._crash = None
        return sleep_ms

    def _open_display(self) -> "Panel | None":
        """If it will not open, print advice now and then, and blink the LED."""
        hardware = self.hardware
        try:
            panel = hardware.open_display()
        except Exception as error:
            from rps.faults import display_advice, revive_built_in_display

            if self._failed_checks % _REPEAT_ADVICE == 0:
                print(display_advice(hardware.names, error))
                revive_built_in_display()
            self._failed_checks += 1
            hardware.set_led(self._failed_checks % 2 == 1)
            return None
        self._failed_checks = 0
        hardware.set_led(False)
        return panel

    def _look_for_display(self) -> int:
        app, hardware = self.app, self.hardware
        hardware.buttons.poll()
        hardware.buttons.gestures.clear()  # Taps that are made with no display do not count.
        panel = self._open_display()
        if panel and self._open_extras:
            open_extras, self._open_extras = self._open_extras, None  # Even a crash is not retried.
            app.controller.listeners += open_extras()
        while hardware.complaints:
            app.controller.post_notice("Check settings.toml", hardware.complaints.pop(0))
        if panel is None:
            return _CHECK_MS
        self._panel = panel
        app.attach(panel)
        return 0
