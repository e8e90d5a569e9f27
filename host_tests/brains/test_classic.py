import random
from collections import Counter
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from rps.brains import create
from rps.rules import LETTERS, PAPER, ROCK, SCISSORS

games = st.text("RPS", max_size=300) | st.builds(
    str.__mul__, st.text("RPS", max_size=4), st.just(270)
)


def taught(moves, fraction=0):
    brain = create("classic", lambda limit: int(fraction * limit))
    for letter in moves:
        brain.observe(LETTERS.index(letter), ROCK)
    return brain


def naive_counts(moves):
    counts = Counter(moves[start : start + 4] for start in range(len(moves) - 3))
    return Counter({sequence: min(count, 255) for sequence, count in counts.items()})


def naive_choice(moves, fraction):
    """The paper, word for word, with strings and fractions."""
    counts = naive_counts(moves)
    rock, scissors, paper = (counts[moves[-3:] + letter] for letter in "RSP")
    total = rock + scissors + paper
    if total == 0:
        return int(fraction * 3)
    if fraction < Fraction(rock, total):
        return PAPER
    return ROCK if fraction < Fraction(rock + scissors, total) else SCISSORS


def test_the_papers_worked_example():
    brain = taught("RPSP", 0.634)
    for sequence, count in (("1210", 4), ("1212", 7), ("1211", 2)):  # PSPR, PSPS, PSPP
        brain.counts[int(sequence, 3)] = count
    assert brain.choose() == ROCK
    assert brain.reason() == "After PSP: 7 of 13 times"


@given(games, st.fractions(0, Fraction(999, 1000)))
def test_it_chooses_as_the_paper_does(moves, fraction):
    assert taught(moves, fraction).choose() == naive_choice(moves, fraction)


@given(games)
def test_it_counts_as_the_paper_does(moves):
    expected = bytearray(81)
    for sequence, count in naive_counts(moves).items():
        expected[int(sequence.translate(str.maketrans("RPS", "012")), 3)] = count
    assert taught(moves).counts == expected


def test_a_count_stops_at_255():
    assert [taught("R" * moves).counts[0] for moves in (3, 4, 257, 258, 600)] == [
        0,
        1,
        254,
        255,
        255,
    ]


def test_the_register_is_the_last_four_moves_in_base_3():
    assert taught("SSSPRSP").register == int("1021", 3)


def test_with_nothing_to_go_on_each_move_is_as_likely():
    for moves in ("", "RR", "RRR", "RRRRP"):
        assert [taught(moves, third).choose() for third in (0.1, 0.5, 0.9)] == [0, 1, 2]


def test_constant_and_cyclic_play_are_punished_within_a_few_rounds():
    for cycle in ("R", "RP", "RPS", "RRPS"):
        brain = create("classic", random.Random(1).randrange)
        for number, letter in enumerate(cycle * 20):
            move, player = brain.choose(), LETTERS.index(letter)
            assert number < 3 + len(cycle) or move == (player + 1) % 3
            brain.observe(player, move)


def test_a_new_match_halves_any_three_counts_of_which_one_is_full_and_no_others():
    brain = taught("", 0)
    brain.counts[:9] = 255, 100, 7, 254, 254, 3, 0, 0, 255
    brain.start_match()
    assert list(brain.counts[:9]) == [127, 50, 3, 254, 254, 3, 0, 0, 127]
