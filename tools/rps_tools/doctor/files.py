"""This check compares the installed files with this release and the list that `rps flash` left."""

import re
from collections.abc import Iterable, Iterator

from rps_tools.common.builds import Build
from rps_tools.doctor.findings import FAULT, NOTE, OK, Finding, listed
from rps_tools.flash import compiler, manifest, payload, shadowing
from rps_tools.flash.file_listing import FileListing, parents
from rps_tools.flash.target import PARTIAL

_FLASH = "Run `rps flash`. It keeps the machine's memory, and backs up any file of yours."
_UNLESS_MEANT = f"If you did not mean to: {_FLASH}"
_EDITS_STAY = "`rps flash` keeps your changes, and `rps flash --fresh` puts ours back."
_DAMAGED = "Damaged"
# Where a file manager puts a second lib, in any language: "lib (1)", "lib 2", "lib - Kopie".
_STRAY_LIB = re.compile(r"lib[ (].*|lib/lib")


def judge(drive: FileListing, build: Build) -> list[Finding]:
    drive.explore([payload.PACKAGE])
    found = []
    if strays := [folder for folder in drive.folders if _STRAY_LIB.fullmatch(folder)]:
        advice = f"Move all that is in {listed(strays)} into lib, or delete it. {_FLASH}"
        found.append(Finding(NOTE, "Files", "A copy of lib went to a folder of its own.", advice))
    if payload.PACKAGE not in drive.folders:
        fact = f"The game is not installed: there is no {payload.PACKAGE}."
        return [*found, Finding(FAULT, "Files", fact, _FLASH)]

    endings = [path.rpartition(".")[2] for path in drive.sizes if payload.is_in_package(path)]
    compiled = endings.count("mpy") > endings.count("py")
    release = _this_release(build, compiled)
    expected = manifest.parse(drive.read(manifest.PATH) or b"")
    if _has_release(drive, release, expected):
        unlisted = release.keys() - dict(expected).keys()
        expected |= manifest.entries({path: release[path] for path in unlisted})
        if unlisted - {payload.BOARD_FILE}:
            fact = f"Their list, {manifest.PATH}, is lost or incomplete."
            found.append(Finding(NOTE, "Files", fact, _FLASH))
    elif release:
        found.append(Finding(NOTE, "Files", "They come from another release of rps.", _FLASH))
    elif not expected:
        found.append(Finding(NOTE, "Files", "There is no list to check them by.", _FLASH))
    found += _compare(drive, expected, release)
    form = "compiled" if compiled else "as source"
    return found or [Finding(OK, "Files", f"All {len(expected)} are whole, {form}.")]


def are_safe_to_import(findings: Iterable[Finding]) -> bool:
    """A compiled file that was cut short hangs the board, and only unplugging it helps."""
    return not any(finding.fact.startswith(_DAMAGED) for finding in findings)


def _this_release(build: Build, compiled: bool) -> dict[str, bytes]:
    """Empty if this computer cannot compile."""
    files = payload.files(build)
    try:
        files = payload.compile_modules(files) if compiled else files
    except compiler.NoCompilerError:
        return {}
    return {path.lower(): content for path, content in files.items()}


def _has_release(
    drive: FileListing, release: dict[str, bytes], on_list: set[manifest.Entry]
) -> bool:
    """The list must not say otherwise, and most of the package's files that are there must fit."""
    ours = {entry for entry in manifest.entries(release) if payload.is_in_package(entry[0])}
    if any(payload.is_in_package(path) for path, _ in on_list - ours):
        return False
    fits = [drive.fingerprint(path) == wanted for path, wanted in ours if path in drive.sizes]
    return fits.count(True) > fits.count(False)


def _compare(
    drive: FileListing, expected: set[manifest.Entry], release: dict[str, bytes]
) -> Iterator[Finding]:
    def is_damaged(path: str) -> bool:
        """Nobody edits a compiled file, and the first part of ours is a copy cut short."""
        return path.endswith(".mpy") or release.get(path, b"").startswith(drive.read(path) or b"")

    paths = {path for path, _ in expected}
    folders = {folder for path in paths for folder in parents(path)}
    drive.explore(folders - {"lib"})
    interactive = paths & drive.sizes.keys()
    changed = {path for path in interactive if (path, drive.fingerprint(path)) not in expected}
    damaged = set(filter(is_damaged, changed))
    staying = set(filter(payload.is_meant_for_editing, changed - damaged))
    rivals = (shadowing.rivals(paths) - paths - folders) & (drive.sizes.keys() | drive.folders)
    # Within lib, a compiled file loses to any other of its name.
    winners = {path for path in rivals if not re.fullmatch(r"lib/.*\.mpy", path)}

    if PARTIAL in drive.sizes or len(paths) < len(expected):
        yield Finding(FAULT, "Files", "An installation was cut short.", _FLASH)
    for verdict, what, names, advice in (
        (FAULT, "Missing", paths - interactive, _FLASH),
        (FAULT, _DAMAGED, damaged, _FLASH),
        (NOTE, "Edited", staying, _EDITS_STAY),
        (NOTE, "Edited", changed - damaged - staying, _UNLESS_MEANT),
        (NOTE, "Running in place of the game's own", winners, _UNLESS_MEANT),
    ):
        if names:
            yield Finding(verdict, "Files", f"{what}: {listed(names)}.", advice)
