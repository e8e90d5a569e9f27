"""Builds the app that the board and the settings describe."""

import os

import board
import microcontroller
import supervisor
from micropython import const

from rps import Any, Callable
from rps.app import App
from rps.attendant import Attendant
from rps.brains import DEFAULT, NAMES, installed
from rps.devices.drive import Drive
from rps.devices.hardware import Hardware, open_guard
from rps.drawing.layout import lay_out
from rps.drawing.screen import Screen
from rps.game import events
from rps.save.save_format import SPARE_COPIES, is_sound_copy
from rps.save.store import Store
from rps.sitting import Sitting
from rps.start import settings

_USB_WAIT_MS = const(3000)
_ESP_NVM_GAP = const(8192 + 64)  # An ESP32 copies all of its nvm to the heap, for every access.


def read_settings(
    build: "Any", text: "bytes | None", drive: str
) -> "tuple[dict[str, Any], list[str]]":
    """Each setting's value, and the complaints. `text` stands in for the drive's file."""

    def is_pin(name: str) -> bool:
        is_usual = name in build.PINS.values()  # The build may be on a board that lacks the part.
        return is_usual or isinstance(getattr(board, name, None), microcontroller.Pin)

    files = [name.lower() for name in os.listdir(drive + "/")]
    if text is None and "settings.toml" in files:
        with open(drive + "/settings.toml", "rb") as file:
            text = file.read(settings.LARGEST + 1)
    rows = settings.table(build, installed(drive + "/brains"), is_pin)
    values, complaints = settings.read(text or b"", rows)
    if "settings.toml.txt" in files:  # Notepad adds that ending, and Windows hides it.
        complaints.append("I do not read settings.toml.txt. Take the .txt off its name.")
    return values, complaints


def assemble(
    hardware: Hardware,
    values: "dict[str, Any]",
    platform: str,
    randrange: "Callable[[int], int]",
    drive: str,
) -> App:
    build, brain, folder = hardware.build, values["RPS_BRAIN"], drive + "/brains"
    mirrored = hardware.upside_down and getattr(build, "ONE_PIECE", False)
    screen = Screen(lay_out(*build.SIZE), build.COLOR, build.MARKS, mirrored)

    restart = None
    if len(installed(folder)) > len(NAMES):
        from rps.start.restart import Restart

        restart = Restart(hardware.buttons, folder)
    files_off = restart and restart.why_files_are_off()
    nvm: Any = microcontroller.nvm
    is_rp2, gap = platform.startswith("RP2"), _ESP_NVM_GAP if platform == "Espressif" else 0
    if not is_rp2:  # These save to the spare alone, and a reload does not run boot.py.
        from rps.save.recovery import recover
        from rps.save.spare import Spare

        recover(nvm, Spare(Drive(drive)), is_rp2)
    usable = None if files_off else folder
    store = Store(nvm, is_rp2, randrange, usable, gap, open_guard, Drive(drive, _USB_WAIT_MS))
    if files_off and brain not in NAMES:
        brain = DEFAULT
    sitting = Sitting(store, brain, values["RPS_MATCH"], values["RPS_EXHIBIT"])
    while screen.mistakes:
        sitting.tell("Check the artwork", screen.mistakes.pop(0))
    if files_off:
        sitting.tell("Brain files off", files_off)
    if restart:
        restart.get_over(store, brain)

    sitting.game.change_setting(events.LOGGING, int(bool(values["RPS_LOG_FILE"])))
    if supervisor.runtime.run_reason == supervisor.RunReason.STARTUP:
        _tell_of_drive(sitting, drive, values["RPS_LOG_FILE"])
    attendant = Attendant(sitting, 1000 * values["RPS_SLEEP_SECONDS"])
    return App(screen, hardware.buttons, sitting, attendant)


def _tell_of_drive(sitting: Sitting, drive: str, log: str) -> None:
    if not any(is_sound_copy(drive + copy) for copy in SPARE_COPIES):
        sitting.tell("No spare save", "A power cut could wipe my memory. Run rps flash.")
    if log and (backlog := sitting.game.backlog):
        advice = "Restart me. Is the drive full, or boot.py gone?"
        sitting.tell("Log not written", f"{log} lacks {backlog.rounds} rounds. {advice}")


def greet(app: App, greeting: str, complaints: "list[str]") -> None:
    """An exhibit starts with its invitation, unless it is only reloading in mid-visit.

    CircuitPython reloads whenever a computer writes to the drive, which some do unasked.
    """
    sitting, screen = app.sitting, app.screen
    if greeting:
        from rps.start.greeting import fit

        sitting.greeting, faults = fit(greeting, screen.font.width, screen.layout.text_width)
        complaints += faults
    is_reload = supervisor.runtime.run_reason == supervisor.RunReason.AUTO_RELOAD
    if sitting.is_exhibit and not (is_reload and sitting.game.player.recent):
        sitting.end_visit()
