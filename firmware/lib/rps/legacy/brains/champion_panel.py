"""Now rps.brains.champion.experts."""

from rps.brains.champion.experts import (
    ARROWS,
    EXPERTS,
    FULL_TRUST,
    MY_MOVE,
    MY_STEP,
    UNIT,
    YOUR_MOVE,
    YOUR_STEP,
)
from rps.brains.champion.experts import Experts as Panel
