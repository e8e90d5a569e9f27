"""This module runs a lesson at one laptop.

Each pupil types a name, and gets a new simulated machine for one match.
"""

from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path

from rps.devices import Listener
from rps.devices.console import Console
from rps.game.game import Game
from rps.game.habits import habit_in
from rps.rules import LETTERS
from rps.save.game_log import as_cell
from rps_tools.classroom.lesson_log import LONGEST_NAME, UNFINISHED, LessonLog, Row, tidy_name
from rps_tools.common.builds import Build
from rps_tools.common.errors import CommandError
from rps_tools.common.user_text import counted, shown
from rps_tools.saves.memory import nvm_image
from rps_tools.simulator import environment, script, startup
from rps_tools.simulator.controls import (
    BACKSPACE,
    DOWN,
    ENTER,
    ESCAPE,
    LEFT,
    RIGHT,
    UP,
    Card,
    Controls,
)
from rps_tools.simulator.device import Device


class _Step(Enum):
    NAME = auto()
    AGAIN = auto()
    MATCH = auto()
    THANKS = auto()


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
        self._name = self._note = ""
        self._trouble = ""  # Why the log cannot be written. Nobody plays until it can.
        self._go(_Step.NAME)

    def _go(self, step: _Step) -> None:
        self._step, name = step, self._name
        self.banner = name if step is _Step.MATCH else ""
        if self._trouble:
            self.card = Card("Please tell your teacher", "", self._trouble, {2: ("Retry", ENTER)})
        elif step is _Step.NAME:
            self.card = Card("Type your first name", name or "_", self._note, {2: ("Play", ENTER)})
        elif step is _Step.AGAIN:
            note = "Someone with this name has played here."
            self.card = Card("Is that you again?", name, note, {0: ("No", "N"), 1: ("Yes", "Y")})
        elif step is _Step.THANKS:
            self.card = Card("Thank you,", name, self._note, {2: ("Next pupil", ENTER)})
        else:
            self.card = None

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
        return self.card.choices.get(button, ("", ""))[1].replace(ENTER, "Enter").split()

    def hints(self, *more: str) -> list[str]:
        if self._step is _Step.MATCH and not self._trouble:
            return ["Esc: not me"]
        pupils = counted(len({row.player for row in self._log.rows}), "pupil")
        return [f"{pupils} so far", "Teacher: Ctrl+C ends the lesson"]

    def go_back(self) -> bool:
        could = self._step is not _Step.NAME or bool(self._name)
        self._name = self._note = ""
        self._go(_Step.NAME)
        return could

    def strike(self, key: str, pause_ms: int = 20) -> bool:
        """No key of a pupil's quits."""
        if self._trouble:
            self._write_log()
        elif key == ESCAPE or (key == ENTER and self._step is _Step.THANKS):
            self.go_back()
        elif self._step is _Step.NAME:
            self._type(key)
        elif self._step is _Step.AGAIN and key.upper() == "Y":
            self._seat(self._name)
        elif self._step is _Step.AGAIN and key.upper() == "N":
            self._name, self._note = self._name + " ", "Add the first letter of your last name."
            self._go(_Step.NAME)
        elif self._step is _Step.MATCH:
            super().strike(key, pause_ms)
        return True

    def _type(self, key: str) -> None:
        step = _Step.NAME
        if key == ENTER:
            try:
                self._name = tidy_name(self._name)
            except ValueError as error:
                self._note = str(error)
            else:
                if not self._log.rows_of(self._name):
                    self._seat(self._name)
                    return
                step = _Step.AGAIN
        elif key == BACKSPACE:
            self._name = self._name[:-1]
        elif len(self._name) >= LONGEST_NAME:
            self._note = f"A name has room for {LONGEST_NAME} letters."
        elif shown(key) == key.strip() and key not in (LEFT, UP, RIGHT, DOWN):
            self._name += key.strip() or " "
        self._go(step)

    # The machine.

    def play_turn(self, name: str, taps: str) -> None:
        """From a script. Taps after the end of the match do nothing."""
        self._seat(name)
        self.device.machine.app.controller.listeners.append(Console())
        for letter in taps:
            self.strike(letter, script.PAUSE_MS)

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
        self._go(_Step.MATCH)

    def round_played(self, game: Game, player_move: int, machine_move: int) -> None:
        if self._step is not _Step.MATCH:  # A button was still down as the pupil left.
            return
        rows, brain = self._log.rows_of(self._name), as_cell(game.brain_name)
        if game.match.rounds == 1 or rows[-1].opponent != brain:  # A stand-in may have taken over.
            self._log.rows.append(Row(self._name, brain))
        row = self._log.rows_of(self._name)[-1]
        row.player_moves += LETTERS[player_move]
        row.opponent_moves += LETTERS[machine_move]
        if game.match.over:
            row.result = "loss" if game.match.machine_leads else "win"
        self._write_log()

    def match_ended(self, game: Game) -> None:
        habit = habit_in(game.player.recent)
        self._note = habit.sentence() if habit else "No habit shows yet."

    def tick(self) -> None:
        """The machine would go on to offer another match, brain or player."""
        if self._step is _Step.MATCH and self.device.machine.app.scene.offers_new_match:
            self._go(_Step.THANKS)

    def _write_log(self) -> None:
        try:
            self._log.write()
            self._trouble = ""
        except OSError as error:
            self._trouble = (
                f"I cannot write {self._log.path.name}: {error.strerror}. "
                "Is it open in a spreadsheet, or has its drive gone?"
            )
        self._go(self._step)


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
