"""Gathers each pupil's games from the logs of several machines."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rps_tools import recordings
from rps_tools.common.errors import CommandError
from rps_tools.common.user_text import counted
from rps_tools.recordings import Contents, Layout, Recording

# Every log has its own visitor-1, and every console its own player 1.
_NUMBERED = re.compile(r"(visitor-\d+|player \d+)(?: \((part \d+)\))?", re.IGNORECASE)
_TOO_LONG_FOR_CHANCE = 15  # Rounds, for two games to be the same on both sides.
_NAMES_LISTED = 10


@dataclass
class Logs:
    labels: list[str]
    pupils: dict[str, list[Recording]]  # In the order in which they first played.
    opponent: str
    notes: list[str]


def find(given: Sequence[Path]) -> list[Path]:
    """Each file once. A folder stands for its CSV files, as Windows does not expand *.csv."""
    files: dict[Path, Path] = {}
    for path in given:
        inside = sorted(filter(_is_a_log, path.iterdir())) if path.is_dir() else [path]
        if not inside:
            raise CommandError(f"the folder {path} holds no .csv file")
        for file in inside:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def _is_a_log(path: Path) -> bool:
    return path.suffix.lower() == ".csv" and not path.name.startswith(".")


def read(paths: Sequence[Path]) -> Logs:
    files = dict(zip(_labels(paths), map(_load, paths), strict=True))
    pupils, homes = defaultdict(list), defaultdict(set)
    notes = []
    for label, contents in files.items():
        notes += [f"{label}: {note}" for note in contents.notes]
        if not contents.games:
            notes.append(f"{label}: It holds no games.")
        for game in contents.games:
            name = _in_class(game.player, label) if len(files) > 1 else game.player
            pupils[name].append(game)
            homes[name].add(label)
    if not pupils:
        raise CommandError(" ".join(["there is nothing to report.", *notes]))
    if shared := [name for name, labels in homes.items() if len(labels) > 1]:
        notes.append(f"Found in more than one log, and counted as one pupil: {_some(shared)}.")
    notes += _copies(pupils)
    is_machine = all(contents.against_machine for contents in files.values())
    return Logs(list(files), dict(pupils), "the machine" if is_machine else "the opponent", notes)


def _load(path: Path) -> Contents:
    try:
        return recordings._load_even_if_empty(path, Layout())
    except CommandError as error:
        if re.search("--(columns|moves)", str(error)):
            advice = "Only rps arena --people has those options; rps report is for machines' logs"
            raise CommandError(f"{error}. {advice}") from None
        raise


def _labels(paths: Sequence[Path]) -> list[str]:
    """The shortest names that tell the files apart, since every machine's may be games.csv."""
    for labels in (
        [path.stem for path in paths],
        [f"{path.absolute().parent.name}/{path.stem}" for path in paths],
    ):
        if len(set(labels)) == len(paths):
            return labels
    return [path.as_posix() for path in paths]


def _in_class(player: str, label: str) -> str:
    found = _NUMBERED.fullmatch(player)
    return f"{found[1]} ({', '.join(filter(None, (label, found[2])))})" if found else player


def _copies(pupils: dict[str, list[Recording]]) -> list[str]:
    """A log grows, so Monday's copy of it is all in Tuesday's."""
    games = Counter(
        (game.player_moves, game.opponent_moves)
        for played in pupils.values()
        for game in played
        if len(game.opponent_moves) >= _TOO_LONG_FOR_CHANCE
    )
    repeated = sum(count > 1 for count in games.values())
    if not repeated:
        return []
    return [
        f"Found {counted(repeated, 'game')} more than once, move for move, and counted every one. "
        "If a log is an older copy of another, leave it out."
    ]


def _some(names: Sequence[str]) -> str:
    rest = len(names) - _NAMES_LISTED
    return ", ".join(names[:_NAMES_LISTED]) + (f" and {rest:,} more" if rest > 0 else "")
