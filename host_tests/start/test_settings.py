import json
import random
import re
from pathlib import Path

import pytest

from rps_tools.common import builds
from rps_tools.common.settings import read
from support.nvm import EspNvm
from support.real_pins import BOARDS
from support.rig import Rig

PICO_PINS = BOARDS["raspberry_pi_pico"][1].split()


@pytest.mark.parametrize(
    "text",
    [
        b'RPS_BRAIN = "veteran"',
        b'\xef\xbb\xbfRPS_BRAIN="Veteran"\r\n',
        b"# RPS_BRAIN = 'random'\rrps_brain = 'VETERAN'  # mine\r",
        b'WIFI = "RPS"\n[game]\n\tRPS_BRAIN\t=\tveteran \n',
        "RPS_BRAIN\u00a0=\u00a0\u201cveteran\u201d".encode(),
        b'# caf\xe9\n"RPS_BRAIN" = "veteran"',
    ],
)
def test_a_setting_as_people_type_it(text):
    assert Rig(settings=text).console == "ready brain=veteran rounds=0\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b'RPS_BRAIN = "clasic"', 'RPS_BRAIN cannot be "clasic". Using classic.'),
        (b"RPS_BRAIN =", 'RPS_BRAIN cannot be "". Using classic.'),
        (
            'RPS_BRAIN = "veteran"\r\n'.encode("utf-16"),
            "I cannot read it. Please save it as UTF-8.",
        ),
        (b'RPS_LOG_FILE = "caf\xe9.csv"', "I cannot read it. Please save it as UTF-8."),
        (b"RPS_COLOUR = 9", "RPS_COLOUR is not a setting."),
        (b"RPS_MATCH = 7", 'RPS_MATCH cannot be "7". Using 20.'),
        (b"RPS_ROTATION = 90", 'RPS_ROTATION cannot be "90". Using 0.'),
        (b"RPS_EXHIBIT = maybe", 'RPS_EXHIBIT cannot be "maybe". Using off.'),
        (b"RPS_SLEEP_SECONDS = -1", 'RPS_SLEEP_SECONDS cannot be "-1". Using 120.'),
        (b"RPS_SLEEP_SECONDS = 1", 'RPS_SLEEP_SECONDS cannot be "1". Using 120.'),
        (b"RPS_PIXELS = 9999", 'RPS_PIXELS cannot be "9999". Using 1.'),
        (b'RPS_SDA_PIN = "STEMMA_I2C"', 'RPS_SDA_PIN cannot be "STEMMA_I2C". Using GP4.'),
        (b'RPS_SDA_PIN = "GP2"', 'RPS_SDA_PIN cannot be "GP2". Using GP4.'),
        (b"#" * 9000, "It is over 8192 bytes long. Using none of it."),
        (b"RPS_DEBOUNCE_MS = 0.01", 'RPS_DEBOUNCE_MS cannot be "0.01". Using 5.'),
        (b"RPS_DEBOUNCE_MS = 5000", 'RPS_DEBOUNCE_MS cannot be "5000". Using 5.'),
        (b"RPS_ROCK_PRESSED = true", 'RPS_ROCK_PRESSED cannot be "true". Using low.'),
        (b'RPS_ROCK_CONTACT = "NC"', 'RPS_ROCK_CONTACT cannot be "NC". Using open.'),
        (b'RPS_PIXELS_ORDER = "BGR"', 'RPS_PIXELS_ORDER cannot be "BGR". Using GRB.'),
        (b"RPS_BUZZER_ACTIVE = true", 'RPS_BUZZER_ACTIVE cannot be "true". Using high.'),
        (b'RPS_BUZZER = "GP2"', "RPS_BUZZER is not a setting."),
        (b'RPS_ROCK_PIN = "GP99"', 'RPS_ROCK_PIN cannot be "GP99". Using GP13.'),
        (b'RPS_ROCK_PIN = "GP4"', 'RPS_ROCK_PIN cannot be "GP4". Using GP13.'),
        (b'RPS_SDA_PIN = "GP14"', 'RPS_SDA_PIN cannot be "GP14". Using GP4.'),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistyped_setting_is_named_and_its_default_is_used(text, message):
    rig = Rig(settings=text, pins=PICO_PINS)
    told, ready = rig.console.splitlines()
    assert told.replace("Line 1: ", "") == f"Check settings.toml: {message}"
    assert ready == "ready brain=classic rounds=0"
    assert rig.reads(message)
    rig.tap("WPRPS")
    assert rig.played == "RPS"


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_a_complaint_gives_its_line(end):
    rig = Rig(settings=end.join([b"\xef\xbb\xbf# Mine", b"", b"rps_brian = 1", b"RPS_MATCH = 7"]))
    assert "Line 3: RPS_BRIAN is not a setting." in rig.console
    assert 'Line 4: RPS_MATCH cannot be "7".' in rig.console


def test_the_file_that_notepad_makes_is_named(tmp_path):
    (tmp_path / "settings.toml.txt").write_text("RPS_MATCH = 3")
    assert Rig(drive=tmp_path).reads("I do not read settings.toml.txt.")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("RPS_BRIAN", "RPS_BRAIN"),
        ("RSP_BRAIN", "RPS_BRAIN"),
        ("BRAIN", "RPS_BRAIN"),
        ("RPS_SLEEP", "RPS_SLEEP_SECONDS"),
        ("RPS_EXIBIT", "RPS_EXHIBIT"),
    ],
)
def test_the_laptop_guesses_what_was_meant(typed, meant):
    text = f"ROTATION = 90\n{typed} = 1".encode()
    _, complaints = read(text, builds.load("pico-ssd1306").module)
    assert complaints == [f"Line 2: {typed} is not a setting. Did you mean {meant}?"]


def test_pins_and_polarity_can_be_changed():
    def rewire(bench):
        bench.wiring[:2] = ("GP2", True), ("GP13", False)

    settings = b'RPS_ROCK_PIN = "gp2"\nRPS_ROCK_PRESSED = "High"\n'
    settings += b'RPS_PAPER_PIN = "GP13"\nRPS_SDA_PIN = "GP0"'
    rig = Rig(settings=settings, pins=PICO_PINS, wire=rewire)
    rig.tap("RPS")
    assert rig.played == "RPS"
    assert {pin.name for pin in rig.bench.claimed} == {"GP2", "GP13", "GP15", "GP0", "GP5", "LED"}


def test_other_programs_keys_are_not_mentioned():
    text = b'WIFI_SSID = "x"\nGPS_SDA_PIN = "GP8"\nROTATION = 90\nLED_PIN = 3\n[table]\nPIXELS = 2'
    assert Rig(settings=text).console == "ready brain=classic rounds=0\n"


def test_swapped_display_pins_are_named_and_the_usual_ones_used():
    rig = Rig(settings=b'RPS_SDA_PIN = "GP5"\nRPS_SCL_PIN = "GP4"', pins=PICO_PINS)
    assert 'RPS_SCL_PIN cannot be "GP4". Using GP5.' in rig.console
    assert 'RPS_SDA_PIN cannot be "GP5". Using GP4.' in rig.console
    rig.tap("WPWPR")
    assert rig.played == "R"


@pytest.mark.parametrize("board", ["pico-ssd1306", "pico-display"])
def test_no_value_of_any_setting_leaves_it_dark_or_crashing(board):
    roles = [*builds.load(board).module.PINS, "BUZZER", "PIXELS"]
    keys = [f"{role}_PIN" for role in roles]
    keys += ["BRAIN", "DEBOUNCE_MS", "PIXELS", "ROTATION", "MATCH", "SLEEP_SECONDS", "LOG_FILE"]
    values = ["", "0", "9" * 400, "GP4", "GP13", "GP20", "LED", "board_id", "__name__", "../x", "é"]
    dice = random.Random(board)
    for key in keys:
        for value in dice.sample(values, 4):
            rig = Rig(board, settings=f'RPS_{key} = "{value}"'.encode(), pins=PICO_PINS)
            rig.run(300)
            assert any(rig.pixels()), (key, value)
            assert "ready" in rig.console, (key, value)
            assert "Traceback" not in rig.console, (key, value)


def test_the_match_length_setting_holds_until_one_is_picked():
    rig = Rig(settings=b"RPS_MATCH = 3")
    rig.finish_match()
    assert rig.game.match.losses == 3
    rig = rig.power_cycle(settings=b"RPS_MATCH = 5")
    assert rig.shows("first to 5")
    rig.open("Match length")
    rig.tap("S")
    assert rig.power_cycle(settings=b"RPS_MATCH = 50").shows("first to 5")


@pytest.mark.parametrize(("seconds", "lit"), [(10, False), (300, True), (0, True)])
def test_the_time_to_sleep_can_be_set(seconds, lit):
    rig = Rig(nvm=EspNvm(), settings=b"RPS_SLEEP_SECONDS = %d" % seconds)
    rig.tap("R")
    rig.run(125_000)
    assert (any(rig.pixels()), rig.nvm.writes) == (lit, 1)
    rig.run(200_000)
    assert any(rig.pixels()) == (seconds == 0)


@pytest.mark.parametrize("level", ["low", "high"])
def test_a_normally_closed_button_plays_and_is_not_stuck(level):
    def rewire(bench):
        bench.normally_closed[1] = True
        bench.wiring[1] = "GP14", level == "high"

    settings = f'RPS_PAPER_CONTACT = "Closed"\nRPS_PAPER_PRESSED = "{level}"'
    rig = Rig(settings=settings.encode(), wire=rewire)
    rig.run(9000)
    rig.tap("PRPS")
    assert (rig.played, "stuck" in rig.console) == ("PRPS", False)


def test_the_boards_page_lists_every_setting_with_its_default():
    page = (Path(__file__).parents[2] / "docs" / "boards.md").read_text(encoding="utf-8")
    listed = {}
    for keys, default in re.findall(r"^\| (`RPS_[^|]*) \|.*\| ([^|]*) \|$", page, re.M):
        listed.update(dict.fromkeys(re.findall(r"RPS_\w+", keys), default))
    build = builds.load("pico-ssd1306").module
    expected = {}
    for key, default in read(b"", build)[0].items():
        if key.endswith("_PRESSED") or (key.endswith("_PIN") and default):
            expected[key] = "the build's"
        else:
            expected[key] = "none" if default == "" else f"`{json.dumps(default)}`"
    assert listed == expected


def test_a_length_for_now_wins_over_the_menus_which_then_comes_back():
    rig = Rig()
    rig.game.pick_target(50)
    rig.controller.save()
    rig = rig.power_cycle(target=5)
    rig.tap("RR")
    rig = rig.power_cycle()
    assert (rig.game.match.target, rig.game.match.rounds) == (5, 2)
    assert rig.power_cycle(target=None).shows("first to 50")
