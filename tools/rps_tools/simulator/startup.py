"""This module sets up the simulated machine of `rps play`, and switches it on."""

import io
import re
import shutil
import sys
from collections.abc import Mapping
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rps.brains import NAMES, installed
from rps.game.game import LOGGING
from rps_tools.common.builds import Build
from rps_tools.common.errors import CommandError, install_library
from rps_tools.common.outputs import check_place
from rps_tools.common.settings import read
from rps_tools.common.user_text import shown
from rps_tools.own_brains import brain_file, lint
from rps_tools.simulator import environment
from rps_tools.simulator.device import Device
from rps_tools.simulator.game_log import LogOnDisk
from rps_tools.simulator.workbench import BUTTON_ROLES, Workbench

if TYPE_CHECKING:
    from rps.save.nvm_writer import Nvm

_EDITABLE_BRAIN = Path("lib", "rps", "brains", "classic.py")
_PATIENCE_MS = 1000  # For the display, which may open only after a setting has been dropped.


def is_brain_file(name: str) -> bool:
    return name.lower().endswith(".py")


def assemble(
    build: Build,
    nvm: "Nvm",
    settings: Mapping[str, str],
    seed: int | None,
    brain: str | None,
    player: str | None = None,
    target: int | None = None,
    drive: Path | None = None,
) -> Device:
    """`brain` and RPS_BRAIN may be paths, and RPS_LOG_FILE is one. `drive` is a maker's."""
    settings = dict(settings)
    bench = Workbench(build, nvm, environment.board_names(build, settings))
    _fit_parts(bench, settings)
    # So boot.py does not run. A save that is a file is replaced in one step, and needs no spare.
    bench.run_reason, bench.has_spare = "SUPERVISOR_RELOAD", False
    log = Path(settings["RPS_LOG_FILE"]) if settings.get("RPS_LOG_FILE") else None
    if log:
        check_place(log)
        settings["RPS_LOG_FILE"] = re.sub(r"[^\w.-]", "_", log.name)  # As a setting can hold it.
    if drive:
        _take_from(drive, bench)
    if is_brain_file(settings.get("RPS_BRAIN", "")):
        settings["RPS_BRAIN"] = _install_brain(bench, Path(settings["RPS_BRAIN"]))
    if brain and is_brain_file(brain):
        brain = _install_brain(bench, Path(brain))
    text = environment.as_file(settings)
    device = Device(bench, seed=seed, settings=text, brain=brain, player=player, target=target)
    controller = device.machine.app.controller
    if log and controller.game.settings[LOGGING]:
        controller.listeners.append(LogOnDisk(controller.store, log))
    if settings.get("RPS_SLEEP_SECONDS") == "0":  # A board would still dim, to spare its OLED.
        device.machine.app.idle_timer.dims = False
    return device


def _fit_parts(bench: Workbench, settings: Mapping[str, str]) -> None:
    """Build what the settings describe. The firmware reads its buttons as soon as it starts."""
    pins = bench.build.module.PINS
    roles = {role: settings.get(f"RPS_{role}_PIN", pins[role]).upper() for role in pins}
    bench.wire(roles, environment.pressed_levels(bench.build, settings))
    contacts = [settings.get(f"RPS_{role}_CONTACT", "") for role in BUTTON_ROLES]
    bench.normally_closed = [contact.lower() == "closed" for contact in contacts]


def _take_from(drive: Path, bench: Workbench) -> None:
    """The machine gets copies of the brains, so that it cannot write to the drive."""
    bench.art = drive / "lib" / "rps" / "art"
    (bench.drive / "brains").mkdir()
    for name in installed(str(drive / "brains"))[len(NAMES) :]:
        shutil.copyfile(drive / "brains" / name, bench.drive / "brains" / name)
    if (drive / _EDITABLE_BRAIN).is_file():
        (bench.drive / _EDITABLE_BRAIN).parent.mkdir(parents=True)
        shutil.copyfile(drive / _EDITABLE_BRAIN, bench.drive / _EDITABLE_BRAIN)


def _install_brain(bench: Workbench, path: Path) -> str:
    text = brain_file.read(path)
    for problem in lint.find(brain_file.require_brain(text, path.name)):
        print(shown(problem.told(path.name)), file=sys.stderr)  # The machine has no line for these.
    if fault := brain_file.name_fault(path.name):
        raise CommandError(f"rename {path.name}: {fault}")
    (bench.drive / "brains").mkdir(exist_ok=True)
    (bench.drive / "brains" / path.name).write_bytes(text.encode())
    return path.name


def switch_on(device: Device, settings: Mapping[str, str]) -> None:
    """Run until there is a picture. If none comes, say why in one line."""
    bench, board = device.bench, vars(device.bench.build.module)
    open_display, failures = board["open_display"], []

    def watched(pins: Any) -> Any:
        try:
            return open_display(pins)
        except Exception as error:
            failures.append(error)
            raise

    board["open_display"] = watched
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        while not bench.frames_drawn and bench.now < _PATIENCE_MS:
            device.run(1)
    board["open_display"] = open_display
    if not bench.frames_drawn and failures:
        raise CommandError(_explain(bench.build, failures[-1]))
    sys.stdout.write(out.getvalue())
    sys.stderr.write(err.getvalue())
    if not bench.frames_drawn:
        raise CommandError(f"the display of {bench.build.path} did not open: see above")
    bench.wire(_roles(device, settings), environment.pressed_levels(bench.build, settings))
    bench.advance(0, scanning=False)  # A closed contact may have moved to another pin.
    bench.strip_order = read(environment.as_file(settings), bench.build.module)[0][
        "RPS_PIXELS_ORDER"
    ]
    bench.forget()


def _roles(device: Device, settings: Mapping[str, str]) -> dict[str, str]:
    """The pins that the firmware has settled on, since it may refuse a setting."""
    bench, roles = device.bench, dict(device.bench.build.module.PINS)
    for role, usual in roles.items():
        if bench.pins.get(usual) not in bench.claimed:
            roles[role] = settings.get(f"RPS_{role}_PIN", usual).upper()
    return roles | device.machine.hardware.names


def _explain(build: Build, error: Exception) -> str:
    if isinstance(error, ModuleNotFoundError) and error.name:
        return (
            f"{build.path} needs the library {error.name}, which is not installed on this "
            f"computer. Install it with: {install_library(error.name)}"
        )
    return f"the display of {build.path} did not open: {type(error).__name__}: {error}"
