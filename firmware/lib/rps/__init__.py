"""This package is a rock-paper-scissors machine that learns its player's habits.

Start reading at brains/classic.py.
"""

LARGEST_SETTINGS_FILE = 8192  # Bytes. A board has no RAM for much more.

# A board has no `typing`, so the firmware takes its names for annotations from here.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable as Callable
    from collections.abc import Iterable as Iterable
    from collections.abc import Sequence as Sequence
    from typing import Any as Any
else:
    Any = Callable = Iterable = Sequence = object
