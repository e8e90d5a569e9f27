"""Choosing between compiled modules and source, and adding the user's own brains."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from rps_tools.common.builds import Build
from rps_tools.common.errors import CommandError
from rps_tools.flash import compiler, payload
from rps_tools.own_brains import brain_file, check


@dataclass(frozen=True)
class Options:
    source: bool = False
    mpy_cross: Path | None = None
    brains: dict[str, bytes] = field(default_factory=dict)  # By their paths on the drive.


def checked_brains(files: Iterable[Path]) -> dict[str, bytes]:
    """Path on the drive -> content, of brains that have all passed `rps check`."""
    chosen: dict[str, Path] = {}
    for file in files:
        if file.suffix.lower() != ".py":
            raise CommandError(
                f"--brain takes a file such as echo.py, not '{file}'. The built-in brains are "
                "always installed: choose one in the menu, or with RPS_BRAIN in settings.toml"
            )
        check.require_sound(file)
        first = chosen.setdefault(file.name.lower(), file)  # FAT ignores case.
        if not first.samefile(file):
            raise CommandError(f"{first} and {file} would have one name on the board: rename one")
    return {
        f"{payload.OWN_BRAINS}/{file.name}": brain_file.read(file).encode()
        for file in chosen.values()
    }


def pack(build: Build, major: int | None, options: Options) -> tuple[dict[str, bytes], str]:
    """The files for this major version of CircuitPython, and a sentence on their form."""
    files = payload.files(build) | options.brains
    if options.source:
        reason = "--source was given"
    elif major is None:
        reason = "the version of CircuitPython is unknown"
    elif major not in compiler.MAJORS:
        reason = f"compiled ones are not known to work on CircuitPython {major}"
    else:
        try:
            compiled = payload.compile_modules(files, options.mpy_cross)
        except (compiler.NoCompilerError, compiler.CompileError) as error:
            reason = f"they could not be compiled: {error}"
        else:
            program = options.mpy_cross or f"mpy-cross {compiler.PINNED}"
            return compiled, f"The modules are compiled (.mpy), by {program}."
    return files, (
        f"The modules are source (.py), because {reason}. "
        "Source starts more slowly, and leaves less of the board's memory free."
    )
