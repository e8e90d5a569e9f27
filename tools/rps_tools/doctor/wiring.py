"""This module works out which part is on which pin.

It reads the board file and settings.toml as the firmware does.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from rps.brains import NAMES
from rps.devices import BUTTON_ROLES, wrong_pins
from rps.start.settings import ERASED_FLASH
from rps.start.settings import roles as all_roles
from rps_tools.common import settings
from rps_tools.doctor.findings import FAULT, NOTE, OK, Finding
from rps_tools.flash import settings as settings_file


@dataclass(frozen=True)
class Wiring:
    """The doctor touches no pin but those in `pins`."""

    board_id: str | None
    board_file: str
    pins: dict[str, str]  # By role.
    high: list[bool]
    closed: list[bool]
    pull: bool
    debounce_ms: int
    own_pixels: int
    strip_length: int
    strip_order: str
    buzzer_low: bool
    keys: list[str]  # Of all the settings that there are.
    complaints: list[str]

    @property
    def button_pins(self) -> list[str]:
        return [self.pins[role] for role in BUTTON_ROLES]


def judge_build(name: str, values: Any, board_id: str | None, pins: Iterable[str]) -> Finding:
    """`values` are the board file's, or its error. After a fault, no pin may be touched."""

    def fault(fact: str, detail: str = "") -> Finding:
        advice = "Run `rps flash --board NAME`, with a build that `rps boards` lists."
        return Finding(FAULT, "Build", fact, f"{detail}\n{advice}")

    if isinstance(values, str):
        return fault("The board file does not load.", values)
    roles = values.get("PINS", {})
    if not set(BUTTON_ROLES) <= set(roles) or len(values.get("PRESSED", ())) != 3:
        return fault("The board file does not describe three buttons.")
    if len(values.get("SIZE", ())) != 2:
        return fault("The board file does not give the display's SIZE.")
    if board_id not in values.get("BOARD_IDS", ()):
        return fault(f"It is {name}, which is for another board.")
    if absent := sorted(role for role in roles if roles[role] not in pins):
        fact = f"It is {name}, but this board lacks its pin for {', '.join(absent)}."
        if set(absent) & set(BUTTON_ROLES):
            return fault(fact)
        return Finding(NOTE, "Build", fact, "Correct PINS in the board file.")
    return Finding(OK, "Build", f"It is {name}.")


def read(
    board_id: str | None,
    board_file: str,
    values: Mapping[str, Any],
    pin_ids: Mapping[str, int],
    text: bytes,
    own_brains: Iterable[str],
) -> Wiring:
    def is_pin(name: str) -> bool:
        return name in pin_ids or name in build.PINS.values()

    build = SimpleNamespace(**values)
    brains = [*NAMES, *(Path(path).name for path in own_brains)]
    chosen, complaints = settings.read(text, build, brains, is_pin)
    wanted = {role: chosen[f"RPS_{role}_PIN"] for role in all_roles(build)}
    pins = {role: name for role, name in wanted.items() if name in pin_ids}
    for _ in wanted:  # A part that goes back to its usual pin may find that taken too.
        used = [pin_ids.get(name) for name in pins.values()]
        sharing = [role for role, name in pins.items() if used.count(pin_ids.get(name)) > 1]
        wrong_pins.use_usual_pins(build, pins, sharing, complaints)
    return Wiring(
        board_id,
        board_file,
        pins,
        high=[chosen[f"RPS_{role}_PRESSED"] == "high" for role in BUTTON_ROLES],
        closed=[chosen[f"RPS_{role}_CONTACT"] == "closed" for role in BUTTON_ROLES],
        pull=values.get("PULL", True),
        debounce_ms=chosen["RPS_DEBOUNCE_MS"],
        own_pixels=values.get("NEOPIXELS", 1),
        strip_length=chosen["RPS_PIXELS"],
        strip_order=chosen["RPS_PIXELS_ORDER"],
        buzzer_low=chosen["RPS_BUZZER_ACTIVE"] == "low",
        keys=list(chosen),
        complaints=complaints,
    )


def judge_settings(text: bytes, wiring: Wiring) -> list[Finding]:
    complaints = [] if ERASED_FLASH in text else wiring.complaints  # That is named below.
    found = [judge_complaint(complaint, wiring.keys) for complaint in complaints]
    for is_fault, fact, advice in settings_file.problems(text, [wiring.board_id]):
        found.append(Finding(FAULT if is_fault else NOTE, "Settings", fact, advice))
    return found or [Finding(OK, "Settings", "The game understands all of its settings.")]


def judge_complaint(complaint: str, keys: Iterable[str]) -> Finding:
    """The report names a key that is ours, and nothing that the owner has typed."""
    key = re.sub(r"^Line \d+: ", "", complaint).partition(" ")[0]
    fact = f"{key} has a value that cannot be used." if key in keys else "A line is not understood."
    pin_advice = " A pin must exist, and can have only one job." * key.endswith("_PIN")
    return Finding(FAULT, "Settings", fact, f"{complaint}{pin_advice} Correct settings.toml.")
