"""`rps stats`: show what a machine has learned."""

import argparse
from pathlib import Path

from rich.console import Console

from rps.save.save_format import MAGIC
from rps_tools.common import paths
from rps_tools.common.errors import CommandError, check_output
from rps_tools.link import ports
from rps_tools.saves import backup_file, machines, memory, stats_export, stats_report

_LOG_START = b"player,opponent,"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    machines.add_arguments(parser).add_argument(
        "file", nargs="?", metavar="FILE", type=Path, help="a backup to show, instead of a machine"
    )
    for kind in ("json", "csv"):
        parser.add_argument(
            f"--{kind}", type=Path, metavar="FILE", help="also write the totals and the 81 counts"
        )


def _check_exports(*paths: Path | None) -> None:
    for path in filter(None, paths):
        check_output(path)
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(len(_LOG_START))
            if start.startswith((MAGIC, _LOG_START)):
                raise CommandError(f"{path} is a save or a log of games: choose another name")
    if len({path.resolve() for path in paths if path}) < sum(map(bool, paths)):
        raise CommandError("--json and --csv name the same file")


def _has_only_the_simulator() -> bool:
    return paths.simulator_save().exists() and not ports._known()


def run(args: argparse.Namespace) -> None:
    # A program that calls this need not know of these options.
    json_path, csv_path = args.json, args.csv
    _check_exports(json_path, csv_path)
    if args.file:
        image, name = backup_file.read(args.file), str(args.file)
    else:
        if args.port is None and not args.simulator and _has_only_the_simulator():
            print("No board was found, so this is the machine of `rps play`.")
            args = argparse.Namespace(simulator=True)
        with machines.open_memory(args) as source:
            image, name = source.read(), source.name
        if machines.is_blank(image):
            print(f"Nothing has been played yet: {name} is blank.")
            if json_path or csv_path:
                raise CommandError("so there is nothing to export")
            return
    game = memory.open_image(image, name)
    if json_path:
        stats_export.write_json(game, json_path)
    if csv_path:
        stats_export.write_csv(game, csv_path)
    console = Console(markup=False, highlight=False, emoji=False)
    for part in stats_report.parts(game):
        console.print(part)
    memory.report_troubles(game)
