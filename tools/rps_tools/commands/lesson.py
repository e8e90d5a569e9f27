"""`rps lesson` lets one pupil after another play the machine, and then makes their report."""

import argparse
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from rps.game.records import USUAL_TARGET
from rps_tools.classroom import lesson_folder, report
from rps_tools.classroom.lesson import Lesson, new_machine
from rps_tools.classroom.lesson_log import LessonLog, SpoiltLogError, tidy_name
from rps_tools.commands.options import add_playing_options
from rps_tools.common import auto_backup, builds, files, outputs
from rps_tools.common.errors import CommandError
from rps_tools.common.user_text import shown
from rps_tools.simulator import front_end, script


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Press Ctrl+C, or close the window, to end the lesson and write its report."
    add = parser.add_argument
    add(
        "folder",
        nargs="?",
        type=Path,
        metavar="FOLDER",
        help="for the log and the report (default: named for the day)",
    )
    add_playing_options(parser)
    add("--player", metavar="NAME", help="the pupil who plays the --taps")
    add("--taps", metavar="LETTERS", help="play R, P and S for one pupil, then stop")
    parser.set_defaults(match=USUAL_TARGET)


def run(args: argparse.Namespace) -> None:
    if (args.player is None) != (args.taps is None):
        raise CommandError("give --player and --taps together, or neither")
    taps, name = script.parse(args.taps or ""), None if args.player is None else _name(args.player)
    in_window = not (name or args.terminal) and front_end.has_desktop()
    build = builds.load(front_end.usual_board(in_window))
    folder = args.folder or (lesson_folder.todays() if name else lesson_folder.choose())
    if folder.exists() and not folder.is_dir():
        raise CommandError(f"{folder} is a file: name a folder for the lesson")
    folder.mkdir(parents=True, exist_ok=True)
    with files.locked(folder, f"a lesson in {folder} is already open on this computer"):
        log = LessonLog(folder)
        outputs.check((log.path.with_suffix(".html"), report.PAGE))
        lesson = Lesson(log, partial(new_machine, build, args.brain, args.match, args.seed))
        with _ending_once() as stop_listening:
            try:
                if name:
                    lesson.play_turn(name, taps)
                else:
                    front_end.run(lesson, in_window, args.fullscreen)
            finally:
                stop_listening()
                _leave(log)


def _name(typed: str) -> str:
    try:
        return tidy_name(typed)
    except ValueError as error:
        raise CommandError(f"--player cannot be {typed[:40]!r}. {error}") from None


@contextmanager
def _ending_once() -> Iterator[Callable[[], None]]:
    """Closing the terminal ends it as Ctrl+C does, and no second signal spoils the report."""
    numbers = [one for one in signal.Signals if one.name in ("SIGINT", "SIGTERM", "SIGHUP")]

    def stop_listening() -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)

    def end(*_: object) -> None:
        stop_listening()
        raise KeyboardInterrupt

    with ExitStack() as restore:
        for number in numbers:
            restore.callback(signal.signal, number, signal.signal(number, end))
        yield stop_listening


def _leave(log: LessonLog) -> None:
    if not log.rows:
        with suppress(OSError):
            log.path.parent.rmdir()  # Only if it is empty.
        print("Nobody played, so there is no report.")
        return
    try:
        log.write()
    except (OSError, SpoiltLogError) as error:
        kept = auto_backup.keep("lesson", {log.path.name: log.content()})
        cause = error.strerror if isinstance(error, OSError) else error
        raise CommandError(
            f"cannot write {log.path} ({cause}), so the whole log is in {kept}"
        ) from error
    print(report.write([log.path], log.path.with_suffix(".html")))
    print(shown(f"Its log is {log.path}. Give `rps report` every laptop's, for the whole class."))
