"""This module reads a simulated machine's settings from settings.toml and environment variables."""

import re
from collections.abc import Mapping
from pathlib import Path

from rps import LARGEST_SETTINGS_FILE
from rps.brains import NAMES, installed
from rps.start.settings import lines
from rps_tools.common import user_text
from rps_tools.common.builds import Build
from rps_tools.common.errors import CommandError
from rps_tools.common.settings import with_guesses
from rps_tools.simulator.workbench import BUS_NAMES, BUTTON_ROLES

_NOT_SETTINGS = ("RPS_DATA_DIR",)
_OURS = re.compile(rb"rps|brain|exhibit|greeting", re.IGNORECASE)


def settings(build: Build, variables: Mapping[str, str]) -> dict[str, str]:
    # A computer has a speaker, even where the build has none.
    found = {} if "BUZZER" in build.module.PINS else {"RPS_BUZZER_PIN": "BUZZER"}
    return found | from_variables(variables)


def from_variables(variables: Mapping[str, str]) -> dict[str, str]:
    found = {}
    for key, value in variables.items():
        if key.upper().startswith("RPS_") and key.upper() not in _NOT_SETTINGS and value.strip():
            found[key.upper()] = value.strip().strip("\"'")
    return found


class SettingsFile:
    """What a board would read in `folder`, which stands for its drive."""

    def __init__(self, folder: Path) -> None:
        self.values: dict[str, str] = {}
        self.line_numbers: dict[str, int] = {}
        self._is_misnamed = (folder / "settings.toml.txt").is_file()
        path = folder / "settings.toml"
        text = user_text.read(path, megabytes=1).encode() if path.is_file() else b""
        if not _OURS.search(text):  # Other programs use that name too.
            return
        if len(text) > LARGEST_SETTINGS_FILE:
            raise CommandError(
                f"{path} is over {LARGEST_SETTINGS_FILE} bytes long, more than a board reads"
            )
        for number, key, value in lines(text):
            self.values[key.decode()], self.line_numbers[key.decode()] = value.decode(), number
        if log := self.values.pop("RPS_LOG_FILE", ""):
            is_in_root = "/" not in log.lstrip("/")
            self.values["RPS_LOG_FILE"] = str(folder / (log.lstrip("/") if is_in_root else log))
        brain = self.values.get("RPS_BRAIN", "").lower()
        for name in installed(str(folder / "brains"))[len(NAMES) :]:
            if brain not in NAMES and name.lower() in (brain, brain + ".py"):
                self.values["RPS_BRAIN"] = str(folder / "brains" / name)

    def retell(self, complaints: list[str], build: Build, used: Mapping[str, str]) -> list[str]:
        """The machine's complaints are of `as_file(used)`. These are of what the user typed."""

        def place(line: re.Match[str]) -> str:
            key = list(used)[int(line[1]) - 1]
            is_ours = self.values.get(key) == used[key]
            return f"Line {self.line_numbers[key]}: " if is_ours else "In the environment, "

        guessed = with_guesses(complaints, as_file(used), build.module)
        misnamed = ["I do not read settings.toml.txt. Take the .txt off its name."]
        told = [re.sub(r"^Line (\d+): ", place, complaint) for complaint in guessed]
        return told + misnamed * self._is_misnamed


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
