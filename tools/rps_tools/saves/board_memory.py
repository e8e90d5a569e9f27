"""This module reaches what a board has saved, through its REPL.

That is its nvm (non-volatile memory), the spare copies of the save, and the game log.
"""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from rps import LARGEST_SETTINGS_FILE
from rps.save import game_log, recovery, spare
from rps.save_format import SPARE_COPIES
from rps.start import settings
from rps_tools.flash.serial_target import SerialTarget
from rps_tools.flash.spare import FOLDER
from rps_tools.link.nvm import BoardNvm
from rps_tools.link.repl import Repl
from rps_tools.saves.memory import open_store

_READER = """\
def part(path, place, length):
    try:
        with open(path, "rb") as file:
            file.seek(place)
            return file.read(length)
    except OSError:
        return b""
"""


class BoardMemory:
    def __init__(self, repl: Repl) -> None:
        self._repl, self._nvm, self._drive = repl, BoardNvm(repl), SerialTarget(repl)
        self.name = self._nvm.name
        self._sizes = self._drive.entries("")
        self._has_spare = FOLDER in self._sizes
        repl.run(_READER)

    def read(self) -> bytes:
        """As the next power-on would find it. The spare may be ahead of nvm."""
        image = self._nvm.read()
        if not self._has_spare:
            return image
        with self._copy_of_spare(spare.PAGES_AT) as copy:
            return recovery.choose(image, *copy.newest())[1] or image

    def write(self, image: bytes) -> None:
        self._nvm.write(image)
        # Only boot.py can write the spare now. Until it has, a cut could bring the old save back.
        self._repl.needs_reset |= self._has_spare

    def logs(self, image: bytes) -> dict[str, bytes]:
        """Each log on the drive, with the rounds that wait in that image of the save."""
        with tempfile.TemporaryDirectory() as folder:
            for name in filter(self._is_log, self._sizes):
                Path(folder, name).write_bytes(self._drive.read(name))
            store = open_store(image)
            if pending_log := store.game.pending_log:
                pages = []
                if pending_log.bytes_in_spare:
                    with self._copy_of_spare(spare.PAGES_AT + pending_log.bytes_in_spare) as copy:
                        pages = copy.pages(pending_log.bytes_in_spare)
                path = str(Path(folder, self._log_name()))
                game_log.bring_up_to_date(store, path, pages, sys.maxsize)
            return {path.name: path.read_bytes() for path in sorted(Path(folder).iterdir())}

    def _is_log(self, name: str) -> bool:
        """It is known by its header, so one whose setting has since changed is found too."""
        if not name.lower().endswith(".csv") or name.startswith("._"):
            return False
        return b"player_moves" in self._start_of("/" + name, 256).replace(b"\0", b"")

    def _log_name(self) -> str:
        text = self._start_of("/settings.toml", LARGEST_SETTINGS_FILE)
        values, _ = settings.read(text, {"RPS_LOG_FILE": ("", settings.log_file)})
        name: str = values["RPS_LOG_FILE"] or "games.csv"
        return next((same for same in self._sizes if same.lower() == name.lower()), name)

    def _start_of(self, path: str, length: int) -> bytes:
        """Empty if there is no such file."""
        return b"".join(
            self._repl.fetch(f"part({path!r}, {place}, {min(spare.PAGES_AT, length - place)})")
            for place in range(0, length, spare.PAGES_AT)
        )

    @contextmanager
    def _copy_of_spare(self, length: int) -> Iterator[spare.Spare]:
        """With only so many bytes of each file, since a serial port is slow."""
        with tempfile.TemporaryDirectory() as folder:
            for copy in SPARE_COPIES:
                Path(folder + copy).parent.mkdir(parents=True)
                Path(folder + copy).write_bytes(self._start_of(copy, length))
            board_id = self._repl.fetch("microcontroller.cpu.uid")
            drive: Any = SimpleNamespace(path=folder, board_id=board_id)  # It is only read.
            yield spare.Spare(drive)
