"""This module scores brains against the International RoShamBo Programming Competition's bots.

The programs come from the open-spiel package.

The three measures are those of Lanctot et al. 2023, arXiv 2303.03196.
"""

import ctypes
import sys
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

from rps.brains import Brain
from rps_tools.arena.entrants import Entrant, Randrange, dice
from rps_tools.arena.games import Game, play
from rps_tools.arena.scores import (
    Estimate,
    FieldResult,
    Scores,
    average,
    difference,
    learning_curve,
    net_wins,
)
from rps_tools.common.errors import CommandError, import_extra
from rps_tools.sandbox.pool import Pool

ROUNDS = 1000
GAMES = 10
# The worst of 43 noisy results is mostly bad luck: it makes even random play look exploitable.
# So the toughest few programs play again, for longer, and only those fresh games count.
_FINALISTS = 4
_FINAL_SERIES = 4
# The programs draw from the C library's random(), which only POSIX lets us seed from outside.
CAN_SEED = sys.platform != "win32"


def _pyspiel() -> Any:
    return import_extra("pyspiel", "roshambo")


def program_names() -> list[str]:
    return sorted(_pyspiel().roshambo_bot_names())


class Program(Brain):
    """One of the competition's programs, behind the interface of a brain."""

    def __init__(self, name: str) -> None:
        rules = f"repeated_game(stage_game=matrix_rps(),num_repetitions={ROUNDS})"
        self.state = _pyspiel().load_game(rules).new_initial_state()
        self.bot = _pyspiel().make_roshambo_bot(0, name, ROUNDS)

    def choose(self) -> int:
        return int(self.bot.step(self.state))

    def observe(self, player_move: int, machine_move: int) -> None:
        self.state.apply_actions([machine_move, player_move])


class EnteredProgram(Entrant):
    """Measured in a brain's place, to check this field against the paper."""

    def make(self, randrange: Randrange) -> Brain:
        return Program(self.name)


def seed_programs(chance: Random) -> None:
    if CAN_SEED:
        ctypes.CDLL(None).srandom(chance.getrandbits(31))


def check_programs(names: Sequence[str]) -> None:
    """Also that the extra is there, before any game is played."""
    known = program_names()
    for name in names:
        if name not in known:
            raise CommandError(f"there is no program {name!r}; choose from {', '.join(known)}")


def _play_series(entrant: Entrant, opponent: str, games: int, seed: int, series: int) -> list[Game]:
    played = []
    for game in range(games):
        chance = dice(seed, opponent, series, game)
        seed_programs(chance)
        played.append(play(entrant.seat(chance), Program(opponent), ROUNDS))
    return played


def run(entrants: Sequence[Entrant], games: int, seed: int, pool: Pool) -> FieldResult:
    programs = program_names()
    jobs = {
        (entrant, program): partial(_play_series, entrant, program, games, seed, 0)
        for entrant in entrants
        for program in programs
    }
    played = pool.run("RoShamBo programs", jobs)
    against = {
        entrant: {program: net_wins(played[entrant, program], per=ROUNDS) for program in programs}
        for entrant in entrants
    }
    worst = _worst_results(against, games, seed, pool)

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
        scores[entrant.name] = Scores(summary, against[entrant], curve)
    notes = [
        f"Exploitability is the largest loss to one program, from {_FINAL_SERIES * games} fresh "
        f"games against each of the {_FINALISTS} toughest. Lower is better."
    ]
    if not CAN_SEED:
        notes.append("The programs' dice cannot be seeded on this system, so runs will differ.")
    title = f"{len(programs)} RoShamBo programs"
    return FieldResult("roshambo", title, "net wins per 1,000 rounds", games, scores, notes)


def _worst_results(
    against: dict[Entrant, dict[str, Estimate]], games: int, seed: int, pool: Pool
) -> dict[Entrant, Estimate]:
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
    played = pool.run("The toughest programs again", jobs)
    worst = {}
    for entrant, programs in finalists.items():
        results = [
            net_wins((game for n in rematches for game in played[entrant, program, n]), per=ROUNDS)
            for program in programs
        ]
        worst[entrant] = min(results, key=lambda result: result.mean)
    return worst
