"""`rps tournament` plays every brain and bot in a folder against every other."""

import argparse
import sys
from functools import partial
from pathlib import Path

from rps_tools.arena.entrants import BUILT_IN
from rps_tools.arena.roster import Roster
from rps_tools.bots import adapters
from rps_tools.classroom.tournament import entries, results, schedule, standings
from rps_tools.commands.options import brain_or_file, positive
from rps_tools.common import outputs
from rps_tools.common.errors import CommandError
from rps_tools.common.user_text import counted
from rps_tools.sandbox.pool import Pool, all_cores
from rps_tools.sandbox.supervised_job import Limits

_RIGHTS = "Each entry is a program that runs with your rights, and can do whatever you can."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"{_RIGHTS} Enter only files that you trust."
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help="holds a .py file for each entry"
    )
    parser.add_argument(
        "--brain",
        nargs="+",
        action="extend",
        default=[],
        type=partial(brain_or_file, BUILT_IN),
        metavar="NAME",
        help=f"enter these too: a FILE.py, or {', '.join(BUILT_IN)}",
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write a web page")
    parser.add_argument("--json", type=Path, metavar="FILE", help="write the results as JSON")
    for flag, default, meaning in (
        ("--games", 5, "games for each pair"),
        ("--rounds", 300, f"rounds in a game, up to {adapters.ROUNDS}"),
        ("--time-limit", 10, "seconds that an entry may take in a game; half that for one move"),
        ("--jobs", all_cores(), "processes"),
    ):
        explained = f"{meaning} (default: {default})"
        parser.add_argument(flag, type=positive, default=default, metavar="N", help=explained)
    parser.add_argument("--seed", type=int, default=0, help="for all dice (default: 0)")


def run(args: argparse.Namespace) -> None:
    if args.rounds > adapters.ROUNDS:
        raise CommandError(f"bots expect at most {adapters.ROUNDS:,} rounds; ask for more --games")
    outputs.check((args.output, results.PAGE), (args.json, results.JSON))
    written = [path.resolve() for path in (args.output, args.json) if path]
    files, notes = entries.find(args.folder, written)
    wanted = [*files, *args.brain]
    if (count := len(set(wanted))) < 2:
        found = f"{args.folder} has {counted(count, 'entry', 'entries')}"
        advice = "Add a .py file, or --brain classic."
        raise CommandError(" ".join([f"{found}, and a tournament needs two.", advice, *notes]))
    roster = Roster(wanted)

    print(_RIGHTS, file=sys.stderr)
    rules = schedule.Rules(args.games, args.rounds, args.seed)
    limits = Limits(args.time_limit / 2, args.time_limit, "; --time-limit allows more")
    with Pool(args.jobs, limits) as pool:
        played = roster.despite_faults(
            lambda: schedule.play_all(roster.playing(wanted), rules, pool)
        )
        remarks = roster.remarks(pool)
    remarks.notes.extend(notes)
    ranked = standings.rank([each.name for each in roster.playing(wanted)], played, args.rounds)
    outcome = results.Results(rules, ranked, remarks)

    if args.json:
        results.write_json(args.json, outcome)
    if args.output:
        results.write_page(args.output, outcome)
    results.show(outcome)
    if not ranked:
        raise CommandError("every entry failed")
