"""The CIRCUITPY drive, which the machine borrows only when no computer can have it."""

import microcontroller
import storage
import supervisor
from micropython import const

_TICKS = const(1 << 29)  # They then start again. adafruit_ticks would slow boot.py down.


class Drive:
    """`with` makes it writable, or raises RuntimeError. `path` has no slash at its end.

    For `wait_ms` it counts as taken, since a computer needs a moment to make itself known.
    """

    def __init__(self, path: str, wait_ms: int = 0) -> None:
        self.path, self.board_id = path, bytes(microcontroller.cpu.uid)
        self._made_at, self._wait_ms = supervisor.ticks_ms(), wait_ms
        self._was_read_only: list[bool] = []  # For each `with`, since they may nest.

    def may_be_free(self) -> bool:
        is_early = (supervisor.ticks_ms() - self._made_at) % _TICKS < self._wait_ms
        return not (is_early or supervisor.runtime.usb_connected)

    def __enter__(self) -> None:
        if not self.may_be_free():
            raise RuntimeError("a computer has the drive")
        is_read_only = storage.getmount("/").readonly
        if is_read_only:
            storage.remount("/", readonly=False)  # It refuses if a sleeping computer has it.
        self._was_read_only.append(is_read_only)

    def __exit__(self, *error: object) -> None:
        if self._was_read_only.pop():
            try:
                storage.remount("/", readonly=True)
            except RuntimeError:
                # CircuitPython 9 refuses if a computer arrived during the write. The write is
                # done, and that computer finds the drive read-only until the next reset.
                pass

    def take_from_computer(self) -> None:
        """Start again, since boot.py has the drive before any computer does."""
        microcontroller.reset()
