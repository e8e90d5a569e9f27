"""Builds the app that the board and the settings describe. It is needed at the start only."""

import microcontroller
from micropython import const

from rps import Any, Callable
from rps.app import App
from rps.brains import DEFAULT, NAMES, installed
from rps.devices.hardware import Hardware, _open_guard
from rps.drawing.screen import Screen
from rps.loader import load
from rps.save.store import Store
from rps.start import options
from rps.start.settings import Settings, read_file

_ESP_NVM_GAP = const(8192 + 64)  # An ESP32 copies all of its nvm to the heap, for every access.


def _read_settings(build: "Any", text: "bytes | None", drive: str) -> Settings:
    settings = Settings(read_file() if text is None else text)
    options.read(settings, build, drive.rstrip("/") + "/brains")
    return settings


def assemble(
    hardware: Hardware,
    settings: Settings,
    platform: str,
    randrange: "Callable[[int], int]",
    drive: str,
) -> App:
    build = hardware.build
    values = options.read(settings, build)
    mirrored = hardware.upside_down and getattr(build, "ONE_PIECE", False)
    folder = drive.rstrip("/") + "/brains"
    gap = _ESP_NVM_GAP if platform == "Espressif" else 0
    guard = load("rps.devices.guard") if len(installed(folder)) > len(NAMES) else None
    files_off = guard and guard.why_files_are_off(hardware.buttons, folder)
    brain = DEFAULT if files_off and values["RPS_BRAIN"] not in NAMES else values["RPS_BRAIN"]
    nvm: Any = microcontroller.nvm
    is_rp2 = platform.startswith("RP2")
    app = App(
        Screen(build.SIZE, build.COLOR, build.MARKS, mirrored),
        hardware.buttons,
        Store(nvm, is_rp2, randrange, None if files_off else folder, gap, _open_guard),
        brain,
        values["RPS_MATCH"],
        1000 * values["RPS_SLEEP_SECONDS"],
        values["RPS_EXHIBIT"],
    )
    if files_off:
        app.tell("Brain files off", files_off)
    elif guard:
        guard.get_over_restart(app.game, brain)
    if name := values["RPS_LOG_FILE"]:
        from rps.devices.game_log import GameLog

        # Only an RP2 can tell afterwards that a button was tapped during a write.
        mark = app._mark if is_rp2 else app._mark_and_await_press
        app.listeners.append(GameLog(drive, name, app.game, mark, app.tell, app.store, hardware))
    return app
