"""This module plays the games between every pair of entries in a tournament."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import NamedTuple

from rps_tools.arena.entrants import Entrant, dice
from rps_tools.arena.games import play
from rps_tools.sandbox.pool import Pool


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


def _duel(first: Entrant, second: Entrant, rules: Rules) -> list[Tally]:
    tallies = []
    for game in range(rules.games):
        # By the two names, so that a late entry changes no other pair's games.
        chance = partial(dice, rules.seed, "tournament", first.name, second.name, game)
        gains = play(first.seat(chance(1)), second.seat(chance(2)), rules.rounds)
        tallies.append(Tally(gains.count(+1), gains.count(-1)))
    return tallies


def play_all(entrants: Sequence[Entrant], rules: Rules, pool: Pool) -> Played:
    field = sorted(entrants, key=lambda entrant: entrant.name)
    # Everybody plays once before anybody plays again, so files that hang do so side by side.
    pairs = sorted(combinations(range(len(field)), 2), key=lambda pair: sum(pair) % len(field))
    jobs = {
        (field[a].name, field[b].name): partial(_duel, field[a], field[b], rules) for a, b in pairs
    }
    return pool.run("Tournament", jobs)
