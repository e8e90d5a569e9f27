"""This module loads the builds in boards/ on the host computer.

A build is a board with a display and buttons, described by one Python file.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from rps.brain_files import describe
from rps_tools.common import user_text
from rps_tools.common.errors import CommandError
from rps_tools.common.paths import BOARDS

REFERENCE = "pico-ssd1306"
_LARGEST_MB = 1


def _are(values: Any, kind: type, count: int | None = None) -> bool:
    listed = isinstance(values, tuple | list) and count in (None, len(values))
    return listed and all(isinstance(value, kind) for value in values)


_FLAG = (lambda value: isinstance(value, bool), "True or False")
# What a board file must define: a test of each name, and what to say if that fails.
_REQUIRED: dict[str, tuple[Callable[[Any], bool], str]] = {
    "BOARD_IDS": (lambda ids: _are(ids, str), 'a tuple, such as ("raspberry_pi_pico",)'),
    "PINS": (
        lambda pins: (
            isinstance(pins, dict)
            and {"ROCK", "PAPER", "SCISSORS"} <= pins.keys()
            and _are([*pins, *pins.values()], str)
            and len(set(pins.values())) == len(pins)
        ),
        "a dict that gives ROCK, PAPER, SCISSORS and any other role a pin name of its own",
    ),
    "PRESSED": (
        lambda levels: _are(levels, str, 3) and set(levels) <= {"low", "high"},
        'three of "low" or "high"',
    ),
    "MARKS": (lambda marks: _are(marks, str, 3), 'three texts, such as ("A", "B", "C")'),
    "SIZE": (
        lambda size: _are(size, int, 2) and size[0] >= 128 and size[1] >= 32,
        "a width and a height, at least (128, 32)",
    ),
    "COLOR": _FLAG,
    "LIBRARIES": (lambda names: _are(names, str), 'a tuple, such as ("adafruit_st7789",)'),
    "open_display": (callable, "a function"),
}
# The same for the names that it may leave out.
_OPTIONAL: dict[str, tuple[Callable[[Any], bool], str]] = {
    "NEOPIXELS": (lambda count: type(count) is int and count >= 1, "a count, such as 12"),
    **dict.fromkeys(("LIT_KEYS", "BLUETOOTH_WORKFLOW", "ONE_PIECE", "PULL"), _FLAG),
}


@dataclass(frozen=True)
class Build:
    name: str
    path: Path
    module: ModuleType

    @property
    def source(self) -> str:
        return user_text.read(self.path, _LARGEST_MB)

    @property
    def is_shipped(self) -> bool:
        return self.path.parent == BOARDS

    @property
    def title(self) -> str:
        return (self.module.__doc__ or self.name).strip().splitlines()[0].rstrip(".")

    @property
    def wiring(self) -> str:
        """The table and notes under the title in the board file."""
        return (self.module.__doc__ or "").strip().partition("\n")[2].strip("\n")

    @property
    def board_ids(self) -> tuple[str, ...]:
        return tuple(self.module.BOARD_IDS)

    @property
    def libraries(self) -> tuple[str, ...]:
        """The modules that its display needs on the board."""
        return tuple(self.module.LIBRARIES)


def names() -> list[str]:
    return sorted(path.stem for path in BOARDS.glob("[!._]*.py"))


def load(name: str) -> Build:
    """The build of that name, or the one in a board file of the user's own."""
    own = name.lower().endswith(".py")
    path = Path(name) if own else BOARDS / f"{name.lower()}.py"
    if not path.is_file():
        kind = "file" if own else "build"
        raise CommandError(f"there is no {kind} {name!r}; choose from {', '.join(names())}")
    module = ModuleType("rps_board")
    source = user_text.read(path, _LARGEST_MB)
    try:
        exec(compile(source, path, "exec"), module.__dict__)
    except Exception as error:
        cause = describe(error, path.name).removeprefix(path.name).lstrip(",: ")
        raise CommandError(f"the board file {path} does not load: {cause}") from error
    given = {key: rule for key, rule in _OPTIONAL.items() if hasattr(module, key)}
    for key, (passes, expected) in (_REQUIRED | given).items():
        if not passes(getattr(module, key, None)):
            raise CommandError(f"in the board file {path}, {key} must be {expected}")
    return Build(path.stem, path, module)


def load_all() -> list[Build]:
    return [load(name) for name in names()]
