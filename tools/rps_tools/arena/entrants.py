"""This module wraps each built-in brain, and each user's brain or bot, as an arena entrant."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Self

from rps.brains import NAMES, Brain, create
from rps_tools.bots import adapters, parsing
from rps_tools.bots.environment import BotEnvironment
from rps_tools.bots.formats import Format
from rps_tools.common import user_text
from rps_tools.own_brains import brain_file
from rps_tools.sandbox.referee import Refereed

Randrange = Callable[[int], int]

# A variant is a brain with one of its options switched on: (brain, attribute).
VARIANTS = {"actuary-anticipating": ("actuary", "by_anticipation")}
BUILT_IN = (*NAMES, *VARIANTS)
LARGEST_BOT_MB = 10  # Some carry their trained weights in their source.


@dataclass(frozen=True)
class Entrant:
    name: str

    @property
    def file(self) -> str:
        """What its tracebacks call it."""
        return f"{self.name}.py"

    def make(self, randrange: Randrange) -> Brain:
        raise NotImplementedError

    def refereed(self, randrange: Randrange) -> Brain:
        """A new brain, under a referee and ready for a game, which is one match."""
        brain = Refereed(partial(self.make, randrange), self.name, self.file)
        brain.start_match()
        return brain

    def seat(self, chance: Random) -> Brain:
        return self.refereed(chance.randrange)


@dataclass(frozen=True)
class BuiltIn(Entrant):
    build: Callable[[Randrange], Brain] | None = None  # In place of the brain as it is shipped.

    @property
    def brain(self) -> str:
        return VARIANTS[self.name][0] if self.name in VARIANTS else self.name

    @property
    def file(self) -> str:
        return f"{self.brain}.py"

    def make(self, randrange: Randrange) -> Brain:
        brain = self.build(randrange) if self.build else create(self.brain, randrange)
        if self.name in VARIANTS:
            setattr(brain, VARIANTS[self.name][1], True)
        return brain


@dataclass(frozen=True)
class OwnFile(Entrant):
    path: Path
    read_as: parsing.ParsedProgram

    @classmethod
    def read(cls, path: Path, name: str) -> Self:
        """Raises CommandError if it cannot play."""
        return cls(name, path.absolute(), parsing.read(text_of(path), path.name, name))

    @property
    def file(self) -> str:
        return self.path.name

    def make(self, randrange: Randrange) -> Brain:
        kind, code = self.read_as.kind, self.read_as.code()
        seed = random.getrandbits(64) if kind is Format.BRAIN else randrange(2**30)
        environment = BotEnvironment(seed, self.path, self.read_as.python2)
        if kind is not Format.BRAIN:
            return adapters.BY_FORMAT[kind](code, environment)
        brain = brain_file.load(code, environment.variables())(randrange)
        brain.randrange = randrange  # As on the machine, in case its __init__ has not passed it on.
        return brain

    def seat(self, chance: Random) -> Brain:
        """The same each time, even if the file takes its chance from `random`."""
        random.seed(hash(chance.getstate()[1]))
        return super().seat(chance)


def text_of(path: Path) -> str:
    """A brain is held to its own limit, and before the parsing that would cost so much."""
    text = user_text.read(path, LARGEST_BOT_MB)
    return brain_file.read(path) if re.search(r"\brps\.brains\b", text) else text


def dice(*labels: object) -> Random:
    """A generator of its own for each game and side, so that the order of play cannot matter."""
    return Random(repr(labels))
