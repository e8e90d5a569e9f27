"""`rps arena` measures the brains against programs and people."""

import argparse
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from rps_tools import recordings
from rps_tools.arena import duels, insider, people, plot, report, roshambo, scripted
from rps_tools.arena.entrants import BUILT_IN
from rps_tools.arena.schedule import LIVE_FIELDS, Schedule
from rps_tools.commands.options import JOIN_NAMES_HELP, brain_or_file, positive
from rps_tools.common import outputs
from rps_tools.common.errors import CommandError
from rps_tools.recordings.layout import USUAL_NAMES, Layout, plain
from rps_tools.sandbox.pool import Pool, all_cores
from rps_tools.sandbox.supervised_job import usual_limits
from rps_tools.training import TRAINERS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    def add_list(flag: str, **options: Any) -> None:
        parser.add_argument(flag, nargs="+", action="extend", default=[], **options)

    add_list(
        "--field",
        type=str.lower,
        choices=LIVE_FIELDS,
        help="the opponents (default: scripted, unless --people, --versus or --program is given)",
    )
    add_list(
        "--people", type=Path, metavar="FILE", help="replay the games in these files and folders"
    )
    parser.add_argument("--join-names", action="store_true", help=JOIN_NAMES_HELP)
    add_list(
        "--brain",
        type=partial(brain_or_file, BUILT_IN),
        metavar="NAME",
        help=f"which to measure: a FILE.py, or {', '.join(BUILT_IN)} (default: all but the last)",
    )
    add_list(
        "--versus",
        type=partial(brain_or_file, BUILT_IN),
        metavar="NAME",
        help="play duels against these brains or files",
    )
    add_list(
        "--program",
        type=str.lower,
        metavar="NAME",
        help="measure a RoShamBo program, such as greenberg, in the roshambo field",
    )
    add_list(
        "--columns",
        type=_column,
        metavar="ROLE=NAME",
        help=f"where each row is a round, which column is the {', '.join(USUAL_NAMES)}",
    )
    add_list(
        "--moves",
        metavar="CODE",
        help="where each row is a round, the codes for rock, paper, scissors, and any timeouts",
    )
    add_list(
        "--first-to",
        type=positive,
        metavar="N",
        help="also say how often a brain wins its first match to N against recorded people",
    )
    parser.add_argument(
        "--games",
        type=positive,
        metavar="N",
        help=f"games against each opponent (default: scripted {scripted.GAMES}, roshambo "
        f"{roshambo.GAMES}, insider {insider.GAMES}, people {people.GAMES}, duels {duels.GAMES})",
    )
    parser.add_argument("--seed", type=int, default=0, help="for all dice (default: 0)")
    parser.add_argument(
        "--jobs",
        type=positive,
        default=all_cores(),
        metavar="N",
        help="processes (default: one for each core)",
    )
    parser.add_argument(
        "--details", action="store_true", help="list every opponent too, and people's habits"
    )
    parser.add_argument("--json", type=Path, metavar="FILE", help="write all results as JSON")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw the learning curves")


def _column(text: str) -> tuple[str, str]:
    role, equals, name = text.partition("=")
    role = role.lower().replace("-", "_")
    if not equals or role not in USUAL_NAMES:
        roles = ", ".join(USUAL_NAMES)
        raise argparse.ArgumentTypeError(f"{text!r} is not ROLE=NAME with a role of {roles}")
    return role, name


def run(args: argparse.Namespace) -> None:
    outputs.check((args.json, report.JSON), (args.plot, plot.PLOT))
    if args.plot:
        plot.require_library()
    layout = _layout(args)
    schedule = Schedule(
        brains=args.brain,
        rivals=args.versus,
        fields=args.field,
        programs=args.program,
        recorded=recordings.load(args.people, layout, args.join_names) if args.people else None,
        first_to=args.first_to,
        trainers=TRAINERS,
        games=args.games,
        seed=args.seed,
    )
    results = []
    with Pool(args.jobs, usual_limits() if schedule.roster.paths else None) as pool:
        for result in schedule.run(pool):
            results.append(result)
            # The summary of duels lists every opponent already.
            report.print_result(result, args.details and result.field != "duels")
        remarks = schedule.roster.remarks(pool)
    if not results:
        raise CommandError("\n".join(each.reason for each in remarks.failed + remarks.mistakes))
    if args.json:
        report.write_json(args.json, results, args.seed, **asdict(remarks))
    if args.plot:
        plot.write(args.plot, results)
    for line in remarks.lines():
        print(line)


def _layout(args: argparse.Namespace) -> Layout:
    if not args.people and (args.columns or args.moves or args.first_to):
        raise CommandError("--columns, --moves and --first-to need --people FILE")
    codes = list(map(plain, args.moves))
    if codes and (len(codes) < 3 or len(set(codes)) < len(codes)):
        raise CommandError(
            "--moves needs different codes for rock, paper and scissors, as in 1 2 3"
        )
    return Layout(dict(args.columns), args.moves)
