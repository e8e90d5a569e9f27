"""This module decides whether a lesson carries on in a recent folder, or begins in a new one."""

from datetime import date, datetime, timedelta
from itertools import count
from pathlib import Path

from rich.prompt import Confirm
from rich.text import Text

from rps_tools.classroom.lesson_log import LessonLog, ours_in
from rps_tools.common.errors import CommandError
from rps_tools.common.user_text import counted, shown

_RECENT = timedelta(hours=24)
_NAMES_SHOWN = 4


def todays() -> Path:
    return Path(f"lesson-{date.today()}")


def choose() -> Path:
    """Ask the teacher, if this laptop has had a recent lesson in the current folder."""
    logs = [log for folder in Path().glob("lesson-*") for log in ours_in(folder)]
    if not logs or datetime.now() - _last_round(latest := max(logs, key=_last_round)) > _RECENT:
        return todays()
    names = LessonLog(latest.parent).names()
    some = ", ".join(names[:_NAMES_SHOWN]) + (" and more" if names[_NAMES_SHOWN:] else "")
    question = (
        f"{latest.parent} has {counted(len(names), 'pupil')} ({some}), and its last round was on "
        f"{_last_round(latest):%A at %H:%M}. Is this the same class?"
    )
    try:
        if Confirm.ask(Text(shown(question))):
            return latest.parent
    except EOFError:
        raise CommandError(f"name a folder: {latest.parent} to carry on, or a new one") from None
    folders = (Path(f"{todays()}-{number}") if number > 1 else todays() for number in count(1))
    return next(folder for folder in folders if not folder.exists())


def _last_round(log: Path) -> datetime:
    return datetime.fromtimestamp(log.stat().st_mtime)
