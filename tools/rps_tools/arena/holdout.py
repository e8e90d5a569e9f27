"""This module keeps a trained brain from being scored on the people whom it was trained on.

It recognises the training games, and then cross-validates by person.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from rps.brains import Brain
from rps_tools.arena.entrants import BuiltIn, Entrant, Randrange, dice
from rps_tools.recordings import Recording
from rps_tools.recordings.model import varied_opening
from rps_tools.sandbox.pool import Pool

FOLDS = 5
FINGERPRINTS = Path(__file__).with_name("training_games.txt")
# A game is known by its opening, so it is still known when renamed or cut short. That opening goes
# on until it has so many different runs of rounds that no stranger would play it.
_VARIETY = 20


class Trainer(Protocol):
    def fit(self, recordings: Sequence[Recording], /) -> Any:
        """The brain's values, which must be picklable."""

    def build(self, values: Any, randrange: Randrange, /) -> Brain: ...


def _fingerprints(recordings: Iterable[Recording]) -> set[str]:
    openings = (varied_opening(recording.packed(), _VARIETY) for recording in recordings)
    return {hashlib.sha256(opening).hexdigest()[:12] for opening in openings if opening}


def _known() -> set[str]:
    return set(FINGERPRINTS.read_text(encoding="ascii").split())


def any_trained_on(recordings: Iterable[Recording]) -> bool:
    return not _known().isdisjoint(_fingerprints(recordings))


def remember(recordings: Iterable[Recording]) -> None:
    """Note that shipped values have been learned from these games."""
    fingerprints = sorted(_known() | _fingerprints(recordings))
    FINGERPRINTS.write_text("\n".join(fingerprints) + "\n", encoding="ascii", newline="\n")


def split(
    recordings: Sequence[Recording], seed: int
) -> list[tuple[list[Recording], list[Recording]]]:
    """(Games to train on, games to score) for each fold. No person is on both sides."""
    people = list(dict.fromkeys(recording.player for recording in recordings))
    dice(seed, "folds").shuffle(people)
    folds = [set(people[start::FOLDS]) for start in range(min(FOLDS, len(people)))]
    return [
        (
            [recording for recording in recordings if recording.player not in fold],
            [recording for recording in recordings if recording.player in fold],
        )
        for fold in folds
    ]


def strangers(
    recordings: Sequence[Recording],
    entrants: Sequence[Entrant],
    trainers: Mapping[str, Trainer],
    seed: int,
    pool: Pool,
) -> tuple[dict[str, dict[str, Entrant]], list[str]]:
    """By entrant's name and by person, a form of it that has never met them; and a note."""
    people = [recording.player for recording in recordings]
    forms = {entrant.name: dict.fromkeys(people, entrant) for entrant in entrants}
    trained = [each for each in entrants if isinstance(each, BuiltIn) and each.brain in trainers]
    if not trained:
        return forms, []
    names = ", ".join(entrant.name for entrant in trained)
    if not any_trained_on(recordings):
        return forms, [f"Scored as shipped, since none of these games was trained on: {names}."]
    folds = split(recordings, seed)
    if len(folds) == 1:
        untrained = {each.name: forms[each.name] for each in entrants if each not in trained}
        return untrained, [f"Left out, since they were trained on this one person: {names}."]

    jobs = {
        (entrant.brain, number): partial(trainers[entrant.brain].fit, training)
        for entrant in trained
        for number, (training, _) in enumerate(folds)
    }
    fitted = pool.run("Training without the people to be scored", jobs)
    for entrant in trained:
        for number, (_, scored) in enumerate(folds):
            build = partial(trainers[entrant.brain].build, fitted[entrant.brain, number])
            retrained = replace(entrant, build=build)
            forms[entrant.name].update({recording.player: retrained for recording in scored})
    return forms, [
        f"Cross-validated by person in {len(folds)} folds, since the shipped values were trained "
        f"on games in this file: {names}."
    ]
