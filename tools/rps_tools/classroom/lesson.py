"""This module runs a lesson at one laptop.

Each pupil picks or types a name, and gets a new simulated machine for one match.
"""

from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from rps.devices import Listener
from rps.devices.console import Console
from rps.game.game import Game
from rps.game.habits import habit_in
from rps.rules import LETTERS
from rps.save.game_log import as_cell
from rps_tools.classroom.lesson_log import UNFINISHED, LessonLog, Row, SpoiltLogError
from rps_tools.classroom.name_picker import NamePicker
from rps_tools.common.builds import Build
from rps_tools.common.errors import CommandError
from rps_tools.common.user_text import counted
from rps_tools.saves.memory import nvm_image
from rps_tools.simulator import environment, script, startup
from rps_tools.simulator.controls import (
    DOWN,
    ENTER,
    ESCAPE,
    UP,
    Card,
    Controls,
)
from rps_tools.simulator.device import Device
from rps_tools.simulator.script import BUTTON_KEYS

_WALKED_AWAY_MS = 20_000
_PAUSE_BEFORE_A_NAME_MS = 2000
_MOVES_IN_A_NAME = 3  # The most that a name begins with, as in Spring.
_KEY_NAMES = {ENTER: "Enter", UP: "Up", DOWN: "Down"}


class _Step(Enum):
    NAME = auto()
    MATCH = auto()
    THANKS = auto()


class _Stroke(NamedTuple):
    """A letter that was typed during a turn."""

    letter: str
    follows_pause: bool
    rounds: int  # Those of this turn that came before it.


def new_machine(build: Build, brain: str | None, target: int, seed: int | None) -> Device:
    """It takes no settings from the laptop, and never sleeps."""
    settings = environment.settings(build, {"RPS_SLEEP_SECONDS": "0"})
    nvm = bytearray(nvm_image(b""))
    device = startup.assemble(build, nvm, settings, seed, brain, target=target)
    controller = device.machine.app.controller
    controller.has_menu = False
    controller.listeners = [one for one in controller.listeners if not isinstance(one, Console)]
    startup.switch_on(device, settings)
    if brain and controller.game.brain_name != Path(brain).name:
        raise CommandError(f"{brain} cannot play a lesson until that is mended")
    return device


class Lesson(Controls, Listener):
    def __init__(self, log: LessonLog, make_machine: Callable[[], Device]) -> None:
        super().__init__(make_machine())
        self._log, self._new_machine = log, make_machine
        self._name = self._habit = ""
        self._trouble = ""  # Why the log cannot be written. Nobody plays until it can.
        self._row: Row | None = None  # The pupil's latest.
        self._rounds = self._active_at = 0  # Of this turn.
        self._strokes: list[_Stroke] = []  # The turn's last few letters.
        self._was_interrupted = False  # By a letter that is no move.
        self._picker = NamePicker([])
        self._show_names()

    def _show_names(self, typed: str = "") -> None:
        self._step = _Step.NAME
        self._write_log()  # The teacher may have mended a name.
        self._picker = NamePicker(self._log.names(), typed)
        self._draw()

    def _draw(self) -> None:
        is_playing = self._step is _Step.MATCH
        self.banner = f"{self._name} at laptop " if is_playing else "Laptop "
        self.banner += self._log.word
        if self._trouble:
            self.card = Card("Please tell your teacher", "", self._trouble, {2: ("Retry", ENTER)})
        elif self._step is _Step.THANKS:
            self.card = Card("Thank you,", self._name, self._habit, {2: ("Next pupil", ENTER)})
        else:
            self.card = None if is_playing else self._picker.card()

    # The keys.

    @property
    def is_typing(self) -> bool:
        return self._step is _Step.NAME

    def button(self, key: str) -> int | None:
        return None if self.card else super().button(key)

    def caption(self, button: int) -> str:
        return self.card.choices.get(button, ("", ""))[0] if self.card else super().caption(button)

    def keys(self, button: int) -> list[str]:
        if not self.card:
            return super().keys(button)
        return [_KEY_NAMES[self.card.choices[button][1]]] if button in self.card.choices else []

    def hints(self, *more: str) -> list[str]:
        if self._step is _Step.MATCH and not self._trouble:
            return ["Esc: not me"]
        pupils = counted(len(self._log.names()), "pupil")
        return [f"{pupils} so far", "Teacher: Ctrl+C ends the lesson"]

    def go_back(self) -> bool:
        could = self._step is not _Step.NAME or bool(self._picker.typed)
        self._show_names()
        return could

    def takes_letter(self, key: str, letter: str) -> bool:
        """A letter that is no move means that the next pupil has begun to type their name."""
        if self._step is _Step.NAME or self._trouble or not letter.isalpha():
            return False
        now = self.device.bench.now
        follows_pause, self._active_at = now - self._active_at >= _PAUSE_BEFORE_A_NAME_MS, now
        stroke = _Stroke(letter, follows_pause, self._rounds)
        self._strokes = [*self._strokes[-_MOVES_IN_A_NAME:], stroke]
        if key.upper() in BUTTON_KEYS:
            return False
        self._was_interrupted = True
        start = max((at for at, one in enumerate(self._strokes) if one.follows_pause), default=-1)
        self._show_names("".join(one.letter for one in self._strokes[start:]).capitalize())
        return True

    def strike(self, key: str, pause_ms: int = 20) -> bool:
        """No key of a pupil's quits."""
        if self._trouble:
            self._write_log()
        elif key == ESCAPE or (key == ENTER and self._step is _Step.THANKS):
            self.go_back()
        elif self._step is _Step.NAME:
            if name := self._picker.strike(key):
                self._take_back_letters_of(name)
                self._seat(name)
        elif not self.takes_letter(key, key) and self._step is _Step.MATCH:
            super().strike(key, pause_ms)
        self._draw()
        return True

    def _take_back_letters_of(self, name: str) -> None:
        """Priscilla's P and r were played as the last pupil's moves, before her i was noticed.

        This waits until she has given her name, so that a stray letter cannot undo a lost round.
        """
        if name == self._name or not self._was_interrupted:
            return
        for start, first in enumerate(self._strokes[:-1]):
            letters = "".join(one.letter for one in self._strokes[start:])
            if name.casefold().startswith(letters.casefold()):
                self._log.take_back(self._name, self._rounds - first.rounds)
                break

    # The machine.

    def play_turn(self, name: str, taps: str) -> None:
        """From a script. Taps after the end of the match do nothing."""
        self._seat(name)
        self.device.machine.app.controller.listeners.append(Console())
        for letter in taps:
            if self._step is _Step.MATCH and not self._trouble:
                self._active_at = self.device.bench.now  # A script may wait, but never walks away.
                super().strike(letter, script.PAUSE_MS)

    def _seat(self, name: str) -> None:
        """One who has played here finds the machine as they left it, even in mid-match."""
        rows = self._log.rows_of(name)
        self._name = rows[0].player if rows else name
        self.device = self._new_machine()
        app = self.device.machine.app
        for row in rows:
            _replay(row, app.controller.game, app.controller.save)
        app.controller.listeners.append(self)
        app.home()
        self.device.run(1)
        self._step, self._row, self._strokes = _Step.MATCH, rows[-1] if rows else None, []
        self._rounds, self._active_at, self._was_interrupted = 0, self.device.bench.now, False
        self._write_log()

    def round_played(self, game: Game, player_move: int, machine_move: int) -> None:
        if self._step is not _Step.MATCH:  # A button was still down as the pupil left.
            return
        rows, brain = self._log.rows_of(self._name), as_cell(game.brain_name)
        # A stand-in may have taken over from the brain, or the teacher may have deleted the row.
        is_open = rows and (rows[-1].opponent, rows[-1].result) == (brain, UNFINISHED)
        if game.match.rounds == 1 or not is_open:
            self._log.rows.append(Row(self._name, brain))
        row = self._row = self._log.rows_of(self._name)[-1]
        self._rounds, self._active_at = self._rounds + 1, self.device.bench.now
        row.player_moves += LETTERS[player_move]
        row.opponent_moves += LETTERS[machine_move]
        if game.match.over:
            row.result = "loss" if game.match.machine_leads else "win"
        self._write_log()

    def match_ended(self, game: Game) -> None:
        habit = habit_in(game.player.recent)
        self._habit = habit.sentence() if habit else "No habit shows yet."

    def tick(self) -> None:
        if self._step is not _Step.MATCH or self._trouble:
            return
        app = self.device.machine.app
        is_idle = self.device.bench.now - self._active_at > _WALKED_AWAY_MS
        if app.scene.offers_new_match or (is_idle and app.controller.game.match.over):
            self._step = _Step.THANKS  # The machine would offer another match, brain or player.
            self._draw()
        elif is_idle:
            self._show_names()

    def _write_log(self) -> None:
        try:
            self._log.write()
            self._trouble = ""
        except OSError as error:
            self._trouble = (
                f"I cannot write {self._log.path.name}: {error.strerror}. "
                "Is it open in a spreadsheet, or has its drive gone?"
            )
        except SpoiltLogError as error:
            self._trouble = f"{error}. Undo the edit, or move the file out of its folder."
        if self._row:
            self._name = self._row.player  # The teacher may have mended it.
        self._draw()


def _replay(row: Row, game: Game, save: Callable[[], None]) -> None:
    """The brain learns those rounds again. If their match was not over, it goes on."""
    if game.match.rounds:
        game.new_match()
    for own, other in zip(row.player_moves, row.opponent_moves, strict=True):
        while game.thinking:  # To know whether it was a forecast or a guess.
            game.think()
        game.move = LETTERS.index(other)
        game.play(LETTERS.index(own), game.move)
        if game.match.over:
            game.new_match()
        save()
    if game.match.rounds and (row.result, row.opponent) != (UNFINISHED, as_cell(game.brain_name)):
        game.new_match()
