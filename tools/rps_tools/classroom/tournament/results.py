"""This module shows a tournament's results in the terminal, and writes them as a page or JSON."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from rich.table import Table

from rps_tools.arena.report import print_wide
from rps_tools.arena.roster import Remarks
from rps_tools.classroom import pages
from rps_tools.classroom.tournament.schedule import Rules
from rps_tools.classroom.tournament.standings import Standing
from rps_tools.common import outputs
from rps_tools.common.user_text import counted, shown

PAGE = pages.kind("a page from `rps tournament`", ".standings")
JSON = outputs.Kind(
    "JSON from `rps tournament`", outputs.matching(rb'{\s*"games": \d+,[^\[{]*"standings":')
)
_MARKS = {+1: "+", 0: ".", -1: "-"}


@dataclass(frozen=True)
class Results:
    rules: Rules
    standings: list[Standing]
    remarks: Remarks

    def summary(self) -> str:
        entries = counted(len(self.standings), "entry", "entries")
        if len(self.standings) < 2:
            return f"There is no ranking, since {entries} could play."
        games, rounds = counted(self.rules.games, "game"), counted(self.rules.rounds, "round")
        return f"{entries}. Each pair played {games} of {rounds}, with seed {self.rules.seed}."

    def winner(self) -> str:
        first = self.standings[0].name
        close = [each.name for each in self.standings[1:] if each.best_place == 1]
        if self.standings[0].worst_place == 1:
            return f"{first} wins, by more than luck explains."
        rivals = ", ".join(close) if 0 < len(close) <= 3 else "several others"
        if self.standings[1].place == 1:
            tied = [each.name for each in self.standings if each.place == 1]
            return f"First place is shared: {', '.join(tied)}."
        return f"{first} comes first, but its lead over {rivals} could be luck."


def _places(standing: Standing) -> str:
    best, worst = standing.best_place, standing.worst_place
    return str(best) if best == worst else f"{best} to {worst}"


def show(results: Results) -> None:
    print(results.summary(), end="\n\n")
    if len(results.standings) > 1:
        _show_standings(results.standings)
        print(shown(results.winner()), end="\n\n")
        _show_grid(results.standings)
    for line in results.remarks.lines():
        print(line)


def _show_standings(standings: list[Standing]) -> None:
    table = Table(box=None, pad_edge=False)
    for heading in "place", "name", "score", "could be", "beat", "too close", "lost to":
        table.add_column(heading, justify="left" if heading == "name" else "right")
    for each in standings:
        record = (str(len(each.opponents(verdict))) for verdict in _MARKS)
        table.add_row(str(each.place), shown(each.name), str(each.score), _places(each), *record)
    print_wide(table)
    print()
    print("A score is wins less losses per 100 rounds, ± one standard error.")
    print("'Could be' gives the places that another run of luck might bring.")


def _show_grid(standings: list[Standing]) -> None:
    print("Who beat whom: + the row beat the column, - it lost, . too close to call.\n")
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0))
    table.add_column(justify="right")
    table.add_column()
    width = len(str(len(standings)))
    table.add_column(" ".join(f"{n:>{width}}" for n in range(1, len(standings) + 1)))
    for number, row in enumerate(standings, 1):
        marks = (
            "" if column is row else _MARKS[row.duels[column.name].verdict] for column in standings
        )
        table.add_row(str(number), shown(row.name), " ".join(mark.rjust(width) for mark in marks))
    print_wide(table)
    print()


def write_json(path: Path, results: Results) -> None:
    standings = [
        {
            "name": each.name,
            "place": each.place,
            "could_be": [each.best_place, each.worst_place],
            "score": each.score.mean,
            "standard_error": each.score.standard_error,
            "beat": each.opponents(+1),
            "lost_to": each.opponents(-1),
            "against": {name: asdict(duel.lead) for name, duel in each.duels.items()},
        }
        for each in results.standings
    ]
    document = {**asdict(results.rules), "standings": standings, **asdict(results.remarks)}
    outputs.write(path, json.dumps(document, indent=1) + "\n")


def write_page(path: Path, results: Results) -> None:
    scores = [each.score for each in results.standings]
    reach = max((abs(s.mean) + 2 * (s.standard_error or 0) for s in scores), default=0)
    pages.write(path, "tournament.html", results=results, places=_places, reach=reach or 1)
