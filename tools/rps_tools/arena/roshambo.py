"""The programs of the International RoShamBo Programming Competition, from open-spiel.

The three measures are those of Lanctot et al. 2023, arXiv 2303.03196.
"""

import ctypes
import sys
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from rps_tools.arena.entrants import any_files, dice, seat
from rps_tools.arena.games import Game, Side, play
from rps_tools.arena.scores import (
    Estimate,
    FieldResult,
    Scores,
    average,
    difference,
    learning_curve,
    net_wins,
)
from rps_tools.common.errors import import_extra
from rps_tools.sandbox.workers import run_jobs

ROUNDS = 1000
GAMES = 10
# The worst of 43 noisy results is mostly bad luck: it makes even random play look exploitable.
# So the toughest few programs play again, for longer, and only those fresh games count.
_FINALISTS = 4
_FINAL_SERIES = 4
# The programs draw from the C library's random(), which only POSIX lets us seed from outside.
CAN_SEED = sys.platform != "win32"


@cache
def _pyspiel() -> Any:
    return import_extra("pyspiel", "roshambo")


def program_names() -> list[str]:
    return sorted(_pyspiel().roshambo_bot_names())


class Program:
    """One of the competition's programs, behind the interface of a brain."""

    def __init__(self, name: str) -> None:
        rules = f"repeated_game(stage_game=matrix_rps(),num_repetitions={ROUNDS})"
        self.state = _pyspiel().load_game(rules).new_initial_state()
        self.bot = _pyspiel().make_roshambo_bot(0, name, ROUNDS)

    def choose(self) -> int:
        return int(self.bot.step(self.state))

    def observe(self, their_move: int, own_move: int) -> None:
        self.state.apply_actions([own_move, their_move])


def _play_series(entrant: str, opponent: str, games: int, seed: int, series: int) -> list[Game]:
    played = []
    for game in range(games):
        chance = dice(seed, opponent, series, game)
        if CAN_SEED:
            ctypes.CDLL(None).srandom(chance.getrandbits(31))
        side: Side = Program(entrant) if entrant in program_names() else seat(entrant, chance)
        played.append(play(side, Program(opponent), ROUNDS))
    return played


def run(entrants: Sequence[str], games: int, seed: int, processes: int) -> FieldResult:
    """An entrant is a brain or, to check this harness against the paper, one of the programs."""
    programs = program_names()
    jobs = {
        (entrant, program): partial(_play_series, entrant, program, games, seed, 0)
        for entrant in entrants
        for program in programs
    }
    played = run_jobs("RoShamBo programs", jobs, processes, any_files(entrants))
    against = {
        entrant: {program: net_wins(played[entrant, program], per=ROUNDS) for program in programs}
        for entrant in entrants
    }
    worst = _worst_results(against, games, seed, processes)

    scores = {}
    for entrant in entrants:
        population = average(list(against[entrant].values()))
        exploitability = Estimate(-worst[entrant].mean, worst[entrant].standard_error)
        summary = {
            "population return": population,
            "exploitability": exploitability,
            "aggregate": difference(population, exploitability),
        }
        curve = learning_curve([game for name in programs for game in played[entrant, name]])
        scores[entrant] = Scores(summary, against[entrant], curve)
    notes = [
        f"Exploitability is the largest loss to one program, from {_FINAL_SERIES * games} fresh "
        f"games against each of the {_FINALISTS} toughest. Lower is better."
    ]
    if not CAN_SEED:
        notes.append("The programs' dice cannot be seeded on this system, so runs will differ.")
    title = f"{len(programs)} RoShamBo programs"
    return FieldResult("roshambo", title, "net wins per 1,000 rounds", games, scores, notes)


def _worst_results(
    against: dict[str, dict[str, Estimate]], games: int, seed: int, processes: int
) -> dict[str, Estimate]:
    finalists = {
        entrant: sorted(results, key=lambda program: results[program].mean)[:_FINALISTS]
        for entrant, results in against.items()
    }
    rematches = range(1, _FINAL_SERIES + 1)
    jobs = {
        (entrant, program, series): partial(_play_series, entrant, program, games, seed, series)
        for entrant, programs in finalists.items()
        for program in programs
        for series in rematches
    }
    played = run_jobs("The toughest programs again", jobs, processes, any_files(against))
    worst = {}
    for entrant, programs in finalists.items():
        results = [
            net_wins((game for n in rematches for game in played[entrant, program, n]), per=ROUNDS)
            for program in programs
        ]
        worst[entrant] = min(results, key=lambda result: result.mean)
    return worst
