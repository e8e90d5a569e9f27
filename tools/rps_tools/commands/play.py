"""`rps play` runs the real firmware on a simulated board."""

import argparse
import io
import os
import sys
from contextlib import ExitStack
from pathlib import Path

from PIL import Image, PngImagePlugin

from rps import save_format
from rps.game import seats
from rps_tools.commands.options import add_playing_options
from rps_tools.common import auto_backup, builds, outputs, paths
from rps_tools.common.errors import CommandError
from rps_tools.saves.memory import SaveFile, nvm_image, open_store
from rps_tools.simulator import environment, front_end, own_drive, script, startup
from rps_tools.simulator.controls import Controls

_SCREEN = outputs.Kind(
    "a picture from `rps play`", outputs.matching(rb"\x89PNG.*Software\0rps play")
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "A settings.toml in the current folder works as it does on a board. Each RPS_ setting can "
        "also be an environment variable, which wins over the file."
    )
    add = parser.add_argument
    add("--board", metavar="NAME", help="a build, or a board file")
    add("--player", metavar="NAME", help="who plays: up to three letters or digits, or guest")
    add_playing_options(parser)
    add(
        "--drive",
        type=Path,
        metavar="DIR",
        help="a new machine with that drive's artwork, classic.py, brains and settings",
    )
    memory = parser.add_mutually_exclusive_group().add_argument
    memory("--save", type=Path, metavar="FILE", help="keep the machine's memory in this file")
    memory("--demo", action="store_true", help="a new machine that saves and logs nothing")
    add("--taps", metavar="LETTERS", help=f"play these on a new machine, then stop: {script.HELP}")
    add("--png", type=Path, metavar="FILE", help="write the screen after any --taps, then stop")
    add("--zoom", type=int, choices=range(1, 17), default=1, metavar="N", help="enlarge the PNG")


def run(args: argparse.Namespace) -> None:
    taps = script.parse(args.taps or "")
    scripted = args.taps is not None or args.png is not None
    in_window = not (scripted or args.terminal) and front_end.has_desktop()
    drives_own = args.drive and str(own_drive.board_file(args.drive))
    build = builds.load(args.board or drives_own or front_end.usual_board(in_window))
    outputs.check((args.png, _SCREEN))
    if args.save:
        _check_save(args.save, args.png)
    is_forgetful = not args.save and (args.demo or scripted or args.drive)
    file = environment.SettingsFile(args.drive or Path())
    settings = _settings(build, file, args, is_forgetful)

    with ExitStack() as held:
        nvm: SaveFile | bytearray = bytearray(nvm_image(b""))
        if not is_forgetful:
            nvm = held.enter_context(SaveFile(args.save or paths.simulator_save()))
        player = _player(args.player, bytes(nvm[:]))
        device = startup.assemble(
            build, nvm, settings, args.seed, args.brain, player, args.match, args.drive
        )
        complaints = device.machine.hardware.complaints
        complaints[:] = file.retell(complaints, build, settings)
        store = device.machine.app.controller.store
        if store.problem in (save_format.DAMAGED, save_format.FOREIGN) or store.rounds_lost:
            folder = auto_backup.keep("play", {"damaged.nvm": bytes(nvm[:])})
            print(f"The damaged save is kept as {folder / 'damaged.nvm'}", file=sys.stderr)
        held.callback(device.close)
        startup.switch_on(device, settings)
        if scripted:
            script.perform(device, taps)
        else:
            front_end.run(Controls(device), in_window, args.fullscreen)
        screen = device.bench.mounted_screen()
    if args.png:
        size = screen.width * args.zoom, screen.height * args.zoom
        outputs.write(args.png, _as_png(screen.resize(size, Image.Resampling.NEAREST)))


def _as_png(screen: Image.Image) -> bytes:
    png, notes = io.BytesIO(), PngImagePlugin.PngInfo()
    notes.add_text("Software", "rps play")
    screen.save(png, "PNG", pnginfo=notes)
    return png.getvalue()


def _settings(
    build: builds.Build, file: environment.SettingsFile, args: argparse.Namespace, no_log: bool
) -> dict[str, str]:
    if args.drive:
        file.values.pop("RPS_LOG_FILE", None)
    elif file.values:
        print("Using the settings.toml in this folder.", file=sys.stderr)
    # A projector must stay lit while a class talks.
    settings = environment.settings(build, {"RPS_SLEEP_SECONDS": "0"} if args.fullscreen else {})
    settings |= file.values | environment.from_variables(os.environ)
    if no_log:
        settings.pop("RPS_LOG_FILE", None)
    return settings


def _player(typed: str | None, image: bytes) -> str | None:
    """The name as the machine writes it, once a copy of the machine has taken it."""
    if typed is None:
        return None
    # Only ASCII is put in capitals, or "ß" would pass for "SS".
    name = typed.strip().upper() if typed.isascii() else typed
    if name == "GUEST":
        return ""
    game = open_store(image).game
    advice = ""
    try:
        seats.check_name(name or "?")
        advice = ". Remove one in the menu, or use guest"  # Now only room can be lacking.
        seats.sit_down(game, name)
    except ValueError as error:
        raise CommandError(f"--player cannot be {typed!r}: {error}{advice}") from None
    return name


def _check_save(path: Path, png: Path | None) -> None:
    """A board's nvm is ours to take over, but a mistyped file name is not."""
    if path.is_dir():
        raise CommandError(f"cannot save in {path}: it is a folder")
    if png and png.resolve() == path.resolve():
        raise CommandError("--png and --save name the same file")
    if not path.exists():
        return
    if not path.is_file() or path.stat().st_size > save_format.SIZE:
        size = f"{save_format.SIZE:,} bytes at most"
        raise CommandError(f"{path} is not a save of this machine, which has {size}")
    content = path.read_bytes()
    if content and not content.startswith(save_format.MAGIC):
        raise CommandError(f"{path} is not a save of this machine: name another file")
