"""This module tries a brain as a machine would use it.

It plays the brain, saves it, and rebuilds it as after a power cut.
"""

import random
from collections.abc import Callable, Sized
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from types import CodeType
from typing import Any

from rps.brains import LARGEST_DUMP, Brain
from rps.drawing.layout import lay_out, with_pictures
from rps.rules import LOSS, outcome
from rps_tools.common.errors import CommandError
from rps_tools.common.settings import text_width
from rps_tools.own_brains import brain_file, lint
from rps_tools.own_brains.lint import LintProblem
from rps_tools.sandbox.referee import Refereed

ROUNDS = 2000
_MATCH = 25
_MIDWAY = 310  # In a match, and just into the player's rut.
_STOPS = (0, 1, 2, 7, _MATCH, _MIDWAY, ROUNDS // 2, ROUNDS)  # Where the power is cut.
_REASON_ROOM = lay_out(128, 64).text_width  # No display has less, in dots of the font.
_NO_CHANCE = "only choose may use chance, or a power cut would change what it learned"

Round = tuple[int, int]


@dataclass
class Findings:
    """The first three are about how the brain thinks, and the rest mostly about a board."""

    mistakes: list[str] = field(default_factory=list)  # It runs, but not as its author meant.
    sound: list[str] = field(default_factory=list)
    cannot_play: bool = False  # Even on a computer.
    passed: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # On checks that could not be made.


def _player_moves(count: int, seed: int) -> list[int]:
    """By turns at random, in a rut and in a cycle, to reach all that a brain may count."""
    dice = Random(seed)
    styles: list[Callable[[int], int]] = [lambda _: dice.randrange(3), lambda _: 0, lambda n: n % 3]
    return [styles[number // 300 % 3](number) for number in range(count)]


def _do_nothing() -> None:
    pass


@lru_cache(maxsize=1)
def _compiled(text: str, name: str) -> CodeType:
    return compile(text, name, "exec")


class _Subject(Refereed):
    """A brain just after power-on."""

    def __init__(self, text: str, name: str) -> None:
        self.dice = Random(0)
        self.learning = False
        self.reasons: set[str] = set()
        random.seed(0)
        super().__init__(
            lambda: brain_file.load(_compiled(text, name), {})(self._throw), name, name
        )
        self.brain.randrange = self._throw

    def _throw(self, sides: int) -> int:
        if self.learning:
            raise RuntimeError(_NO_CHANCE)
        return self.dice.randrange(sides)

    def _without_chance(self, work: Callable[..., Any], *arguments: object) -> Any:
        def watched() -> Any:
            before, self.learning = random.getstate(), True
            result = work(*arguments)
            self.learning = False
            if random.getstate() != before:
                raise RuntimeError(_NO_CHANCE)
            return result

        return self.call(watched)

    def start_match(self) -> None:
        self._without_chance(self.brain.start_match)

    def learn(self, player_move: int, machine_move: int) -> None:
        self._without_chance(self.brain.observe, player_move, machine_move)
        if self.round % _MATCH == 0:
            self._without_chance(self.brain.end_match, outcome(player_move, machine_move) == LOSS)
            self.start_match()
        self.round += 1

    def play(self, player_moves: list[int]) -> list[Round]:
        rounds = []
        for player_move in player_moves:
            rounds.append((player_move, self.choose()))
            self.reasons.add(self.call(lambda: str(self.brain.reason() or "")))
            self.learn(*rounds[-1])
        return rounds

    def future(self) -> list[Round]:
        """How it would play on. Two brains that know the same have the same future."""
        self.dice.seed(1)
        random.seed(1)
        return self.play(_player_moves(60, seed=2))

    def dump(self) -> bytes:
        state = self._without_chance(self.brain.dump)
        if not isinstance(state, bytes | bytearray):
            raise CommandError(f"dump must give bytes, and gave {type(state).__name__}")
        return bytes(state)

    def load(self, state: bytes) -> None:
        if state:  # As on the machine.
            self._without_chance(self.brain.load, state)

    def variables(self) -> str:
        shared = type(self.brain).observe.__globals__
        own = {name: value for name, value in shared.items() if not name.startswith("__")}
        return str(self.call(repr, (vars(self.brain), vars(type(self.brain)), own)))

    def size(self) -> int:
        """How many items it holds, near enough to see a list that never stops growing."""
        holders = [*vars(self.brain).values(), *vars(type(self.brain)).values()]
        return sum(len(holder) for holder in holders if isinstance(holder, Sized))


class _Trial:
    def __init__(self, text: str, name: str) -> None:
        self.text, self.name = text, name
        self.findings = Findings()
        self.moves = _player_moves(ROUNDS, seed=1)

    def new(self) -> _Subject:
        brain = _Subject(self.text, self.name)
        brain.start_match()
        return brain

    def future_after_power_off(self, count: int, state: bytes) -> list[Round]:
        brain = _Subject(self.text, self.name)
        brain.round = count + 1
        try:
            brain.load(state)
            return brain.future()
        except CommandError as error:
            raise CommandError(
                f"{error}. That was after a power-off in mid-match, when a new brain is given "
                "what dump gave, and no start_match"
            ) from None

    def after_playing(self, count: int) -> _Subject:
        brain = self.new()
        brain.play(self.moves[:count])
        return brain

    def after_learning(self, rounds: list[Round]) -> _Subject:
        brain = self.new()
        for played in rounds:
            brain.learn(*played)
        return brain

    def run(self) -> None:
        self.findings.cannot_play = True
        brain = self.new()
        self.saves = type(brain.brain).dump is not Brain.dump
        self.rounds = brain.play(self.moves[: ROUNDS // 2])
        size = brain.size()
        self.rounds += brain.play(self.moves[ROUNDS // 2 :])
        self.findings.cannot_play = False
        self.findings.sound.append(f"It makes legal moves, in {ROUNDS:,} rounds.")
        if brain.size() - size >= ROUNDS // 4:
            self.findings.warnings.append(
                "It keeps more with every round, so a board will run out of memory in the end. "
                "Keep counts, or only the latest rounds."
            )
        for reason in sorted(brain.reasons):
            if not reason.isascii() or text_width(with_pictures(reason)) > _REASON_ROOM:
                self.findings.warnings.append(
                    "A reason gets one line of the screen, in ASCII, "
                    f"which cannot show all of {reason!r:.80}."
                )
                break
        self.check_learning()
        if self.saves:
            self.check_saving()
        else:
            self.check_forgetting()

    def check_learning(self) -> None:
        # Two lengths in a row, since a count that choose keeps may come full circle at one.
        if all(map(self.is_rebuilt_by_observe, (_MIDWAY, _MIDWAY + 1))):
            self.findings.sound.append("It learns in observe alone, and without chance.")
            return
        line = lint.line_that_keeps_state(brain_file.parse(self.text, self.name))
        problem = "choose changes what it knows, and a power cut loses that. Do it in observe"
        told = LintProblem(line, problem).told(self.name) if line else problem
        if self.saves:
            raise CommandError(told)
        self.findings.mistakes.append(told)

    def is_rebuilt_by_observe(self, count: int) -> bool:
        future = self.after_playing(count).future()
        if future != self.after_playing(count).future():
            raise CommandError(
                "the same rounds and the same dice gave different moves. Take all chance from "
                "self.randrange in choose, and none from the clock or the system"
            )
        try:
            return self.after_learning(self.rounds[:count]).future() == future
        except CommandError as error:
            raise CommandError(
                f"{error}. After a power cut, observe is called with no choose before it"
            ) from None

    def check_forgetting(self) -> None:
        def forgets(count: int) -> bool:
            future = self.after_learning(self.rounds[:count]).future()
            return self.future_after_power_off(count, b"") != future

        if any(map(forgets, _STOPS[1:])):
            self.findings.warnings.append(
                "It learns but has no dump and load, so it forgets at power-off."
            )
        else:
            self.findings.passed.append("It has nothing to save.")

    def check_saving(self) -> None:
        brain, largest = self.new(), 0
        for number, played in enumerate(self.rounds, 1):
            brain.learn(*played)
            largest = max(largest, len(brain.dump()))
            if largest > LARGEST_DUMP:
                raise CommandError(
                    f"after round {number:,} dump gives {largest:,} bytes, and the save has room "
                    f"for {LARGEST_DUMP:,}"
                )
        for count in _STOPS:
            saved = self.after_learning(self.rounds[:count])
            state, future = saved.dump(), saved.future()
            if self.future_after_power_off(count, state) != future:
                raise CommandError(
                    f"saved after round {count:,}, it plays differently once loaded. dump must "
                    "give all that it knows, and load must take it all back"
                )
        self.findings.passed += [
            "It comes back the same from dump and load.",
            f"It fits the save, with {largest:,} of {LARGEST_DUMP:,} bytes.",
        ]


def run(text: str, name: str) -> Findings:
    """It stops at the first fault, since the later steps rest on the earlier."""
    trial = _Trial(text, name)
    try:
        trial.run()
    except CommandError as error:
        trial.findings.faults.append(str(error))
    return trial.findings


def deafness(text: str, name: str) -> list[LintProblem]:
    """A problem if its observe does something, and yet changes nothing.

    Its variables may hide a change inside an object, so its moves must be the same too.
    """
    trial = _Trial(text, name)
    with suppress(CommandError):  # `run` tells of that.
        told, deaf = trial.new(), trial.new()
        observe = getattr(type(told.brain).observe, "__code__", None)
        if not observe or observe.co_filename != name:
            return []
        before = told.variables()
        for played in zip(trial.moves[:_MIDWAY], _player_moves(_MIDWAY, seed=3), strict=True):
            told.call(told.brain.observe, *played)
            if told.variables() != before:
                return []
        if told.future() == deaf.future() and observe.co_code != _do_nothing.__code__.co_code:
            words = (
                "observe changes nothing, so it never learns; keep what it sees, as in "
                "`self.last_move = player_move`"
            )
            return [LintProblem(observe.co_firstlineno, words, is_fault=False)]
    return []
