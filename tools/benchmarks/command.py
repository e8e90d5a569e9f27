"""Speed and memory, on an emulated Pico or under MicroPython."""

import argparse
import os
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

from benchmarks import endurance, exhibit, heap, returning, soak, speed
from rps.brains import DEFAULT, NAMES
from rps_tools import recordings
from rps_tools.common.errors import CommandError
from rps_tools.emulator.pico import board_id_of

_TAPS = 32


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "benchmark",
        nargs="?",
        choices=_BENCHMARKS,
        default="speed",
        help="speed (the default), heap, soak and exhibit-heap need PICO_UF2; "
        "memory needs micropython",
    )
    parser.add_argument(
        "--brain", action="append", type=str.lower, choices=NAMES, help="only this one; repeatable"
    )
    parser.add_argument("--rounds", type=int, help="for soak (400) and memory (100,000)")
    parser.add_argument("--laps", type=int, choices=(1, 2), default=2, help="for heap")
    parser.add_argument("--visitors", type=int, help="for exhibit (300) and exhibit-heap (24)")
    parser.add_argument("--people", type=Path, metavar="FILE", help="recorded games, for returning")
    parser.add_argument("--source", action="store_true", help="install .py, and not .mpy")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    try:
        _run(_parser().parse_args(argv))
    except CommandError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _run(args: argparse.Namespace) -> None:
    if args.rounds is not None and args.rounds < 10:
        raise CommandError("--rounds must be at least 10")
    if args.visitors is not None and args.visitors < 1:
        raise CommandError("--visitors must be at least 1")
    Console(width=132).print(_BENCHMARKS[args.benchmark](args))


def _board(args: argparse.Namespace) -> dict[str, Any]:
    return {"compiled": not args.source}


def _emulated(args: argparse.Namespace) -> str:
    return f"Emulated {board_id_of()}{', from source' if args.source else ''}"


def _table(title: str, *columns: str) -> Table:
    table = Table(title=title, box=box.SIMPLE)
    for place, column in enumerate(columns):
        table.add_column(column, justify="right" if place else "left")
    return table


def _optional(value: float | None, scale: int = 1) -> str:
    return "-" if value is None else f"{value / scale:.1f}"


def _speed(args: argparse.Namespace) -> Table:
    names = list(args.brain or NAMES)
    names += [speed.WATCHED] * (DEFAULT in names) + [speed.SIMPLEST]
    table = _table(
        f"{_emulated(args)}, with sound and lights",
        "brain",
        "ready s\nfirst",
        "\nlater",
        "menu ms",
        "picture ms\nmedian",
        "\nslowest",
        "by a\nrewrite",
        "fast taps\nplayed",
    )
    # The work is done in the emulators' own processes.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = pool.map(lambda name: speed.measure(name, _TAPS, **_board(args)), names)
        for result in track(results, "Measuring", len(names), console=Console(stderr=True)):
            table.add_row(
                result.name,
                f"{result.first_ready_ms / 1000:.2f}",
                f"{result.ready_ms / 1000:.2f}",
                _optional(result.menu_ms),
                f"{median(result.picture_ms):.1f}",
                f"{max(result.picture_ms):.1f}",
                _optional(result.by_rewrite_ms),
                f"{result.taps_played} of {result.taps}",
            )
    return table


def _soak(args: argparse.Namespace) -> Table:
    table = _table(
        f"{_emulated(args)}, with a menu visit each lap",
        "brain",
        "rounds",
        "slowest thinking ms",
        "least free bytes",
    )
    for brain in args.brain or ["champion"]:
        laps = soak.laps(brain, args.rounds or 400, **_board(args))
        for played, microseconds, free in track(laps, brain, console=Console(stderr=True)):
            table.add_row(brain, str(played), _optional(microseconds, 1000), f"{free:,}")
    return table


def _memory(args: argparse.Namespace) -> Table:
    rounds = args.rounds or 100_000
    table = _table(
        f"Most heap in use, of {endurance.HEAP_KB} KB, in {rounds:,} rounds under MicroPython",
        "brain",
        "first half",
        "second half",
    )
    interpreter = endurance.micropython()
    for brain in track(args.brain or NAMES, "Playing", console=Console(stderr=True)):
        reports = endurance.play(interpreter, brain, rounds, max(rounds // 100, 1))
        used = [report.heap_used for report in reports]
        half = len(used) // 2
        table.add_row(brain, f"{max(used[:half]):,}", f"{max(used[half:]):,}")
    return table


def _heap(args: argparse.Namespace) -> Table:
    table = _table(f"{_emulated(args)}: every page", "brain", "least free bytes", "in the scene")
    brains = args.brain or NAMES
    laps = heap.laps(brains, args.laps, **_board(args))
    for brain, worst in track(
        laps, "Touring", 1 + args.laps * len(brains), console=Console(stderr=True)
    ):
        table.add_row(brain, f"{worst.free:,}", worst.scene)
    return table


def _days(title: str, days: dict[str, exhibit.Day]) -> Table:
    table = _table(
        title, "chip", "hours", "rounds in the log", "rows", "nvm erases", "spare writes"
    )
    for chip, day in days.items():
        logged = f"{day.rounds_logged:,} of {day.rounds:,}"
        counts = (f"{count:,}" for count in (day.rows, day.nvm_erases, day.spare_writes))
        table.add_row(chip, f"{day.hours:.1f}", logged, *counts)
    return table


def _exhibit(args: argparse.Namespace) -> Table:
    visitors = args.visitors or 300
    chips = track(exhibit.PLATFORMS.items(), "Visiting", console=Console(file=sys.stderr))
    days = {name: exhibit.simulated_day(chip, visitors) for name, chip in chips}
    return _days(f"{visitors} visitors on the simulator", days)


def _exhibit_heap(args: argparse.Namespace) -> Table:
    day, free = exhibit.emulated_day(args.visitors or 24, **_board(args))
    table = _days(f"{_emulated(args)}: {len(free)} visitors", {"RP2": day})
    table.caption = "Free bytes after each visit: " + " ".join(f"{count:,}" for count in free)
    return table


def _returning_players(args: argparse.Namespace) -> Table:
    if not args.people:
        raise CommandError("name a file of recorded games with --people")
    title = f"Net wins in 100 rounds, against people who come back after {returning.AWAY_AFTER}"
    table = _table(title, "brain", "all kept", "relearned", "nothing kept", "cost of relearning")
    games = recordings.read(args.people)
    for brain in args.brain or ["champion"]:
        found = returning.measure(brain, games)
        table.add_row(brain, *(f"{one.mean:.1f} ±{one.standard_error or 0:.1f}" for one in found))
    return table


_BENCHMARKS = {
    "speed": _speed,
    "heap": _heap,
    "soak": _soak,
    "memory": _memory,
    "returning": _returning_players,
    "exhibit": _exhibit,
    "exhibit-heap": _exhibit_heap,
}
