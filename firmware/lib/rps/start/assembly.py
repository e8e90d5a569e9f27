"""This module builds the app that the board and the settings describe."""

import os

import board
import microcontroller
import supervisor
from micropython import const

from rps import LARGEST_SETTINGS_FILE, Any, Callable
from rps.app import App
from rps.brain_runner import BrainRunner
from rps.brains import COUNTING_BRAIN, DEFAULT, NAMES, STAND_IN, installed
from rps.controller import Controller
from rps.devices.drive import Drive, crc_of_file
from rps.devices.hardware import Hardware, open_time_limit
from rps.drawing.layout import lay_out
from rps.drawing.screen import Screen
from rps.game.game import FILES_OFF, LOGGING
from rps.idle_timer import IdleTimer
from rps.rules import PAPER
from rps.save.store import WRITE_ERRORS, Store
from rps.save_format import SPARE_COPIES, is_intact_copy
from rps.start import settings

_USB_WAIT_MS = const(3000)  # A computer may take this long to make itself known.


def read_settings(
    build: "Any", text: "bytes | None", drive: str
) -> "tuple[dict[str, Any], list[str]]":
    """Each setting's value, and what is wrong with them. `text` stands in for settings.toml."""

    def is_pin(name: str) -> bool:
        is_usual = name in build.PINS.values()  # The build may be on a board that lacks the part.
        return is_usual or isinstance(getattr(board, name, None), microcontroller.Pin)

    files = [name.lower() for name in os.listdir(drive + "/")]
    if text is None and "settings.toml" in files:
        with open(drive + "/settings.toml", "rb") as file:
            text = file.read(LARGEST_SETTINGS_FILE + 1)
    rows = settings.table(build, installed(drive + "/brains"), is_pin)
    values, complaints = settings.read(text or b"", rows)
    if "settings.toml.txt" in files:  # Notepad adds that ending, and Windows hides it.
        complaints.append("I do not read settings.toml.txt. Take the .txt off its name.")
    return values, complaints


def open_store(platform: str, randrange: "Callable[[int], int]", drive: str) -> Store:
    nvm: Any = microcontroller.nvm
    if platform == "Espressif":
        from rps.devices.esp_nvm import EspNvm

        nvm = EspNvm(nvm)
    can_append = platform.startswith("RP2")
    if not can_append:  # Such a chip may have saved to the spare alone, and a reload skips boot.py.
        from rps.save.recovery import recover
        from rps.save.spare import Spare

        try:
            recover(nvm, Spare(Drive(drive)), can_append)
        except WRITE_ERRORS:
            pass  # The first save will meet the same fault, and tell of it.
    runner = BrainRunner(randrange, _brain_files(drive), open_time_limit)
    return Store(nvm, can_append, runner, Drive(drive, _USB_WAIT_MS))


def _brain_files(drive: str) -> "dict[str, str]":
    """The path of each brain that the user has written or edited, by the brain's name."""
    files = {name: f"{drive}/brains/{name}" for name in installed(drive + "/brains")[len(NAMES) :]}
    editable = f"{drive}/lib/rps/brains/{COUNTING_BRAIN}.py"
    crc = crc_of_file(editable)
    if crc is not None and not _is_as_installed(drive, crc):
        files[COUNTING_BRAIN] = editable
    return files


def _is_as_installed(drive: str, crc: int) -> bool:
    """The installer lists the CRC-32 of each file that it puts on the drive."""
    try:
        with open(drive + "/lib/rps_installed.txt", "rb") as file:
            return f"\n{crc:08x} ".encode() in file.read()
    except OSError:
        return False


def assemble(
    hardware: Hardware, store: Store, values: "dict[str, Any]", drive: str, resident: "set[str]"
) -> App:
    """`values` are the settings, and `resident` is as for App."""
    build, brain, runner = hardware.build, values["RPS_BRAIN"], store.game.brains.runner
    mirrored = hardware.upside_down and getattr(build, "ONE_PIECE", False)
    screen = Screen(lay_out(*build.SIZE), build.COLOR, build.MARKS, mirrored)

    cause = ""
    if runner.files:
        from rps.start.hung_brain import why_files_are_off

        cause = why_files_are_off(store.game, brain, PAPER in hardware.buttons.held_at_start)
    runner.are_files_off = bool(cause)
    store.game.change_setting(FILES_OFF, int(bool(cause)))
    if cause and brain in runner.files:
        brain = STAND_IN if DEFAULT in runner.files else DEFAULT
    controller = Controller(store, brain, values["RPS_MATCH"], values["RPS_EXHIBIT"])
    while screen.mistakes:
        controller.post_notice("Check the artwork", screen.mistakes.pop(0))
    if cause:
        effect = "so only built-in brains play until the next power-on."
        controller.post_notice("Brain files off", f"{cause}, {effect}")

    store.game.change_setting(LOGGING, int(bool(values["RPS_LOG_FILE"])))
    if supervisor.runtime.run_reason == supervisor.RunReason.STARTUP:
        _post_drive_notices(controller, drive, values["RPS_LOG_FILE"])
    idle_timer = IdleTimer(controller, 1000 * values["RPS_SLEEP_SECONDS"])
    return App(screen, hardware.buttons, controller, idle_timer, resident)


def _post_drive_notices(controller: Controller, drive: str, log_name: str) -> None:
    """boot.py has just run, so any round that still waits for the log could not be written."""
    if not any(is_intact_copy(drive + copy) for copy in SPARE_COPIES):
        controller.post_notice("No spare save", "A power cut could wipe my memory. Run rps flash.")
    if log_name and (log := controller.game.pending_log):
        advice = "Restart me. Is the drive full, or boot.py gone?"
        controller.post_notice("Log not written", f"{log_name} lacks {log.rounds} rounds. {advice}")


def greet(app: App, greeting: str, complaints: "list[str]") -> None:
    """Set the owner's greeting. An exhibit starts with its invitation, unless it is in mid-visit.

    CircuitPython reloads whenever a computer writes to the drive, which some do unasked.
    """
    controller, screen = app.controller, app.screen
    if greeting:
        from rps.start.greeting import fit

        controller.greeting, faults = fit(greeting, screen.font.width, screen.layout.text_width)
        complaints += faults
    is_reload = supervisor.runtime.run_reason == supervisor.RunReason.AUTO_RELOAD
    if controller.is_exhibit and not (is_reload and controller.game.player.recent):
        controller.end_visit()
