"""This module lets the simulator play with the files that a user has changed on a board's drive.

A folder may stand in for the drive.
"""

from pathlib import Path

from rps import LARGEST_SETTINGS_FILE
from rps.start.settings import lines
from rps_tools.common.errors import CommandError
from rps_tools.flash.payload import BOARD_FILE, PACKAGE


def board_file(drive: Path) -> Path:
    if not (drive / PACKAGE).is_dir():
        raise CommandError(
            f"{drive} has no {PACKAGE} folder. Name a board's drive, or a folder that "
            "`rps flash --drive` has filled"
        )
    path = drive / "settings.toml"
    if (
        path.is_file() and path.stat().st_size <= LARGEST_SETTINGS_FILE
    ):  # We read encodings that a board cannot.
        text = path.read_bytes()
        ours = b"".join(value for _, key, value in lines(text) if key.startswith(b"RPS"))
        if b"\0" in text or ours.decode(errors="ignore").encode() != ours:
            raise CommandError(f"a board cannot read {path}: save it as UTF-8")
    return drive / BOARD_FILE
