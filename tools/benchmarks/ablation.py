"""This benchmark scores the champion brain without each of its parts in turn.

Run it with `python -m benchmarks.ablation FILE`.

It needs the `roshambo` extra, and takes 10 to 25 minutes. Each variant is trained afresh, and each
bet counts at its average result. These are its results for adaptive.csv. The first two columns are
per 100 rounds, against people whom it was not trained on. The others are per 1,000, from 10 games
against each opponent. A step is how a move differs from the one before.

    Without                 People  First 30  All programs  Worst program  Insider
    nothing                   34.4      21.3    319.4 ±1.2      -8.2 ±3.9    -13.7
    how others play           33.4      19.3    317.4 ±1.2      -8.9 ±2.3    -13.7
    old rounds                34.3      21.5    306.7 ±1.1      -7.3 ±1.2    -13.7
    tallies of your moves     33.4      21.3    305.5 ±1.2      -6.6 ±5.3    -13.7
    tallies of your steps     33.5      19.7    305.3 ±1.1      -9.2 ±1.5    -13.7
    tallies of its own play   33.7      21.0    291.0 ±1.2      -7.1 ±4.1    -13.7
    first trust               29.9       7.4    329.1 ±2.7      -7.7 ±3.5    -13.7
    the long record           34.1      21.4    264.8 ±2.2     -13.2 ±0.3    -13.7
    the short record          34.1      21.0    318.0 ±1.4      -8.5 ±1.8    -13.7
    the cube                  34.3      21.3    300.6 ±1.2     -12.3 ±1.0    -13.7
    credit for the miss       33.4      21.3    313.7 ±1.6      -4.2 ±2.7    -13.7
    the bank                  34.5      21.5    319.7 ±1.1     -20.8 ±2.0   -999.0

The short record is worth the least, and stays because it shares all its code with the long one.
"""

import argparse
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rps.brains.champion import Champion
from rps.brains.champion.bank import ALL_IN, Bank
from rps.brains.champion.experts import (
    EXPERTS,
    MY_MOVE,
    MY_STEP,
    UNIT,
    YOUR_MOVE,
    YOUR_STEP,
    Experts,
)
from rps.rules import outcome
from rps_tools.arena import holdout, insider, roshambo
from rps_tools.arena.entrants import Randrange, dice
from rps_tools.arena.games import GAIN, Side
from rps_tools.arena.report import print_table
from rps_tools.arena.scores import Estimate, average, estimate
from rps_tools.commands.options import positive
from rps_tools.common.errors import CommandError
from rps_tools.recordings import Recording, read
from rps_tools.sandbox.pool import Pool, all_cores
from rps_tools.training import champion

_OPENING = 30


def _experts(chosen: Callable[[str, int, int], bool]) -> tuple[int, ...]:
    return tuple(number for number, expert in enumerate(EXPERTS) if chosen(*expert[:3]))


def _talliers(*kinds: int) -> tuple[int, ...]:
    return _experts(lambda clue, count, kind: count > 0 and kind in kinds)


class _Smaller(Experts):
    silent: tuple[int, ...] = ()

    def form_hunches(self, situations: dict[str, int], last_round: int) -> None:
        super().form_hunches(situations, last_round)
        for number in self.silent:
            for row in self.hunches:
                row[number] = 0


class _NoFirstTrust(Experts):
    def __init__(self, crowd: str, first_trust: str) -> None:
        super().__init__(crowd, "0 0 " * len(EXPERTS))


class _NoLongRecord(Experts):
    def __init__(self, crowd: str, first_trust: str) -> None:
        super().__init__(crowd, first_trust)
        del self.records[0]


class _NoShortRecord(Experts):
    def __init__(self, crowd: str, first_trust: str) -> None:
        super().__init__(crowd, first_trust)
        del self.records[1]


class _NoCube(Experts):
    """Trust grows in step with a record: by 0.3% of full trust for each round called right."""

    def vote(self) -> None:
        forecast = 0j
        for number, hunch in enumerate(zip(*self.hunches, strict=True)):
            record = sum(complex(x[number], y[number]) for x, y, _, _ in self.records)
            trust = complex(*self.first_trust[number]) + 3 * record / UNIT**2
            forecast += trust * complex(*hunch) / UNIT
        self.x, self.y = round(forecast.real), round(forecast.imag)


class _NoMiss(Experts):
    """Credit is for pointing to the move, whatever the forecast was."""

    def learn(self, moves: tuple[int, int]) -> None:
        self.x = self.y = 0
        super().learn(moves)


class _NoBank(Bank):
    def stake(self) -> int:
        return ALL_IN


class Variant(NamedTuple):
    panel: type[Experts] = _Smaller
    bank: type[Bank] = Bank
    silent: tuple[int, ...] = ()

    def build(self, values: champion.Values, randrange: Randrange) -> Champion:
        brain = champion.build(values, randrange, self.panel)
        brain.bank = self.bank()
        if isinstance(brain.experts, _Smaller):
            brain.experts.silent = self.silent
        return brain


VARIANTS = {
    "nothing": Variant(),
    "how others play": Variant(
        silent=_experts(lambda clue, count, kind: clue == "how others play")
    ),
    "old rounds": Variant(silent=_experts(lambda clue, count, kind: "old rounds" in clue)),
    "tallies of your moves": Variant(silent=_talliers(YOUR_MOVE)),
    "tallies of your steps": Variant(silent=_talliers(YOUR_STEP)),
    "tallies of its own play": Variant(silent=_talliers(MY_MOVE, MY_STEP)),
    "first trust": Variant(_NoFirstTrust),
    "the long record": Variant(_NoLongRecord),
    "the short record": Variant(_NoShortRecord),
    "the cube": Variant(_NoCube),
    "credit for the miss": Variant(_NoMiss),
    "the bank": Variant(bank=_NoBank),
}


def _expected_gain(brain: Champion, player_move: int) -> float:
    """The gain over all throws of the dice, which shows small differences in fewer games."""
    return brain.stake and brain.stake / ALL_IN * GAIN[outcome(player_move, brain.move)]


def _play(brain: Champion, opponent: Side) -> float:
    total = 0.0
    for _ in range(roshambo.ROUNDS):
        machine_move, player_move = brain.choose(), opponent.choose()
        total += _expected_gain(brain, player_move)
        brain.observe(player_move, machine_move)
        opponent.observe(machine_move, player_move)
    return total


def _replay(brain: Champion, recording: Recording) -> list[float]:
    gains = []
    for player_move, recorded_move in recording.rounds():
        gains.append(_expected_gain(brain, player_move))
        brain.observe(player_move, recorded_move)
    return gains


def _against_program(make: Callable[[Randrange], Champion], name: str, games: int) -> Estimate:
    totals = []
    for game in range(games):
        chance = dice("ablation", name, game)
        roshambo.seed_programs(chance)
        totals.append(_play(make(chance.randrange), roshambo.Program(name)))
    return estimate(totals)


def _per_hundred(games: Iterable[Sequence[float]]) -> Estimate:
    gains = [gain for game in games for gain in game]
    return Estimate(100 * sum(gains) / len(gains), None)


def measure(variant: Variant, recordings: Sequence[Recording], games: int) -> dict[str, Estimate]:
    """Each variant is trained afresh, so that its other parts can make up for the missing one."""
    replays = []
    for training, scored in holdout.split(recordings, seed=0):
        values = champion.fit(training, variant.silent)
        replays += [_replay(variant.build(values, dice().randrange), game) for game in scored]

    make = partial(variant.build, champion.fit(recordings, variant.silent))
    programs = [_against_program(make, name, games) for name in roshambo.program_names()]
    milked = [
        _play(make(dice("brain", game).randrange), insider.Insider(make, dice("insider", game)))
        for game in range(games)
    ]
    return {
        "people": _per_hundred(replays),
        f"first {_OPENING}": _per_hundred(game[:_OPENING] for game in replays),
        "all programs": average(programs),
        "worst program": min(programs, key=lambda result: result.mean),
        "insider": estimate(milked),
    }


def run(recordings: Sequence[Recording], games: int, processes: int) -> None:
    if len({recording.player for recording in recordings}) < 2:
        raise CommandError("this needs games of two people or more: one to train, one to score")
    roshambo.program_names()  # A missing extra is reported now, and not after minutes of work.
    jobs = {
        name: partial(measure, variant, recordings, games) for name, variant in VARIANTS.items()
    }
    with Pool(processes) as pool:
        rows = pool.run("Leaving out each part", jobs)
    print("Expected net wins: per 100 rounds against people, and per 1,000 against the rest\n")
    print_table("without", rows)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.ablation", description="Scores the champion without each part."
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="recorded games")
    parser.add_argument("--games", type=positive, default=10, help="against each program")
    parser.add_argument("--jobs", type=positive, default=all_cores(), help="processes")
    args = parser.parse_args()
    try:
        run([game for path in args.files for game in read(path)], args.games, args.jobs)
    except CommandError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
