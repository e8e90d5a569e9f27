from itertools import product
from pathlib import Path
from random import Random

import pytest

from rps.brains import veteran_votes
from rps.brains.veteran import MEMORY, NO_VOTES, Veteran, places
from rps.rules import LETTERS, PAPER, ROCK, SCISSORS

BLANK = bytes([NO_VOTES]) * len(bytes(Veteran.table))


def after(player_moves, machine_moves=None, table=BLANK):
    brain = Veteran(Random(0).randrange)
    brain.table = table
    for moves in zip(player_moves, machine_moves or "R" * len(player_moves), strict=True):
        brain.observe(*map(LETTERS.index, moves))
    return brain


def choices(brain):
    return {brain.choose() for _ in range(40)}


def test_with_nothing_to_match_it_guesses():
    brain = after("")
    assert choices(brain) == {ROCK, PAPER, SCISSORS}
    assert brain.guessed


def test_a_match_of_four_rounds_outweighs_commoner_short_ones():
    brain = after("SPPRS" * 4 + "RP" * 20 + "SPPR")
    assert choices(brain) == {ROCK}
    assert brain.reason() == "Clue: your old rounds"


def test_it_falls_back_to_a_single_round():
    assert choices(after("RSPPR")) == {ROCK}


def test_the_machines_moves_are_part_of_the_match():
    assert choices(after("RSRPR", "PRSRP")) == {ROCK}
    assert choices(after("RSRPR", "PRSRS")) == {SCISSORS}


def test_the_table_speaks_for_a_new_player_relative_to_their_last_move():
    table = bytearray(BLANK)
    table[0] += 3 << 2  # After a draw, people take the move that beats their last.
    brain = after("P", "P", bytes(table))
    assert choices(brain) == {ROCK}
    assert brain.reason() == "Clue: how others play"


def test_every_history_has_a_place_and_the_table_has_no_other():
    used = {place for rounds in product(range(9), repeat=4) for place in places(bytes(rounds))}
    assert used == set(range(len(bytes(Veteran.table))))


def test_the_table_file_is_at_most_4_kb():
    assert Path(veteran_votes.__file__).stat().st_size <= 4096


def test_it_remembers_only_the_newest_rounds():
    assert after("S" * 10 + "P" * MEMORY).dump() == b"\xe0\x01" + bytes([3 * PAPER]) * 480


@pytest.mark.parametrize(
    "state",
    [b"", bytes(483), b"\xe1\x01" + bytes(480), b"\1\0\x09" + bytes(479), b"\0\0\1" + bytes(479)],
    ids=["empty", "long", "too many rounds", "no such round", "a round after the end"],
)
def test_an_impossible_save_changes_nothing(state):
    brain = after("RPS")
    with pytest.raises(ValueError, match="veteran"):
        brain.load(state)
    assert brain.dump() == after("RPS").dump()
