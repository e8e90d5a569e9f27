"""Converts a version 1 save, in RAM. nvm keeps the old one until there is something to save."""

from micropython import const

from rps.brains import NAMES
from rps.game import events
from rps.game.game import TARGET_PICKED
from rps.game.match import USUAL_TARGET
from rps.game.player import NOT_PICKED
from rps.save import save_format as tags

_PRACTICE_TAG = const(1)
_ACTUARY = const(1)
_UNPRACTISED = b"\0\xff" + bytes(31)


def convert(old: tags.History) -> tags.History:
    sections = dict(old.sections)
    match = sections[tags.MATCH]
    brain, picked, pair, target = match[:4]
    sections[tags.MATCH] = match[:2] + match[3:]
    practice = sections.pop(_PRACTICE_TAG, None)
    if practice or pair != 255:
        sections[tags.PRACTICE + _ACTUARY] = (practice or _UNPRACTISED) + bytes((pair,))

    # Only the menu could change the length of a match.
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

    # A brain that was added to the package, and is no longer there, keeps its place.
    missing = [f"number {number}" for number in range(len(NAMES), max(numbers) + 1)]
    sections[tags.BRAIN_NAMES] = tags.pack_names(list(NAMES) + missing)
    return tags.History(sections, old.journal)
