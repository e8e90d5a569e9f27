"""`rps flash` installs the machine on a board."""

import argparse
import os
from collections.abc import Iterable
from pathlib import Path

from rps_tools.common import builds
from rps_tools.common.errors import CommandError
from rps_tools.flash import to_board, to_file
from rps_tools.flash.job import Job
from rps_tools.own_brains import brain_file, check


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
    parser.add_argument(
        "--fresh", action="store_true", help="replace the artwork and classic.py that you edited"
    )
    parser.add_argument("--dry-run", action="store_true", help="show the plan and change nothing")
    parser.add_argument("-v", "--verbose", action="store_true", help="list every file")


def run(args: argparse.Namespace) -> None:
    if args.settings and not (args.one_file or args.zip):
        raise CommandError(
            "--settings goes with --one-file or --zip. On a board, edit its own settings.toml"
        )
    if args.uf2 and (args.zip or args.port is not None):
        option = "--zip" if args.zip else "--port"
        raise CommandError(f"--uf2 works through the bootloader's drive: leave out {option}")
    # Checked as text, because Path("") is the current folder and "" is a script's unset variable.
    if args.drive is not None and not os.path.isdir(args.drive):
        raise CommandError(f"--drive: there is no drive or folder '{args.drive}'")
    job = Job(
        build=None if args.board is None else builds.load(args.board),
        brains=_checked_brains(args.brain),
        source=args.source,
        mpy_cross=args.mpy_cross,
        fresh=args.fresh,
        dry_run=args.dry_run,
        verbose=args.verbose,
    )
    if args.one_file:
        to_file.write_one_file(job, args.one_file, args.settings, args.uf2)
    elif args.zip:
        to_file.write_archive(job, args.zip, args.settings)
    elif args.port is not None:
        to_board.install_over_serial(job, args.port)
    else:
        to_board.install(job, Path(args.drive).resolve() if args.drive else None, args.uf2)


def _checked_brains(files: Iterable[Path]) -> dict[str, bytes]:
    chosen: dict[str, Path] = {}
    for file in files:
        if file.suffix.lower() != ".py":
            raise CommandError(
                f"--brain takes a file such as echo.py, not '{file}'. The built-in brains are "
                "always installed: choose one in the menu, or with RPS_BRAIN in settings.toml"
            )
        check.require_sound(file)
        first = chosen.setdefault(file.name.lower(), file)  # FAT ignores case.
        if not first.samefile(file):
            raise CommandError(f"{first} and {file} would have one name on the board: rename one")
    return {file.name: brain_file.read(file).encode() for file in chosen.values()}
