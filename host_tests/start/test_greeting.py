import unicodedata

import pytest

from rps.start.greeting import fit
from rps_tools.common import builds, settings
from support.rig import Rig


def greeted(typed, more="", **options):
    return Rig(settings=f"RPS_GREETING = {typed}\n{more}".encode(), **options)


@pytest.mark.parametrize(
    "board", ["pico-ssd1306", "pico-ssd1306-32", "pico-display", "m5stack-core"]
)
def test_it_is_on_the_first_screen_and_costs_no_tap(board):
    rig = greeted('"Happy birthday, Zoë!"', board=board)
    assert rig.shows("Happy birthday, Zoe!")
    rig.tap("RWWWWWW")
    assert (rig.played, rig.shows("Happy")) == ("R", False)


def test_it_is_on_an_exhibits_invitation_for_every_visitor():
    rig = greeted('"Welcome to Malmö"', "RPS_EXHIBIT = on")
    assert rig.shows("Welcome to Malmo")
    rig.tap("RRR")
    rig.run(45_500)
    assert rig.shows("Welcome to Malmo")


def test_it_greets_whoever_switches_on_and_the_next_player_is_greeted_by_name():
    rig = greeted("Hi there", player="ZOE")
    assert rig.shows("Hi there")
    rig.seat("TOM")
    rig.run(100)
    assert rig.shows("Hello, TOM!")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("“Zoë\u2019s “big” day”", 'Zoe\'s "big" day'),
        ("'Zoe's #1'  # for 'her'", "Zoe's #1"),
        (r'"Say \"hi\""', 'Say "hi"'),
        ('"P.S. RPS = fun', "P.S. RPS = fun"),
        ('"Zoe\u0308 \u2013 Grüße, Łukasz…"', "Zoe - Grusse, Lukasz..."),
    ],
)
def test_as_people_type_it(typed, shown):
    rig = greeted(typed)
    assert rig.shows(shown)
    assert rig.console == "ready brain=classic rounds=0\n"


def test_every_accented_latin_letter_shows_as_its_own_plain_letter():
    for letter in map(chr, range(0xC0, 0x180)):
        plain, *accent = unicodedata.normalize("NFD", letter)
        shown, complaints = fit(letter, len, 9)
        assert bool(complaints) == (letter == "÷")
        assert shown == plain or not accent


@pytest.mark.parametrize(
    ("typed", "complaint", "shown"),
    [
        ("I ❤️ you", "has ❤ (U+2764), which my font lacks.", "I you"),
        ("Hi " + "誕" * 200, "(U+8A95) and more, which my font lacks.", "Hi"),
        (
            "Many happy returns, Grandma Josephine",
            'is too long. Only "Many happy returns, Grandm" fits.',
            "Many happy returns, Grandm",
        ),
    ],
)
def test_what_cannot_be_shown_is_named(typed, complaint, shown):
    rig = greeted(f'"{typed}"')
    assert complaint in rig.console
    text = f'RPS_GREETING = "{typed}"'.encode()
    assert complaint in settings.read(text, builds.load("pico-ssd1306").module)[1][0]
    assert rig.reads("RPS_GREETING")
    while rig.controller.notices:
        rig.tap("WP")
    assert rig.shows(shown)
