"""`rps stats` shows what a machine has learned."""

import argparse
from pathlib import Path

from rich.console import Console

from rps_tools.common import outputs, paths
from rps_tools.common.errors import CommandError
from rps_tools.link import ports
from rps_tools.saves import backup_file, memory, memory_source, stats_export, stats_report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    memory_source.add_arguments(parser).add_argument(
        "file", nargs="?", metavar="FILE", type=Path, help="a backup to show, instead of a machine"
    )
    for kind in ("json", "csv"):
        parser.add_argument(
            f"--{kind}", type=Path, metavar="FILE", help="also write the totals and the 81 counts"
        )


def _has_only_the_simulator() -> bool:
    return paths.simulator_save().exists() and not ports.plugged_in()


def run(args: argparse.Namespace) -> None:
    outputs.check((args.json, stats_export.JSON), (args.csv, stats_export.CSV))
    if args.file:
        image, name = backup_file.read(args.file), str(args.file)
    else:
        if args.port is None and not args.simulator and _has_only_the_simulator():
            print("No board was found, so this is the machine of `rps play`.")
            args.simulator = True
        with memory_source.open_memory(args) as source:
            image, name = source.read(), source.name
        if memory_source.is_blank(image):
            print(f"Nothing has been played yet: {name} is blank.")
            if args.json or args.csv:
                raise CommandError("so there is nothing to export")
            return
    game = memory.open_image(image, name)
    if args.json:
        stats_export.write_json(game, args.json)
    if args.csv:
        stats_export.write_csv(game, args.csv)
    console = Console(markup=False, highlight=False, emoji=False)
    for part in stats_report.parts(game):
        console.print(part)
    memory.report_troubles(game)
