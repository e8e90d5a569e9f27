"""A brain's mistakes that would spoil its play on any computer, and not only on a board."""

from functools import partial

from rps_tools.bots.reading import room_to_recurse
from rps_tools.own_brains import brain_file, move_words, slips, trial
from rps_tools.own_brains.slips import Slip
from rps_tools.sandbox.pool import Pool


@room_to_recurse()
def by_reading(text: str, name: str) -> list[Slip]:
    return slips.find(brain_file.parse(text, name))


def by_running(text: str, name: str, pool: Pool) -> list[Slip]:
    """Raises Fault if the brain has to be stopped."""
    jobs = (partial(find, text, name) for find in (move_words.find, trial.deafness))
    return [slip for job in jobs for slip in pool.call(job)]
