"""Keeping a trained brain from being scored on the people whom it was trained on.

A module `rps_tools.training.<brain>` marks its brain as trained by offering `fit(recordings)`,
which returns picklable parameters, and `build(parameters, randrange)`, which returns a brain.
"""

import hashlib
import importlib
import importlib.util
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import ModuleType

from rps_tools.arena.entrants import dice
from rps_tools.recordings import Recording

FOLDS = 5
FINGERPRINTS = Path(__file__).with_name("training_games.txt")
# A game is known by its opening, so it is still known when renamed or cut short.
_OPENING = 20


def trainer(brain: str) -> ModuleType | None:
    if not brain.isidentifier():  # A user's file.
        return None
    name = f"rps_tools.training.{brain}"
    module = importlib.import_module(name) if importlib.util.find_spec(name) else None
    return module if hasattr(module, "fit") and hasattr(module, "build") else None


def _fingerprint(recording: Recording) -> str:
    opening = [*recording.player_moves[:_OPENING], *recording.opponent_moves[:_OPENING]]
    return hashlib.sha256(bytes(opening)).hexdigest()[:8]


def _known() -> set[str]:
    return set(FINGERPRINTS.read_text(encoding="ascii").split())


def any_trained_on(recordings: Iterable[Recording]) -> bool:
    return not _known().isdisjoint(map(_fingerprint, recordings))


def remember(recordings: Iterable[Recording]) -> None:
    """Note that shipped values have been learned from these games."""
    fingerprints = sorted(_known().union(map(_fingerprint, recordings)))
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
