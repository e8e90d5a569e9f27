"""`rps stats`, `backup` and `restore`, through the real mpremote, on one running machine."""

import os
import time

import pytest

from benchmarks.rig import READY, flashed_pico
from rps_tools.common import paths
from rps_tools.flash import identity
from rps_tools.flash.serial_target import SerialTarget
from rps_tools.link import repl
from rps_tools.saves import memory
from support.computer import PICO_USB_ID
from support.saves import nvm_after

BOOT_MS = 15_000
SECONDS_TO_GIVE_UP = 10


@pytest.fixture(scope="module")
def board(plug):
    with flashed_pico(nvm=nvm_after("RPSP" * 2)) as pico:
        pico.run(BOOT_MS, READY)
        yield plug(pico)


def rounds_in(board):
    return memory.open_image(board.pico.nvm(), "nvm").totals.rounds


def test_stats_finds_the_board_by_usb_id_and_the_game_goes_on(computer, board):
    rounds = rounds_in(board) + 1
    assert board.play("R") == [(str(rounds), "R")]
    before = board.pico.nvm()
    computer.list_port(board.port, PICO_USB_ID)
    output = computer.succeeds("stats")
    assert board.wait_for("ready").endswith(f"rounds={rounds}")
    assert f"Rounds played: {rounds}\n" in output
    assert board.pico.nvm() == before
    (computer.folder / "nvm").write_bytes(before)
    assert output == computer.succeeds("stats", computer.folder / "nvm")
    assert board.play("S") == [(str(rounds + 1), "S")]


def test_memory_goes_to_the_simulator_and_comes_back_with_more_rounds(computer, board):
    file, rounds = computer.folder / "machine.rps", rounds_in(board)
    computer.succeeds("backup", file, "--port", board.port)
    assert board.wait_for("ready").endswith(f"rounds={rounds}")
    computer.succeeds("restore", file, "--simulator")
    played = computer.succeeds("play", "--taps", "PS", "--save", paths.simulator_save())
    assert f"round={rounds + 2} player=S" in played
    computer.succeeds("backup", file, "--simulator")

    replaced = board.pico.nvm()
    computer.succeeds("restore", file, "--port", board.port)
    assert board.wait_for("ready").endswith(f"rounds={rounds + 2}")
    assert memory.backup_bytes(memory.open_image(board.pico.nvm(), "nvm")) == file.read_bytes()
    assert {"memory.rps": replaced} in computer.backups()
    assert board.play("P") == [(str(rounds + 3), "P")]


def test_a_damaged_file_is_refused_and_the_game_never_stops(computer, board):
    content = bytearray(memory.backup_bytes(memory.open_image(nvm_after("SS"), "a test")))
    content[20] ^= 1
    (computer.folder / "bad.rps").write_bytes(content)
    before, rounds = board.pico.nvm(), rounds_in(board)
    message = computer.fails("restore", computer.folder / "bad.rps", "--port", board.port)
    assert "is damaged" in message
    assert board.pico.nvm() == before
    assert board.play("R") == [(str(rounds + 1), "R")]


def test_flash_over_serial_is_refused_where_there_is_a_drive(computer, board):
    message = computer.fails("flash", "--board", "pico-sh1106", "--port", board.port)
    assert "Use the drive" in message
    assert board.wait_for("ready")


def test_a_command_gets_in_while_the_game_is_starting_or_stopped(computer, board):
    with board.terminal() as terminal:
        terminal.write(b"\x03")
        assert b"Press any key" in terminal.read_until(b"Press any key")
    first = computer.succeeds("stats", "--port", board.port)
    assert computer.succeeds("stats", "--port", board.port) == first
    assert board.wait_for("ready")


def test_a_board_in_safe_mode_is_read_and_ends_up_playing(computer, board):
    with board.terminal() as terminal:
        terminal.write(b"\x03")
        terminal.read_until(b"Press any key")
        terminal.write(b"\r")
        terminal.read_until(b">>> ")
        terminal.write(
            b"from microcontroller import *; on_next_reset(RunMode.SAFE_MODE); reset()\r"
        )
        assert b"Press any key" in terminal.read_until(b"Press any key")
    rounds = rounds_in(board)
    assert f"Rounds played: {rounds}\n" in computer.succeeds("stats", "--port", board.port)
    assert board.wait_for("ready").endswith(f"rounds={rounds}")


def test_the_real_boot_out_says_what_the_repl_says(computer, board):
    with repl.connect(board.port) as link:
        target = SerialTarget(link)
        (computer.folder / "boot_out.txt").write_bytes(target.read("boot_out.txt"))
        assert identity.read(computer.folder) == target.identity()
    assert board.wait_for("ready")


def test_a_busy_port(computer, board):
    with board.terminal():
        began = time.monotonic()
        assert "is busy" in computer.fails("stats", "--port", board.port)
    assert time.monotonic() - began < SECONDS_TO_GIVE_UP


def test_a_silent_port(computer):
    far_end, port = os.openpty()
    began = time.monotonic()
    assert "is silent" in computer.fails("stats", "--port", os.ttyname(port))
    assert time.monotonic() - began < SECONDS_TO_GIVE_UP
    os.close(far_end)
    os.close(port)


def test_stray_input_on_the_console_does_not_keep_a_command_out(computer, board):
    with board.terminal() as terminal:
        terminal.write(b"AT+GCAP\r\xc3" * 300)
    assert "Rounds played" in computer.succeeds("stats", "--port", board.port)
    assert board.wait_for("ready")
