"""`rps backup` copies a machine's memory to a file, and its game log beside it."""

import argparse
from pathlib import Path

from rps_tools.common import auto_backup, outputs, user_text
from rps_tools.saves import backup_file, memory, memory_source


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "A board's game log comes too: with pico.rps, games.csv becomes pico-games.csv."
    parser.add_argument("file", metavar="FILE", type=Path, help="the backup to write")
    memory_source.add_arguments(parser)


def run(args: argparse.Namespace) -> None:
    outputs.check((args.file, backup_file.BACKUP))
    with memory_source.open_memory(args) as source:
        image = source.read()
        logs = source.logs(image)
    copies = {args.file.with_name(f"{args.file.stem}-{name}"): log for name, log in logs.items()}
    outputs.check(*((path, backup_file.LOG_COPY) for path in copies))
    for path, log in copies.items():  # First, as they are worth having if the memory is damaged.
        _copy_log(log, path)
    game = memory.open_image(image, source.name)
    backup = memory.backup_bytes(game)
    memory.report_troubles(game)
    earlier = args.file.read_bytes() if args.file.exists() else b""
    if earlier and earlier != backup:
        folder = auto_backup.keep("backup", {args.file.name: earlier})
        print(f"The backup that was there is kept as {folder / args.file.name}")
    outputs.write(args.file, backup)
    print(f"Copied {source.name} to {args.file}. Rounds played: {game.totals.rounds}.")


def _copy_log(content: bytes, path: Path) -> None:
    earlier = path.read_bytes() if path.exists() else b""
    if not content.startswith(earlier):
        folder = auto_backup.keep("backup", {path.name: earlier})
        print(f"The file that was there is kept as {user_text.shown(str(folder / path.name))}")
    outputs.write(path, content)
    print(f"Copied the game log to {user_text.shown(str(path))}.")
