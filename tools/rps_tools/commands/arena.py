"""`rps arena`: measure the brains against programs and people."""

import argparse
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from rps.brains import NAMES
from rps_tools import recordings
from rps_tools.arena import (
    duels,
    entrants,
    insider,
    people,
    plot,
    report,
    roshambo,
    scripted,
)
from rps_tools.arena.roster import PYTHON2_HELP, Roster, check_outputs
from rps_tools.arena.scores import FieldResult
from rps_tools.bots.source import Format
from rps_tools.commands.options import brain_or_file, positive
from rps_tools.common.errors import CommandError
from rps_tools.common.user_text import shown
from rps_tools.recordings.layout import USUAL_NAMES, Layout, plain
from rps_tools.sandbox import pool, watch
from rps_tools.sandbox.workers import all_cores

_LIVE_FIELDS = {"scripted": scripted, "roshambo": roshambo, "insider": insider}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    def add_list(flag: str, **options: Any) -> None:
        parser.add_argument(flag, nargs="+", action="extend", default=[], **options)

    brains = [*NAMES, *entrants.VARIANTS]
    add_list(
        "--field",
        type=str.lower,
        choices=_LIVE_FIELDS,
        help="the opponents (default: scripted, unless --people, --versus or --program is given)",
    )
    add_list("--people", type=Path, metavar="FILE", help="replay a CSV file or a console log")
    add_list(
        "--brain",
        type=partial(brain_or_file, brains),
        metavar="NAME",
        help=f"which to measure: a FILE.py, or {', '.join(brains)} (default: all but the variant)",
    )
    add_list(
        "--versus",
        type=partial(brain_or_file, brains),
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
    parser.add_argument("--python2", action="store_true", help=PYTHON2_HELP)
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
    fields = list(dict.fromkeys(args.field + (["roshambo"] if args.program else [])))
    if not (fields or args.people or args.versus):
        fields = ["scripted"]
    programs = list(dict.fromkeys(args.program))
    only_programs = programs and fields == ["roshambo"] and not (args.people or args.versus)

    # Whatever can fail does so before the first game.
    own = [each for each in args.brain + args.versus if isinstance(each, Path)]
    roster = Roster(own, args.python2)
    wanted = args.brain or ([] if only_programs else NAMES)
    if args.people or "insider" in fields:
        _refuse_bots(roster.playing(wanted))
    layout = _layout(args)
    files = {path: recordings.load(path, layout) for path in args.people}
    if "roshambo" in fields:
        _check_programs(programs)
    check_outputs([args.json, args.plot], [*args.people, *own])
    if args.plot:
        plot.check(args.plot)

    def duel(brains: list[str]) -> FieldResult | None:
        rivals, games = roster.playing(args.versus), args.games or duels.GAMES
        return duels.run(brains, rivals, games, args.seed, args.jobs) if rivals else None

    def meet(name: str, brains: list[str]) -> FieldResult:
        field = _LIVE_FIELDS[name]
        result: FieldResult = field.run(brains, args.games or field.GAMES, args.seed, args.jobs)
        return result

    def replay(path: Path, brains: list[str]) -> FieldResult:
        recorded, games = files[path], args.games or people.GAMES
        targets = sorted(set(args.first_to))
        result = people.run(path.name, recorded.games, brains, games, args.seed, args.jobs, targets)
        result.notes = [*recorded.notes, *result.notes]
        return result

    results: list[FieldResult] = []

    def hold(contest: Callable[[list[str]], FieldResult | None], others: list[str]) -> None:
        def among_those_left() -> FieldResult | None:
            brains = roster.playing(wanted) + others
            return contest(brains) if brains else None

        if result := roster.despite_faults(among_those_left):
            results.append(result)
            # The summary of duels lists every opponent already.
            report.print_result(result, args.details and contest is not duel)

    with pool.Pool(pool.Limits(watch.PATIENCE_S)):
        hold(duel, [])
        for name in fields:
            hold(partial(meet, name), programs if name == "roshambo" else [])
        for path in files:
            hold(partial(replay, path), [])
    _conclude(args, results, roster)


def _conclude(args: argparse.Namespace, results: list[FieldResult], roster: Roster) -> None:
    reasons = [shown(failure["reason"]) for failure in roster.failures()]
    if not results:
        raise CommandError("\n".join(reasons))
    if reasons:
        print("Failed, and left out:", *reasons, sep="\n  ")
    for note in roster.notes():
        print(shown(note))
    if args.json:
        report.write_json(args.json, results, args.seed)
        document = json.loads(args.json.read_bytes())
        document |= {"failed": roster.failures(), "notes": roster.notes()}
        args.json.write_text(json.dumps(document, indent=1) + "\n", encoding="utf-8")
    if args.plot:
        plot.write(args.plot, results)


def _layout(args: argparse.Namespace) -> Layout:
    if not args.people and (args.columns or args.moves or args.first_to):
        raise CommandError("--columns, --moves and --first-to need --people FILE")
    codes = list(map(plain, args.moves))
    if codes and (len(codes) < 3 or len(set(codes)) < len(codes)):
        raise CommandError(
            "--moves needs different codes for rock, paper and scissors, as in 1 2 3"
        )
    return Layout(dict(args.columns), args.moves)


def _refuse_bots(brains: list[str]) -> None:
    for brain in brains:
        if isinstance(brain, entrants.OwnFile) and brain.kind is not Format.BRAIN:
            raise CommandError(
                f"{brain} is {brain.kind.value}, which takes it that its own move was played. "
                "That is not so in a replay or for the insider; use --versus or another field"
            )


def _check_programs(programs: list[str]) -> None:
    known = roshambo.program_names()
    for name in programs:
        if name not in known:
            raise CommandError(f"there is no program {name!r}; choose from {', '.join(known)}")
