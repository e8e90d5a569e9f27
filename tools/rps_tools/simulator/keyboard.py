"""This module reads keys from a terminal or a pipe, as they are typed."""

import codecs
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rps_tools.simulator.controls import BACKSPACE, DOWN, ENTER, LEFT, RIGHT, UP

_ARROWS = {"A": UP, "B": DOWN, "C": RIGHT, "D": LEFT}  # By the last letter of their sequence.
_WINDOWS_ARROWS = {"H": UP, "P": DOWN, "M": RIGHT, "K": LEFT}
_ESCAPE_SEQUENCE = re.compile(r"\x1b[\[O][0-9;]*.")  # F1 ends in P, and must not play paper.

if sys.platform == "win32":
    import msvcrt
    import time

    @contextmanager
    def unbuffered() -> Iterator[None]:
        os.system("")  # Makes the console obey escape sequences.
        yield

    def _read(timeout: float) -> str | None:
        if not sys.stdin.isatty():
            return sys.stdin.read(1) or None
        time.sleep(timeout)
        key = msvcrt.getwch() if msvcrt.kbhit() else ""
        # An arrow or a function key comes in two parts.
        return _WINDOWS_ARROWS.get(msvcrt.getwch(), "") if key in ("\0", "\xe0") else key

else:
    import select
    import signal
    import termios
    import tty

    @contextmanager
    def unbuffered() -> Iterator[None]:
        if sys.stdin is None or not sys.stdin.isatty():
            yield
            return
        before = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin)
        # After Ctrl+Z and `fg`, the terminal is as the shell has left it.
        handler = signal.signal(signal.SIGCONT, lambda *_: tty.setcbreak(sys.stdin))
        try:
            yield
        finally:
            signal.signal(signal.SIGCONT, handler)
            if sys.stdin.isatty():  # Not so after a hang-up.
                termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)

    _decoder = codecs.getincrementaldecoder("utf-8")("ignore")  # A read may end in mid-letter.

    def _read(timeout: float) -> str | None:
        if not select.select([sys.stdin], [], [], timeout)[0]:
            return ""
        typed = os.read(sys.stdin.fileno(), 4096)
        return _decoder.decode(typed) if typed else None


def read_keys(timeout: float) -> str | None:
    """What was typed within `timeout` seconds. None once the input is closed."""
    try:
        keys = None if sys.stdin is None else _read(timeout)
    except OSError:
        return None
    if not keys:
        return keys
    keys = _ESCAPE_SEQUENCE.sub(lambda sequence: _ARROWS.get(sequence[0][-1], ""), keys)
    return re.sub(r"\r\n?", ENTER, keys).replace("\x7f", BACKSPACE)
