"""This module handles a machine's memory on the host: nvm images, backups, the simulator's save."""

import random
import sys
from contextlib import ExitStack
from pathlib import Path
from types import TracebackType
from typing import Self

from rps import save_format
from rps.brain_runner import BrainRunner
from rps.game.game import Game
from rps.save import reading, snapshot
from rps.save.store import Store
from rps.save_format import SIZE
from rps_tools.common import files
from rps_tools.common.errors import CommandError
from rps_tools.common.user_text import shown

_PROBLEMS = {
    save_format.BLANK: "is blank: nothing has been played yet",
    save_format.FOREIGN: "does not hold a save of this machine",
    save_format.DAMAGED: "is damaged: its save fails the checksum",
    save_format.NEWER: "was saved by a newer version: update rps to open it",
}


def nvm_image(backup: bytes) -> bytes:
    """What to write at the start of nvm, on any chip."""
    return backup.ljust(SIZE, b"\xff")


def pack_snapshot(sections: dict[int, bytes | memoryview]) -> bytes:
    packed = bytearray(save_format.snapshot_size(sections))
    save_format.pack_snapshot_into(packed, sections)
    return bytes(packed)


def open_store(image: bytes) -> Store:
    """On a copy of the image."""
    return Store(bytearray(nvm_image(image)), False, BrainRunner(random.randrange))


def open_image(image: bytes, source: str) -> Game:
    """The game in an nvm image or a backup. `source` names it in errors."""
    store = open_store(image)
    if store.problem is not None:
        raise CommandError(f"{source} {_PROBLEMS[store.problem]}")
    # A backup ends with its checksum; only a whole nvm image has a journal.
    if store.rounds_lost or (
        len(image) < SIZE and image != reading.find_snapshot(nvm_image(image))
    ):
        raise CommandError(f"{source} is damaged: what follows its snapshot is not a journal")
    return store.game


def backup_bytes(game: Game) -> bytes:
    """A snapshot with no journal, so that one checksum covers everything."""
    return pack_snapshot(snapshot.take(game))


def restored(backup: bytes, replaced: bytes) -> bytes:
    """The image that puts a backup in place of `replaced`.

    The rounds that wait for the log stay with their machine, so that each is logged once.
    """
    store, pending_log = open_store(backup), open_store(replaced).game.pending_log
    game = store.game
    if not (pending_log or game.pending_log or store.writer.generation):
        return nvm_image(backup)
    sections = snapshot.take(game)
    if pending_log:
        snapshot.add_pending_log(sections, pending_log, None)
    return nvm_image(pack_snapshot(sections))


def report_troubles(game: Game) -> None:
    for trouble in game.brains.warnings:
        print(f"Note: {shown(trouble)}", file=sys.stderr)


class SaveFile:
    """A file that serves as nvm, for one process at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._image = bytearray()

    def __enter__(self) -> Self:
        with ExitStack() as held:
            busy = f"{self.path} is in use: close the other `rps play`"
            held.enter_context(files.locked(self.path, busy))
            self._image[:] = nvm_image(self.path.read_bytes() if self.path.exists() else b"")
            self._held = held.pop_all()
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self._held.close()

    def __getitem__(self, where: slice) -> bytearray:
        return self._image[where]

    def __setitem__(self, where: slice, data: bytes | bytearray) -> None:
        image = self._image.copy()
        image[where] = data
        files.write(self.path, image)
        self._image = image
