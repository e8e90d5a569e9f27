"""This module installs into a ZIP or UF2 file, from which others can set up their boards."""

from pathlib import Path

from rps_tools.common import outputs
from rps_tools.common.builds import Build
from rps_tools.common.errors import CommandError
from rps_tools.flash import archive, build_choice, compiler, identity, one_file, payload, settings
from rps_tools.flash.job import Job


def write_archive(job: Job, path: Path, own_settings: Path | None) -> None:
    if job.build is None:
        raise CommandError("--zip needs --board NAME. `rps boards` lists the builds")
    outputs.check((path, archive.ZIP))
    drive = _drive(job, job.build, compiler.MAJORS[-1], own_settings)
    contents = archive.contents(job.build, drive)
    _list(job, path, contents)
    if not job.dry_run:
        archive.write(path, contents)
        print(f"Wrote {job.build.name} to {path}. Its {archive.NOTES} says how to copy the files.")


def write_one_file(job: Job, path: Path, own_settings: Path | None, uf2: Path | None) -> None:
    if uf2 is None:
        board_ids = job.build.board_ids if job.build else (None,)
        raise CommandError(
            "--one-file needs --uf2 FILE, the CircuitPython to go in it. Download that from\n  "
            + "\n  ".join(map(identity.download_page, board_ids))
        )
    outputs.check((path, one_file.UF2))
    circuitpython = one_file.read_circuitpython(uf2)
    board = circuitpython.identity
    if job.build and board.board_id not in job.build.board_ids:
        raise CommandError(
            f"wrong board: {uf2} is CircuitPython for {board.board_id}, and {job.build.name} "
            f"is for {', '.join(job.build.board_ids)}. `rps boards` lists the builds with "
            "their download pages"
        )
    board.warn_if_untried()
    build = build_choice.build_for(board.board_id, job.build)
    contents = archive.contents(build, _drive(job, build, board.major, own_settings))
    del contents[archive.NOTES]  # They tell how to copy by hand.
    joined = one_file.join(circuitpython, contents)
    _list(job, path, contents)
    if not job.dry_run:
        outputs.write(path, joined)
        print(f"Wrote {path}: {build.name} and CircuitPython {board.version} for {board.board_id}.")
        print("Hold BOOTSEL or BOOT while you plug the board in, and drop the file on RPI-RP2.")
    print("It replaces the board's whole drive, with no backup. What the machine learned is kept.")


def _drive(job: Job, build: Build, major: int, own_settings: Path | None) -> dict[str, bytes]:
    text = settings.read_own(own_settings, build, job.brains) if own_settings else b""
    return payload.whole_drive(build, job.pack(build, major), text)


def _list(job: Job, path: Path, contents: dict[str, bytes]) -> None:
    if job.dry_run or job.verbose:
        print("\n".join(f"  write {name}" for name in contents))
    if job.dry_run:
        print(f"Dry run, so {path} was not written.")
