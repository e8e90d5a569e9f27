"""Puts the parts together, runs the loop, and gets over a lost display or a crash."""

import random
import sys
import time

import supervisor
from adafruit_ticks import ticks_diff, ticks_ms
from micropython import const

# What stays in RAM comes first, so that no gap opens beneath it when the rest has gone.
import rps.app
import rps.drawing.screen  # noqa: F401
from rps import Any, Callable
from rps.app import App
from rps.devices.hardware import Hardware
from rps.game.keeper import BrainFault
from rps.loader import disown, give_up_gap, keep_gap, load
from rps.panels import BRIGHT, Panel
from rps.save.store import FAILURES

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
    ) -> None:
        self._panel: Panel | None = None
        self._looked_at = ticks_ms()
        self._failed_looks = 0
        self._fault: Exception | None = None  # One that it has yet to get over.
        disown()
        keep_gap()
        assembly = load("rps.start.assembly")
        settings = assembly._read_settings(build, settings_file, str(drive))
        self.hardware = Hardware(build, settings)
        try:
            self.app: App = assembly.assemble(
                self.hardware, settings, platform, randrange, str(drive)
            )
            self.app.start(settings.complaints(), brain, player)
            settings.rejections.clear()
        except Exception:
            # Such as a slip in the artwork. CircuitPython shows the error on any open display,
            # and starts again when the file is mended.
            self._open_display()
            raise

    def run(self) -> None:
        try:
            while True:
                rest = self.step()
                # Even the recovery has found no RAM. Names are never freed, but by a new start.
                if rest and isinstance(self._fault, MemoryError) and self.save_now():
                    supervisor.reload()
                time.sleep(rest / 1000)
        finally:  # Ctrl-C, or a reload because a file has changed.
            self.close()

    def close(self) -> None:
        self.app.notify("slept")
        self.save_now()
        if self._panel:  # The next program gets the display as this one leaves it.
            self._panel.light(BRIGHT)
            if self.hardware.upside_down:
                self._panel.turn_over()

    def save_now(self) -> bool:
        """False if it could not."""
        try:
            self.app.store.flush(lambda saving: None)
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
                    self.app.notify("slept")
                    self.save_now()  # The plug may be next.
                    return 0
            return self.app.step()
        except Exception as error:
            again, self._fault = self._fault, error
            if again:
                print(f"Could not carry on: {error!r}")
            return _RETRY_MS if again else 0

    def _get_over(self, fault: Exception) -> int:
        cause = fault.args[1] if isinstance(fault, BrainFault) else fault
        has_more_room = isinstance(cause, MemoryError) and give_up_gap()
        self.app.rebuild(isinstance(fault, MemoryError))  # First, to make room for the import.
        if has_more_room:  # Then there is nothing to tell.
            self._fault = None
            self.app.home()
            return 0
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
        if panel and hardware.extras:  # Only now, so that the display has first claim on pins.
            app.listeners += load("rps.start.extras").open_extras(hardware)
        while hardware.rejections:
            app.tell("Check settings.toml", hardware.rejections.pop(0))
        if panel is None:
            return _CHECK_MS
        self._panel = panel
        app.attach(panel)
        return 0
