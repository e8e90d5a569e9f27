"""This module prints the arena's results as tables, and writes them as JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from rich.console import Console
from rich.table import Table

from rps_tools.arena.scores import Estimate, FieldResult, PlayerProfile
from rps_tools.common import outputs
from rps_tools.common.user_text import counted, shown

JSON = outputs.Kind("JSON from `rps arena`", outputs.matching(rb'{\s*"seed": -?\d+,\s*"fields":'))


def print_table(corner: str, rows: Mapping[str, Mapping[str, Estimate]]) -> None:
    table = Table(corner, box=None, pad_edge=False)
    for heading in next(iter(rows.values()), {}):
        table.add_column(shown(heading), justify="right")
    for name, cells in rows.items():
        table.add_row(shown(name), *map(str, cells.values()))
    print_wide(table)


def print_wide(table: Table) -> None:
    # As wide as it needs: a narrow terminal may wrap a line, but no figure is cut.
    Console(width=10_000, markup=False, emoji=False, highlight=False).print(table)


def print_result(result: FieldResult, details: bool) -> None:
    games = counted(result.games, "game")
    print(f"{shown(result.title)}\n{result.unit} ± standard error; {games} against each opponent\n")
    print_table("brain", {name: scores.summary for name, scores in result.scores.items()})
    print()
    if details:
        rows: dict[str, dict[str, Estimate]] = {}
        for name, scores in result.scores.items():
            for opponent, estimate in scores.opponents.items():
                rows.setdefault(opponent, {})[name] = estimate
        print_table("opponent", rows)
        print()
    _print_notes(result.notes)
    if details and result.people:
        _print_people(result.people)
        _print_notes(result.people_notes)


def _print_notes(notes: Sequence[str]) -> None:
    if notes:
        print(*map(shown, notes), "", sep="\n")


def _print_people(people: Sequence[PlayerProfile]) -> None:
    table = Table("person", box=None, pad_edge=False)
    for heading in "rounds", f"{shown(people[0].judge)} nets":
        table.add_column(heading, justify="right")
    table.add_column("habit")
    table.add_column("what gave them away")
    for person in people:
        figures = f"{person.rounds:,}", str(person.score)
        table.add_row(shown(person.player), *figures, person.word, person.habit)
    print_wide(table)
    print()


def write_json(path: Path, results: Sequence[FieldResult], seed: int, **more: object) -> None:
    document = {"seed": seed, "fields": [asdict(result) for result in results], **more}
    outputs.write(path, json.dumps(document, indent=1) + "\n")
