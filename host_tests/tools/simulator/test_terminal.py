import io
import os
import re
import signal
import sys

import pytest
from PIL import Image
from rich.console import Console

from rps_tools.common import builds
from rps_tools.simulator import keyboard, terminal, text_picture
from rps_tools.simulator.controls import Controls
from rps_tools.simulator.terminal import page
from rps_tools.simulator.text_picture import squeeze
from support.rig import Rig

# The Unicode standard's own order of Braille dots, by bit.
BRAILLE = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
HALVES = {" ": [], "\u2580": [0], "\u2584": [1], "\u2588": [0, 1], "'": [0], ".": [1], ":": [0, 1]}


def as_text(picture, columns, rows, unicode, color):
    console = Console(file=io.StringIO(), force_terminal=color)
    console.print(*text_picture.lines(picture, columns, rows, unicode), sep="\n", soft_wrap=True)
    return console.file.getvalue()


def lit_in_text(text):
    lit = set()
    for row, line in enumerate(re.sub(r"\x1b\[[\d;]*m", "", text).splitlines()):
        for column, letter in enumerate(line):
            if letter in HALVES:
                lit |= {(column, 2 * row + half) for half in HALVES[letter]}
            else:
                dots = [dot for bit, dot in enumerate(BRAILLE) if ord(letter) >> bit & 1]
                lit |= {(2 * column + x, 4 * row + y) for x, y in dots}
    return lit


@pytest.mark.parametrize(
    ("columns", "rows", "unicode", "color", "lines"),
    [(80, 21, True, True, 16), (140, 40, True, False, 32), (80, 21, False, False, 32)],
)
def test_the_terminal_has_every_pixel_of_the_display(columns, rows, unicode, color, lines):
    rig = Rig()
    rig.tap("RPS")
    screen = rig.bench.screen()
    text = as_text(screen, columns, rows, unicode, color)
    lit = {(x, y) for x in range(128) for y in range(64) if any(screen.getpixel((x, y)))}
    assert lit_in_text(text) == lit
    assert (len(text.splitlines()), text.isascii()) == (lines, not unicode)


@pytest.mark.parametrize("name", builds.names())
@pytest.mark.parametrize("unicode", [True, False])
def test_every_build_fits_80_by_24(name, unicode):
    rig = Rig(name)
    rig.tap("R")
    text = page(Controls(rig), 80, 24, unicode, "\x1b[2J" + "long " * 30).plain
    *picture, keys, status = lines = text.splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80
    assert (text.isascii(), "Scissors" in keys, r"\x1b[2J" in status) == (not unicode, True, True)
    assert lit_in_text("\n".join(picture))


def test_squeezing_takes_out_gaps_and_keeps_shapes():
    def picture(size, corners):
        image = Image.new("RGB", size)
        for x, y in corners:
            for step in range(3):
                image.putpixel((x + step, y + step), (255, 255, 255))
        return image

    wide = picture((40, 30), [(0, 0), (37, 27)])
    assert squeeze(wide, 7, 7) == picture((7, 7), [(0, 0), (4, 4)])
    assert squeeze(wide, 40, 50) == wide


@pytest.mark.parametrize(
    ("variables", "level", "red"),
    [
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, 255, "38;2;255;0;0"),
        ({"TERM": "xterm-256color"}, 254, "38;5;196"),
        ({"TERM": "linux"}, 253, "31"),
        ({"TERM": "xterm-256color", "NO_COLOR": "1"}, 252, None),
    ],
)
def test_colour_is_only_as_the_terminal_has_it(monkeypatch, variables, level, red):
    """Each has a red of its own, since rich remembers the code that it made for a colour."""
    for key in ("COLORTERM", "NO_COLOR"):
        monkeypatch.delenv(key, raising=False)
    for key, value in variables.items():
        monkeypatch.setenv(key, value)
    text = as_text(Image.new("RGB", (1, 2), (level, 0, 0)), 80, 21, unicode=True, color=True)
    assert text.startswith(f"\x1b[{red};" if red else "\u2588")


def test_arrows_enter_and_backspace_are_read_and_function_keys_are_not(monkeypatch):
    monkeypatch.setattr(keyboard, "_read", lambda _: "\x1b[D\x1bOB\x1b[A\x1b[C\x1bOPh\r\x7f")
    assert keyboard.read_keys(0) == "\u2190\u2193\u2191\u2192h\n\b"


@pytest.mark.parametrize("exhibit", [True, False])
def test_an_exhibit_does_not_name_the_owners_keys(exhibit):
    text = page(Controls(Rig(settings=b"RPS_EXHIBIT = on" * exhibit)), 80, 24, True).plain
    assert ("Q: quit" in text, "H: menu" in text) == (not exhibit, not exhibit)


@pytest.fixture
def type_in(monkeypatch):
    def run(rig, keys):
        """Returns the keys that were left when it quit."""
        left = list(keys)
        monkeypatch.setattr(keyboard, "read_keys", lambda _: left.pop(0) if left else None)
        terminal.run(Controls(rig))
        return "".join(left)

    return run


def test_up_goes_up_in_a_menu(type_in):
    rig = Rig()
    type_in(rig, "h\u2193\u2193\u2191")
    assert rig.shows("> Match length")


def test_escape_goes_back_in_a_menu_and_quits_only_from_the_table(type_in):
    rig = Rig()
    assert type_in(rig, "hs\x1b\x1br\x1bp") == "p"
    assert rig.played == "R"


@pytest.mark.parametrize(("keys", "name"), [("qrst\n", "QRS"), ("hx\b1\n", "H1")])
def test_a_name_is_simply_typed(type_in, keys, name):
    rig = Rig()
    rig.open("Players")
    while not rig.shows("> Add a name"):
        rig.tap("P")
    assert type_in(rig, "s" + keys + "rqp") == "p"
    assert (rig.game.player_name, rig.played) == (name, "R")


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal that can be suspended")
def test_keys_are_still_read_one_by_one_after_ctrl_z_and_fg(monkeypatch):
    import termios

    controller, device = os.openpty()
    with open(controller, "wb"), open(device) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        as_the_shell_has_it = termios.tcgetattr(stdin)
        with keyboard.unbuffered():
            termios.tcsetattr(stdin, termios.TCSANOW, as_the_shell_has_it)
            signal.raise_signal(signal.SIGCONT)
            os.write(controller, b"r")
            assert keyboard.read_keys(5) == "r"
