"""This benchmark measures what a brain loses by relearning a player who comes back.

The brain has only that player's last rounds to learn from.
"""

import random
from collections.abc import Sequence

from rps.brains import create
from rps.game.records import RECENT
from rps.rules import LOSS, WIN, outcome
from rps_tools.arena.scores import Estimate, estimate
from rps_tools.common.errors import CommandError
from rps_tools.recordings import Recording

AWAY_AFTER = 200  # Rounds.
_LEAST_AFTER = 20


def _net_wins(name: str, rounds: Sequence[tuple[int, int]], known_from: int, seed: int) -> float:
    """In 100 of the rounds after the player's return."""
    brain = create(name, random.Random(seed).randrange)
    for moves in rounds[known_from:AWAY_AFTER]:
        brain.observe(*moves)
    results = []
    for moves in rounds[AWAY_AFTER:]:
        results.append(outcome(moves[0], brain.choose()))
        brain.observe(*moves)
    return 100 * (results.count(LOSS) - results.count(WIN)) / len(results)


def measure(name: str, recordings: Sequence[Recording]) -> list[Estimate]:
    """Had it kept everything, as it relearns, had it kept nothing, and what relearning costs."""
    games = [list(recording.rounds()) for recording in recordings]
    games = [rounds for rounds in games if len(rounds) >= AWAY_AFTER + _LEAST_AFTER]
    if not games:
        raise CommandError(f"this needs games of {AWAY_AFTER + _LEAST_AFTER} rounds or more")
    kept, relearned, afresh = (
        [_net_wins(name, rounds, known_from, seed) for seed, rounds in enumerate(games)]
        for known_from in (0, AWAY_AFTER - RECENT, AWAY_AFTER)
    )
    costs = [whole - part for whole, part in zip(kept, relearned, strict=True)]
    return [estimate(samples) for samples in (kept, relearned, afresh, costs)]
