"""This module compiles source code to the .mpy format that CircuitPython 9 and 10 load.

CircuitPython's own mpy-cross is on no package index. MicroPython's, at the version that we pin,
writes the same bytes but for the first, as long as the source has no `async`. That is observed
and not promised: compare the two again before changing the pin.
"""

import functools
import importlib.metadata
import re
import subprocess
import tempfile
from pathlib import Path

from rps_tools.common.errors import CommandError

MAJORS = (9, 10)
PINNED = "1.23.0.post2"

_CIRCUITPYTHON_HEADER = b"C\x06"  # Whose file it is, and the version of the format.
_MICROPYTHON_HEADER = b"M\x06"
_PATIENCE_S = 30


class CompileError(CommandError):
    """The compiler refuses the source, and the message is its own."""


class NoCompilerError(CommandError):
    """The compiler is missing, does not run, or writes another format."""


def compile_source(source: bytes, name: str, program: Path | None = None) -> bytes:
    """The .mpy of UTF-8 source, which tracebacks will call `name`.

    `program` is Adafruit's mpy-cross, to use instead of the pinned one.
    """
    if program is not None:
        # Absolute, because a bare name would be looked for on the PATH and not in this folder.
        return _run(program.absolute(), _CIRCUITPYTHON_HEADER, source, name)
    return _run(_pinned_program(), _MICROPYTHON_HEADER, source, name)


@functools.cache
def _pinned_program() -> Path:
    try:
        installed = importlib.metadata.version("mpy-cross")
        import mpy_cross
    except (ImportError, SystemExit) as error:  # It exits if its program is missing.
        raise NoCompilerError("mpy-cross is not installed on this computer") from error
    if installed != PINNED:
        raise NoCompilerError(f"mpy-cross is at {installed}, and only {PINNED} is known to fit")
    mpy_cross.fix_perms()
    return Path(mpy_cross.mpy_cross)


@functools.lru_cache(maxsize=1024)
def _run(program: Path, header: bytes, source: bytes, name: str) -> bytes:
    # Through files, because Windows changes the line ends in a program's standard output.
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "module.mpy")
        Path(folder, "module.py").write_bytes(source)
        # With no -O, so that asserts and the line numbers of tracebacks are kept.
        command = [str(program), "-s", name, "-o", output.name, "module.py"]
        try:
            done = subprocess.run(
                command, cwd=folder, input=b"", capture_output=True, timeout=_PATIENCE_S
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise NoCompilerError(f"{program} does not run ({error})") from error
        compiled = output.read_bytes() if output.exists() else b""
    complaint = done.stderr.decode(errors="replace")
    if done.returncode and "Error" in complaint:
        raise CompileError(_in_one_line(complaint, name))
    if done.returncode or not compiled.startswith(header):
        raise NoCompilerError(f"{program} does not write .mpy files for CircuitPython 9 and 10")
    return _CIRCUITPYTHON_HEADER + compiled[len(header) :]


def _in_one_line(traceback: str, name: str) -> str:
    line = re.search(r", line \d+", traceback)
    return f"{name}{line[0] if line else ''}: {traceback.strip().splitlines()[-1]}"
