"""Drives the real loop on a simulated board."""

import io
import re
from contextlib import redirect_stderr, redirect_stdout

from benchmarks import rig
from rps.rules import LETTERS
from rps.save.store import LAST_ROOM
from rps_tools.common import builds
from rps_tools.flash import spare
from rps_tools.simulator import script
from rps_tools.simulator.device import Device
from rps_tools.simulator.workbench import Workbench
from support.computer import put
from support.glass import Glass
from support.nvm import Rp2Nvm

MENU = [item for item in rig.MENU if "sound" not in item]


class Rig(Device, Glass):
    def __init__(
        self, board="pico-ssd1306", nvm=None, pins=None, wire=None, seed=1, drive=None, **options
    ):
        self.nvm = Rp2Nvm() if nvm is None else nvm
        self.board, self.options = board, {"pins": pins, "drive": drive, **options}
        self._console = io.StringIO()
        bench = Workbench(builds.load(board), self.nvm, pins)
        self.nvm.on_erase = lambda: bench.advance(54, scanning=False)
        if drive:
            bench.drive = drive
            if not (drive / spare.FOLDER).exists():
                put(drive, spare.FILES)
        if wire:
            wire(bench)
        with redirect_stdout(self._console):
            super().__init__(bench, seed=seed, **{"platform": self.nvm.platform, **options})
        Glass.__init__(self, bench.screen)
        self.run(1)

    def power_cycle(self, **options):
        return Rig(self.board, self.nvm, **{**self.options, "drive": self.bench.drive, **options})

    def run(self, ms):
        with redirect_stdout(self._console), redirect_stderr(self._console):
            super().run(ms)

    @property
    def controller(self):
        return self.machine.app.controller

    @property
    def game(self):
        return self.machine.app.controller.game

    @property
    def console(self):
        return self._console.getvalue()

    @property
    def rounds(self):
        """(player, machine, result) from each round's console line."""
        return re.findall(r"^round=\d+ player=(.) machine=(.) result=(\w+) ", self.console, re.M)

    @property
    def played(self):
        return "".join(player for player, _, _ in self.rounds)

    def tap(self, letters):
        script.perform(self, letters)

    def bouncy_tap(self, letter, start, length=40, bounces=2, gap=1):
        """Schedule a tap whose edges both chatter."""
        for edge, closed in ((start, True), (start + length, False)):
            for step in range(2 * bounces + 1):
                self.bench.switch(LETTERS.index(letter), closed ^ step % 2 == 1, edge + step * gap)

    def open(self, item):
        has_sound = any(listener.makes_sound for listener in self.controller.listeners)
        self.tap("H" + rig.taps_to(item, has_sound, any(self.game.names)))

    def seat(self, name):
        """That player sits down, without the taps for it."""
        self.controller.change_player(name)
        self.machine.app.home()

    def play_draws(self, count):
        """Rock against rock, without the wait for buttons and pixels."""
        for _ in range(count):
            self.game.play(0, 0)
            self.game.think()
            self.machine.app.controller.save()

    def fill_journal(self, rounds_left=0):
        """Play draws until so many more would force a snapshot. Returns how many it played."""
        history = self.game.history
        count = history.room - len(history.journal) - LAST_ROOM - rounds_left
        self.play_draws(count)
        return count

    def finish_match(self, beat=False):
        for _ in range(2 * self.game.match.target + 10):
            if self.game.match.over:
                return
            self.press((self.game.move + (1 if beat else 2)) % 3)
        raise AssertionError("the taps do not end the match")

    def play_again(self):
        self.tap("WWW")
        while self.game.match.over:
            self.tap("P")

    def pixels(self):
        return self.bench.screen().tobytes()
