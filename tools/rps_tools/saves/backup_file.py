"""Reading and writing the files of `rps backup`."""

import os
import tempfile
from pathlib import Path

from rps.save.save_format import MAGIC, SIZE
from rps_tools.common.errors import CommandError


def read(path: Path) -> bytes:
    """Its bytes, which `memory.open_image` has yet to check."""
    try:
        with path.open("rb") as file:
            content = file.read(SIZE + 1)
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}") from error
    if not content:
        raise CommandError(f"{path} is empty")
    if len(content) > SIZE:
        raise CommandError(f"{path} is too big to be a backup of this machine")
    return content


def replaceable(path: Path) -> bytes:
    """What writing there would replace: an earlier backup, or nothing. Anything else is refused."""
    if not path.resolve().parent.is_dir():
        raise CommandError(f"there is no folder {path.resolve().parent}")
    if not path.exists():
        return b""
    if path.is_file() and path.stat().st_size <= SIZE:
        content = path.read_bytes()
        if not content or content.startswith(MAGIC):
            return content
    raise CommandError(f"{path} exists and is not a backup of this machine: choose another name")


def write(path: Path, content: bytes) -> None:
    """Beside the file and then renamed, so that a full disk cannot spoil an earlier backup."""
    destination = path.resolve()
    try:
        with tempfile.TemporaryDirectory(dir=destination.parent) as scratch:
            draft = Path(scratch, destination.name)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(destination)
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}") from error
