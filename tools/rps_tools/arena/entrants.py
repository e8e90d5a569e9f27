"""The brains that can enter the arena."""

import random
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from random import Random

from rps.brains import Brain, create
from rps_tools.bots import adapters, reading, source
from rps_tools.bots.source import Format
from rps_tools.bots.surroundings import Surroundings as _Surroundings
from rps_tools.sandbox.referee import Refereed

Randrange = Callable[[int], int]
MakeBrain = Callable[[Randrange], Brain]

# A variant is a brain with one of its options switched on: (brain, attribute).
VARIANTS = {"actuary-anticipating": ("actuary", "by_anticipation")}
_BOTS = {
    Format.RPSCONTEST: adapters.ContestBot,
    Format.KAGGLE: adapters.KaggleBot,
    Format.FREECODECAMP: adapters._FreeCodeCampBot,
}


class OwnFile(str):
    """An entrant is its name. This one carries its source too, for the worker processes."""

    file_name: str
    source: bytes
    kind: Format
    _path: Path | None = None
    _read_as: reading.Reading | None = None


def own_files(paths: Iterable[Path]) -> dict[Path, OwnFile]:
    """Each is known by its file name or, where two share that, by its path."""
    return {path: _own_file(path, name, False) for path, name in _names(paths).items()}


def _names(paths: Iterable[Path]) -> dict[Path, str]:
    unique = list(dict.fromkeys(paths))
    uses = Counter(path.name for path in unique)
    return {path: path.name if uses[path.name] == 1 else str(path) for path in unique}


def _own_file(path: Path, name: str, prefer_python2: bool) -> OwnFile:
    entrant = OwnFile(name)
    entrant.file_name, entrant.source, entrant._path = path.name, source.read(path), path.absolute()
    entrant._read_as = reading.read(entrant.source, path.name, name, prefer_python2)
    entrant.kind = entrant._read_as.kind
    return entrant


def any_files(entrants: Iterable[str]) -> bool:
    return any(isinstance(entrant, OwnFile) for entrant in entrants)


def brain_name(entrant: str) -> str:
    return VARIANTS[entrant][0] if entrant in VARIANTS else entrant


def with_options(entrant: str, brain: Brain) -> Brain:
    if entrant in VARIANTS:
        setattr(brain, VARIANTS[entrant][1], True)
    return brain


def enter(entrant: str, randrange: Randrange) -> Brain:
    """A new brain, as it is shipped."""
    if not isinstance(entrant, OwnFile):
        return with_options(entrant, create(brain_name(entrant), randrange))
    read_as = entrant._read_as or reading.read(entrant.source, entrant.file_name, entrant, False)
    surroundings = partial(_Surroundings, file=entrant._path, python2=read_as.python2)
    if entrant.kind in _BOTS:
        return _BOTS[entrant.kind](read_as.code(), randrange, surroundings)
    variables = surroundings(random.getrandbits(64)).variables()
    brain = source._brain_in(read_as.code(), variables)(randrange)
    brain.randrange = randrange  # As on the machine, in case its __init__ has not passed it on.
    return brain


def refereed(entrant: str, randrange: Randrange, make: MakeBrain | None = None) -> Brain:
    """A new brain, under a referee and ready for a game, which is one match."""
    file = entrant.file_name if isinstance(entrant, OwnFile) else f"{brain_name(entrant)}.py"
    brain = Refereed(partial(make or partial(enter, entrant), randrange), entrant, file)
    brain.start_match()
    return brain


def seat(entrant: str, chance: Random, make: MakeBrain | None = None) -> Brain:
    """As `refereed`, and the same each time even if the file takes its chance from `random`."""
    if isinstance(entrant, OwnFile):
        random.seed(hash(chance.getstate()[1]))
    return refereed(entrant, chance.randrange, make)


def dice(*labels: object) -> Random:
    """A generator of its own for each game and side, so that the order of play cannot matter."""
    return Random(repr(labels))
