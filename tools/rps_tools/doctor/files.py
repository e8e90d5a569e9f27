"""Judges the installed files, by the list that `rps flash` left or else by this release."""

import re
from collections.abc import Iterator

from rps_tools.common.builds import Build
from rps_tools.doctor.findings import FAULT, NOTE, OK, Finding, listed
from rps_tools.flash import compiler, manifest, payload, shadows
from rps_tools.flash.survey import Survey, parents
from rps_tools.flash.target import PARTIAL, Fingerprint

_FLASH = "Run `rps flash`. It keeps the machine's memory, and backs up any file of yours."
# Where a file manager puts a second lib, in any language: "lib (1)", "lib 2", "lib - Kopie".
_STRAY_LIB = re.compile(r"lib[ (].*|lib/lib")


def judge(drive: Survey, build: Build) -> list[Finding]:
    drive.explore([payload.PACKAGE])
    found = []
    if strays := [folder for folder in drive.folders if _STRAY_LIB.fullmatch(folder)]:
        advice = f"Delete {listed(strays)}, unless it holds files of yours. {_FLASH}"
        found.append(Finding(NOTE, "Files", "A copy of lib went to a folder of its own.", advice))
    if payload.PACKAGE not in drive.folders:
        fact = f"The game is not installed: there is no {payload.PACKAGE}."
        return [*found, Finding(FAULT, "Files", fact, _FLASH)]

    installed = manifest.parse(drive.read(manifest.PATH) or b"")
    endings = [path.rpartition(".")[2] for path in drive.sizes if payload.PACKAGE in parents(path)]
    compiled = endings.count("mpy") > endings.count("py")
    release = _this_release(build, compiled)
    expected = installed or release
    if not expected:
        return [*found, Finding(NOTE, "Files", "There is no list to check them by.", _FLASH)]
    found += _compare(drive, expected)
    if release and not {entry for entry in expected if entry[0] != payload.BOARD_FILE} <= release:
        fact = "They come from another release than this rps, or are for another build."
        found.append(Finding(NOTE, "Files", fact, _FLASH))
    form = "compiled" if compiled else "as source"
    return found or [Finding(OK, "Files", f"All {len(expected)} are whole, {form}.")]


def _this_release(build: Build, compiled: bool) -> set[manifest.Entry]:
    """Empty if this computer cannot compile."""
    files = payload.files(build)
    try:
        files = payload.compile_modules(files) if compiled else files
    except compiler.NoCompilerError:
        return set()
    return {(path.lower(), Fingerprint.of(content)) for path, content in files.items()}


def _compare(drive: Survey, expected: set[manifest.Entry]) -> Iterator[Finding]:
    paths = {path for path, _ in expected}
    folders = {folder for path in paths for folder in parents(path)}
    drive.explore(folders - {"lib"})
    present = paths & drive.sizes.keys()
    changed = {path for path in present if (path, drive.fingerprint(path)) not in expected}
    # Nobody edits a compiled file, or empties one on purpose.
    damaged = {path for path in changed if path.endswith(".mpy") or not drive.sizes[path]}
    rivals = (shadows.rivals(paths) - paths - folders) & (drive.sizes.keys() | drive.folders)
    # Within lib, a compiled file loses to any other of its name.
    winners = {path for path in rivals if not re.fullmatch(r"lib/.*\.mpy", path)}

    if PARTIAL in drive.sizes or len(paths) < len(expected):
        yield Finding(FAULT, "Files", "An installation was cut short.", _FLASH)
    for verdict, what, names, advice in (
        (FAULT, "Missing", paths - present, _FLASH),
        (FAULT, "Damaged", damaged, _FLASH),
        (NOTE, "Changed", changed - damaged, f"If you did not mean to: {_FLASH}"),
        (NOTE, "Running in place of the game's own", winners, f"If you did not mean to: {_FLASH}"),
    ):
        if names:
            yield Finding(verdict, "Files", f"{what}: {listed(names)}.", advice)
