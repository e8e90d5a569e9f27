"""This module makes an emulated board with the machine already installed on it."""

import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rps_tools.common import builds
from rps_tools.emulator.pico import Pico
from rps_tools.flash import payload

_ONE_AT_A_TIME = threading.Lock()  # Python 3.11's ast.parse can fail when two threads are in it.


@contextmanager
def flashed_pico(
    board: str = builds.REFERENCE,
    files: dict[str, bytes] | None = None,
    compiled: bool = True,
    **options: Any,
) -> Iterator[Pico]:
    """Just powered on. `files` replace, or add to, those that `rps flash` would write."""
    with tempfile.TemporaryDirectory() as folder:
        with _ONE_AT_A_TIME:
            payload.write_folder(builds.load(board), Path(folder), compiled)
        _write(Path(folder), files or {})
        with Pico(folder, **options) as pico:
            yield pico


def _write(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
