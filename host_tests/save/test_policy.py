"""The save policy, as a table."""

import pytest

from rps.save.store import (
    IF_SAFE,
    MATCH_END,
    NO,
    NOWHERE,
    NVM,
    PAUSE,
    ROUND,
    SPARE,
    START,
    STOP,
    YES,
    next_action,
)

RP2, OTHER = True, False
# The moment, the chip, the events, the room for them, what else is so, and then the action.
TABLE = [
    (START, RP2, 399, 1800, {}, NO, NOWHERE),
    (START, RP2, 400, 1800, {}, IF_SAFE, NOWHERE),
    (START, RP2, 249, 500, {}, NO, NOWHERE),
    (START, RP2, 250, 500, {}, IF_SAFE, NOWHERE),
    (START, OTHER, 900, 1800, {}, NO, NOWHERE),
    (ROUND, RP2, 1783, 1800, {}, NO, NVM),
    (ROUND, RP2, 1784, 1800, {}, YES, NVM),
    (ROUND, RP2, 1784, 1800, {"is_brain_behind": True, "failures": 3}, YES, NVM),
    (ROUND, RP2, 10, 1800, {"failures": 2}, NO, NVM),
    (ROUND, RP2, 10, 1800, {"failures": 3}, NO, NOWHERE),
    (ROUND, OTHER, 1783, 1800, {}, NO, NOWHERE),
    (ROUND, OTHER, 1784, 1800, {}, YES, SPARE),
    (PAUSE, RP2, 10, 1800, {"failures": 3}, NO, NVM),
    (PAUSE, RP2, 10, 1800, {"is_snapshot_saved": False}, NO, NVM),
    (PAUSE, RP2, 1735, 1800, {}, NO, NVM),
    (PAUSE, RP2, 1736, 1800, {}, YES, NVM),
    (PAUSE, RP2, 1736, 1800, {"is_brain_behind": True}, NO, NVM),
    (PAUSE, RP2, 29, 60, {}, NO, NVM),
    (PAUSE, RP2, 30, 60, {}, YES, NVM),
    (PAUSE, RP2, 0, 0, {}, NO, NVM),
    (PAUSE, OTHER, 249, 1800, {}, NO, SPARE),
    (PAUSE, OTHER, 250, 1800, {}, YES, SPARE),
    (PAUSE, OTHER, 250, 1800, {"is_brain_behind": True}, NO, SPARE),
    (PAUSE, OTHER, 1, 1800, {"is_snapshot_saved": False, "is_brain_behind": True}, YES, SPARE),
    (PAUSE, OTHER, 0, 1800, {"is_snapshot_saved": False, "needs_nvm": True}, NO, NVM),
    (MATCH_END, RP2, 249, 1800, {}, NO, NVM),
    (MATCH_END, RP2, 250, 1800, {}, IF_SAFE, NVM),
    (MATCH_END, RP2, 250, 1800, {"is_brain_behind": True}, NO, NVM),
    (MATCH_END, OTHER, 250, 1800, {}, YES, SPARE),
    (STOP, RP2, 1790, 1800, {}, NO, NVM),
    (STOP, OTHER, 1790, 1800, {}, NO, SPARE),
    (STOP, OTHER, 10, 1800, {"needs_nvm": True}, NO, NVM),
]


@pytest.mark.parametrize("row", TABLE, ids=str)
def test_each_state_has_its_action(row):
    *state, more, compacts, place = row
    assert next_action(*state, **more) == (compacts, place)
