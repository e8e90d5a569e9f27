"""This module lets the simulator play with the files that a user has changed on a board's drive.

A folder may stand in for the drive.
"""

import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import rps.brains
from rps.start.settings import LARGEST, lines
from rps_tools.common.errors import CommandError
from rps_tools.flash.payload import BOARD_FILE, PACKAGE


def board_file(drive: Path) -> Path:
    if not (drive / PACKAGE).is_dir():
        raise CommandError(
            f"{drive} has no {PACKAGE} folder. Name a board's drive, or a folder that "
            "`rps flash --drive` has filled"
        )
    path = drive / "settings.toml"
    if path.is_file() and path.stat().st_size <= LARGEST:  # We read encodings that a board cannot.
        text = path.read_bytes()
        ours = b"".join(value for _, key, value in lines(text) if key.startswith(b"RPS"))
        if b"\0" in text or ours.decode(errors="ignore").encode() != ours:
            raise CommandError(f"a board cannot read {path}: save it as UTF-8")
    return drive / BOARD_FILE


@contextmanager
def classic_of(drive: Path) -> Iterator[None]:
    """Meanwhile, the firmware imports the drive's classic.py in place of ours."""
    source = drive / PACKAGE / "brains" / "classic.py"
    with ExitStack() as undo:
        if source.is_file():
            # A copy, since Python writes its cache beside whatever it imports.
            folder = undo.enter_context(TemporaryDirectory(prefix="rps-classic-"))
            shutil.copyfile(source, Path(folder, source.name))
            rps.brains.__path__.insert(0, folder)
            undo.callback(rps.brains.__path__.remove, folder)
            _forget_classic()
            undo.callback(_forget_classic)
        yield


def _forget_classic() -> None:
    sys.modules.pop("rps.brains.classic", None)
    vars(rps.brains).pop("classic", None)
