"""This module backs up the user's files before a command replaces them."""

import tempfile
import time
from pathlib import Path

from rps_tools.common import paths
from rps_tools.common.errors import CommandError
from rps_tools.common.files import write


def keep(command: str, files: dict[str, bytes]) -> Path:
    """Write the files into a new folder, which is returned, and wait until they are on disk."""
    backups = paths.data_folder() / "backups"
    try:
        backups.mkdir(parents=True, exist_ok=True)
        # Readable by the user alone: a settings.toml may hold a Wi-Fi password.
        prefix = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{command}-"
        folder = Path(tempfile.mkdtemp(prefix=prefix, dir=backups))
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write(folder / name, content)
    except OSError as error:
        raise CommandError(
            f"cannot keep a backup in {backups} ({error.strerror}), so nothing was changed. "
            "Make room there, or set RPS_DATA_DIR to another folder"
        ) from error
    # Only once it exists does this show where the Microsoft Store's Python has really put it.
    return folder.resolve()
