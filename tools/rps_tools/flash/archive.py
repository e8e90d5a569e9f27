"""This module zips the machine's files, for someone who will copy them to a board by hand."""

import importlib.metadata
import io
import re
import zipfile
from pathlib import Path

from rps_tools.common import outputs
from rps_tools.common.builds import Build
from rps_tools.flash import identity, payload, spare

NOTES = "README.txt"
LICENSES = "LICENSES.txt"

_NOTES = """\
The rock-paper-scissors machine: {title}

1. The board needs CircuitPython 9 or 10:
{pages}
2. Copy anything that you want to keep from its CIRCUITPY drive to your computer.
3. Delete these from the drive if they are there, since they could run instead of the new files:
   code.txt, the folder lib/rps, and whatever else in lib is named
   {libraries}.
4. Copy all of this archive but {spare} to the top of the drive, code.py last. If the drive has
   a lib or brains folder, copy into it. If it has a settings.toml of yours, keep that and add the
   CIRCUITPY_PYSTACK_SIZE line of this one. If it has a boot.py or boot.txt of yours, keep that
   and put the lines of this boot.py at its top.
5. If the drive has no {spare} folder, copy this one there now. If it has one, keep that: it
   may hold rounds that wait for the game log.
6. Eject the drive, and plug the board in again or press reset.

On a Mac, do not drag the files. Finder adds a hidden ._ file to each one, and those can
fill a Pico W's small drive. Open Terminal, type "cd ", drag the unpacked folder onto its window,
press Return, and then paste these lines. Leave out the second if you are keeping a file of yours.

   cp -RX {folders} /Volumes/CIRCUITPY/
   cp -X settings.toml boot.py /Volumes/CIRCUITPY/
   cp -X safemode.py code.py /Volumes/CIRCUITPY/
   mkdir /Volumes/CIRCUITPY/{spare} && cp -RX {spare}/* /Volumes/CIRCUITPY/{spare}/

If Finder has filled the drive already, "dot_clean -m /Volumes/CIRCUITPY" removes those files.

If the drive ends up with a folder such as "lib (1)" or "lib 2", move what is in it into lib.

A board that shows no drive needs `rps flash --port` instead.
{licenses} has the notices of the libraries in lib. Pass it on with them.

{wiring}
"""
_NOTICE = re.compile(rb"^#\s*(SPDX-.*?)\s*$", re.MULTILINE)
_LICENSE_FILE = re.compile(r"LICEN[CS]E|COPYING", re.IGNORECASE)
_PLAIN_FILE = 0o100644 << 16


def contents(build: Build, drive: dict[str, bytes]) -> dict[str, bytes]:
    """The drive's files, and the two to read."""
    return {NOTES: _notes(build, drive).encode(), LICENSES: _licenses(build).encode()} | drive


def write(path: Path, files: dict[str, bytes]) -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # With a fixed date, so that the archive is repeatable.
            entry.external_attr = _PLAIN_FILE
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    outputs.write(path, packed.getvalue())


def _is_ours(path: Path) -> bool:
    """A ZIP of someone's whole drive has the manifest too, but not the notices."""
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.namelist()[:2] == [NOTES, LICENSES]
    except zipfile.BadZipFile:
        return False


ZIP = outputs.Kind("an archive from `rps flash`", _is_ours)


def _notes(build: Build, drive: dict[str, bytes]) -> str:
    folders = {path.partition("/")[0] for path in drive if "/" in path} - {spare.FOLDER}
    return _NOTES.format(
        spare=spare.FOLDER,
        folders=" ".join(sorted(folders)),
        title=build.title,
        pages="\n".join(f"   {identity.download_page(board_id)}" for board_id in build.board_ids),
        libraries=", ".join(payload.libraries(build)),
        licenses=LICENSES,
        wiring=build.wiring,
    )


def _licenses(build: Build) -> str:
    """Compiling drops the notice at the top of each file, so those are gathered here too."""
    sources, packages = payload.files(build), importlib.metadata.packages_distributions()
    sections = []
    for library in payload.libraries(build):
        own = (f"lib/{library}.py", f"lib/{library}/")
        code = b"\n".join(content for path, content in sources.items() if path.startswith(own))
        notices = dict.fromkeys(line.decode(errors="replace") for line in _NOTICE.findall(code))
        texts = [
            file.read_binary().decode(errors="replace").strip()
            for package in packages.get(library, ())
            for file in importlib.metadata.files(package) or ()
            if _LICENSE_FILE.match(file.name)
        ]
        sections.append("\n\n".join([f"== {library} ==", "\n".join(notices), *texts]))
    return "\n\n".join(sections) + "\n"
