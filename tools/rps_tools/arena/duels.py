"""This module plays brains and bots against each other, and says whether a lead is beyond luck."""

from collections.abc import Sequence
from functools import partial

from rps_tools.arena.entrants import Entrant, dice
from rps_tools.arena.games import Game, play
from rps_tools.arena.scores import Estimate, FieldResult, Scores, learning_curve, net_wins
from rps_tools.bots.adapters import ROUNDS
from rps_tools.sandbox.pool import Pool

GAMES = 20
# Luck gives a lead of this many standard errors in 1 duel in 25 at five games, and 1 in 130 at 20.
_CLEAR = 3
_FEWEST_GAMES = 5


def _play_game(entrant: Entrant, rival: Entrant, game: int, seed: int) -> Game:
    return play(
        entrant.seat(dice(seed, "duel", game, "brain")),
        rival.seat(dice(seed, "duel", game, "rival")),
        ROUNDS,
    )


def run(
    entrants: Sequence[Entrant], rivals: Sequence[Entrant], games: int, seed: int, pool: Pool
) -> FieldResult:
    jobs = {
        (entrant.name, rival.name, game): partial(_play_game, entrant, rival, game, seed)
        for entrant in entrants
        for rival in rivals
        for game in range(games)
    }
    played = pool.run("Duels", jobs)
    scores, notes = {}, []
    for name in (entrant.name for entrant in entrants):
        series = {r.name: [played[name, r.name, game] for game in range(games)] for r in rivals}
        against = {rival: net_wins(own, per=100) for rival, own in series.items()}
        curve = learning_curve([game for own in series.values() for game in own])
        scores[name] = Scores(against, against, curve)
        notes += [verdict(name, rival, lead, games) for rival, lead in against.items()]
    title = f"Duels of {ROUNDS:,} rounds"
    return FieldResult("duels", title, "net wins per 100 rounds", games, scores, notes)


def verdict(entrant: str, rival: str, lead: Estimate, games: int) -> str:
    if games < _FEWEST_GAMES:
        return f"{entrant} against {rival} takes at least {_FEWEST_GAMES} games to call."
    if abs(lead.mean) <= _CLEAR * (lead.standard_error or 0):
        return f"{entrant} against {rival} is too close to call."
    winner, loser = (entrant, rival) if lead.mean > 0 else (rival, entrant)
    return f"{winner} is better than {loser} head to head, by {abs(lead.mean):.1f} wins per 100."
