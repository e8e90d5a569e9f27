"""The machine writes to its CIRCUITPY drive only when no computer can have that mounted."""

from binascii import crc32

import microcontroller
import storage
import supervisor
from micropython import const

_TICKS_PERIOD = const(1 << 29)  # This is here because importing adafruit_ticks would slow boot.py.


def crc_of_file(path: str) -> "int | None":
    """The file's CRC-32, or None if it cannot be read."""
    crc = 0
    try:
        with open(path, "rb") as file:
            while piece := file.read(512):
                crc = crc32(piece, crc)
    except OSError:
        return None
    return crc


class Drive:
    """`with` makes the drive writable, or raises RuntimeError. `path` has no slash at its end.

    For the first `wait_ms` it counts as taken, as a computer needs a moment to make itself known.
    """

    def __init__(self, path: str, wait_ms: int = 0) -> None:
        self.path, self.board_id = path, bytes(microcontroller.cpu.uid)
        self._made_at, self._wait_ms = supervisor.ticks_ms(), wait_ms
        self._was_read_only: list[bool] = []  # For each `with`, since they may nest.

    def may_be_free(self) -> bool:
        is_early = (supervisor.ticks_ms() - self._made_at) % _TICKS_PERIOD < self._wait_ms
        return not (is_early or supervisor.runtime.usb_connected)

    def __enter__(self) -> None:
        if not self.may_be_free():
            raise RuntimeError("a computer has the drive")
        is_read_only = storage.getmount("/").readonly
        if is_read_only:
            storage.remount("/", readonly=False)  # This raises if a sleeping computer has it.
        self._was_read_only.append(is_read_only)

    def __exit__(self, *error: object) -> None:
        if self._was_read_only.pop():
            try:
                storage.remount("/", readonly=True)
            except RuntimeError:
                # CircuitPython 9 refuses if a computer arrived during the write. The write is
                # done, and that computer finds the drive read-only until the next reset.
                pass

    def reset_board(self) -> None:
        """A reset is the one way to take the drive from a computer, as boot.py runs before USB."""
        microcontroller.reset()
