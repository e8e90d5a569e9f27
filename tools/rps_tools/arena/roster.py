"""Users' files in a contest: those that still play, and why the others do not."""

import copy
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from rps_tools.arena import entrants
from rps_tools.arena.entrants import OwnFile
from rps_tools.common.errors import CommandError, check_output
from rps_tools.sandbox.faults import Fault

Result = TypeVar("Result")

PYTHON2_HELP = "read an rpscontest.com bot as Python 2 even if it is valid Python 3"


class Roster:
    def __init__(self, paths: Iterable[Path], prefer_python2: bool) -> None:
        self.failed: dict[str, str] = {}  # The reason for each name.
        self._names = entrants._names(paths)
        self._files: dict[str, OwnFile] = {}
        self._as_python3: dict[str, str] = {}  # How those failed that are now read as Python 2.
        for path, name in self._names.items():
            if not path.is_file():  # A mistake in the command, and not in an entry.
                raise CommandError(f"cannot read {path}: there is no such file")
            try:
                self._files[name] = entrants._own_file(path, name, prefer_python2)
            except CommandError as error:
                self.failed[name] = str(error)

    def playing(self, wanted: Iterable[str | Path]) -> list[str]:
        """The entrants for these built-in brains and files, less those that have failed."""
        names = dict.fromkeys(self._names[e] if isinstance(e, Path) else e for e in wanted)
        return [self._files.get(name, name) for name in names if name not in self.failed]

    def despite_faults(self, contest: Callable[[], Result]) -> Result:
        """Holds the contest again, without each file that fails, until it comes to an end.

        An open Pool remembers the games, so none is played twice.
        """
        while True:
            try:
                return contest()
            except Fault as fault:
                if fault.name not in self._files:
                    raise
                if not (fault.raised and self._try_python2(fault)):
                    del self._files[fault.name]
                    self.failed[fault.name] = self._reason(fault)

    def _try_python2(self, fault: Fault) -> bool:
        """Some of Python 2 shows only as it runs, as with `keys()[0]` or `None < 0`."""
        entrant = copy.copy(self._files[fault.name])
        if not (entrant._read_as and entrant._read_as.could_be_python2):
            return False
        try:
            entrant._read_as = entrant._read_as.as_python2()
        except SyntaxError:
            return False
        self._files[fault.name], self._as_python3[fault.name] = entrant, str(fault)
        return True

    def _reason(self, fault: Fault) -> str:
        first = self._as_python3.get(fault.name, str(fault))
        return first if first == str(fault) else f"{first}. Read as Python 2: {fault}"

    def notes(self) -> list[str]:
        """What a reader of the results should know about how the files were read."""
        readings = {name: file._read_as for name, file in self._files.items() if file._read_as}
        notes = [reading.note for reading in readings.values() if reading.note]
        if old := [name for name, reading in readings.items() if reading.python2]:
            notes.append(f"Read as Python 2: {', '.join(old)}.")
        if timed := [name for name, reading in readings.items() if reading.reads_the_clock]:
            notes.append(
                f"The seed may not fix the moves of what reads the clock: {', '.join(timed)}."
            )
        return notes

    def failures(self) -> list[dict[str, str]]:
        return [{"name": name, "reason": self.failed[name]} for name in sorted(self.failed)]


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path]) -> None:
    """Before the first game, and so that a slip of the hand costs nobody a file."""
    paths, read = list(filter(None, outputs)), list(inputs)
    for path in paths:
        check_output(path)
        if path.exists() and any(map(path.samefile, read)):
            raise CommandError(f"will not write over {path}, which is one of the files to read")
    if len({path.resolve() for path in paths}) < len(paths):
        raise CommandError(f"{paths[0]} is given for two outputs; give each its own file")
