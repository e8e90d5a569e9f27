"""Brains and bots against each other."""

from collections.abc import Sequence
from functools import partial

from rps_tools.arena.entrants import any_files, dice, seat
from rps_tools.arena.games import Game, play
from rps_tools.arena.scores import Estimate, FieldResult, Scores, learning_curve, net_wins
from rps_tools.bots.adapters import ROUNDS
from rps_tools.sandbox.workers import run_jobs

GAMES = 20
# Luck gives a lead of this many standard errors in 1 duel in 25 at five games, and 1 in 130 at 20.
_CLEAR = 3
_FEWEST_GAMES = 5


def _play_game(entrant: str, rival: str, game: int, seed: int) -> Game:
    return play(
        seat(entrant, dice(seed, "duel", game, "brain")),
        seat(rival, dice(seed, "duel", game, "rival")),
        ROUNDS,
    )


def run(
    entrants: Sequence[str], rivals: Sequence[str], games: int, seed: int, processes: int
) -> FieldResult:
    jobs = {
        (entrant, rival, game): partial(_play_game, entrant, rival, game, seed)
        for entrant in entrants
        for rival in rivals
        for game in range(games)
    }
    played = run_jobs("Duels", jobs, processes, any_files([*entrants, *rivals]))
    scores, notes = {}, []
    for entrant in entrants:
        series = {rival: [played[entrant, rival, n] for n in range(games)] for rival in rivals}
        against = {rival: net_wins(series[rival], per=100) for rival in rivals}
        curve = learning_curve([game for rival in rivals for game in series[rival]])
        scores[entrant] = Scores(against, against, curve)
        notes += [verdict(entrant, rival, against[rival], games) for rival in rivals]
    title = f"Duels of {ROUNDS:,} rounds"
    return FieldResult("duels", title, "net wins per 100 rounds", games, scores, notes)


def verdict(entrant: str, rival: str, lead: Estimate, games: int) -> str:
    if games < _FEWEST_GAMES:
        return f"{entrant} against {rival} takes at least {_FEWEST_GAMES} games to call."
    if abs(lead.mean) <= _CLEAR * (lead.standard_error or 0):
        return f"{entrant} against {rival} is too close to call."
    winner, loser = (entrant, rival) if lead.mean > 0 else (rival, entrant)
    return f"{winner} is better than {loser} head to head, by {abs(lead.mean):.1f} wins per 100."
