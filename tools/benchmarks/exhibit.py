"""This benchmark plays a day at a science fair through the firmware's real main loop.

It can do so on the simulator and on the emulated Pico.
"""

import csv
import io
import random
import re
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import Any, NamedTuple
from unittest.mock import patch

from benchmarks import heap, rig
from rps.save_format import SIZE
from rps_tools.common import builds
from rps_tools.common.errors import CommandError
from rps_tools.simulator import drive
from rps_tools.simulator.device import Device
from rps_tools.simulator.workbench import Workbench

_LOG = "games.csv"
SETTINGS = f'RPS_EXHIBIT = "on"\nRPS_MATCH = 5\nRPS_LOG_FILE = "{_LOG}"\n'.encode()
_VISIT_OVER_MS = 47_000
PLATFORMS = {"RP2": "RP2040", "SAMD51": "MicroChip SAMD51", "ESP32": "Espressif"}


class Day(NamedTuple):
    hours: float
    rounds: int
    rounds_logged: int
    rows: int
    nvm_erases: int
    spare_writes: int


class _CountingNvm:
    def __init__(self, fills_blanks: bool) -> None:
        self._fills_blanks, self.erases = fills_blanks, 0
        self._cells = bytearray(b"\xff" * SIZE)

    def __getitem__(self, where: slice) -> bytearray:
        return self._cells[where]

    def __setitem__(self, where: slice, data: bytearray) -> None:
        self.erases += not self._fills_blanks or bool(self._cells[where].strip(b"\xff"))
        self._cells[where] = data


def _visit(dice: random.Random, most_presses: int) -> Iterator[tuple[list[int], int, int]]:
    """The buttons of each press, and how long they are down and then up. It may stop anywhere."""
    tastes, mashes = [dice.random() for _ in range(3)], dice.random() < 0.2
    for _ in range(dice.randint(1, most_presses)):
        if mashes:
            buttons = dice.sample(range(3), dice.choice((1, 1, 2, 3)))
            yield buttons, dice.choice((15, 40, 80, 900)), dice.randint(15, 150)
        else:
            yield dice.choices(range(3), tastes), dice.randint(50, 200), dice.randint(300, 1500)


def _tally(console: str, log: bytes) -> tuple[int, int, int]:
    """The rounds played, how many of them the log has rightly and in order, and its rows."""
    played = re.findall(r"round=\d+ player=(.) machine=(.)", console)
    rows = list(csv.DictReader(log.decode().splitlines()))
    logged = [
        both
        for row in rows
        for both in zip(row["player_moves"], row["opponent_moves"], strict=True)
    ]
    if len(logged) > len(played):
        raise CommandError(f"the log has {len(logged)} rounds, and {len(played)} were played")
    return len(played), sum(a == b for a, b in zip(played, logged, strict=False)), len(rows)


def simulated_day(platform: str, visitors: int) -> Day:
    """On a charger. The log is read after the next power-on."""
    dice, nvm = random.Random(4), _CountingNvm(platform.startswith("RP2"))
    bench = Workbench(builds.load(builds.REFERENCE), nvm)
    with redirect_stdout(io.StringIO()) as console, patch("io.open", wraps=io.open) as opened:
        device = Device(bench, seed=4, settings=SETTINGS, platform=platform)
        opened.reset_mock()
        for later_visitors in reversed(range(visitors)):
            for buttons, held_ms, then_ms in _visit(dice, 40):
                device.hold(buttons, held_ms, then_ms)
            # Some come before the machine has noticed that the last one left.
            gap_ms = dice.randint(20_000 if later_visitors else _VISIT_OVER_MS, 150_000)
            for _ in range(0, gap_ms, 3000):  # In strides, since no button moves.
                bench.advance(2990)
                device.run(10)
    erases, writes = nvm.erases, sum(call.args[1:] == ("r+b",) for call in opened.call_args_list)
    drive.run_boot_py(SETTINGS, platform)
    path = bench.drive / _LOG
    log = path.read_bytes() if path.exists() else b""
    tally = _tally(console.getvalue(), log)
    return Day(bench.now / 3_600_000, *tally, erases, writes)


def emulated_day(visitors: int, **options: Any) -> tuple[Day, list[int]]:
    """Also gives the free heap after each visit. The `options` are those of `rig.flashed_pico`."""
    dice, free = random.Random(4), []
    settings = SETTINGS + rig.SOUND_AND_LIGHTS + b'RPS_BRAIN = "champion"\n'
    files = {"settings.toml": settings, "code.py": heap.PROBE.read_bytes()}
    with rig.flashed_pico(files=files, **options) as pico:  # A computer hears the console.
        pico.run(9000, rig.READY)
        began = pico.ms
        for _ in range(visitors):
            for buttons, held_ms, then_ms in _visit(dice, 25):
                for level, wait_ms in ((0, held_ms), (None, then_ms)):
                    for button in buttons:
                        pico.pin(rig.GPIOS[button], level)
                    pico.run(wait_ms)
            free.append(heap.readings(pico.run(_VISIT_OVER_MS))[-1].free)
            rig.require_no_crash(pico)
        hours, steps = pico.ms / 3_600_000, pico.flash_operations()
        erased = [step.address for step in steps if step.kind == "erase" and step.ms > began]
        if any(address != pico.nvm_start for address in erased):
            raise CommandError("the machine wrote the drive while a computer had it")
        pico.power_cycle()
        pico.run(20_000, rig.READY)
        return Day(hours, *_tally(pico.console, pico.read_file(_LOG)), len(erased), 0), free
