"""Playing every pair."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import NamedTuple

from rps_tools.arena.entrants import dice, seat
from rps_tools.arena.games import play
from rps_tools.sandbox.workers import run_jobs


@dataclass(frozen=True)
class Rules:
    games: int
    rounds: int
    seed: int


class Tally(NamedTuple):
    """The rounds of one game, from the first side's point of view."""

    won: int
    lost: int


Played = dict[tuple[str, str], list[Tally]]


def _duel(first: str, second: str, rules: Rules) -> list[Tally]:
    tallies = []
    for game in range(rules.games):
        # By the two names, so that a late entry changes no other pair's games.
        chance = partial(dice, rules.seed, "tournament", first, second, game)
        gains = play(seat(first, chance(1)), seat(second, chance(2)), rules.rounds)
        tallies.append(Tally(gains.count(+1), gains.count(-1)))
    return tallies


def play_all(entrants: Sequence[str], rules: Rules, processes: int) -> Played:
    field = sorted(entrants)
    # Everybody plays once before anybody plays again, so files that hang do so side by side.
    pairs = sorted(combinations(range(len(field)), 2), key=lambda pair: sum(pair) % len(field))
    jobs = {(field[a], field[b]): partial(_duel, field[a], field[b], rules) for a, b in pairs}
    return run_jobs("Tournament", jobs, processes, watched=True)
