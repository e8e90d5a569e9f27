"""This module offers the emulated Pico's console as a pseudo-terminal.

That lets mpremote and other serial programs connect to it.
"""

import contextlib
import os
import pty
import re
import select
import threading
import time
import tty
from collections.abc import Callable

from rps_tools.emulator.engine import Engine

_STEP_MS = 5
_DRAIN_MS = 2000
_USB_FRAME_MS = 1
_SHORTEST_PAUSE_S = 0.0002  # Lets other threads reach the engine.
_UP_TO_CTRL_C = re.compile(rb"[^\x03]*\x03|[^\x03]+")


class PtyBridge:
    """Keeps the Pico running, never faster than real time. DTR follows open and close."""

    def __init__(self, engine: Engine, on_output: Callable[[bytes], object]) -> None:
        self._engine = engine
        self._on_output = on_output
        self._master, slave = pty.openpty()
        tty.setraw(slave)
        self.path = os.ttyname(slave)
        os.close(slave)
        os.set_blocking(self._master, False)
        self._unread = b""
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        os.close(self._master)

    def _serve(self) -> None:
        poll = select.poll()
        poll.register(self._master, select.POLLIN)
        was_open = None
        while not self._closing.is_set():
            next_step = time.monotonic() + _STEP_MS / 1000
            events = dict(poll.poll(0)).get(self._master, 0)
            is_open = not events & select.POLLHUP
            if is_open != was_open:
                self._engine.ask("dtr", on=is_open)
                was_open = is_open
            if events & select.POLLIN:
                self._pass_input()
            self._advance("run", _STEP_MS)
            self._pass_output(is_open)
            time.sleep(max(_SHORTEST_PAUSE_S, next_step - time.monotonic()))

    def _pass_input(self) -> None:
        try:
            typed = os.read(self._master, 4096)
        except OSError:  # The other side has just closed.
            return
        # A pty merges writes that USB would carry as separate packets, and Ctrl-C drops whatever
        # shares its packet. So what follows a Ctrl-C goes one frame later.
        for part in _UP_TO_CTRL_C.findall(typed):
            self._engine.ask("type", text=part.decode("latin1"))
            self._advance("drain", _DRAIN_MS)
            self._advance("run", _USB_FRAME_MS)

    def _pass_output(self, is_open: bool) -> None:
        if not is_open:
            self._unread = b""
        elif self._unread:
            with contextlib.suppress(OSError):  # Full or just closed: the next step sees to it.
                self._unread = self._unread[os.write(self._master, self._unread) :]

    def _advance(self, request: str, ms: float) -> None:
        with self._engine.lock:
            output = self._engine.ask(request, ms=ms)["output"].encode("latin1")
            self._on_output(output)
        self._unread += output
