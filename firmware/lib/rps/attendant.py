"""Looks after a machine that is left alone: dims it, has it tidied up, and puts it to sleep."""

from adafruit_ticks import ticks_diff, ticks_ms

from rps.panels import BRIGHT, DIM, OFF, Panel
from rps.scenes.scene import Scene
from rps.sitting import Sitting

LULL_MS = 5000  # A chip that cannot save every round saves now.
DIM_MS = 30_000
SLEEP_MS = 120_000
VISIT_MS = 45_000  # An exhibit that is left for this long gets ready for the next visitor.


class Attendant:
    """A `sleep_ms` of 0 means never."""

    def __init__(self, sitting: Sitting, sleep_ms: int) -> None:
        self._sitting, self._sleep_ms = sitting, sleep_ms
        self._tidy_ms = VISIT_MS if sitting.is_exhibit else min(sleep_ms or SLEEP_MS, SLEEP_MS)
        self.dims = not sitting.is_exhibit
        self.panel: Panel | None = None
        self._touched_at = ticks_ms()
        # These hold until the next touch, and are not worked out afresh: ticks wrap within days.
        self._level = BRIGHT
        self._tidied = self._lulled = False

    def attach(self, panel: Panel) -> None:
        self.panel = panel
        self.wake()

    def wake(self) -> None:
        self._touched_at, self._tidied = ticks_ms(), False
        self._light(BRIGHT)
        for listener in self._sitting.listeners:
            listener.woke()

    def hush(self) -> None:
        for listener in self._sitting.listeners:
            listener.slept()

    def touch(self) -> bool:
        """False if it was asleep."""
        level = self._level
        self._touched_at, self._tidied, self._lulled = ticks_ms(), False, False
        if level != BRIGHT:
            self.wake()
        return level != OFF

    def has_lull_begun(self) -> bool:
        """True once in each lull."""
        if self._lulled or self._idle_ms() < LULL_MS:
            return False
        self._lulled = True
        return True

    def is_tidying_due(self) -> bool:
        """True once, each time that the machine has been left alone for long enough."""
        if self._tidied or self._idle_ms() < self._tidy_ms:
            return False
        self._tidied = True
        return True

    def idle(self, scene: Scene) -> int:
        """Returns the milliseconds to rest."""
        idle = self._idle_ms()
        if self._level == OFF:
            return 50
        if 0 < self._sleep_ms <= idle:
            self.hush()
            self._light(OFF)
        elif self._level == DIM:
            return 10
        elif idle >= DIM_MS and self.dims:
            self._light(DIM)
        else:
            scene.tick()
        return 2

    def _idle_ms(self) -> int:
        idle: int = ticks_diff(ticks_ms(), self._touched_at)
        return idle if idle >= 0 else 1 << 28

    def _light(self, level: float) -> None:
        self._level = level
        if self.panel:
            self.panel.light(level)
