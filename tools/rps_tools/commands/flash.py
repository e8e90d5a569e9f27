"""`rps flash`: install the machine on a board."""

import argparse
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path

from rps_tools.common import builds, outputs
from rps_tools.common.builds import Build
from rps_tools.common.errors import CommandError
from rps_tools.common.user_text import printable
from rps_tools.flash import (
    archive,
    bootloader,
    choice,
    compiler,
    drives,
    identity,
    installer,
    manifest,
    one_file,
    packing,
    plan,
    remembered,
    settings,
)
from rps_tools.flash.drive_target import DriveTarget
from rps_tools.flash.identity import Identity
from rps_tools.flash.serial_target import SerialTarget
from rps_tools.flash.target import PARTIAL, Target
from rps_tools.link import ports, repl

# The last line of a traceback. The names of exceptions are the same in every language.
_EXCEPTION = re.compile(r"^\w*(Error|Exception)\b", re.MULTILINE)
_MOST_NAMES_IN_A_LINE = 5


@dataclass(frozen=True)
class _Job:
    requested: Build | None
    options: packing.Options
    dry_run: bool
    verbose: bool
    own_settings: bytes | None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--board",
        metavar="NAME",
        help="a build from `rps boards`, or your own board file; by default, what the board has",
    )
    place = parser.add_mutually_exclusive_group()
    place.add_argument("--drive", metavar="DIR", help="the board's drive")
    place.add_argument("--port", help="the serial port of a board that has no drive")
    place.add_argument(
        "--zip", metavar="FILE", type=Path, help="write an archive, to copy to a board by hand"
    )
    place.add_argument(
        "--one-file",
        metavar="FILE.uf2",
        type=Path,
        help="write one file that puts CircuitPython (--uf2) and the game on an RP2040 board",
    )
    parser.add_argument(
        "--settings",
        metavar="FILE",
        type=Path,
        help="a settings.toml to go in the file of --one-file or --zip",
    )
    parser.add_argument(
        "--brain",
        metavar="FILE.py",
        type=Path,
        action="append",
        default=[],
        help="check a brain of your own and put it on the board; may be repeated",
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--source", action="store_true", help="install .py files, not compiled ones")
    form.add_argument(
        "--mpy-cross",
        metavar="PATH",
        type=Path,
        help="compile with this copy of Adafruit's compiler",
    )
    parser.add_argument(
        "--uf2", metavar="FILE", type=Path, help="first install this CircuitPython file"
    )
    parser.add_argument("--dry-run", action="store_true", help="show the plan and change nothing")
    parser.add_argument("-v", "--verbose", action="store_true", help="list every file")


def run(args: argparse.Namespace) -> None:
    requested = None if args.board is None else builds.load(args.board)
    brains = packing.checked_brains(args.brain)
    if args.settings and not (args.one_file or args.zip):
        raise CommandError(
            f"--settings goes with --one-file or --zip. On a board, edit its own {settings.NAME}"
        )
    own_settings = settings.read_own(args.settings) if args.settings else None
    options = packing.Options(args.source, args.mpy_cross, brains)
    job = _Job(requested, options, args.dry_run, args.verbose, own_settings)
    if args.one_file is not None:
        _to_one_file(args.one_file, args.uf2, job)
        return
    if args.zip is not None:
        if args.uf2:
            raise CommandError("--uf2 works through the bootloader's drive: leave out --zip")
        _to_archive(args.zip, job)
        return
    if args.port is not None:
        if args.uf2:
            raise CommandError("--uf2 works through the bootloader's drive: leave out --port")
        _over_serial(args.port, job)
        return
    # Checked as text, because Path("") is the current folder and "" is a script's unset variable.
    if args.drive is not None and not os.path.isdir(args.drive):
        raise CommandError(f"--drive: there is no drive or folder '{args.drive}'")
    drive = Path(args.drive).resolve() if args.drive else _find_drive(bool(args.uf2))
    if args.uf2:
        _with_circuitpython(drive, args.uf2, job)
    elif drive:
        _on_drive(drive, job)
    else:
        port = ports.choose(
            "If its drive is mounted, name that with --drive DIR. If it has no CircuitPython "
            f"yet, {bootloader.HOW_TO_ENTER}, and run this again"
        )
        _over_serial(port, job)


def _find_drive(prefer_bootloader: bool) -> Path | None:
    found = drives.holding(bootloader.INFO_FILE)
    if not (found and prefer_bootloader):
        found += drives.holding(identity.BOOT_OUT)
    if len(found) > 1:
        listed = ", ".join(map(str, found))
        raise CommandError(f"several boards are plugged in: {listed}. Pick one with --drive")
    return found[0] if found else None


def _with_circuitpython(drive: Path | None, uf2: Path, job: _Job) -> None:
    firmware = bootloader.read_firmware(uf2, job.requested)
    version = firmware.identity.version
    if drive and (drive / bootloader.INFO_FILE).is_file():
        bootloader.require_fit(drive, firmware, job.requested)
        build = choice.build_for(firmware.identity.board_id, job.requested)
        if job.dry_run:
            print(f"Would install CircuitPython {version} on {drive}, and then {build.name}.")
            return
        print(f"Installing CircuitPython {version} on {drive}, and waiting for it.", flush=True)
        _on_drive(bootloader.install(drive, firmware), replace(job, requested=build))
    elif (
        drive
        and (drive / identity.BOOT_OUT).is_file()
        and identity.read(drive) == firmware.identity
    ):
        print(f"The board has CircuitPython {version} already.")
        _on_drive(drive, job)
    else:
        raise CommandError(f"--uf2 needs the board in its bootloader: {bootloader.HOW_TO_ENTER}")


def _on_drive(drive: Path, job: _Job) -> None:
    if (drive / identity.BOOT_OUT).is_file():
        board = identity.read(drive)
        build, major = _check(board, DriveTarget(drive), job.requested), board.major
    elif (drive / bootloader.INFO_FILE).is_file():
        raise CommandError(bootloader.advice(drive, job.requested))
    elif job.requested and _is_empty_or_ours(drive):
        print(f"{drive} has no {identity.BOOT_OUT}, so the board could not be checked.")
        build, major = job.requested, None
    else:
        raise CommandError(
            f"{drive} has no {identity.BOOT_OUT}, so it is not the top of a CircuitPython drive. "
            "If it should be, eject it and plug the board in again. To get the files with no "
            "board, name an empty folder and give --board"
        )
    with drives.exclusive(drive):
        changed = _install(DriveTarget(drive), build, major, job)
    if changed:
        print("Eject the drive before you unplug the board. If no game starts, plug it in again.")


def _is_empty_or_ours(folder: Path) -> bool:
    """In any other folder, a slip such as `--drive .` would clear someone's rps out of the way."""
    files = (path for path in folder.rglob("[!.]*") if path.is_file() and path.name != PARTIAL)
    return (folder / manifest.PATH).is_file() or not any(files)


def _over_serial(port: str, job: _Job) -> None:
    with repl.connect(port) as link:
        target = SerialTarget(link)
        board = target.identity()
        _install(target, _check(board, target, job.requested), board.major, job)
        if not job.dry_run:
            _start(link)


def _start(link: repl.Repl) -> None:
    console = printable(link.start_game())
    last_line = console.rpartition("\n")[2]
    if last_line.startswith("ready "):
        print(f"The game is running: {last_line}")
    elif link.program_ended or (_EXCEPTION.search(console) and "No display" not in last_line):
        raise CommandError(f"the files are in place, but the game does not start:\n{console}")
    else:
        print(f"The board was restarted, but the game has not said it is ready.\n{console}")


def _to_archive(path: Path, job: _Job) -> None:
    if job.requested is None:
        raise CommandError("--zip needs --board NAME. `rps boards` lists the builds")
    outputs.check((path, archive.ZIP))
    files = _pack(job.requested, compiler.MAJORS[-1], job)
    contents = archive.contents(job.requested, files, job.own_settings)
    _list(path, contents, job)
    if not job.dry_run:
        archive.write(path, contents)
        name = job.requested.name
        print(f"Wrote {name} to {path}. Its {archive.NOTES} says how to copy the files.")


def _to_one_file(path: Path, uf2: Path | None, job: _Job) -> None:
    if uf2 is None:
        board_ids = job.requested.board_ids if job.requested else (None,)
        raise CommandError(
            "--one-file needs --uf2 FILE, the CircuitPython to go in it. Download that from\n  "
            + "\n  ".join(map(identity.download_page, board_ids))
        )
    outputs.check((path, one_file.UF2))
    circuitpython = one_file.read_circuitpython(uf2)
    board = circuitpython.identity
    if job.requested and board.board_id not in job.requested.board_ids:
        raise CommandError(
            f"wrong board: {uf2} is CircuitPython for {board.board_id}, and {job.requested.name} "
            f"is for {', '.join(job.requested.board_ids)}. `rps boards` lists the builds with "
            "their download pages"
        )
    _warn_if_untried(board)
    build = choice.build_for(board.board_id, job.requested)
    contents = archive.contents(build, _pack(build, board.major, job), job.own_settings)
    del contents[archive.NOTES]  # They tell how to copy by hand.
    joined = one_file.join(circuitpython, contents)
    _list(path, contents, job)
    if not job.dry_run:
        outputs.write(path, joined)
        print(f"Wrote {path}: {build.name} and CircuitPython {board.version} for {board.board_id}.")
        print("Hold BOOTSEL or BOOT while you plug the board in, and drop the file on RPI-RP2.")
    print("It replaces the board's whole drive, with no backup. What the machine learned is kept.")


def _list(path: Path, contents: dict[str, bytes], job: _Job) -> None:
    for warning in settings.warnings(contents[settings.NAME]):
        print(printable(warning))
    if job.dry_run or job.verbose:
        print("\n".join(f"  write {name}" for name in contents))
    if job.dry_run:
        print(f"Dry run, so {path} was not written.")


def _check(board: Identity, target: Target, requested: Build | None) -> Build:
    board.require_recent(f"the board at {target.name}")
    print(f"Found {board.board_id} with CircuitPython {board.version} at {target.name}.")
    _warn_if_untried(board)
    known = None if requested else remembered.build_on(target, board.board_id)
    return known or choice.build_for(board.board_id, requested)


def _warn_if_untried(board: Identity) -> None:
    if board.major > identity.NEWEST_MAJOR:
        print(f"The machine has not been tried on anything newer than {identity.NEWEST_MAJOR}.")


def _pack(build: Build, major: int | None, job: _Job) -> dict[str, bytes]:
    files, form = packing.pack(build, major, job.options)
    is_usual = any(path.endswith(".mpy") for path in files) and not job.options.mpy_cross
    if job.verbose or job.dry_run or not is_usual:
        print(form)
    return files


def _install(target: Target, build: Build, major: int | None, job: _Job) -> bool:
    """Return whether anything was changed."""
    steps = plan.make(target, _pack(build, major, job), build)
    installer.require_possible(target, steps)
    for note in steps.notes:
        print(printable(note))
    if not steps.changes_anything:
        print(f"{build.name} is up to date: all {steps.unchanged} files are identical.")
        return False
    if job.dry_run:
        _show(steps, build)
        return False
    if steps.backups:
        few = job.verbose or len(steps.backups) <= _MOST_NAMES_IN_A_LINE
        what = ", ".join(steps.backups) if few else f"{len(steps.backups)} files"
        print(f"Backed up {printable(what)} to {installer.back_up(target, steps)}")
    installer.install(target, steps, job.verbose)
    print(f"Installed {build.name}: {_totals(steps, 'written and read back')}.")
    return True


def _show(steps: plan.Plan, build: Build) -> None:
    print(f"The plan for {build.name}:")
    for action, paths in (
        ("back up", steps.backups),
        ("remove", steps.removals + [f"{folder}/" for folder in steps.folder_removals]),
        ("write", list(dict(steps.writes))),
    ):
        for path in paths:
            print(f"  {action} {printable(path)}")
    print(f"Dry run, so nothing was changed: {_totals(steps, 'to write')}.")


def _totals(steps: plan.Plan, fate: str) -> str:
    count = len(dict(steps.writes))
    return f"{count} {'file' if count == 1 else 'files'} {fate}, {steps.unchanged} identical"
