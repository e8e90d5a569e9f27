"""`rps restore` puts a backup into a machine."""

import argparse
from pathlib import Path

from rps_tools.common import auto_backup
from rps_tools.common.errors import CommandError
from rps_tools.saves import backup_file, memory, memory_source

_COPY_NAME = "memory.rps"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a file from `rps backup`")
    memory_source.add_arguments(parser)


def run(args: argparse.Namespace) -> None:
    backup = backup_file.read(args.file)
    game = memory.open_image(backup, str(args.file))
    with memory_source.open_memory(args) as destination:
        replaced = destination.read()
        image = memory.restored(backup, replaced)
        if replaced != image:
            # Byte for byte, because it may be damaged, newer, or another program's.
            if not memory_source.is_blank(replaced):
                folder = auto_backup.keep("restore", {_COPY_NAME: replaced})
                print(f"The memory that it replaces is kept as {folder / _COPY_NAME}", flush=True)
            destination.write(image)
            if destination.read() != image:
                raise CommandError(
                    f"{destination.name} did not read back as written. Run this again; if it "
                    "fails again, the board's flash may be worn out"
                )
    print(f"Copied {args.file} to {destination.name}. Rounds played: {game.totals.rounds}.")
