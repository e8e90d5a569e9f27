"""This module scores brains against the scripted players that players.py defines."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from rps_tools.arena.entrants import Entrant, dice
from rps_tools.arena.games import Game, Side, play
from rps_tools.arena.players import HABITS, Biased, Cycle, Habit, Switcher, Tenth
from rps_tools.arena.scores import FieldResult, Scores, average, learning_curve, net_wins
from rps_tools.sandbox.pool import Pool

ROUNDS = 300
GAMES = 5

_STAYS = partial(Habit, ("repeat", "alternate", "repeat"))
_LEAVES = partial(Habit, ("alternate", "repeat", "alternate"))
_CYCLES = ("R", "RP", "RPS", "RSP", "RRPPSS", "RPSSP")
_BIASES = ((40, 30, 30), (25, 50, 25), (10, 20, 70))

GROUPS: dict[str, dict[str, Callable[[Random], Side]]] = {
    "habits": {"/".join(habit): partial(Habit, habit) for habit in HABITS},
    "tenth": {"tenth strategy": Tenth},
    "cycles": {f"cycle {letters}": partial(Cycle, letters) for letters in _CYCLES},
    "biased": {"biased R{} P{} S{}".format(*bias): partial(Biased, bias) for bias in _BIASES},
    "switchers": {
        "habit flips at half time": partial(Switcher, (_STAYS, _LEAVES), ROUNDS // 2),
        "habit flips every 30": partial(Switcher, (_STAYS, _LEAVES), 30),
        "cycle turns at half time": partial(
            Switcher, (partial(Cycle, "RPS"), partial(Cycle, "RSP")), ROUNDS // 2
        ),
        "new favourite every 50": partial(Switcher, [partial(Cycle, move) for move in "RSP"], 50),
    },
}
PLAYERS = {name: player for group in GROUPS.values() for name, player in group.items()}


def _play_series(entrant: Entrant, opponent: str, games: int, seed: int) -> list[Game]:
    return [
        play(
            entrant.seat(dice(seed, opponent, game, "brain")),
            PLAYERS[opponent](dice(seed, opponent, game, "player")),
            ROUNDS,
        )
        for game in range(games)
    ]


def run(entrants: Sequence[Entrant], games: int, seed: int, pool: Pool) -> FieldResult:
    jobs = {
        (entrant, opponent): partial(_play_series, entrant, opponent, games, seed)
        for entrant in entrants
        for opponent in PLAYERS
    }
    played = pool.run("Scripted players", jobs)
    scores = {}
    for entrant in entrants:
        against = {name: net_wins(played[entrant, name], per=100) for name in PLAYERS}
        summary = {
            group: average([against[name] for name in names]) for group, names in GROUPS.items()
        }
        summary["all"] = average(list(against.values()))
        curve = learning_curve([game for name in PLAYERS for game in played[entrant, name]])
        scores[entrant.name] = Scores(summary, against, curve)
    title = f"{len(PLAYERS)} scripted players"
    return FieldResult("scripted", title, "net wins per 100 rounds", games, scores)
