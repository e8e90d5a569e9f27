"""`rps play`: the real firmware on a simulated board."""

import argparse
import io
import os
import random
import sys
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from pathlib import Path

from PIL import Image, PngImagePlugin

from rps.brains import NAMES
from rps.game import seats
from rps.save import save_format
from rps.save.store import Store
from rps_tools.common import builds, outputs, paths, safekeeping
from rps_tools.common.errors import CommandError
from rps_tools.saves.memory import SaveFile, nvm_image
from rps_tools.simulator import environment, script, startup, terminal
from rps_tools.simulator.device import Device

_FOR_A_WINDOW = "m5stack-core"  # It has colour, and no marks beside its buttons.
_SETTINGS_FILE = Path("settings.toml")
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
    add("--brain", type=_brain, metavar="NAME", help=f"{', '.join(NAMES)}, or your own FILE.py")
    view = parser.add_mutually_exclusive_group().add_argument
    view("--terminal", action="store_true", help="draw in the terminal even on a desktop")
    view("--fullscreen", action="store_true", help="fill the screen, and never sleep")
    memory = parser.add_mutually_exclusive_group().add_argument
    memory("--save", type=Path, metavar="FILE", help="keep the machine's memory in this file")
    memory("--demo", action="store_true", help="a new machine that saves and logs nothing")
    add("--seed", type=int, help="make the machine's dice repeatable")
    add("--taps", metavar="LETTERS", help=f"play these on a new machine, then stop: {script.HELP}")
    add("--png", type=Path, metavar="FILE", help="write the screen after any --taps, then stop")
    add("--zoom", type=int, choices=range(1, 17), default=1, metavar="N", help="enlarge the PNG")


def run(args: argparse.Namespace) -> None:
    taps = script.parse(args.taps or "")
    scripted = args.taps is not None or args.png is not None
    in_window = not (scripted or args.terminal) and _has_desktop()
    build = builds.load(args.board or (_FOR_A_WINDOW if in_window else builds.REFERENCE))
    outputs.check((args.png, _SCREEN))
    if args.save:
        _check_save(args.save, args.png)
    settings = _settings(build, args.fullscreen)
    is_demo = args.demo
    if is_demo:
        settings.pop("RPS_LOG_FILE", None)

    memory: AbstractContextManager[SaveFile | bytearray]
    if is_demo or (scripted and not args.save):
        memory = nullcontext(bytearray(nvm_image(b"")))
    else:
        memory = SaveFile(args.save or paths.simulator_save())
    with memory as nvm:
        player = _player(args.player, bytes(nvm[:]))
        device = startup.assemble(build, nvm, settings, args.seed, args.brain, player)
        store = device.machine.app.sitting.store
        if store.problem in (save_format.DAMAGED, save_format.FOREIGN) or store.rounds_lost:
            folder = safekeeping.keep("play", {"damaged.nvm": bytes(nvm[:])})
            print(f"The damaged save is kept as {folder / 'damaged.nvm'}", file=sys.stderr)
        with closing(device):
            startup.switch_on(device, settings)
            if scripted:
                script.perform(device, taps)
            else:
                _play(device, in_window, args.fullscreen)
            screen = device.bench.mounted_screen()
    if args.png:
        size = screen.width * args.zoom, screen.height * args.zoom
        outputs.write(args.png, _as_png(screen.resize(size, Image.Resampling.NEAREST)))


def _as_png(screen: Image.Image) -> bytes:
    png, notes = io.BytesIO(), PngImagePlugin.PngInfo()
    notes.add_text("Software", "rps play")
    screen.save(png, "PNG", pnginfo=notes)
    return png.getvalue()


def _settings(build: builds.Build, fullscreen: bool) -> dict[str, str]:
    from_file = environment._from_file(_SETTINGS_FILE)
    if from_file:
        print(f"Using the {_SETTINGS_FILE} in this folder.", file=sys.stderr)
    # A projector must stay lit while a class talks.
    defaults = environment.settings(build, {"RPS_SLEEP_SECONDS": "0"} if fullscreen else {})
    return defaults | from_file | environment._from_variables(os.environ)


def _brain(name: str) -> str:
    if startup.is_brain_file(name):
        return name
    if name.lower() not in NAMES:
        raise argparse.ArgumentTypeError(
            f"invalid choice: {name!r} (choose from {', '.join(NAMES)}, or a file such as echo.py)"
        )
    return name.lower()


def _player(typed: str | None, image: bytes) -> str | None:
    """The name as the machine writes it, once a copy of the machine has taken it."""
    if typed is None:
        return None
    # Only ASCII is put in capitals, or "ß" would pass for "SS".
    name = typed.strip().upper() if typed.isascii() else typed
    if name == "GUEST":
        return ""
    game = Store(bytearray(image), False, random.randrange).game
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
    content = path.read_bytes() if path.exists() else b""
    if content and not content.startswith(save_format.MAGIC):
        raise CommandError(f"{path} is not a save of this machine: name another file")


def _has_desktop() -> bool:
    from rps_tools.simulator import window  # Slow to import, and scripts do not need it.

    return window.desktop_available()


def _play(device: Device, in_window: bool, fullscreen: bool) -> None:
    from rps_tools.simulator import window

    with suppress(KeyboardInterrupt):
        if in_window:
            window.Window(device, fullscreen).run()
        else:
            terminal.run(device)
