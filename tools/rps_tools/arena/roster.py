"""This module tracks which users' files still play in a contest, and what to tell their authors."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from rps_tools.arena.entrants import BuiltIn, Entrant, OwnFile
from rps_tools.bots.formats import Format
from rps_tools.common.errors import CommandError
from rps_tools.common.user_text import shown
from rps_tools.own_brains import mistakes
from rps_tools.sandbox.faults import Fault
from rps_tools.sandbox.pool import Pool

Result = TypeVar("Result")


@dataclass(frozen=True)
class Remark:
    name: str
    reason: str


@dataclass(frozen=True)
class Remarks:
    """The names of its fields are keys in the JSON."""

    failed: list[Remark]
    mistakes: list[Remark]
    notes: list[str]

    def sections(self) -> dict[str, list[Remark]]:
        both = {"Failed, and left out": self.failed, "Mistakes to mend": self.mistakes}
        return {heading: remarks for heading, remarks in both.items() if remarks}

    def lines(self) -> list[str]:
        lines = []
        for heading, remarks in self.sections().items():
            lines += [f"{heading}:", *(f"  {shown(remark.reason)}" for remark in remarks), ""]
        return lines + list(map(shown, self.notes))


class Roster:
    def __init__(self, wanted: Iterable[str | Path]) -> None:
        """Each file is known by its name or, where two share that, by its path."""
        self.paths = list(dict.fromkeys(each for each in wanted if isinstance(each, Path)))
        uses = Counter(path.name for path in self.paths)
        self._names = {p: p.name if uses[p.name] == 1 else str(p) for p in self.paths}
        self._files: dict[str, OwnFile] = {}
        self._failed: dict[str, str] = {}  # The reason for each name.
        self._stopped: set[str] = set()  # Those that are not safe to run again.
        for path, name in self._names.items():
            if not path.is_file():  # A mistake in the command, and not in an entry.
                raise CommandError(f"cannot read {path}: there is no such file")
            try:
                self._files[name] = OwnFile.read(path, name)
            except CommandError as error:
                self._failed[name] = str(error)

    def playing(self, wanted: Iterable[str | Path]) -> list[Entrant]:
        """The entrants for these built-in brains and files, less those that have failed."""
        names = dict.fromkeys(self._names[e] if isinstance(e, Path) else e for e in wanted)
        return [self._files.get(n) or BuiltIn(n) for n in names if n not in self._failed]

    def despite_faults(self, contest: Callable[[], Result]) -> Result:
        """Holds the contest again, without each file that fails, until it comes to an end.

        The pool remembers the games, so none is played twice.
        """
        while True:
            try:
                return contest()
            except Fault as fault:
                if fault.name not in self._files or fault.name in self._failed:
                    raise
                self._failed[fault.name] = str(fault)
                if not fault.raised:
                    self._stopped.add(fault.name)

    def remarks(self, pool: Pool) -> Remarks:
        failed = [Remark(name, reason) for name, reason in sorted(self._failed.items())]
        found = [each for file in self._files.values() for each in self._mistakes(file, pool)]
        return Remarks(failed, found, self._notes())

    def _mistakes(self, file: OwnFile, pool: Pool) -> list[Remark]:
        """What `rps check` would say, but for what matters only on a board."""
        if file.read_as.kind is not Format.BRAIN:
            return []
        problems = mistakes.by_reading(file.read_as.text, file.file)
        if file.name not in self._stopped:
            with suppress(Fault):
                problems += mistakes.by_running(file.read_as.text, file.file, pool)
        return [Remark(file.name, problem.told(file.name)) for problem in sorted(problems)]

    def _notes(self) -> list[str]:
        """What a reader of the results should know about how the files were read."""
        noted: dict[str, list[str]] = {}
        for name, file in self._files.items():
            if file.read_as.python2:
                noted.setdefault("Read as Python 2", []).append(name)
            elif file.read_as.kind is Format.RPSCONTEST:
                noted.setdefault("Read as Python 3, since it cannot be Python 2", []).append(name)
            if file.read_as.reads_the_clock:
                words = "The seed may not fix the moves of what reads the clock"
                noted.setdefault(words, []).append(name)
        return [f"{words}: {', '.join(names)}." for words, names in noted.items()]
