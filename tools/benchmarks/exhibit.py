"""A day at a science fair, through the real loop: on the simulator, and on the emulated Pico."""

import csv
import io
import random
import re
from collections.abc import Iterator
from contextlib import redirect_stdout
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from benchmarks import heap, rig
from rps.save.save_format import SIZE
from rps_tools.common import builds
from rps_tools.common.errors import CommandError
from rps_tools.simulator.device import Device
from rps_tools.simulator.workbench import Workbench

_LOG = "games.csv"
SETTINGS = f'RPS_EXHIBIT = "on"\nRPS_MATCH = 5\nRPS_LOG_FILE = "{_LOG}"\n'.encode()
_VISIT_OVER_MS = 47_000
_CLUSTER, _ERASE_UNIT = 512, 4096


class Chip(NamedTuple):
    platform: str
    fills_blanks: bool  # Without an erase, in nvm.
    drive_bytes_per_erase: int  # The others gather writes in a cache, and an ESP32 does not.


CHIPS = {
    "RP2": Chip("RP2040", True, _ERASE_UNIT),
    "SAMD51": Chip("MicroChip SAMD51", False, _ERASE_UNIT),
    "ESP32": Chip("Espressif", False, _CLUSTER),
}


class Day(NamedTuple):
    hours: float
    rounds: int
    rounds_logged: int
    rows: int
    nvm_erases: int
    drive_erases: int


class _CountingNvm:
    def __init__(self, chip: Chip) -> None:
        self._chip, self._cells, self.erases = chip, bytearray(b"\xff" * SIZE), 0

    def __getitem__(self, where: slice) -> bytearray:
        return self._cells[where]

    def __setitem__(self, where: slice, data: bytearray) -> None:
        self.erases += not self._chip.fills_blanks or bool(self._cells[where].strip(b"\xff"))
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


def drive_erases(log: bytes, chip: Chip) -> int:
    """A model: a row erases its data, the directory and, if it needs a new cluster, the FAT."""
    ends = list(accumulate(map(len, log.splitlines(keepends=True))))[
        1:
    ]  # The header goes with one.
    unit, erases = chip.drive_bytes_per_erase, 0
    for start, end in pairwise([0, *ends]):
        grows = (end - 1) // _CLUSTER > (start - 1) // _CLUSTER
        erases += (end - 1) // unit - start // unit + 2 + grows
    return erases


def simulated_day(chip: Chip, visitors: int) -> Day:
    dice, nvm = random.Random(4), _CountingNvm(chip)
    bench = Workbench(builds.load(builds.REFERENCE), nvm)
    with redirect_stdout(io.StringIO()) as console:
        device = Device(bench, seed=4, settings=SETTINGS, platform=chip.platform)
        for later_visitors in reversed(range(visitors)):
            for buttons, held_ms, then_ms in _visit(dice, 40):
                device.hold(buttons, held_ms, then_ms)
            # Some come before the machine has noticed that the last one left.
            gap_ms = dice.randint(20_000 if later_visitors else _VISIT_OVER_MS, 150_000)
            for _ in range(0, gap_ms, 3000):  # In strides, since no button moves.
                bench.advance(2990)
                device.run(10)
    path = bench.drive / _LOG
    log = path.read_bytes() if path.exists() else b""
    tally = _tally(console.getvalue(), log)
    return Day(bench.now / 3_600_000, *tally, nvm.erases, drive_erases(log, chip))


def emulated_day(visitors: int, **options: Any) -> tuple[Day, list[int]]:
    """Also gives the free heap after each visit. The `options` are those of `rig.flashed_pico`."""
    dice, free = random.Random(4), []
    settings = SETTINGS + rig.SOUND_AND_LIGHTS + b'RPS_BRAIN = "champion"\n'
    files = {"settings.toml": settings, "code.py": heap.PROBE.read_bytes()}
    # A computer that hears the console, and leaves the drive alone.
    with rig.flashed_pico(files=files, mount=False, **options) as pico:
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
            if "No log" in pico.console:
                raise CommandError("this needs CircuitPython 10: with a console, 9 keeps no log")
        steps = pico.flash_operations()
        erased = [step.address for step in steps if step.kind == "erase" and step.ms > began]
        tally = _tally(pico.console, pico.read_file(_LOG))
        on_drive = sum(address >= pico.drive_start for address in erased)
        return Day(pico.ms / 3_600_000, *tally, erased.count(pico.nvm_start), on_drive), free
