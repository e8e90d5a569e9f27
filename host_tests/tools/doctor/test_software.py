"""The judging of CircuitPython, the files, the settings, the save and the start."""

import pytest

from rps_tools.common import builds
from rps_tools.doctor import files, start, system, wiring
from rps_tools.flash import boot_file, manifest, payload, settings
from rps_tools.flash.drive_target import DriveTarget
from rps_tools.flash.file_listing import FileListing
from rps_tools.flash.identity import Identity
from rps_tools.flash.target import PARTIAL
from rps_tools.saves.memory import nvm_image
from support.computer import put
from support.doctor import PICO_PINS, read_wiring
from support.saves import nvm_after

BUILD = builds.load("pico-ssd1306")
PYSTACK = settings.new_file(BUILD)


def facts(findings):
    findings = list(findings)
    assert all(finding.advice for finding in findings if finding.verdict != "ok")
    return [f"{finding.verdict} {finding.fact}" for finding in findings]


@pytest.mark.parametrize(
    ("version", "verdict"),
    [("8.2.9", "FAULT"), ("9.0.0", "ok"), ("10.2.1", "ok"), ("11.0", "note")],
)
def test_the_version_of_circuitpython(version, verdict):
    (fact,) = facts(system.judge_board(Identity(version, "raspberry_pi_pico"), "NONE"))
    assert fact.startswith(f"{verdict} raspberry_pi_pico with CircuitPython {version}")


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, "ok All"),
        ({manifest.PATH: None}, "note Their list, lib/rps_installed.txt, is lost"),
        ({"brains/alice.py": b"", "lib/other.mpy": b"C", "lib/rps/._app.py": b"x"}, "ok All"),
        ({"lib/rps/app.mpy": b"A .py beats this."}, "ok All"),
        ({"lib/rps/app.py": None}, "FAULT Missing: lib/rps/app.py."),
        ({"lib/rps/app.py": b""}, "FAULT Damaged: lib/rps/app.py."),
        ({"code.py": b"print(1)"}, "note Edited: code.py."),
        ({"lib/rps/art/hands.txt": b"mine"}, "note Edited: lib/rps/art/hands.txt."),
        ({"code.py": b'"""The rock'}, "FAULT Damaged: code.py."),
        ({"code.txt": b"print(1)"}, "note Running in place of the game's own: code.txt."),
        ({"RPS/x.py": b""}, "note Running in place of the game's own: rps."),
        ({"lib 2/rps/app.py": b""}, "note A copy of lib"),
        ({"lib/lib/rps/app.py": b""}, "note A copy of lib"),
        ({PARTIAL: b"x"}, "FAULT An installation was cut short."),
        ({manifest.PATH: b"00000000 0 lib/rps/old.py\n", "lib/rps/old.py": b""}, "note They come"),
    ],
)
def test_the_files(tmp_path, changes, expected):
    (fact,) = judged_files(tmp_path, changes)
    assert fact.startswith(expected)


@pytest.mark.parametrize("lines", [None, 5])
def test_files_are_checked_by_the_release_where_the_list_is_silent(tmp_path, lines):
    whole = payload.whole_drive(BUILD, payload.files(BUILD))[manifest.PATH]
    listed = lines and b"".join(whole.splitlines(keepends=True)[:lines])
    changes = {manifest.PATH: listed, "lib/rps/app.py": None, "lib/rps/rules.py": b""}
    assert judged_files(tmp_path, changes)[1:] == [
        "FAULT Missing: lib/rps/app.py.",
        "FAULT Damaged: lib/rps/rules.py.",
    ]


def judged_files(folder, changes):
    contents = payload.whole_drive(BUILD, payload.files(BUILD)) | changes
    put(folder, {path: content for path, content in contents.items() if content is not None})
    return facts(files.judge(FileListing(DriveTarget(folder)), BUILD))


@pytest.mark.parametrize(
    ("program", "output", "expected"),
    [
        (None, b"", "FAULT It lacks the machine's lines"),
        (b"# Not nvm.\rimport usb_hid\r", b"boot.py output:\r\n", "ok Nothing in it"),
        (b"# A comment.\rfrom microcontroller import nvm\r", b"", "FAULT It uses nvm"),
        (b"storage.remount('/')", b"", "note It remounts"),
        (b"storage.disable_usb_drive()", b"", "note It can hide"),
        (b"displayio.release_displays()", b"", "note It releases"),
        (b"x", b"UID:E5\r\nNameError: el nombre 'x'\r\n", "note It ended with an error."),
    ],
)
def test_boot_py(program, output, expected):
    program = boot_file.updated(program, BUILD) if program else b""
    (fact,) = facts(system.judge_boot("boot.py", program, output))
    assert fact.startswith(expected)


def test_the_save():
    good = nvm_after("RPSPR")
    damaged = bytearray(good)
    damaged[20] ^= 1
    images = (good, nvm_image(b""), bytes(len(good)), nvm_image(b"a password"), bytes(damaged))
    assert [fact[:18] for fact in facts(map(system.judge_save, images))] == [
        "ok It is whole. Ro",
        "ok It is blank: no",
        "ok It is blank: no",
        "note nvm holds ano",
        "FAULT It is damage",
    ]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({}, "ok It is mine."),
        ({"BOARD_IDS": ("other",)}, "FAULT It is mine, which is for another board."),
        ({"PRESSED": ("low",)}, "FAULT The board file does not describe three buttons."),
        ({"PINS": BUILD.module.PINS | {"ROCK": "D9"}}, "FAULT It is mine, but this board lacks"),
        ({"PINS": BUILD.module.PINS | {"BUZZER": "D9"}}, "note It is mine, but this board lacks"),
        ({"SIZE": ()}, "FAULT The board file does not give the display's SIZE."),
        ("SyntaxError('invalid syntax')", "FAULT The board file does not load."),
    ],
)
def test_the_board_file(values, expected):
    values = values if isinstance(values, str) else vars(BUILD.module) | values
    (fact,) = facts([wiring.judge_build("mine", values, "raspberry_pi_pico", PICO_PINS)])
    assert fact.startswith(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (b'RPS_BRAIN = "Alice"\nWIFI = "x"\nrps_rock_pin = "gp12"\n', "ok"),
        (b'RPS_BRAIN = "bob"\n', "FAULT RPS_BRAIN has a value"),
        (b'RPS_ROCK_PIN = "GP25"\n', "FAULT RPS_ROCK_PIN has a value"),  # The LED's other name.
        (b'RPS_BOBS_PASSWORD = "x"\n', "FAULT A line is not understood."),
        (b"CIRCUITPY_PYSTACK_SIZE = 1024\n", "note CIRCUITPY_PYSTACK_SIZE is small."),
        (b'CIRCUITPY_PYSTACK_SIZE = "4096"\n', "FAULT CircuitPython ignores"),
        (b"CIRCUITPY_HEAP_START_SIZE = 200000\n", "FAULT CIRCUITPY_HEAP_START_SIZE may be"),
    ],
)
def test_the_settings(text, expected):
    text += PYSTACK
    (fact,) = facts(wiring.judge_settings(text, read_wiring(text, ["brains/alice.py"])))
    assert fact.startswith(expected)
    assert "bob" not in fact.lower()


def test_settings_in_utf_16_are_not_gone_by():
    text = 'RPS_ROCK_PIN = "GP12"\r\n'.encode("utf-16")
    plan = read_wiring(text)
    assert plan.button_pins[0] == "GP13"
    assert all("UTF-8" in finding.advice for finding in wiring.judge_settings(text, plan))
    assert "FAULT CircuitPython cannot read the file." in facts(wiring.judge_settings(text, plan))


def test_the_settings_that_the_doctor_advises_are_those_that_it_then_goes_by():
    plan = read_wiring(
        b'RPS_PAPER_CONTACT = "closed"\nRPS_SCISSORS_PRESSED = "high"\nRPS_DEBOUNCE_MS = 17\n'
        b'RPS_PIXELS_ORDER = "rgbw"\nRPS_BUZZER_ACTIVE = "low"\n'
    )
    assert (plan.closed, plan.high) == ([False, True, False], [False, False, True])
    assert (plan.debounce_ms, plan.strip_order, plan.buzzer_low) == (17, "RGBW", True)
    assert plan.complaints == []


def test_buttons_may_change_places_but_not_share_a_pin():
    swapped = read_wiring(b'RPS_ROCK_PIN = "GP14"\nRPS_PAPER_PIN = "GP13"')
    assert (swapped.button_pins, swapped.complaints) == (["GP14", "GP13", "GP15"], [])
    chained = read_wiring(b'RPS_ROCK_PIN = "GP14"\nRPS_PAPER_PIN = "GP15"')
    assert (chained.button_pins, len(chained.complaints)) == (["GP13", "GP14", "GP15"], 2)


TRACEBACK = """\
Rastreo (llamada más reciente al final):
  Archivo "code.py", línea 11, en <module>
  Archivo "/lib/rps/machine.mpy", línea 52, en __init__
  Archivo "/lib/rps/brains/alice.py", línea 2, en <module>
MemoryError: alice
"""


@pytest.mark.parametrize(
    ("console", "ended", "expected"),
    [
        ("ready brain=alice.py rounds=3", False, ["ok It is running again."]),
        ("No display: none.", False, ["FAULT It is waiting for its display."]),
        ("Hello World!", True, ["FAULT It stops as it starts."]),
        ("", False, ["FAULT It does not get ready."]),
        (
            TRACEBACK,
            True,
            ["FAULT It stops as it starts, with MemoryError in machine.py, line 52."],
        ),
        (
            "Brain trouble: alice.py\nready brain=random",
            False,
            ["note A brain is in trouble.", "ok It is running again."],
        ),
    ],
)
def test_what_the_game_says_as_it_starts(console, ended, expected):
    assert facts(start.judge_console(console, ended)) == expected


def test_the_figures_of_the_start():
    figures = ((1240, 61_500), (7000, 61_500), (1240, 12_000))
    assert facts(start.judge_figures(*pair) for pair in figures) == [
        "ok Loading takes 1.2 s, and leaves 61,500 bytes of memory free.",
        "note Loading takes 7.0 s, and leaves 61,500 bytes of memory free. That is slow.",
        "note Loading takes 1.2 s, and leaves 12,000 bytes of memory free. That is little.",
    ]
