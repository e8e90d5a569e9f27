"""Every screen, at sizes that we ship and at some that we do not."""

import re

import pytest

from rps_tools.common import builds
from support.rig import MENU, Rig

SIZES = [(128, 32), (128, 64), (240, 135), (320, 240), (128, 128), (240, 240), (135, 240)]


@pytest.fixture
def board(tmp_path):
    def board(size):
        text = builds.load("pico-display").path.read_text()
        (tmp_path / "sized.py").write_text(re.sub(r"SIZE = .*", f"SIZE = {size}", text))
        return str(tmp_path / "sized.py")

    return board


def tour(board):
    """Stops at every kind of screen."""
    rig = Rig(board, settings=b"RPS_MATCH = 3\nRPS_BRAIN = frequency\nRPS_X = 1")
    yield rig
    rig.tap("WP")
    yield rig
    rig.finish_match(beat=True)
    for taps in ("W", "WW", *"PPPPP"):
        rig.tap(taps)
        yield rig
    rig.play_again()
    for item in MENU:
        rig.open(item)
        yield rig
        for _ in range({"Brain": 5, "Statistics": 3}.get(item, 0)):
            rig.tap("P")
            yield rig
        rig.tap("H")
    rig.open("Actuary's practice")
    rig.tap("S" * rig.shows("More") + "P")
    yield rig
    rig.open("Watch it learn")
    for taps in ("S" * rig.shows("More") + "P", "RP", "SR"):
        rig.tap(taps)
        yield rig
    rig = Rig(board, settings=b"RPS_MATCH = 5")
    rig.machine.app.controller.change_player("WWW")
    for taps in ("W", *"RRRRRRR"):
        rig.tap(taps)
        yield rig
    rig.finish_match()
    for taps in ("W", "WW", *"PPPPP", "HPPPS", *"PPPP"):
        rig.tap(taps)
        yield rig
    rig = Rig(board, settings=b"RPS_EXHIBIT = on")
    rig.tap("R")
    rig.finish_match(beat=True)
    rig.tap("WWW")
    yield rig
    rig.run(45_000)
    for _ in range(12):
        rig.run(1300)
        yield rig


@pytest.fixture
def strips(monkeypatch):
    """Gives each line of text that is on screen, with its top."""
    Rig()
    from displayio import Group

    from rps.drawing.artwork import TextLine

    def walk(group, top=0):
        if isinstance(group, TextLine) and group.text:
            yield group, top
        for layer in group:
            if isinstance(layer, Group) and not layer.hidden:
                yield from walk(layer, top + layer.y)

    return lambda rig: list(walk(rig.machine.app.screen.root))


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_no_text_is_cut_off_or_overlapped_or_touches_an_edge(board, strips, size):
    for rig in tour(board(size)):
        assert "Traceback" not in rig.console
        for strip, _ in strips(rig):
            places = rig.where(strip.text.translate({1: "✊", 2: "✋", 3: "✌", 4: "★"}))
            assert places or strip.scale == 2, strip.text
        if size[1] > 64:
            left, top, right, bottom = rig.bench.screen().getbbox()
            dots = [row for row in rig.dots() if "#.#.#.#.#.#.#.#.#.#.#.#.#.#." not in row]
            assert min(top, size[1] - bottom) >= 2
            assert not any(row[0] == "#" or row[-1] == "#" for row in dots), (left, right)


def test_no_text_crosses_the_gap_of_a_yellow_and_blue_oled(strips):
    for rig in tour("pico-ssd1306"):
        for strip, top in strips(rig):
            assert not top < 16 < top + 8 * strip.scale, strip.text
        assert rig.layout.title_y + 8 <= 16 <= rig.layout.verdict_y


@pytest.mark.parametrize("size", SIZES[2:], ids=str)
def test_the_table_leaves_no_void(board, size):
    rig = Rig(board(size))
    rig.tap("R")
    rows = "".join("#" if "#" in row else " " for row in rig.dots())
    assert max(map(len, rows.split("#"))) < len(rows) / 6


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_biggest_numbers_fit(board, size):
    rig = Rig(board(size), brain="frequency", settings=b"RPS_MATCH = 50")
    rig.play_draws(3)
    match = rig.game.match
    match.wins, match.losses, match.rounds = 48, 48, 983
    rig.game.move, rig.game.guessed, rig.game.reason = 0, False, "After RRR: 88 of 99 times"
    rig.game.thinking = False
    rig.machine.app.scene.prepare()
    rig.press(0)
    assert rig.shows("#888", "I expected scissors.")
    assert size[1] == 32 or rig.shows("After ✊✊✊: 88 of 99 times", "frequency")
    assert rig.shows_score(48, 48)
    assert (rig.hands(), rig.verdict()) == (("rock", "rock"), "draw")


@pytest.mark.parametrize("size", SIZES[1:], ids=str)
def test_the_words_on_the_table_have_room_around_them(board, size):
    rig = Rig(board(size))
    rig.tap("SSSSSS")
    rows = rig.dots()
    for words in ("Scissors, as I expected!", "After ✌✌✌: 2 of 2 times"):
        ((_, top),) = rig.where(words)
        assert "#" not in "".join(rows[top - 3 : top])
