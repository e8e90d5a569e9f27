import json
import os
import subprocess
from random import Random

import pytest

from benchmarks import endurance
from rps.brains import create
from rps.game.habits import habit_in, strongest_habit
from rps.rules import DRAW, LETTERS, LOSS, WIN, outcome
from rps_tools.common import paths
from rps_tools.common.errors import CommandError


def habits_of(moves, machine_moves):
    rounds = bytearray(3 * a + b for a, b in zip(moves, machine_moves, strict=True))
    return Found(habit_in(rounds[-100:]))


class Found:
    def __init__(self, habit):
        self.habit = habit

    def strongest(self):
        return self.habit

    def sentence(self):
        return self.habit.sentence() if self.habit else "No habit shows yet."

    def word(self):
        return self.habit.word if self.habit and not self.habit.is_hint else "none"


def play(player, dice, rounds=1000, brain="random", first_to=1000, slips=0):
    """`player` is given the dice and both sides' moves so far. The first move is random."""
    machine, moves, answers, results = create(brain, dice.randrange), [], [], [0] * 3
    while len(moves) < rounds and max(results[WIN], results[LOSS]) < first_to:
        answer = machine.choose()
        slip = not moves or dice.random() < slips
        moves.append(dice.randrange(3) if slip else player(dice, moves, answers) % 3)
        answers.append(answer)
        machine.observe(moves[-1], answer)
        results[outcome(moves[-1], answer)] += 1
    return moves, answers


def at_random(dice, moves, answers):
    return dice.randrange(3)


def changes(dice, moves, answers):
    return moves[-1] + dice.choice((1, 2))


def cycles(dice, moves, answers):
    return moves[-1] + 1


def pairs(dice, moves, answers):
    return changes(dice, moves, answers) if moves[-2:-1] == moves[-1:] else moves[-1]


def answering(step):
    return lambda dice, moves, answers: answers[-1] + step


def after(result, player):
    def choose(dice, moves, answers):
        chosen = player if outcome(moves[-1], answers[-1]) == result else at_random
        return chosen(dice, moves, answers)

    return choose


def stepping(*steps):
    return lambda dice, moves, answers: moves[-1] + dice.choice(steps)


TYPED = [
    ("", "none", "No habit shows yet."),
    ("RP", "none", "No habit shows yet."),
    ("RRRR", "none", "Only a hint: you played rock 4 of 4 times; luck: 1."),
    ("R" * 15, "favourite", "Habit: you played rock 15 of 15 times; luck: 5."),
    ("RPS" * 5, "cycle", "Habit: you went rock, paper, scissors 14 of 14 times; luck: 5."),
    ("SPR" * 5, "cycle", "Habit: you went rock, scissors, paper 14 of 14 times; luck: 5."),
    ("RRSSPP" * 4, "pairs", "Habit: you played in pairs 11 of 11 times; luck: 2."),
    ("RS" * 8, "back-and-forth", "Habit: you went back and forth 14 of 14 times; luck: 5."),
    ("RRRRRPPPPPSSSSS", "repeats", "Habit: you repeated your move 12 of 14 times; luck: 5."),
    ("RRPS" * 6, "loop", "Habit: you followed a 4-move loop 20 of 20 times; luck: 7."),
    ("RSPSPSRPSPRPRPSR", "never-repeats", "Habit: you changed your move 15 of 15 times; luck: 10."),
    (
        "RPPPRRRPRPPPPRPRRRRPRPPPRS",
        "avoids",
        "Habit: you left out scissors 25 of 26 times; luck: 17.",
    ),
]


def typed(letters):
    return [LETTERS.index(move) for move in letters], Random(1).choices(range(3), k=len(letters))


@pytest.mark.parametrize(("letters", "word", "sentence"), TYPED)
def test_a_habit_comes_with_its_counts(letters, word, sentence):
    habits = habits_of(*typed(letters))
    assert (habits.word(), habits.sentence()) == (word, sentence)


ANSWERS = [
    (answering(0), "copies", "you copied my last move"),
    (answering(1), "beats-last", "you chose what beats my last move"),
    (answering(2), "loses-to-last", "you chose what loses to my last move"),
    (after(WIN, stepping(0)), "after-win", "after a win you repeated"),
    (after(WIN, stepping(1)), "after-win", "after a win you chose what beats your last move"),
    (after(WIN, answering(0)), "after-win", "after a win you copied me"),
    (after(LOSS, changes), "after-loss", "after a loss you changed"),
    (after(LOSS, answering(0)), "after-loss", "after a loss you copied me"),
    (after(LOSS, answering(1)), "after-loss", "after a loss you chose what beats my last move"),
    (after(DRAW, answering(1)), "after-tie", "after a tie you chose what beats my last move"),
    (after(DRAW, answering(2)), "after-tie", "after a tie you chose what loses to my last move"),
]


@pytest.mark.parametrize(("player", "word", "words"), ANSWERS)
def test_an_answer_to_the_last_round_is_described_truly(player, word, words):
    moves, answers = play(player, Random(2), 100)
    results = [("after-tie", "after-win", "after-loss")[r] for r in map(outcome, moves, answers)]
    habits = habits_of(moves, answers)
    times = results[:-1].count(word) or 99
    luck = round(times * (2 if "changed" in words else 1) / 3)
    assert habits.sentence() == f"Habit: {words} {times} of {times} times; luck: {luck}."
    assert habits.word() == word


def test_even_a_hint_is_more_than_luck_would_give():
    dice = Random(3)
    found = [habits_of(*play(at_random, dice, length)).habit for length in [5, 8, 30] * 200]
    assert all(habit.count > habit.luck for habit in found if habit)


@pytest.mark.parametrize("brain", ["classic", "veteran"])
@pytest.mark.parametrize(
    ("player", "word"), [(changes, "never-repeats"), (cycles, "cycle"), (pairs, "pairs")]
)
def test_a_plain_habit_is_named_in_15_rounds_even_once_the_machine_has_caught_on(
    player, word, brain
):
    dice = Random(4)
    words = [habits_of(*play(player, dice, 15, brain)).word() for _ in range(50)]
    assert words.count(word) >= 48


def test_a_few_slips_from_a_cycle_are_not_blamed_on_a_result():
    dice = Random(5)
    words = [habits_of(*play(cycles, dice, 25, "veteran", slips=0.2)).word() for _ in range(100)]
    assert words.count("cycle") >= 94


def test_a_favourite_move_is_mostly_named_within_one_match():
    dice = Random(1)
    games = [play(lambda *_: dice.choice((0, 0, 0, 1, 2)), dice, 60) for _ in range(100)]
    assert sum(habits_of(*game).word() == "favourite" for game in games) > 80


@pytest.mark.parametrize(
    "length",
    [{"rounds": n} for n in (4, 5, 7, 12, 16, 22, 100)] + [{"first_to": n} for n in (3, 5, 10, 20)],
    ids=str,
)
def test_random_play_is_told_of_a_habit_in_under_1_match_in_20(length):
    dice = Random(str(length))
    words = [habits_of(*play(at_random, dice, **length)).word() for _ in range(1000)]
    assert words.count("none") > 950


def test_a_games_first_move_answers_no_earlier_round():
    assert strongest_habit([([n % 3], [0]) for n in range(30)]) is None
    habit = strongest_habit([([0, 1, 2], [0, 0, 0]), ([1, 2, 0], [2, 2, 2])] * 5)
    assert (habit.word, habit.count, habit.total) == ("cycle", 20, 20)


def test_without_the_machines_moves_no_habit_speaks_of_them():
    moves, _ = play(answering(0), Random(6), 60)
    assert strongest_habit([(moves, [])]).is_hint
    assert strongest_habit([([0, 1, 2] * 5, [])]).word == "cycle"


def test_micropython_says_the_same():
    try:
        micropython = endurance.micropython()
    except CommandError as error:
        if os.environ.get("REQUIRE_MICROPYTHON"):
            raise
        pytest.skip(str(error))
    dice = Random(7)
    games = [typed(letters) for letters, _, _ in TYPED]
    games += [play(player, dice, 100, slips=0.3) for player, _, _ in ANSWERS]
    source = f"""
import json, sys
sys.path.insert(0, {str(paths.RPS_PACKAGE.parent)!r})
from rps.game.habits import habit_in
for line in sys.stdin:
    habit = habit_in(bytearray(json.loads(line)))
    print(habit.sentence() if habit else "No habit shows yet.")
"""
    rounds = "\n".join(json.dumps([3 * a + b for a, b in zip(*g, strict=True)]) for g in games)
    said = subprocess.check_output([*micropython, "-c", source], input=rounds, text=True)
    assert said.splitlines() == [habits_of(*game).sentence() for game in games]
