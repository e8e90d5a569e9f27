"""A sleep note is four bytes in the memory that outlives a reset, to tell the next start why.

A Pico 2 has no such memory, so there no note is ever found.
"""

from rps import Any

BROWNOUT = b"dip!"  # safemode.py writes this itself, since safe mode cannot trust our modules.
BRAIN_RUNNING = b"busy"


def _memory() -> "Any":
    try:
        import alarm
    except ImportError:
        return bytearray(4)
    return alarm.sleep_memory


def leave(note: bytes) -> None:
    _memory()[:4] = note


def take(note: bytes) -> bool:
    """Was that note there? It is then removed."""
    is_there = bytes(_memory()[:4]) == note
    if is_there:
        leave(bytes(4))
    return is_there
