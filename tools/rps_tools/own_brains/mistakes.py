"""This module finds mistakes that would spoil a brain's play on any computer, not only a board."""

from functools import partial

from rps_tools.bots.parsing import room_to_recurse
from rps_tools.own_brains import brain_file, lint, move_words, trial
from rps_tools.own_brains.lint import LintProblem
from rps_tools.sandbox.pool import Pool


@room_to_recurse()
def by_reading(text: str, name: str) -> list[LintProblem]:
    return lint.find(brain_file.parse(text, name))


def by_running(text: str, name: str, pool: Pool) -> list[LintProblem]:
    """Raises Fault if the brain has to be stopped."""
    jobs = (partial(find, text, name) for find in (move_words.find, trial.deafness))
    return [problem for job in jobs for problem in pool.call(job)]
