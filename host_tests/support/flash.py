"""A board whose flash erases whole sectors, and which notes what a cut would leave at each step.

It has the real save, spare, log and boot.py, but no display and no buttons.
"""

import csv
import io
import itertools
import random
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from rps.brain_runner import BrainRunner
from rps.rules import LETTERS
from rps.save import spare
from rps.save.store import Store
from rps_tools.common import builds
from rps_tools.flash.spare import FILES
from rps_tools.simulator import chip, drive
from rps_tools.simulator.workbench import Workbench
from support.nvm import HALF_ERASED, Rp2Nvm

LOG = b'RPS_LOG_FILE = "games.csv"'
NEIGHBOURS = {"code.py": b"before" * 700, "notes.txt": b"after" * 900}
FENCE, *COPIES = FILES
_BUILD = builds.load(builds.REFERENCE)
_real_open = io.open


class Remains(NamedTuple):
    """All that outlasts a power cut."""

    nvm: bytes
    files: dict


def files_in(folder):
    found = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


class _Flash:
    """The spare and a file on either side, end to end, `skew` bytes into a sector."""

    def __init__(self, files, skew):
        self.files, self.cells, self.places = files, bytearray(skew), {}
        first, last = NEIGHBOURS
        for name in (first, FENCE, *COPIES, last):
            if name in COPIES:
                self._add(name.rpartition("/")[0], b"a folder's list".ljust(spare.BLOCK, b"\0"))
            self._add(name, files.get(name, b"").ljust(len(FILES.get(name, b"")), b"\0"))
        self._sound = bytes(self.cells)

    def _add(self, name, content):
        self.places[name] = slice(len(self.cells), len(self.cells) + len(content))
        self.cells += content + bytes(-len(content) % spare.BLOCK)

    def write(self, name, writes):
        """Yields the files as they are at each step. Closing a file rewrites its folder too."""
        wanted, start = self.cells[:], self.places[name].start
        touched = []
        for place, data in writes:
            wanted[start + place : start + place + len(data)] = data
            touched += range(start + place, start + place + len(data), spare.BLOCK // 2)
        sectors = [sector for sector, _ in itertools.groupby(at // spare.SECTOR for at in touched)]
        for sector in [*sectors, (start - 1) // spare.SECTOR]:
            span = slice(sector * spare.SECTOR, (sector + 1) * spare.SECTOR)
            old, new = self.cells[span], wanted[span]
            half_erased = old.translate(HALF_ERASED)
            for content in (half_erased, b"", new[:1000], new[:3000], new):
                self.cells[span] = content.ljust(len(old), b"\xff")
                yield self._read()

    def _read(self):
        files = dict(self.files)
        for name, place in self.places.items():
            if name in self.files:
                files[name] = bytes(self.cells[place])
        for copy in COPIES:
            folder = copy.rpartition("/")[0]
            if self.cells[self.places[folder]] != self._sound[self.places[folder]]:
                files.pop(copy, None)
                files[folder + "/garbage/garbage"] = b""  # So it cannot be emptied.
        return files


class _File(io.BytesIO):
    """It reaches the drive when it is closed."""

    def __init__(self, board, path, mode):
        super().__init__(b"" if "w" in mode or not path.exists() else path.read_bytes())
        self.board, self.path, self.mode, self.writes = board, path, mode, []

    def write(self, data):
        self.writes.append((self.tell(), bytes(data)))
        return super().write(data)

    def __exit__(self, *error):
        board, name = self.board, self.path.relative_to(self.board.folder).as_posix()
        assert not board.bench.computer_attached
        if "r" not in self.mode:
            assert name.endswith(".csv"), "only the log may change the drive's tables"
            assert not board.is_playing, "and only in boot.py"
            board.table_changes += 1
        elif len(self.getvalue()) != self.path.stat().st_size:
            raise AssertionError(f"{name} has grown")
        elif board.on_cut:
            for files in _Flash(files_in(board.folder), board.skew).write(name, self.writes):
                board.on_cut(Remains(bytes(board.nvm.cells), files))
        board.blocks_written += sum(-(-len(data) // spare.BLOCK) for _, data in self.writes)
        with _real_open(self.path, "wb") as file:
            file.write(self.getvalue())
        board.note_cut()


class Board:
    """Only the newest may be used. `on_cut` is given the remains of a cut at each step."""

    def __init__(self, folder, port=Rp2Nvm, settings=b"", skew=1024):
        self.folder, self.nvm, self.settings, self.skew = Path(folder), port(), settings, skew
        self.nvm.on_step, self.on_cut = self.note_cut, None
        self.table_changes = self.blocks_written = 0
        self.drive_size, self.uid, self.is_playing = 1 << 20, b"simulated", False
        self.played = []  # The player, the brain and both moves of every round.
        self.put_back(Remains(bytes(self.nvm.cells), NEIGHBOURS | FILES))

    def put_back(self, remains):
        self.nvm.cells[:] = remains.nvm
        present = files_in(self.folder)
        if present.keys() != remains.files.keys():
            shutil.rmtree(self.folder, ignore_errors=True)
            present = {}
        for name, content in remains.files.items():
            if present.get(name) != content:
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                (self.folder / name).write_bytes(content)

    def remains(self):
        return Remains(bytes(self.nvm.cells), files_in(self.folder))

    def note_cut(self):
        if self.on_cut:
            self.on_cut(self.remains())

    def open(self, file, mode="r", *more, **options):
        """In place of io.open."""
        is_ours = isinstance(file, str) and Path(file).is_relative_to(self.folder)
        if is_ours and mode != "rb":
            return _File(self, Path(file), mode)
        return _real_open(file, mode, *more, **options)

    def power_on(self, computer=False, **workbench):
        self.bench = bench = Workbench(_BUILD, self.nvm)
        vars(bench).update(workbench)
        bench.drive, bench.drive_size = self.folder, self.drive_size
        bench.computer_attached, self.is_playing = computer, False
        chip.connect(bench)
        sys.modules["microcontroller"].cpu.uid = self.uid
        from rps.devices.drive import Drive
        from rps.game.game import LOGGING

        self.do(drive.run_boot_py, self.settings, self.nvm.platform)
        self.is_playing, can_append = True, isinstance(self.nvm, Rp2Nvm)
        dice = random.Random(1).randrange
        self.store = Store(self.nvm, can_append, BrainRunner(dice), Drive(str(self.folder)))
        self.game.change_setting(LOGGING, int(bool(self.settings)))
        if self.store.opened_crowded:
            self.do(self.store.compact)
        return self

    @property
    def game(self):
        return self.store.game

    def do(self, action, *arguments):
        io.open = self.open
        try:
            with drive.mounted():
                action(*arguments)
        finally:
            io.open = _real_open

    def save(self, pause=True):
        self.do(self.store.save, pause)

    def play(self, letters):
        """Against rock, so that S loses, P wins and R draws. A match that ends gives way."""
        for letter in letters:
            game = self.game
            if game.match.over:
                game.new_match()
            player = game.player_name or f"visitor-{game.totals.earlier_guests + 1}"
            self.played.append((player, game.brain_name, letter, "R"))
            game.play(LETTERS.index(letter), 0)
            game.current_brain()
            self.save(game.match.over)

    def rows(self, name="games.csv"):
        path = self.folder / name
        return list(csv.reader(path.read_text("utf-8").splitlines())) if path.exists() else []

    def logged(self, name="games.csv"):
        """In the form of `played`."""
        rows = [row for row in self.rows(name) if row[0] != "player"]
        return [(*row[:2], *moves) for row in rows for moves in zip(*row[2:4], strict=True)]
