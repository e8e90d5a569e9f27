"""The idle timer measures how long the machine has been left alone, and dims its display."""

from adafruit_ticks import ticks_diff, ticks_ms
from micropython import const

from rps.controller import Controller
from rps.panels import BRIGHT, DIM, OFF, Panel
from rps.scenes.scene import Scene

_PAUSE_MS = const(5000)  # After this long, a chip that cannot save every round saves.
_DIM_MS = const(30_000)
_SLEEP_MS = const(120_000)
_VISIT_MS = const(45_000)  # An exhibit that is left for this long gets ready for the next visitor.


class IdleTimer:
    """This dims the display and, after `sleep_ms`, turns it off. A `sleep_ms` of 0 means never."""

    def __init__(self, controller: Controller, sleep_ms: int) -> None:
        self._controller, self._sleep_ms = controller, sleep_ms
        self._left_ms = (
            _VISIT_MS if controller.is_exhibit else min(sleep_ms or _SLEEP_MS, _SLEEP_MS)
        )
        self.dims = not controller.is_exhibit
        self.panel: Panel | None = None
        self._touched_at = ticks_ms()
        # The clock wraps within days, so these are kept until the next touch and not worked out.
        self._brightness = BRIGHT
        self._has_reported_leaving = self._has_reported_pause = False

    def attach(self, panel: Panel) -> None:
        self.panel = panel
        self.wake()

    def wake(self) -> None:
        self._touched_at, self._has_reported_leaving = ticks_ms(), False
        self._set_brightness(BRIGHT)
        for listener in self._controller.listeners:
            listener.woke()

    def put_listeners_to_sleep(self) -> None:
        for listener in self._controller.listeners:
            listener.slept()

    def touch(self) -> bool:
        """Restart the timer, as a button has been used. Returns False if the display was off."""
        brightness = self._brightness
        self._touched_at = ticks_ms()
        self._has_reported_leaving = self._has_reported_pause = False
        if brightness != BRIGHT:
            self.wake()
        return brightness != OFF

    def has_pause_begun(self) -> bool:
        """True once in each pause of _PAUSE_MS."""
        if self._has_reported_pause or self._idle_ms() < _PAUSE_MS:
            return False
        self._has_reported_pause = True
        return True

    def has_player_left(self) -> bool:
        """True once, each time that the machine has been left alone for long enough."""
        if self._has_reported_leaving or self._idle_ms() < self._left_ms:
            return False
        self._has_reported_leaving = True
        return True

    def idle(self, scene: Scene) -> int:
        """Dim, sleep or animate the scene, and return the milliseconds until the next step."""
        idle_ms = self._idle_ms()
        if self._brightness == OFF:
            return 50
        if 0 < self._sleep_ms <= idle_ms:
            self.put_listeners_to_sleep()
            self._set_brightness(OFF)
        elif self._brightness == DIM:
            return 10
        elif idle_ms >= _DIM_MS and self.dims:
            self._set_brightness(DIM)
        else:
            scene.tick()
        return 2

    def _idle_ms(self) -> int:
        idle_ms: int = ticks_diff(ticks_ms(), self._touched_at)
        return idle_ms if idle_ms >= 0 else 1 << 28  # Only days of idling make it negative.

    def _set_brightness(self, brightness: float) -> None:
        self._brightness = brightness
        if self.panel:
            self.panel.light(brightness)
