"""This module finds a board, and installs on it through its drive or its serial port."""

import re
from dataclasses import replace
from pathlib import Path

from rps_tools.common.builds import Build
from rps_tools.common.errors import CommandError
from rps_tools.common.user_text import printable
from rps_tools.flash import (
    bootloader,
    build_choice,
    drives,
    identity,
    installed_build,
    installer,
    manifest,
    payload,
    plan,
    spare,
)
from rps_tools.flash.drive_target import DriveTarget
from rps_tools.flash.identity import Identity
from rps_tools.flash.job import Job
from rps_tools.flash.serial_target import SerialTarget
from rps_tools.flash.target import PARTIAL, Target
from rps_tools.link import ports, repl

# The last line of a traceback. The names of exceptions are the same in every language.
_EXCEPTION = re.compile(r"^\w*(Error|Exception)\b", re.MULTILINE)


def install(job: Job, drive: Path | None, uf2: Path | None) -> None:
    """On this drive, or on the one board that is plugged in. `uf2` is CircuitPython for it."""
    drive = drive or _find_drive(prefer_bootloader=bool(uf2))
    if uf2:
        _with_circuitpython(job, drive, uf2)
    elif drive:
        _on_drive(job, drive)
    else:
        port = ports.choose(
            f"{drives.hint()}If its drive is mounted, name that with --drive DIR. If it has no "
            f"CircuitPython yet, {bootloader.HOW_TO_ENTER}, and run this again"
        )
        install_over_serial(job, port)


def install_over_serial(job: Job, port: str) -> None:
    with repl.connect(port) as link:
        target = SerialTarget(link)
        board = target.identity()
        _install(job, target, _build_for(job, board, target), board.major)
        if not job.dry_run:
            _start(link)


def _find_drive(prefer_bootloader: bool) -> Path | None:
    found = drives.holding(bootloader.INFO_FILE)
    if not (found and prefer_bootloader):
        found += drives.holding(identity.BOOT_OUT)
    if len(found) > 1:
        listed = ", ".join(map(str, found))
        raise CommandError(f"several boards are plugged in: {listed}. Pick one with --drive")
    return found[0] if found else None


def _with_circuitpython(job: Job, drive: Path | None, uf2: Path) -> None:
    firmware = bootloader.read_firmware(uf2, job.build)
    version = firmware.identity.version
    if drive and (drive / bootloader.INFO_FILE).is_file():
        bootloader.require_fit(drive, firmware, job.build)
        build = build_choice.build_for(firmware.identity.board_id, job.build)
        if job.dry_run:
            print(f"Would install CircuitPython {version} on {drive}, and then {build.name}.")
            return
        print(f"Installing CircuitPython {version} on {drive}, and waiting for it.", flush=True)
        _on_drive(replace(job, build=build), bootloader.install(drive, firmware))
    elif (
        drive
        and (drive / identity.BOOT_OUT).is_file()
        and identity.read(drive) == firmware.identity
    ):
        print(f"The board has CircuitPython {version} already.")
        _on_drive(job, drive)
    else:
        raise CommandError(f"--uf2 needs the board in its bootloader: {bootloader.HOW_TO_ENTER}")


def _on_drive(job: Job, drive: Path) -> None:
    target = DriveTarget(drive)
    if (drive / identity.BOOT_OUT).is_file():
        board = identity.read(drive)
        build, major = _build_for(job, board, target), board.major
    elif (drive / bootloader.INFO_FILE).is_file():
        raise CommandError(bootloader.advice(drive, job.build))
    elif _is_empty_or_ours(drive) and (
        known := job.build or installed_build.build_on(target, None)
    ):
        print(f"{drive} has no {identity.BOOT_OUT}, so the board could not be checked.")
        build, major = known, None
    else:
        raise CommandError(
            f"{drive} has no {identity.BOOT_OUT}, so it is not the top of a CircuitPython drive. "
            "If it should be, eject it, and plug the board in again or press reset. To get the "
            "files with no board, name an empty folder and give --board"
        )
    with drives.exclusive(drive):
        changed = _install(job, target, build, major)
    if changed:
        print("Eject the drive, and plug the board in again or press reset.")


def _is_empty_or_ours(folder: Path) -> bool:
    """In any other folder, a mistaken `--drive .` would clear someone's rps out of the way."""
    marks = (folder / manifest.PATH, folder / payload.BOARD_FILE)
    files = (str(path.relative_to(folder)) for path in folder.rglob("[!.]*") if path.is_file())
    written_first = (PARTIAL, spare.FOLDER)
    return any(map(Path.is_file, marks)) or all(name.startswith(written_first) for name in files)


def _build_for(job: Job, board: Identity, target: Target) -> Build:
    board.require_recent(f"the board at {target.name}")
    print(f"Found {board.board_id} with CircuitPython {board.version} at {target.name}.")
    board.warn_if_untried()
    known = None if job.build else installed_build.build_on(target, board.board_id)
    return known or build_choice.build_for(board.board_id, job.build)


def _install(job: Job, target: Target, build: Build, major: int | None) -> bool:
    """Return whether anything was changed."""
    steps = plan.make(target, job.pack(build, major), build, job.fresh)
    installer.require_possible(target, steps)
    for note in steps.notes:
        print(printable(note))
    if not steps.changes_anything:
        print(f"{build.name} is up to date: {steps.unchanged} files are identical.")
    elif job.dry_run:
        print(f"The plan for {build.name}:")
        installer.show(steps)
        print(f"Dry run, so nothing was changed: {steps.totals('to write')}.")
    else:
        installer.back_up(target, steps, job.verbose)
        installer.install(target, steps, job.verbose)
        print(f"Installed {build.name}: {steps.totals('written and read back')}.")
    return steps.changes_anything and not job.dry_run


def _start(link: repl.Repl) -> None:
    link.needs_reset = True  # Until boot.py has run, Bluetooth is open.
    console = printable(link.start_game())
    last_line = console.rpartition("\n")[2]
    if last_line.startswith("ready "):
        print(f"The game is running: {last_line}")
    elif link.program_ended or (_EXCEPTION.search(console) and "No display" not in last_line):
        raise CommandError(f"the files are in place, but the game does not start:\n{console}")
    else:
        print(f"The board was restarted, but the game has not said it is ready.\n{console}")
