import errno
import random

import pytest
import serial

from rps_tools.common.errors import CommandError
from rps_tools.link import repl
from support.serial_board import Connection


@pytest.fixture
def board(computer):
    return computer.plug_serial()


def visit(code="pass"):
    with repl.connect("board0") as link:
        return link.run(code)


@pytest.mark.parametrize("state", ["game", "stopped", "repl", "raw", "paste"])
def test_it_gets_in_from_any_state_and_leaves_the_game_running(board, state):
    board.state = state
    assert visit("print(6 * 7)") == "42\r\n"
    assert board.state == "game"


def test_the_games_save_is_not_interrupted_by_a_second_ctrl_c(board):
    visit()
    assert board.received.count(b"\x03") == 1


def test_a_board_in_safe_mode_is_reset(board):
    board.state, board.safe_mode = "stopped", True
    visit()
    assert board.state == "game"


def test_every_byte_value_goes_there_and_back(board):
    data = random.Random(1).randbytes(3000)
    with repl.connect("board0") as link:
        link.run("kept = bytearray()")
        link.send(data, "kept.extend")
        assert link.fetch("kept") == data


def test_an_error_on_the_board_is_reported_and_the_game_restarts(board):
    with pytest.raises(CommandError, match=r"board0 reported OSError: \[Errno 2\]"):
        visit("open('/missing', 'rb')")
    assert board.state == "game"


def test_ctrl_c_in_the_middle_of_a_command_still_restarts_the_game(board, monkeypatch):
    receive = board.receive

    def interrupt(packet):
        receive(packet)
        if b"slow" in packet:
            raise KeyboardInterrupt

    monkeypatch.setattr(board, "receive", interrupt)
    with pytest.raises(KeyboardInterrupt):
        visit("slow = 1")
    assert board.state == "game"


@pytest.mark.parametrize("noise", [("AAAA", "AAAB"), ("(", "")])
def test_a_garbled_reply_is_noticed(board, noise):
    with repl.connect("board0") as link:
        board.on_output = lambda output: output.replace(*noise, 1)
        with pytest.raises(CommandError, match="garbled"):
            link.fetch("bytearray(30)")


def test_micropython_is_named_and_restarted(board):
    board.implementation = "micropython"
    with pytest.raises(CommandError, match=r"runs MicroPython.*circuitpython\.org"):
        visit()
    assert board.state == "game"


def test_a_silent_port_is_given_up_on_within_seconds(computer, board):
    board.state = "silent"
    with pytest.raises(CommandError, match="board0 is silent"):
        visit()
    assert computer.clock.now < 8


def test_a_device_that_only_chatters_is_given_up_on(computer, board, monkeypatch):
    monkeypatch.setattr(board, "receive", lambda packet: board.output.extend(b"$GPGGA,0\r\n" * 99))
    with pytest.raises(CommandError, match="not as CircuitPython does"):
        visit()
    assert computer.clock.now < 8


def test_a_board_that_falls_silent_gets_a_message_and_no_stray_output(board, capsys):
    with repl.connect("board0") as link:
        board.state = "silent"
        with pytest.raises(CommandError, match="stopped answering"):
            link.run("pass")
    assert capsys.readouterr().out == ""


def test_a_pulled_cable_gets_a_message_and_the_port_is_closed(computer, board, monkeypatch):
    def unplugged(packet):
        raise serial.SerialException("write failed: [Errno 5] Input/output error")

    with repl.connect("board0") as link:
        monkeypatch.setattr(board, "receive", unplugged)
        with pytest.raises(CommandError, match="Check the cable"):
            link.run("pass")
    assert not computer.connections[0].is_open


@pytest.mark.parametrize(
    ("failure", "expected"),
    [
        ((errno.EBUSY, "could not open port"), "is busy"),
        ((errno.EAGAIN, "Could not exclusively lock port"), "is busy"),
        (("could not open port: PermissionError(13, 'Access is denied.', None, 5)",), "is busy"),
        ((errno.EACCES, "could not open port"), "no permission"),
        ((errno.ENOENT, "could not open port"), "there is no port board0"),
        (("Could not configure port",), "does not open as a serial port"),
    ],
)
def test_the_cause_of_a_failed_open_is_named(computer, failure, expected):
    computer.boards["board0"] = serial.SerialException(*failure)
    with pytest.raises(CommandError, match=expected):
        visit()


@pytest.mark.parametrize("port", ["", "loop://"])
def test_what_cannot_be_a_port_is_not_opened(computer, port):
    assert "not a serial port" in computer.fails("stats", "--port", port)


def test_the_ports_timeout_is_set_only_when_it_changes(computer, board, monkeypatch):
    timeouts = []

    def watched(connection, name, value):
        if name == "timeout":
            timeouts.append(value)
        object.__setattr__(connection, name, value)

    monkeypatch.setattr(Connection, "__setattr__", watched)
    with repl.connect("board0") as link:
        for _ in range(5):
            link.run("pass")
    assert timeouts == [None, repl.POLL, repl.ANSWER, repl.POLL]


def test_ctrl_c_after_any_packet_of_a_visit_still_restarts_the_game(board, monkeypatch):
    receive, packets = board.receive, []

    def interrupt(packet):
        receive(packet)
        packets.append(packet)
        if len(packets) == fatal:
            raise KeyboardInterrupt

    def long_visit():
        with repl.connect("board0") as link:
            link.enter()
            link.start_game()

    monkeypatch.setattr(board, "receive", interrupt)
    fatal = None
    long_visit()
    for fatal in range(1, len(packets) + 1):
        packets.clear()
        with pytest.raises(KeyboardInterrupt):
            long_visit()
        assert board.state == "game", (fatal, packets)
