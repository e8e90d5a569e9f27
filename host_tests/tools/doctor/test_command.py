"""The whole command, on a fake board whose scripts give prepared facts."""

import shutil

import pytest

from rps_tools.cli import main
from rps_tools.common import builds
from rps_tools.common.errors import CommandError
from rps_tools.doctor.board_scripts import BoardScripts
from rps_tools.flash import payload, spare
from support.computer import PICO_USB_ID, put

BUILD = builds.load("m5stack-core")


@pytest.fixture
def facts(monkeypatch):
    """What each script's function gives. A function is called."""
    facts = {
        "build.safe_mode": "NONE",
        "build.describe": {
            key: getattr(BUILD.module, key) for key in ("BOARD_IDS", "PINS", "PRESSED", "SIZE")
        },
        "build.pin_ids": {name: at for at, name in enumerate(BUILD.module.PINS.values())},
        "drive.leaked_bytes": 1024,
        "display.draw_card": 90,
        "buttons.listen": [False] * 3,
        "extras.beep": True,
        "start.measure": (1500, 40_000),
    }
    monkeypatch.setattr(
        BoardScripts,
        "call",
        lambda _, name, *a: facts[name]() if callable(facts[name]) else facts[name],
    )
    return facts


@pytest.fixture
def board(computer, facts):
    board = computer.plug_serial("alices-port", PICO_USB_ID)
    payload.write_folder(BUILD, board.drive)
    return board


def examine(capsys):
    status = main(["doctor", "--unattended"])
    return status, capsys.readouterr().out.split("```")[1]


def failing(error):
    def script():
        raise error

    return script


def test_a_good_board_is_found_by_its_usb_id_and_nothing_is_written(board, capsys):
    board.read_only = True
    status, report = examine(capsys)
    assert (status, board.state, board.nvm.writes) == (0, "game", 0)
    assert [line.split()[1] for line in report.splitlines()[2:] if line[0] != " "] == [
        *("Board", "Save", "Files", "boot.py", "Spare", "Build", "Settings", "Display"),
        *("Rock", "Paper", "Scissors", "Buzzer", "Start", "Game"),
    ]


def test_a_check_that_fails_does_not_end_the_visit_or_name_the_port(board, facts, capsys):
    facts["display.draw_card"] = failing(CommandError("the board on alices-port reported x"))
    status, report = examine(capsys)
    assert "Display   The check could not be finished." in report
    assert (status, "alice" in report, "It is running again" in report) == (1, False, True)


def test_a_board_that_falls_silent_still_gets_its_report(board, facts, capsys):
    def unplugged():
        board.state = "silent"
        raise CommandError("it stopped answering")

    facts["buttons.listen"] = unplugged
    status, report = examine(capsys)
    assert (status, "stopped answering" in report, "It is m5stack-core" in report) == (
        1,
        True,
        True,
    )


def test_a_settings_file_that_notepad_has_named_is_a_fault(board, capsys):
    put(board.drive, {"Settings.toml.TXT": b"RPS_MATCH = 5"})
    assert "FAULT  Settings  settings.toml.txt is not read." in examine(capsys)[1]


def test_both_copies_of_the_spare_are_checked(board, capsys):
    assert "ok     Spare     Both copies" in examine(capsys)[1]
    (board.drive / spare.COPIES[1]).write_bytes(b"cut short")
    assert "note   Spare     One copy is damaged" in examine(capsys)[1]
    shutil.rmtree(board.drive / spare.FOLDER)
    assert "FAULT  Spare     It has no copy" in examine(capsys)[1]


def test_space_that_has_leaked_is_named(board, facts, capsys):
    assert "leaked" not in examine(capsys)[1]
    facts["drive.leaked_bytes"] = 736 * 1024
    assert "note   Drive     About 736 KB have leaked" in examine(capsys)[1]


def test_a_settings_file_of_erased_flash_is_named_once(board, capsys):
    (board.drive / "settings.toml").write_bytes(b"\xff" * 900)
    report = examine(capsys)[1]
    assert "FAULT  Settings  settings.toml is erased flash" in report
    assert report.count("Settings") == 1


def test_boot_txt_counts_only_with_no_boot_py(board, capsys):
    put(board.drive, {"boot.txt": b"microcontroller.nvm[0] = 0"})
    assert "uses nvm" not in examine(capsys)[1]
    (board.drive / "boot.py").unlink()
    assert "FAULT  boot.txt  It uses nvm" in examine(capsys)[1]


def test_nothing_is_imported_while_a_file_is_cut_short(board, facts, capsys):
    payload.write_folder(BUILD, board.drive.with_name("compiled"), compiled=True)
    board.drive = board.drive.with_name("compiled")
    put(board.drive, {"lib/rps/panels.mpy": b"C\6"})
    del facts["display.draw_card"], facts["start.measure"]
    assert "FAULT  Files     Damaged: lib/rps/panels.mpy." in examine(capsys)[1]


def test_a_start_that_hangs_is_named(board, facts, capsys):
    facts["start.measure"] = failing(CommandError("it stopped answering"))
    board.start_message = "code.py output:"
    assert "It does not get ready." in examine(capsys)[1]


def test_a_complaint_that_only_the_game_can_make_is_passed_on_and_none_twice(board, capsys):
    put(board.drive, {"settings.toml": b"CIRCUITPY_PYSTACK_SIZE = 4096\nRPS_MATCH = 0\n"})
    board.start_message = (
        'Check settings.toml: Line 2: RPS_MATCH cannot be "0". Using 20.\r\n'
        'Check settings.toml: RPS_BUZZER_PIN cannot be "G5". Using none.\r\nready brain=x'
    )
    report = examine(capsys)[1]
    assert (report.count("RPS_MATCH"), report.count("RPS_BUZZER_PIN")) == (1, 1)


def test_ctrl_c_at_a_question_leaves_the_game_running(computer, board, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt: failing(KeyboardInterrupt)())
    assert computer.fails("doctor") == "rps: interrupted\n"
    assert (board.state, board.nvm.writes) == ("game", 0)


@pytest.mark.parametrize(
    ("drive", "cause"),
    [({}, "short circuit"), ({"INFO_UF2.TXT": b""}, "BOOTSEL"), ({"boot_out.txt": b""}, "--port")],
)
def test_with_no_board_it_says_what_it_looked_for(computer, drive, cause):
    computer.mount("STICK", drive)
    opening, looked, causes = computer.fails("doctor").splitlines()
    assert "only charge" in opening
    assert "USB id" in looked
    assert cause in causes
