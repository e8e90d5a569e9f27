"""The files in art/, as people edit and spoil them."""

import shutil

import pytest

from rps_tools.common.paths import RPS_PACKAGE
from support.rig import Rig

ROW = "." * 32


@pytest.fixture
def art(tmp_path):
    return shutil.copytree(RPS_PACKAGE / "art", tmp_path / "art")


def drawn_with(art, **options):
    return Rig(wire=lambda bench: setattr(bench, "art", art), **options)


def edit(path, first, last, *new):
    """Those lines, counted from 1, give way to the new ones."""
    lines = path.read_text().splitlines()
    lines[first - 1 : last] = new
    path.write_text("\n".join(lines), encoding="utf-8")


def mistake(rig):
    told, ready = rig.console.splitlines()
    assert ready.startswith("ready")
    return told.removeprefix("Check the artwork: ")


def hands_after(rig, letter):
    while rig.controller.notices:
        rig.tap("WP")
    rig.tap(letter)
    assert rig.played[-1] == letter
    return rig.hands()[0]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ((10, 10, ROW + "#"), "line 10: A row is 32 wide, and this is 33."),
        ((10, 10, "..X" + ROW[3:]), "line 10: Column 3 must be # or a dot."),
        ((10, 10, "#  #" + ROW[4:]), "line 10: Column 2 must be # or a dot."),
        ((10, 10, "…" + ROW[3:]), "line 10: Column 1 must be # or a dot."),
        ((10, 10), "line 4: A picture has 24 rows, and this has 23."),
        ((10, 10, ROW, ROW), "line 4: A picture has 24 rows, and this has 25."),
        ((3, 3, "# my rock"), "line 3: Column 2 must be # or a dot. A comment starts with ;."),
        ((4, 27, *["#" * 16] * 12), "line 4: A row is 32 wide, and this is 16."),
    ],
)
def test_a_mistake_is_named_and_only_its_picture_is_blank(art, change, message):
    edit(art / "hands.txt", *change)
    rig = drawn_with(art)
    assert mistake(rig).startswith("art/hands.txt, " + message)
    assert rig.reads("art/hands.txt, " + message.partition(":")[0])
    assert [hands_after(rig, letter) for letter in "RPS"] == [None, "paper", "scissors"]


def test_a_row_that_has_moved_to_the_next_picture_is_named(art):
    edit(art / "hands.txt", 27, 29, "", "; paper", ROW)
    assert "line 4: A picture has 24 rows, and this has 23." in mistake(drawn_with(art))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.unlink(), ": I cannot find it."),
        (lambda path: path.write_text(""), ", line 1: It needs 168 rows in all, but has 0."),
        (lambda path: edit(path, 3, 28), ", line 157: It needs 168 rows in all, but has 144."),
        (
            lambda path: edit(path, 2, 2, *[ROW] * 24),
            ", line 206: It needs 168 rows in all, but has 192.",
        ),
        (lambda path: path.write_text(ROW * 9999), ": It is over 16384 bytes long."),
        (
            lambda path: path.write_text(path.read_text(), encoding="utf-16"),
            ": Please save it as plain text, in UTF-8.",
        ),
    ],
)
def test_no_hand_is_shown_for_another_when_the_whole_file_is_spoiled(art, spoil, message):
    spoil(art / "hands.txt")
    rig = drawn_with(art)
    assert mistake(rig) == "art/hands.txt" + message
    assert [hands_after(rig, letter) for letter in "RPS"] == [None] * 3


def test_with_no_artwork_at_all_it_names_each_file_and_plays_a_match(art):
    shutil.rmtree(art)
    rig = drawn_with(art, settings=b"RPS_MATCH = 3")
    assert rig.console.count("I cannot find it.") == 3
    assert any(rig.pixels())
    hands_after(rig, "R")
    rig.finish_match()
    rig.run(5000)
    assert "match=end" in rig.console
    assert "Traceback" not in rig.console


def test_a_mistake_in_the_font_is_named_in_circuitpythons_own_font(art):
    edit(art / "font.txt", 6, 6, "#")
    rig = drawn_with(art)
    assert mistake(rig) == "art/font.txt, line 6: A row is 128 wide, and this is 1."
    notice = rig.pixels()
    (art / "font.txt").unlink()
    assert any(drawn_with(art).pixels())
    assert drawn_with(art).pixels() != notice


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", " \r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\n\n").encode(),
        lambda text: text.replace("\n.", "\n\t.").encode(),
        lambda text: text.replace("#.\n", "#. ; café; mine\n").encode("cp1252"),
        lambda text: "\n".join(row for row in text.split("\n") if row[:1] in "#.,").encode(),
    ],
)
def test_artwork_as_people_save_it_draws_the_same(art, save):
    expected = Rig().pixels()
    for path in art.iterdir():
        path.write_bytes(save(path.read_text()))
    rig = drawn_with(art)
    assert (rig.console, rig.pixels()) == ("ready brain=classic rounds=0\n", expected)
