"""Now rps.brains.actuary.practice."""

from rps.brains.actuary.practice import LOSING_RUN, MATCHES, PAIRS
from rps.brains.actuary.practice import Practice as Training
