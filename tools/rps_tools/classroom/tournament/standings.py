"""This module ranks a tournament's entries, and works out how much of the order may be luck."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot, sqrt

from rps_tools.arena.scores import Estimate, average, estimate
from rps_tools.classroom.tournament.schedule import Played, Tally

# In standard errors. Among 30 entries there are 435 pairs, and luck would pass a lower bar in many.
_CLEAR = 3


@dataclass(frozen=True)
class Duel:
    lead: Estimate  # Net wins per 100 rounds.
    verdict: int  # +1 for a clear win, -1 for a clear loss, and 0 if it is too close to call.


@dataclass(frozen=True)
class Standing:
    name: str
    place: int
    best_place: int  # These two bound the places that luck could have given it.
    worst_place: int
    score: Estimate  # Its mean lead over the others.
    duels: dict[str, Duel]

    def opponents(self, verdict: int) -> list[str]:
        return [name for name, duel in self.duels.items() if duel.verdict == verdict]


def judge(games: Sequence[Tally], rounds: int) -> Duel:
    """A few games can agree by luck, so the lead must also be more than tossed coins would give."""
    lead = estimate([100 * (won - lost) / rounds for won, lost in games])
    coins = 100 * sqrt(sum(won + lost for won, lost in games)) / (rounds * len(games))
    if lead.standard_error is None:
        lead = Estimate(lead.mean, coins)
    clear = abs(lead.mean) > _CLEAR * max(lead.standard_error or 0, coins)
    return Duel(lead, (1 if lead.mean > 0 else -1) if clear else 0)


def rank(names: Sequence[str], played: Played, rounds: int) -> list[Standing]:
    """Best first."""
    duels: dict[str, dict[str, Duel]] = {name: {} for name in names}
    for (first, second), games in played.items():
        duels[first][second] = judge(games, rounds)
        duels[second][first] = judge([Tally(lost, won) for won, lost in games], rounds)
    scores = {
        name: average([duel.lead for duel in own.values()]) if own else Estimate(0, None)
        for name, own in duels.items()
    }
    means = {name: round(score.mean, 9) for name, score in scores.items()}  # So that ties tie.
    order = sorted(duels, key=lambda name: (-means[name], name))

    def clearly_above(one: str, other: str) -> bool:
        errors = [scores[name].standard_error or 0 for name in (one, other)]
        # What one gains in their own duel the other loses, so that luck counts twice over.
        shared = (duels[one][other].lead.standard_error or 0) / (len(order) - 1)
        return means[one] - means[other] > _CLEAR * hypot(*errors, shared, shared)

    standings = []
    for name in order:
        others = [other for other in order if other != name]
        standings.append(
            Standing(
                name,
                place=1 + sum(means[other] > means[name] for other in others),
                best_place=1 + sum(clearly_above(other, name) for other in others),
                worst_place=len(order) - sum(clearly_above(name, other) for other in others),
                score=scores[name],
                duels={other: duels[name][other] for other in others},
            )
        )
    return standings
