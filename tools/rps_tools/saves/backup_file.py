"""This module reads and recognises the files that `rps backup` writes."""

from pathlib import Path

from rps.save.game_log import HEADER
from rps.save_format import MAGIC, SIZE
from rps_tools.common import outputs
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


def _is_backup(path: Path) -> bool:
    """A save of `rps play` starts the same way, but is as long as nvm."""
    return path.stat().st_size < SIZE and path.read_bytes().startswith(MAGIC)


BACKUP = outputs.Kind("a backup of this machine", _is_backup)
LOG_COPY = outputs.Kind("a log as the machine writes it", outputs.matching(HEADER))
