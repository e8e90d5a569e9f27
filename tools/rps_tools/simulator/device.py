"""A Device runs the real firmware on a Workbench, which is the simulated hardware."""

import gc
import random
from collections.abc import Sequence

from rps_tools.simulator import chip, drive
from rps_tools.simulator.workbench import Workbench

TAP_MS = 60
HOLD_MS = 800
OWNER_MS = 3300


class Device:
    """Only the newest Device in a process may run, as the firmware's imports are shared."""

    def __init__(
        self,
        bench: Workbench,
        *,
        seed: int | None = None,
        settings: bytes = b"",
        platform: str = "RP2040",
        brain: str | None = None,
        player: str | None = None,
        target: int | None = None,
    ) -> None:
        chip.connect(bench)
        from rps_tools.simulator import display

        display.connect()
        from rps.drawing import art_files
        from rps.machine import Machine

        art_files.FOLDER = f"{bench.art}/"
        # The firmware collects after each round. Keep that from walking the host's whole heap.
        gc.freeze()
        self.bench = bench
        randrange = random.Random(seed).randrange
        drive.run_boot_py(settings, platform)
        with drive.mounted():
            board, root = bench.build.module, str(bench.drive)
            self.machine = Machine(
                board, settings, platform, randrange, brain, root, player, target
            )

    def run(self, ms: int) -> None:
        """Turn the firmware's loop for that much simulated time."""
        end = self.bench.now + ms
        with drive.mounted():
            while self.bench.now < end:
                self.bench.advance(min(self.machine.step(), max(end - self.bench.now, 0)))

    @property
    def key_names(self) -> Sequence[str]:
        """What rock, paper and scissors do now."""
        return self.machine.app.screen.key_names

    def close(self) -> None:
        with drive.mounted():
            self.machine.close()

    def press(self, button: int, held_ms: int = TAP_MS, then_ms: int = 40) -> None:
        self.hold((button,), held_ms, then_ms)

    def hold(self, buttons: Sequence[int], held_ms: int, then_ms: int = 40) -> None:
        for button in buttons:
            self.bench.switch(button, True)
            self.bench.switch(button, False, held_ms)
        self.run(held_ms + then_ms)
