"""Appends each match to a CSV file on the drive. docs/teaching.md has the format and the risk."""

import os

import storage

from rps import Callable
from rps.core.game import Game
from rps.devices import Listener
from rps.rules import LETTERS, pack_round, unpack_round

HEADER = b"player,opponent,player_moves,opponent_moves,result\r\n"
KEEP_FREE = 64 * 1024


class GameLog(Listener):
    """`mark` brackets a write. `complain` hears why the first one that fails did so."""

    def __init__(
        self,
        drive: str,
        name: str,
        game: Game,
        mark: "Callable[[bool], None]",
        complain: "Callable[[str, str], None]",
    ) -> None:
        self._drive, self._name, self._mark, self._complain = drive, name, mark, complain
        self._complained = False
        self._who = ""
        self._rounds = bytearray()
        if game.match.rounds and not game.match.over:  # The power went in mid-match.
            for both in game.totals.recent[-game.match.rounds :]:
                self.round_played(game, *unpack_round(both))

    def round_played(self, game: Game, player_move: int, machine_move: int) -> None:
        if not self._rounds:
            # A file's name must not pass for more cells, or for a formula.
            brain = "".join(
                [c if c.isalpha() or c in "0123456789." else "_" for c in game.brain_name]
            )
            self._who = f"visitor-{game.totals.earlier_players + 1},{brain}"
        self._rounds.append(pack_round(player_move, machine_move))

    def match_ended(self, game: Game) -> None:
        self._write_row("loss" if game.match.machine_leads else "win")

    def player_changed(self, game: Game) -> None:
        self._write_row("unfinished")

    def table_shown(self, game: Game) -> None:
        if not game.match.rounds:
            self._write_row("unfinished")

    def _write_row(self, result: str) -> None:
        rounds, self._rounds = self._rounds, bytearray()
        if not rounds:
            return
        yours = "".join([LETTERS[unpack_round(both)[0]] for both in rounds])
        mine = "".join([LETTERS[unpack_round(both)[1]] for both in rounds])
        problem = self._append(f"{self._who},{yours},{mine},{result}\r\n".encode())
        if problem and not self._complained:
            self._complained = True
            self._complain("No log", f"I cannot write {self._name}: {problem}. Play on.")

    def _append(self, row: bytes) -> str:
        """Returns what went wrong, if anything."""
        try:
            sizes = os.statvfs(self._drive)
            if sizes[1] * sizes[4] < KEEP_FREE:
                return "the drive is nearly full"
            was_read_only = storage.getmount("/").readonly
            if was_read_only:
                storage.remount("/", readonly=False)
            try:
                self._mark(True)
                self._add_to_file(row)
            finally:
                if was_read_only:
                    storage.remount("/", readonly=True)
                self._mark(False)
        except RuntimeError:
            return "a computer has the drive"
        except OSError as error:
            return str(error)
        return ""

    def _add_to_file(self, row: bytes) -> None:
        with open(self._drive.rstrip("/") + "/" + self._name, "a+b") as file:
            size = file.seek(0, 2)
            if size < len(HEADER):
                row = HEADER + row
            if size:
                file.seek(size - 1)
                if file.read(1) != b"\n":  # A power cut tore the last line.
                    row = b"\r\n" + row
            file.write(row)
