"""Looks after a machine that is left alone: dims it, has it tidied up, and puts it to sleep."""

from adafruit_ticks import ticks_diff, ticks_ms

from rps import Any, Callable
from rps.panels import BRIGHT, DIM, OFF, Panel
from rps.scenes.scene import Scene

DIM_MS = 30_000
SLEEP_MS = 120_000
VISIT_MS = 45_000  # An exhibit that is left for this long gets ready for the next visitor.


class Attendant:
    """A `sleep_ms` of 0 means never. `tidy_up` and `notify` are the app's."""

    def __init__(
        self,
        sleep_ms: int,
        is_exhibit: bool,
        tidy_up: "Callable[[], None]",
        notify: "Callable[[Any], None]",
    ) -> None:
        self._sleep_ms, self._dims, self._notify = sleep_ms, not is_exhibit, notify
        self._tidy_ms = VISIT_MS if is_exhibit else min(sleep_ms or SLEEP_MS, SLEEP_MS)
        self._tidy_up = tidy_up
        self.panel: Panel | None = None
        self.awaits_visitor = False
        self._touched_at = ticks_ms()
        # These hold until the next touch, and are not worked out afresh: ticks wrap within days.
        self._level = BRIGHT
        self._tidied = False

    def attach(self, panel: Panel, at_the_start: bool = False) -> None:
        self.panel = panel
        self.wake()
        if at_the_start:
            self._tidy_up()

    def wake(self) -> None:
        self._touched_at, self._tidied = ticks_ms(), False
        self._light(BRIGHT)
        self._notify("woke")

    def touch(self) -> bool:
        """False if it was asleep."""
        level = self._level
        self._touched_at, self._tidied = ticks_ms(), False
        if level != BRIGHT:
            self.wake()
        return level != OFF

    def idle(self, scene: Scene) -> int:
        """Returns the milliseconds to rest."""
        idle = ticks_diff(ticks_ms(), self._touched_at)
        if idle < 0:
            idle = 1 << 28
        if not self._tidied and idle >= self._tidy_ms:
            self._tidied = True
            self._tidy_up()
        elif self._level == OFF:
            return 50
        elif 0 < self._sleep_ms <= idle:
            self._notify("slept")
            self._light(OFF)
        elif self._level == DIM:
            return 10
        elif idle >= DIM_MS and self._dims:
            self._light(DIM)
        else:
            scene.tick()
        return 2

    def _light(self, level: float) -> None:
        self._level = level
        if self.panel:
            self.panel.light(level)
