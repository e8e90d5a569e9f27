"""Every setting of settings.toml, in one table. docs/boards.md explains them."""

import board
from microcontroller import Pin
from micropython import const

from rps import Any, Callable
from rps.brains import DEFAULT, installed
from rps.devices import BUTTON_ROLES
from rps.game.match import TARGETS, USUAL_TARGET
from rps.start.settings import Settings

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    # It is given the settings, a key and the default, and returns the value to use.
    Check = Callable[[Settings, str, Any], Any]

_LEAST_SLEEP_S = const(5)  # Any less, and it would be dark again before a person could play.


def table(build: "Any", folder: str) -> "list[tuple[str, str, Any, Check]]":
    """Each setting's key, meaning, default and check. `folder` holds the brains that are files."""
    rows: list[tuple[str, str, Any, Check]] = [
        ("RPS_BRAIN", "the brain, until one is picked", DEFAULT, _one_of(*installed(folder))),
        ("RPS_MATCH", "the wins that take a match", USUAL_TARGET, _one_of(*TARGETS)),
        ("RPS_EXHIBIT", "whether visitors come and go", False, lambda s, key, _: s.switch(key)),
        ("RPS_SLEEP_SECONDS", "the time until it sleeps", 120, _sleep),
        ("RPS_LOG_FILE", "the file that games are written to", "", _log_file),
        ("RPS_ROTATION", "the degrees by which the picture is turned", 0, _one_of(0, 180)),
        ("RPS_PIXELS", "the lights in a strip", 1, _between(1, 60)),
        ("RPS_DEBOUNCE_MS", "the time for which a button may bounce", 5, _between(1, 100)),
    ]
    for role, level in zip(BUTTON_ROLES, build.PRESSED):
        rows.append((f"RPS_{role}_PRESSED", "its level when down", level, _one_of("low", "high")))
    for role in roles(build):
        rows.append((f"RPS_{role}_PIN", "where it is wired", build.PINS.get(role, ""), _pin))
    for role in BUTTON_ROLES:
        rows.append((f"RPS_{role}_CONTACT", "its state when up", "open", _one_of("open", "closed")))
    return rows + [
        ("RPS_PIXELS_ORDER", "the strip's colours", "GRB", _one_of("GRB", "RGB", "GRBW", "RGBW")),
        ("RPS_BUZZER_ACTIVE", "the level at which it conducts", "high", _one_of("high", "low")),
    ]


def roles(build: "Any") -> "list[str]":
    """Any build can be given a buzzer and a strip of lights."""
    return sorted(set(build.PINS) | {"BUZZER", "PIXELS"})


def read(settings: Settings, build: "Any", folder: str = "/brains") -> "dict[str, Any]":
    """The value of every setting, by its key. The file is gone through only the first time."""
    if not settings._checked:
        for key, _, default, check in table(build, folder):
            settings._checked[key] = check(settings, key, default)
    return settings._checked


def _one_of(*values: "Any") -> "Check":
    def check(settings: Settings, key: str, default: "Any") -> "Any":
        return type(default)(settings.choice(key, map(str, values), str(default)))

    return check


def _between(least: int, most: int) -> "Check":
    return lambda settings, key, default: settings.number(key, least, most, default)


def _sleep(settings: Settings, key: str, default: int) -> int:
    seconds = settings.number(key, 0, 86_400, 0 if settings._checked["RPS_EXHIBIT"] else default)
    if 0 < seconds < _LEAST_SLEEP_S:
        settings.reject(key, str(seconds), str(_LEAST_SLEEP_S))
        return _LEAST_SLEEP_S
    return seconds


def _log_file(settings: Settings, key: str, default: str) -> str:
    name = settings.text(key) or default
    # It must not be a file that the machine needs, or one that the drive cannot hold.
    if name and (not name.lower().endswith(".csv") or set(name.lstrip("/")) & set('/\\:*?"<>|')):
        settings.reject(key, name, "no log: give a name such as games.csv")
        return default
    return name.lstrip("/")


def _pin(settings: Settings, key: str, usual: str) -> str:
    value = settings.text(key)
    if value is None or value.upper() == usual.upper():
        return usual
    for name in (value.upper(), value):
        # A built-in display's own pins would leave it dark.
        if isinstance(getattr(board, name, None), Pin) and name[:4] not in ("TFT_", "OLED"):
            return name
    settings.reject(key, value, usual)
    return usual
