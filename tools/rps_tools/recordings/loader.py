"""This module loads the games of any number of files and folders, and works out who is who."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from rps_tools.common import outputs
from rps_tools.common.errors import CommandError
from rps_tools.common.user_text import counted
from rps_tools.recordings import duplicates, formats, sources
from rps_tools.recordings.duplicates import Log
from rps_tools.recordings.layout import Layout, Spellings, plain
from rps_tools.recordings.machine_log import laptop_word
from rps_tools.recordings.model import BadLine, NotGames, ParsedFile, Recording, Row

# Every log has its own visitor-1, and every console its own player 1.
_NUMBERED = re.compile(r"visitor-\d+|player \d+")
_NAMES_LISTED = 10


@dataclass
class LoadedGames:
    title: str  # The one file's name, or how many there were.
    files: list[str]  # Short names of those that were read.
    rows: list[Row]  # Here, each person has a name of their own.
    notes: list[str]  # On whatever was left out, or had to be decided.

    @cached_property
    def games(self) -> list[Recording]:
        runs: list[list[Recording]] = []
        for row in self.rows:
            if not (row.carries_on and runs and runs[-1][0].player == row.game.player):
                runs.append([])
            runs[-1].append(row.game)
        return [
            Recording(
                run[0].player,
                b"".join(game.player_moves for game in run),
                b"".join(game.opponent_moves for game in run),
            )
            for run in runs
        ]


def load(
    paths: Sequence[Path], layout: Layout | None = None, join_names: bool = False
) -> LoadedGames:
    """Every game once. A faulty record, or a lack of any game, raises CommandError.

    With `join_names`, a name is the same person in every log.
    """
    records, passed_over = _read(sources.find(paths), layout or Layout())
    labels = _labels([path for path, _ in records])
    logs, notes = [], []
    for (path, sheet), parsed in records.items():
        label = _with(labels[path], sheet and f"sheet {sheet}")
        said = parsed.notes + ([] if parsed.parts else ["It has a header but no games."])
        notes += [f"{label}: {note}" if len(records) > 1 else note for note in said]
        for number, rows in enumerate(parsed.parts, 1):
            part = f"part {number}" if len(parsed.parts) > 1 else ""
            logs.append(Log(part if part and len(records) == 1 else _with(label, part), rows))
    if passed_over:
        notes.append(
            f"Passed over {counted(len(passed_over), 'file')} in which no games were recognised: "
            f"{', '.join(passed_over)}."
        )
    if not logs:
        raise CommandError(" ".join([f"found no games in {', '.join(map(str, paths))}.", *notes]))
    logs, on_copies = duplicates.merge(logs)
    rows, on_names = _name_people(logs, join_names)
    title = counted(len(labels), "file") if len(labels) > 1 else next(iter(labels)).name
    return LoadedGames(title, list(labels.values()), rows, on_names + on_copies + notes)


def _with(label: str, detail: str) -> str:
    return f"{label}, {detail}" if detail else label


def _read(
    found: Sequence[sources.Source], layout: Layout
) -> tuple[dict[tuple[Path, str], ParsedFile], list[str]]:
    """The contents by file and sheet, and the names of the files and sheets that are no records."""
    records, passed_over = {}, []
    for source in found:
        if not source.may_hold_games():
            passed_over += [] if outputs.is_our_page(source.path) else [str(source.path)]
            continue
        texts = sources.texts(source.path)
        refusals = []
        for title, text in texts.items():
            sheet = title if len(texts) > 1 else ""
            place = _with(str(source.path), sheet and f"sheet {sheet}")
            try:
                records[source.path, sheet] = formats.parse(text, layout)
            except NotGames as error:
                refusals.append(f"{place}, {error}")
                if text or not sheet:  # Many workbooks have blank sheets.
                    passed_over.append(place)
            except BadLine as error:
                raise CommandError(f"{place}, {error}") from None
        if source.was_named and refusals and len(refusals) == len(texts):
            raise CommandError(refusals[0])
    return records, passed_over


def _labels(paths: Sequence[Path]) -> dict[Path, str]:
    """The shortest names that tell the files apart, since every machine's may be games.csv."""
    for labels in (
        {path: path.stem for path in paths},
        {path: path.name for path in paths},
        {path: f"{Path(os.path.abspath(path)).parent.name}/{path.stem}" for path in paths},
    ):
        if len(set(labels.values())) == len(labels):
            return labels
    return {path: path.as_posix() for path in paths}


def _name_people(logs: Sequence[Log], join_names: bool) -> tuple[list[Row], list[str]]:
    """Two pupils share initials far more often than one of them changes table."""
    homes = defaultdict(set)
    for log in logs:
        for row in log.rows:
            homes[plain(row.game.player)].add(log)
    spellings = Spellings()
    namesakes = Counter((name, laptop_word(log.label)) for name in homes for log in homes[name])

    def renamed(log: Log) -> Iterator[Row]:
        word = laptop_word(log.label)
        for row in log.rows:
            name = spellings.first(row.game.player)
            if _NUMBERED.fullmatch(plain(name)):
                needs_label = len(logs) > 1
            else:
                needs_label = len(homes[plain(name)]) > 1 and not join_names
            label = word if namesakes[plain(name), word] == 1 else log.label
            yield row.renamed(f"{name} ({label})" if needs_label else name)

    rows = [row for log in logs for row in renamed(log)]
    shared = [
        spellings.firsts[name]
        for name, found_in in homes.items()
        if len(found_in) > 1 and not _NUMBERED.fullmatch(name)
    ]
    notes = spellings.notes()
    if shared:
        rest = len(shared) - _NAMES_LISTED
        names = ", ".join(shared[:_NAMES_LISTED]) + (f" and {rest:,} more" if rest > 0 else "")
        notes.append(
            f"In more than one log, and counted as one person each: {names}."
            if join_names
            else f"In more than one log, and counted as another person in each: {names}. "
            "If they are the same people, say --join-names."
        )
    return rows, notes
