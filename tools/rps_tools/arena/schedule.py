"""This module decides which brains meet which opponents in one arena run, and plays them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rps.brains import NAMES
from rps_tools.arena import duels, insider, people, roshambo, scripted
from rps_tools.arena.entrants import Entrant, OwnFile
from rps_tools.arena.holdout import Trainer
from rps_tools.arena.roster import Roster
from rps_tools.arena.scores import FieldResult
from rps_tools.bots.formats import Format
from rps_tools.common.errors import CommandError
from rps_tools.recordings import LoadedGames
from rps_tools.sandbox.pool import Pool

LIVE_FIELDS = {"scripted": scripted, "roshambo": roshambo, "insider": insider}

_Contest = Callable[[list[Entrant], Pool], FieldResult | None]


@dataclass
class Schedule:
    """Whatever can fail does so as it is made, before the first game."""

    brains: Sequence[str | Path]
    rivals: Sequence[str | Path]
    fields: Sequence[str]
    programs: Sequence[str]
    recorded: LoadedGames | None
    first_to: Sequence[int]
    trainers: Mapping[str, Trainer]
    games: int | None  # None for each field's usual number.
    seed: int

    def __post_init__(self) -> None:
        self.fields = list(dict.fromkeys([*self.fields, *(["roshambo"] if self.programs else [])]))
        others = self.recorded or self.rivals
        if not (self.fields or others):
            self.fields = ["scripted"]
        only_programs = self.programs and self.fields == ["roshambo"] and not others
        self.brains = self.brains or ([] if only_programs else NAMES)
        self.roster = Roster([*self.brains, *self.rivals])
        if self.recorded or "insider" in self.fields:
            _refuse_bots(self.roster.playing(self.brains))
        if "roshambo" in self.fields:
            roshambo.check_programs(self.programs)

    def run(self, pool: Pool) -> Iterator[FieldResult]:
        """Each contest's result, as it ends. There is none if all who were to play have failed."""
        contests: list[_Contest] = [self._duel]
        contests += [partial(self._meet, field) for field in self.fields]
        for contest in *contests, self._replay:
            if result := self.roster.despite_faults(partial(self._among_those_left, contest, pool)):
                yield result

    def _among_those_left(self, contest: _Contest, pool: Pool) -> FieldResult | None:
        return contest(self.roster.playing(self.brains), pool)

    def _duel(self, brains: list[Entrant], pool: Pool) -> FieldResult | None:
        rivals, games = self.roster.playing(self.rivals), self.games or duels.GAMES
        return duels.run(brains, rivals, games, self.seed, pool) if brains and rivals else None

    def _meet(self, name: str, brains: list[Entrant], pool: Pool) -> FieldResult | None:
        field = LIVE_FIELDS[name]
        if field is roshambo:
            brains += map(roshambo.EnteredProgram, dict.fromkeys(self.programs))
        return field.run(brains, self.games or field.GAMES, self.seed, pool) if brains else None

    def _replay(self, brains: list[Entrant], pool: Pool) -> FieldResult | None:
        if not (brains and (found := self.recorded)):
            return None
        games, targets = self.games or people.GAMES, sorted(set(self.first_to))
        result = people.run(
            found.title, found.games, brains, games, self.seed, pool, self.trainers, targets
        )
        result.notes = [*found.notes, *result.notes]
        return result


def _refuse_bots(brains: Sequence[Entrant]) -> None:
    for brain in brains:
        if isinstance(brain, OwnFile) and (kind := brain.read_as.kind) is not Format.BRAIN:
            raise CommandError(
                f"{brain.name} is {kind.value}, which takes it that its own move was played. "
                "That is not so in a replay or for the insider; use --versus or another field"
            )
