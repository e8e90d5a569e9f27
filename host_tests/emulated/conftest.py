"""The tests in this folder run real CircuitPython, which the project does not ship."""

import os
import re
import time

import pytest
import serial

from benchmarks.rig import GPIOS
from rps_tools.emulator.pico import board_id_of
from support.computer import Computer
from support.emulated import PICO

PATIENCE_S = 180  # Of real time, on a computer that may be busy.


def pytest_configure(config):
    config.addinivalue_line("markers", "boards(*ids): the boards that it suits, if not just a Pico")


def pytest_runtest_setup(item):
    if not os.environ.get("PICO_UF2"):
        pytest.skip("set PICO_UF2 to a CircuitPython .uf2 for the Pico; see docs/emulator.md")
    marker = item.get_closest_marker("boards")
    suited = marker.args if marker else (PICO,)
    if board_id_of() not in suited:
        pytest.skip(f"needs PICO_UF2 to be for {' or '.join(suited)}")


class PluggedPico:
    """An emulated Pico that keeps running, with its console on the pty `port`."""

    def __init__(self, pico):
        self.pico = pico
        self.port = pico.serve_pty()

    def terminal(self):
        return serial.Serial(self.port, timeout=PATIENCE_S, exclusive=True)

    def wait_for(self, start):
        """The next line that has these words, as a terminal that is opened now shows it."""
        with self.terminal() as terminal:
            return read_line(terminal, start)

    def play(self, letters):
        """Tap these moves, and return the number and the player's move of each round."""
        rounds = []
        with self.terminal() as terminal:
            for letter in letters:
                for level in (0, None):
                    self._let_pass(100)
                    self.pico.pin(GPIOS["RPS".index(letter)], level)
                rounds += re.findall(r"round=(\d+) player=(.)", read_line(terminal, "round="))
        return rounds

    def _let_pass(self, ms):
        """`Pico.run` would take the console's output from the pty."""
        end, deadline = self.pico.ms + ms, time.monotonic() + PATIENCE_S
        while self.pico.ms < end:
            assert time.monotonic() < deadline
            time.sleep(0.005)


def read_line(terminal, start):
    heard = terminal.read_until(start.encode())
    assert heard.endswith(start.encode()), heard
    return start + terminal.readline().decode().rstrip()


@pytest.fixture(scope="session")
def plug():
    return PluggedPico


@pytest.fixture
def computer(tmp_path, capsys, monkeypatch):
    """It finds only the drives and ports that a test lists, and opens ports for real."""
    return Computer(tmp_path, capsys, monkeypatch)
