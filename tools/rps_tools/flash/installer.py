"""This module carries out an installation plan, on a drive or over serial."""

import math
from collections.abc import Iterable

from rich.console import Console
from rich.progress import Progress

from rps_tools.common import auto_backup, files
from rps_tools.common.errors import CommandError
from rps_tools.common.user_text import printable
from rps_tools.flash import spare
from rps_tools.flash.plan import Plan
from rps_tools.flash.target import Fingerprint, Target

_MOST_NAMES_IN_A_LINE = 5
_MEND = "Plug the board in again or press reset, and run the same command, which finishes the job"


def require_possible(target: Target, plan: Plan) -> None:
    if plan.changes_anything:
        target.require_writable()
    if plan.bytes_needed > plan.bytes_free:
        missing = math.ceil((plan.bytes_needed - plan.bytes_free) / 1024)
        raise CommandError(
            f"{target.name} is too full: it needs {missing} KB more free space. Move some files "
            "off it, and empty the trash, which keeps deleted files on the drive"
        )


def show(plan: Plan) -> None:
    for action, paths in (
        ("back up", plan.backups),
        ("make", [f"{spare.FOLDER}/"] * bool(plan.new_spare)),
        ("remove", plan.removals + [f"{folder}/" for folder in plan.folder_removals]),
        ("write", list(dict(plan.writes))),
    ):
        for path in paths:
            print(f"  {action} {printable(path)}")


def back_up(target: Target, plan: Plan, verbose: bool) -> None:
    """Copy the user's work to a new folder on this computer."""
    if plan.backups:
        folder = auto_backup.keep("flash", {path: target.read(path) for path in plan.backups})
        few = verbose or len(plan.backups) <= _MOST_NAMES_IN_A_LINE
        what = ", ".join(plan.backups) if few else f"{len(plan.backups)} files"
        print(f"Backed up {printable(what)} to {folder}")


def install(target: Target, plan: Plan, verbose: bool = False) -> None:
    """On a terminal it shows a progress bar, unless `verbose` has it list each file instead."""
    console = Console(stderr=True)
    # Standard output is left alone, so that it can go to a file while the bar is shown.
    hidden = verbose or not console.is_terminal
    progress = Progress(console=console, transient=True, redirect_stdout=False, disable=hidden)
    try:
        with progress:
            _make_spare(target, plan, progress, verbose)
            _remove_old(target, plan, verbose)
            _write_new(target, plan, progress, verbose)
            target.sync()
            _verify(target, progress.track(dict(plan.writes).items(), description="Reading back"))
    except OSError as error:
        cause = "Another program, such as a virus scanner, has the file. " * files.is_held(error)
        raise CommandError(f"writing to {target.name} failed: {error}. {cause}{_MEND}") from error


def _make_spare(target: Target, plan: Plan, progress: Progress, verbose: bool) -> None:
    if not plan.new_spare:
        return
    if verbose:
        print(f"  make {spare.FOLDER}/", flush=True)
    steps = list(plan.new_spare.steps(target))
    for step in progress.track(steps, description="Making the spare"):
        step()


def _remove_old(target: Target, plan: Plan, verbose: bool) -> None:
    for path in plan.removals:
        if verbose:
            print(f"  remove {printable(path)}", flush=True)
        target.remove(path)
    for folder in plan.folder_removals:
        target.remove_folder(folder)


def _write_new(target: Target, plan: Plan, progress: Progress, verbose: bool) -> None:
    for folder in plan.new_folders:
        target.make_folder(folder)
    for path, content in progress.track(plan.writes, description="Writing"):
        if verbose:
            print(f"  write {path}", flush=True)
        target.write(path, content)


def _verify(target: Target, written: Iterable[tuple[str, bytes]]) -> None:
    wrong = [p for p, content in written if target.fingerprint(p) != Fingerprint.of(content)]
    if wrong:
        raise CommandError(
            f"{', '.join(wrong)} on {target.name} did not read back as written. {_MEND}. If it "
            "happens again, try another cable, or copy your files off the board and run "
            "storage.erase_filesystem() at its REPL"
        )
