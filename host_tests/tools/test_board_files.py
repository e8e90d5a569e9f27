import pytest

from rps_tools.common import builds
from rps_tools.common.errors import CommandError

SOURCE = builds.load("feather-ssd1306").path.read_text()


def test_a_board_file_may_be_named_in_capitals(tmp_path):
    (tmp_path / "MINE.PY").write_text(SOURCE)
    assert builds.load(str(tmp_path / "MINE.PY")).module.SIZE == (128, 32)


@pytest.mark.parametrize("size", [(135, 240), (128, 128)])
def test_a_display_may_be_tall_or_square(tmp_path, size):
    (tmp_path / "mine.py").write_text(f"{SOURCE}\nSIZE = {size}\nNEOPIXELS = 12\n")
    assert size == builds.load(str(tmp_path / "mine.py")).module.SIZE


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_board_file_may_be_saved_in_any_usual_way(tmp_path, encoding):
    text = f'"""Zo\xeb\u2019s own."""\n{SOURCE}'
    (tmp_path / "mine.py").write_text(text, encoding, newline="\r\n")
    assert builds.load(str(tmp_path / "mine.py")).title == "Zo\xeb\u2019s own"


def test_a_missing_board_file_is_called_a_file():
    with pytest.raises(CommandError, match=r"there is no file 'mine\.py'"):
        builds.load("mine.py")


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ('BOARD_IDS = ("raspberry_pi_pico")', "BOARD_IDS must be a tuple"),
        ("LIBRARIES = None", "LIBRARIES must be a tuple"),
        ('del PINS["PAPER"]', "PINS must be a dict"),
        ('PINS["PAPER"] = 14', "PINS must be a dict"),
        ('PINS["PAPER"] = PINS["ROCK"]', "a pin name of its own"),
        ('PRESSED = ("low", "low", "LOW")', "PRESSED must be three of"),
        ('MARKS = ("A", "B")', "MARKS must be three"),
        ("SIZE = (64, 48)", "SIZE must be a width"),
        ('COLOR = "False"', "COLOR must be True or False"),
        ("NEOPIXELS = 0", "NEOPIXELS must be a count"),
        ('LIT_KEYS = "yes"', "LIT_KEYS must be True or False"),
        ('PULL = "no"', "PULL must be True or False"),
        ("ONE_PIECE = 1", "ONE_PIECE must be True or False"),
        ("del open_display", "open_display must be a function"),
        ("SIZE = (128,", r"does not load: line \d+: SyntaxError: .* was never closed$"),
        ("COLOR = false", r"does not load: line \d+: NameError"),
    ],
)
def test_a_mistake_in_a_board_file_is_named(tmp_path, mistake, cause):
    (tmp_path / "mine.py").write_text(f"{SOURCE}\n{mistake}\n")
    with pytest.raises(CommandError, match=cause):
        builds.load(str(tmp_path / "mine.py"))
