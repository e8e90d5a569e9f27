"""This module shows the simulated machine in a terminal, for when there is no desktop."""

import io
import shutil
import sys
import time
from contextlib import closing, redirect_stderr, redirect_stdout

from PIL import Image
from rich.console import Console
from rich.text import Text

from rps_tools.common import pipes
from rps_tools.common.user_text import printable
from rps_tools.simulator import keyboard, lights, script, text_picture
from rps_tools.simulator.controls import ENTER, LONGEST_FRAME_MS, Controls
from rps_tools.simulator.device import Device

_CTRL_D = "\x04"
_WAIT_S = 0.01  # For a key. Tones change no more exactly than this.
_REDRAW_S = 0.04


def _has_unicode() -> bool:
    return "utf" in (sys.stdout.encoding or "").lower()


def _picture(device: Device) -> Image.Image:
    """A large display repeats each pixel, so little is lost by undoing that."""
    picture, scale = device.bench.mounted_screen(), device.machine.app.screen.layout.scale
    width, height = picture.width // scale, picture.height // scale
    return picture.resize(
        (width, height), Image.Resampling.NEAREST, (0, 0, width * scale, height * scale)
    )


def page(controls: Controls, columns: int, rows: int, unicode: bool, last_line: str = "") -> Text:
    """The screen, what the keys do, the lights and a line of the console, all within that size."""
    device, lit = controls.device, lights.look(controls.device.bench)
    captions = [
        f"{'/'.join(controls.keys(button))}: {controls.caption(button)}"
        for button in controls.order
        if controls.caption(button)
    ]
    keys = Text("   ".join([*captions, *controls.hints()]))
    if card := controls.card:
        listed = "".join(
            f"> {printable(row)} <\n" if at == card.cursor else f"{printable(row)}\n"
            for at, row in enumerate(card.rows)
        )
        words = (card.heading + "\n\n", (card.text, "bold"), "\n\n" + listed, printable(card.note))
        return Text.assemble(controls.banner, "\n\n", *words, "\n\n", keys, justify="center")
    status = Text()
    for row in filter(None, (lit.keys, *lit.rows)):
        for color in row:
            lamp = "." if color == lights.DARK else "\u25cf" if unicode else "*"
            status.append(lamp, "dim" if color == lights.DARK else text_picture.ink_style(*color))
        status.append(" ")
    status.append(printable(controls.banner or last_line.expandtabs()))
    across, down = (2, 4) if unicode else (1, 2)
    picture = text_picture.squeeze(_picture(device), across * columns, down * (rows - 2))
    lines = text_picture.lines(picture, columns, rows - 2, unicode)
    lines += [keys, status]
    for line in lines:
        line.truncate(columns)
    return Text("\n", no_wrap=True).join(lines[:rows])


def _take_keys(controls: Controls) -> bool:
    """Wait a moment for keys, and act on them. False when it is time to stop."""
    keys = keyboard.read_keys(_WAIT_S)
    if keys is None:
        return False
    is_person = sys.stdin.isatty()
    for key in keys:
        if key == ENTER and not (is_person or controls.is_typing or controls.card):
            continue  # It only ends a file's line.
        if key == _CTRL_D or not controls.strike(key, 20 if is_person else script.PAUSE_MS):
            return False
    return True


def run(controls: Controls) -> None:
    with keyboard.unbuffered():
        if sys.stdout.isatty():
            _run_live(controls)
            return
        sys.stdout.flush()
        while _take_keys(controls) and not pipes.has_reader_gone():
            controls.run(round(1000 * _WAIT_S))
            controls.device.bench.forget()
            sys.stdout.flush()
        if not controls.card:
            columns, rows = shutil.get_terminal_size()
            lines = text_picture.lines(_picture(controls.device), columns, rows - 3, _has_unicode())
            print(*(line.plain for line in lines), sep="\n")


def _run_live(controls: Controls) -> None:
    from rps_tools.simulator.speaker import Speaker  # Slow to import, and a pipe does not need it.

    terminal, unicode, console = Console(file=sys.stdout), _has_unicode(), io.StringIO()
    shown, shown_at, ticked_at = None, 0.0, time.monotonic()
    try:
        with (
            closing(Speaker()) as speaker,
            terminal.screen() as screen,
            redirect_stdout(console),
            redirect_stderr(console),
        ):
            while _take_keys(controls):
                ms = min(round(1000 * (time.monotonic() - ticked_at)), LONGEST_FRAME_MS)
                ticked_at = time.monotonic()
                controls.run(ms)
                bench = controls.device.bench
                speaker.play(bench, ms)
                picture = controls.card or bench.screen()
                # It is redrawn each second, since a shell writes over it after Ctrl+Z.
                state = picture, lights.look(bench), console.tell(), terminal.size, int(ticked_at)
                if state != shown and ticked_at - shown_at > _REDRAW_S:
                    shown, shown_at = state, ticked_at
                    last_line = console.getvalue().rstrip().rpartition("\n")[2]
                    screen.update(page(controls, *terminal.size, unicode, last_line))
    finally:
        print(printable(console.getvalue()), end="")
