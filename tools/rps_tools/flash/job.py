"""A Job records what `rps flash` was asked to install, and in which form."""

from dataclasses import dataclass, field
from pathlib import Path

from rps_tools.common.builds import Build
from rps_tools.flash import compiler, payload


@dataclass(frozen=True)
class Job:
    build: Build | None = None  # By default, the one that fits the board.
    brains: dict[str, bytes] = field(default_factory=dict)  # By the names of their files.
    source: bool = False
    mpy_cross: Path | None = None
    fresh: bool = False
    dry_run: bool = False
    verbose: bool = False

    def pack(self, build: Build, major: int | None) -> dict[str, bytes]:
        """The files for this major version of CircuitPython. It says so if they are unusual."""
        brains = {f"{payload.OWN_BRAINS}/{name}": text for name, text in self.brains.items()}
        files = payload.files(build) | brains
        if self.source:
            reason = "--source was given"
        elif major is None:
            reason = "the version of CircuitPython is unknown"
        elif major not in compiler.MAJORS:
            reason = f"compiled ones are not known to work on CircuitPython {major}"
        else:
            try:
                return self._compiled(files)
            except (compiler.NoCompilerError, compiler.CompileError) as error:
                reason = f"they could not be compiled: {error}"
        print(
            f"The modules are source (.py), because {reason}. "
            "Source starts more slowly, and leaves less of the board's memory free."
        )
        return files

    def _compiled(self, files: dict[str, bytes]) -> dict[str, bytes]:
        compiled = payload.compile_modules(files, self.mpy_cross)
        if self.mpy_cross or self.verbose or self.dry_run:
            program = self.mpy_cross or f"mpy-cross {compiler.PINNED}"
            print(f"The modules are compiled (.mpy), by {program}.")
        return compiled
