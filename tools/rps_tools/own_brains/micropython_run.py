"""This module runs a brain on the nearest thing to a board that this computer has.

That is CircuitPython on the emulated Pico if it is set up, or else MicroPython.
"""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from rps_tools.common.errors import CommandError
from rps_tools.common.paths import RPS_PACKAGE
from rps_tools.own_brains import board_types, smoke_run
from rps_tools.own_brains.trial import Findings

_EMULATOR = "CircuitPython on the emulated Pico"
_MICROPYTHON = "MicroPython (a near relative of CircuitPython)"
_PATIENCE_S = 30
_OUT_OF_A_BRAINS_REACH = shutil.ignore_patterns("__pycache__", "scenes", "drawing", "art")


def examine(text: str, name: str, moves_here: str, findings: Findings) -> None:
    """`moves_here` is what it played on this computer, or empty if it takes chance of its own."""
    with tempfile.TemporaryDirectory() as scratch:
        drive = Path(scratch)
        shutil.copyfile(smoke_run.__file__, drive / "code.py")
        (drive / smoke_run.FILE).write_bytes(text.encode())
        where, console = _run(drive, findings)
    if not where:
        findings.notes.append(
            "It ran only on this computer's Python, and the list of what a board lacks has holes. "
            "For a surer check, install `micropython` or set up the emulator."
        )
    elif done := re.search(rf"^{smoke_run.DONE} (\d+)", console, re.M):
        findings.passed.append(f"It runs on {where}.")
        if moves_here and done[1] != moves_here:
            findings.warnings.append(
                "It makes other moves there than here, with the same dice. A board's dicts and "
                "sets keep no order, its sort may swap equal items, and its floats are coarser."
            )
    elif "Traceback" not in console:
        findings.warnings.append(
            f"It did not finish {smoke_run.ROUNDS} rounds in {_PATIENCE_S} seconds on {where}."
        )
    else:
        _report_crash(console, name, where, findings)


def _run(drive: Path, findings: Findings) -> tuple[str, str]:
    """Where it ran, if anywhere, and all that it printed."""
    if os.environ.get("PICO_UF2"):
        try:
            return _EMULATOR, _on_the_emulator(drive)
        except (CommandError, OSError) as error:
            findings.notes.append(f"The emulator did not start: {error}")
    if program := shutil.which(os.environ.get("MICROPYTHON") or "micropython"):
        try:
            done = subprocess.run(
                [os.path.abspath(program), "code.py"],
                cwd=drive,
                env=os.environ | {"MICROPYPATH": str(RPS_PACKAGE.parent)},
                input=b"",
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                timeout=_PATIENCE_S,
            )
        except subprocess.TimeoutExpired:
            return _MICROPYTHON, ""
        except OSError as error:
            findings.notes.append(f"{program} did not start: {error.strerror}")
        else:
            return _MICROPYTHON, done.stdout.decode(errors="replace").replace("\r", "")
    return "", ""


def _on_the_emulator(drive: Path) -> str:
    from rps_tools.emulator import Pico  # Few have it, and it is slow to import.

    shutil.copytree(RPS_PACKAGE, drive / "rps", ignore=_OUT_OF_A_BRAINS_REACH)
    with Pico(drive) as pico:
        try:
            pico.run(1000 * _PATIENCE_S, until=rf"{smoke_run.DONE} \d+\s|Traceback[^]*\n\r?\n")
        except TimeoutError:
            return ""
        return pico.console


def _report_crash(console: str, name: str, where: str, findings: Findings) -> None:
    traceback = console.rpartition("Traceback")[2]
    lines = re.findall(rf'"{re.escape(smoke_run.FILE)}", \S+ (\d+)', traceback)
    error = next((line for line in traceback.splitlines()[1:] if not line.startswith(" ")), "")
    place = f"{name}, line {lines[-1]}" if lines else name
    if where == _MICROPYTHON and _a_board_has_it(error):
        findings.notes.append(
            f"It ran only on this computer's Python, since MicroPython lacks something that a "
            f"board has ({place}: {error})."
        )
    else:
        findings.faults.append(
            f"{place}: {error.rstrip(': ')}. That was on {where}, which can do less than this "
            "computer's Python; write the line in a plainer way"
        )


def _a_board_has_it(error: str) -> bool:
    """Its modules have been checked by name already, against a real CircuitPython's."""
    found = re.match(r"AttributeError: '?(\w+)'? .*attribute '(\w+)'", error)
    if found is None:
        return error.startswith("ImportError")
    members = {kind.__name__: names for kind, names in board_types.MEMBERS.items()}
    return found[1] == "module" or found[2] in members.get(found[1], ())
