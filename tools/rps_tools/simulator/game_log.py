"""This module writes the game log of `rps play`.

Unlike a file on a board, a computer's file can grow safely at any time.
"""

import sys
from pathlib import Path

from rps.devices import Listener
from rps.game.game import Game
from rps.save import game_log
from rps.save.store import Store
from rps_tools.common.user_text import shown

_ROUNDS_IN_A_ROW = 100


class LogOnDisk(Listener):
    """This moves the rounds that wait in the save to the file at `path`."""

    def __init__(self, store: Store, path: Path) -> None:
        self._store, self._path = store, path
        self._trouble = ""
        self._write()  # What a run that was killed has left.

    def round_played(self, game: Game, player_move: int, machine_move: int) -> None:
        if game.match.over or (
            game.pending_log and game.pending_log.rounds % _ROUNDS_IN_A_ROW == 0
        ):
            self._write()

    def slept(self) -> None:
        self._write()

    def _write(self) -> None:
        try:
            game_log.bring_up_to_date(self._store, str(self._path), [], sys.maxsize)
        except OSError as error:  # As when a spreadsheet has the file open.
            trouble = f"cannot write {self._path}: {error.strerror or error}"
            if trouble != self._trouble:
                print(f"Note: {shown(trouble)}. The rounds wait in the save.", file=sys.stderr)
            self._trouble = trouble
