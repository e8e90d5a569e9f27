"""This module writes the web page about a class from the logs of its games."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from rps_tools import recordings
from rps_tools.classroom import figures, pages
from rps_tools.common import outputs
from rps_tools.common.errors import CommandError
from rps_tools.common.user_text import counted, shown
from rps_tools.recordings.machine_log import LOG_CODE

TITLE = "Can we be unpredictable?"
PAGE = pages.kind("a page from `rps report`", ".luck", (".html", ".htm"))


def write(paths: Sequence[Path], page: Path, title: str = TITLE, join_names: bool = False) -> str:
    """Make the page from these files and folders. Returns a summary that is safe to print."""
    outputs.check((page, PAGE))
    found = _load(paths, join_names)
    by_pupil, by_brain = defaultdict(list), defaultdict(list)
    brains_of: dict[str, Counter[str]] = defaultdict(Counter)
    for game in found.games:
        by_pupil[game.player].append(game)
    for game, brain, _ in found.rows:
        by_brain[brain].append(game)
        brains_of[game.player][brain] += len(game.player_moves)
    opponent = "the machine" if all(by_brain) else "the opponent"
    pupils = [figures.pupil(name, games, opponent) for name, games in by_pupil.items()]
    moves = figures.moves(found.games)
    pages.write(
        page,
        "class.html",
        title=title,
        files=list(map(_for_paper, found.files)),
        notes=list(map(_for_paper, found.notes)),
        opponent=opponent,
        pupils=pupils,
        brains={brain: figures.score(games) for brain, games in by_brain.items()},
        brains_of=brains_of,
        score=figures.score(found.games),
        habits=figures.habits(pupils),
        moves=moves,
        steps=figures.steps(found.games),
        fewest_rounds=figures.FEWEST_ROUNDS,
    )
    taken = (
        f"Wrote {page}: {counted(len(pupils), 'pupil')}, {counted(moves.total, 'round')}, "
        f"from {counted(len(found.files), 'file')}."
    )
    return "\n".join(map(shown, [taken, *(found.notes or ["Nothing was left out."])]))


def _for_paper(note: str) -> str:
    """Without the codes in logs' names, or advice on options. The terminal has both."""
    return LOG_CODE.sub("", re.sub(r" If [^.]*, say --.*", "", note))


def _load(paths: Sequence[Path], join_names: bool) -> recordings.LoadedGames:
    try:
        return recordings.load(paths, join_names=join_names)
    except CommandError as error:
        if "--columns" in str(error) or "--moves" in str(error):
            advice = "Only rps arena --people has those options; rps report is for machines' logs"
            raise CommandError(f"{error}. {advice}") from None
        raise
