"""This module converts a version 1 save in RAM. nvm keeps the old one until the next save."""

from micropython import const

from rps import save_format as tags
from rps.brains import NAMES
from rps.game import events
from rps.game.game import TARGET_PICKED
from rps.game.records import NOT_PICKED, USUAL_TARGET

_OLD_PRACTICE_TAG = const(1)
_ACTUARY = const(1)  # That brain's number.
_NO_PAIR = const(255)
_NEW_PRACTICE = b"\0\xff" + bytes(31)  # What the actuary saves before it has ever practised.


def convert(old: tags.History) -> tags.History:
    """Version 1 had no settings and no list of brains, and kept the actuary's tuning elsewhere."""
    sections = dict(old.sections)
    match = old.section(tags.MATCH)
    brain, picked, pair, target = match[:4]
    sections[tags.MATCH] = match[:2] + match[3:]
    # The actuary tunes a pair of parameters in practice matches. Its record of that practice, and
    # the number of the pair in use, now go together in its shared state.
    practice = bytes(sections.pop(_OLD_PRACTICE_TAG, b""))
    if practice or pair != _NO_PAIR:
        sections[tags.SHARED_STATE + _ACTUARY] = (practice or _NEW_PRACTICE) + bytes((pair,))

    # Only the menu could change the length of a match, so any change was a pick.
    settings = bytearray(events.SETTINGS)
    settings[TARGET_PICKED] = target != USUAL_TARGET
    numbers = [brain, 0 if picked == NOT_PICKED else picked]
    numbers += [tag % events.BRAINS for tag in sections if tag >= tags.TOTALS]
    for kind, number in map(events.decode, set(old.journal)):
        if kind == events.USE_BRAIN:
            numbers.append(number)
        elif kind == events.TARGET:
            settings[TARGET_PICKED] = 1
    sections[tags.SETTINGS] = bytes(settings)

    # A user may have added brains to NAMES. Their names are lost, but their numbers stay taken.
    missing = [f"number {number}" for number in range(len(NAMES), max(numbers) + 1)]
    sections[tags.BRAIN_NAMES] = tags.pack_names(list(NAMES) + missing)
    return tags.History(sections, old.journal)
