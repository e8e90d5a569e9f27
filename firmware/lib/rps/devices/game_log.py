"""Decides when rounds go to the game log. docs/exhibits.md has the format and the risk.

The rounds wait in the save, which knows how many the log lacks. So a power cut loses none.
"""

import sys

import storage
import supervisor
from micropython import const

from rps import Callable, loader
from rps.devices import Listener
from rps.game.game import LOG_STATE, Game
from rps.game.player import RECENT
from rps.save.store import FAILURES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.devices.hardware import Hardware
    from rps.save.store import Store

HEADER = b"player,opponent,player_moves,opponent_moves,result\r\n"
KEEP_FREE = 64 * 1024


def _lacks(game: Game) -> int:
    return game.totals.rounds - (game.totals.logged or 0)


def _may_write_while_connected() -> bool:
    """On CircuitPython 10 a write gives an ejected drive back to the computer.

    That is harmless only if the computer never took the drive, which can be asked at power-on.
    """
    if sys.implementation.version[0] == 9:
        return True
    runtime = supervisor.runtime
    if not runtime.usb_connected or runtime.run_reason != supervisor.RunReason.STARTUP:
        return False
    try:
        storage.remount("/", readonly=storage.getmount("/").readonly)
    except RuntimeError:
        return False
    return True


class GameLog(Listener):
    """`mark` brackets a write. `complain` hears of each kind of trouble once.

    With `store`, a write is safe from power cuts, and with `hardware`, no tap hides in one.
    """

    def __init__(
        self,
        drive: str,
        name: str,
        game: Game,
        mark: "Callable[[bool], None]",
        complain: "Callable[[str, str], None]",
        store: "Store | None" = None,
        hardware: "Hardware | None" = None,
    ) -> None:
        self._drive, self._name, self._mark, self._complain = drive, name, mark, complain
        self._store, self._hardware = store, hardware
        self._troubles_told: list[tuple[str, str]] = []
        self._while_connected: bool | None = None
        self._follow(game)

    def _follow(self, game: Game) -> None:
        self._game = game
        game.leaving = self._write
        if game.totals.logged is None:  # The log starts here.
            game.note_logged()

    def ready(self, game: Game) -> None:
        self._follow(game)  # After an erase it is a new one.
        self._look_at_usb()
        # A match that is still in play can wait, and have one row.
        can_wait = _lacks(game) <= min(game.match.rounds, RECENT - 1) and not game.match.over
        if game.settings[LOG_STATE] or not can_wait:
            self._write()

    def round_played(self, game: Game, player_move: int, machine_move: int) -> None:
        if _lacks(game) % RECENT == 0 and not game.match.over:  # The save holds no more.
            self._write()

    def match_ended(self, game: Game) -> None:
        self._write()

    def player_changed(self, game: Game) -> None:
        if game.settings[LOG_STATE]:
            self._write()

    def slept(self) -> None:
        """The plug may be next. If this fails the rounds can wait, so there is nothing to tell."""
        self._write(quietly=True)

    def _look_at_usb(self) -> None:
        if self._while_connected is None:
            self._while_connected = _may_write_while_connected()

    def _write(self, quietly: bool = False) -> None:
        game = self._store.game if self._store else self._game
        if _lacks(game) <= 0:
            return
        self._look_at_usb()
        notice = None
        try:
            name = self._add_rows(game)
            if name != self._name:
                notice = "New log", f"{self._name} is not as I write it, so I am using {name}."
        except FAILURES as error:
            notice = "No log", f"I cannot write {self._name}: {error}. Play on."
        loader.unload()
        if notice and not quietly and notice not in self._troubles_told:
            self._troubles_told = self._troubles_told[-3:] + [notice]
            self._complain(*notice)

    def _add_rows(self, game: Game) -> str:
        """Returns the name of the file that has them."""
        from rps.devices import log_writer as writer

        file = writer.LogFile(self._drive, self._name, HEADER, game)
        if not writer.is_written(game, file):
            was_read_only = writer.take_drive(self._drive, KEEP_FREE, bool(self._while_connected))
            try:
                writer.append(game, file, self._store, self._hardware, self._mark)
            finally:
                if was_read_only:
                    storage.remount("/", readonly=True)
        return str(file.name)
