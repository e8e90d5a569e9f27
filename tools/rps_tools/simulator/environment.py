"""The settings of a simulated machine: a settings.toml, and environment variables."""

from collections.abc import Mapping
from pathlib import Path

from rps.brains import NAMES, installed
from rps.start.settings import LARGEST, lines
from rps_tools.common import user_text
from rps_tools.common.builds import Build
from rps_tools.common.errors import CommandError
from rps_tools.simulator.workbench import BUS_NAMES, BUTTON_ROLES

_NOT_SETTINGS = ("RPS_DATA_DIR",)


def settings(build: Build, variables: Mapping[str, str]) -> dict[str, str]:
    # A computer has a speaker, even where the build has none.
    found = {} if "BUZZER" in build.module.PINS else {"RPS_BUZZER_PIN": "BUZZER"}
    return found | _from_variables(variables)


def _from_variables(variables: Mapping[str, str]) -> dict[str, str]:
    found = {}
    for key, value in variables.items():
        if key.upper().startswith("RPS_") and key.upper() not in _NOT_SETTINGS and value.strip():
            found[key.upper()] = value.strip().strip("\"'")
    return found


def _from_file(path: Path) -> dict[str, str]:
    """What a board would read there. The file's folder stands for the board's drive."""
    if not path.is_file():
        return {}
    text = user_text.read(path, megabytes=1)
    if "rps" not in text.lower():  # Other programs use that name too.
        return {}
    if len(text.encode()) > LARGEST:
        raise CommandError(f"{path} is over {LARGEST} bytes long, which is all that a board reads")
    found = {key.decode(): value.decode() for _, key, value in lines(text.encode())}
    if log := found.pop("RPS_LOG_FILE", ""):
        is_in_root = "/" not in log.lstrip("/")
        found["RPS_LOG_FILE"] = str(path.parent / (log.lstrip("/") if is_in_root else log))
    brain, folder = found.get("RPS_BRAIN", "").lower(), path.parent / "brains"
    for name in installed(str(folder))[len(NAMES) :]:
        if brain not in NAMES and name.lower() in (brain, brain + ".py"):
            found["RPS_BRAIN"] = str(folder / name)
    return found


def as_file(settings: Mapping[str, str]) -> bytes:
    lines = [" ".join(f'{key} = "{value}"'.split()) for key, value in settings.items()]
    return "\n".join(lines).encode(errors="replace")


def board_names(build: Build, settings: Mapping[str, str]) -> list[str]:
    """The simulator does not know a board's other pins, so it has any that a setting names."""
    named = [value.upper() for key, value in settings.items() if key.endswith("_PIN")]
    return [*build.module.PINS.values(), *filter(str.isidentifier, named), *BUS_NAMES, "DISPLAY"]


def pressed_levels(build: Build, settings: Mapping[str, str]) -> list[str]:
    levels = [settings.get(f"RPS_{role}_PRESSED", "").lower() for role in BUTTON_ROLES]
    return [
        level if level in ("low", "high") else default
        for level, default in zip(levels, build.module.PRESSED, strict=True)
    ]
