"""This module stands in for CircuitPython's watchdog.

It goes by the real clock, because a hung program stops the Workbench's simulated one.
"""

import ctypes
import enum
import threading

from rps_tools.simulator.pins import bench


class WatchDogMode(enum.Enum):
    RAISE = enum.auto()
    RESET = enum.auto()


class WatchDogTimeout(Exception):
    pass


class WatchDogTimer:
    """`reset` is raised where a board would restart."""

    __slots__ = ("_lock", "_mode", "_reset", "_timer", "timeout")

    def __init__(self, reset: type[BaseException]) -> None:
        self.timeout = 0.0
        self._reset = reset
        self._mode: WatchDogMode | None = None
        self._timer: threading.Timer | None = None
        self._lock = threading.Lock()

    @property
    def mode(self) -> WatchDogMode | None:
        return self._mode

    @mode.setter
    def mode(self, mode: WatchDogMode | None) -> None:
        if mode is WatchDogMode.RAISE and not bench().watchdog_can_raise:
            raise NotImplementedError
        with self._lock:
            if self._timer:
                self._timer.cancel()
            self._mode, self._timer = mode, None
            if mode:
                self._timer = threading.Timer(self.timeout, self._bite, (threading.get_ident(),))
                self._timer.daemon = True
                self._timer.start()

    def _bite(self, thread: int) -> None:
        """A signal could do this too, but not on Windows."""
        with self._lock:
            if self._timer is threading.current_thread():
                error = WatchDogTimeout if self._mode is WatchDogMode.RAISE else self._reset
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(thread), ctypes.py_object(error)
                )
