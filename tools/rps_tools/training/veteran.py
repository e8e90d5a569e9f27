"""This module builds the veteran brain's table of what recorded people played next."""

from collections.abc import Sequence
from pathlib import Path

from rps.brains import Brain, veteran_votes
from rps.brains.veteran import LONGEST_MATCH, NO_VOTES, Veteran, places
from rps_tools.arena.entrants import Randrange
from rps_tools.recordings import Recording

SOURCE = Path(veteran_votes.__file__)
SHIPPED = b"".join(veteran_votes.PIECES)
ENTRIES = sum(3 * 9**older_rounds for older_rounds in range(LONGEST_MATCH))

# A move gets a vote for each eighth of the sightings by which it leads the rarest move. The
# extra sightings keep an entry that was seldom seen from shouting.
_VOTES_FOR_CERTAINTY = 8
_EXTRA_SIGHTINGS = 10
_MOST_VOTES = 3
_LINE = 82
_PIECE = 6 * _LINE

_HEADING = '''"""This table has what people played next. `rps train veteran` writes it.

The table that comes with the project is learned from games recorded by Erik Brockbank and
Edward Vul, Cognitive Psychology 151 (2024) 101654, CC0 1.0.
"""
'''


def fit(recordings: Sequence[Recording]) -> bytes:
    sightings = [[0, 0, 0] for _ in range(ENTRIES)]
    for recording in recordings:
        rounds = bytes(3 * player + opponent for player, opponent in recording.rounds())
        moves = recording.player_moves
        for index in range(1, len(rounds)):
            turn = (moves[index] - moves[index - 1]) % 3
            for place in places(rounds[max(0, index - LONGEST_MATCH) : index]):
                sightings[place][turn] += 1
    return bytes(map(_entry, sightings))


def _entry(sightings: list[int]) -> int:
    entry = NO_VOTES
    for turn, count in enumerate(sightings):
        lead = (count - min(sightings)) / (sum(sightings) + _EXTRA_SIGHTINGS)
        entry += min(_MOST_VOTES, round(_VOTES_FOR_CERTAINTY * lead)) << 2 * turn
    return entry


def build(table: bytes, randrange: Randrange) -> Brain:
    brain = Veteran(randrange)
    brain.table = table
    return brain


def source(table: bytes) -> str:
    lines = [
        f'    b"{table[at : at + _LINE].decode()}"' + ("\n" if (at + _LINE) % _PIECE else ",\n")
        for at in range(0, len(table), _LINE)
    ]
    return f"{_HEADING}\nPIECES = (\n{''.join(lines)})\n"


def train(recordings: Sequence[Recording]) -> bytes:
    table = fit(recordings)
    voting = ENTRIES - table.count(NO_VOTES)
    print(f"{len(recordings)} games give a table of {ENTRIES} bytes, {voting} of them with votes.")
    return table
