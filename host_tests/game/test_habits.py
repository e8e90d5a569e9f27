import json
import os
import subprocess
from random import Random

import pytest

from benchmarks import endurance
from rps.brains import create
from rps.game.habits import Habit, habit_in, strongest_habit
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
    ("RRRR", "none", "Only a hint: you played rock 4 times of 4."),
    ("R" * 15, "favourite", "Habit: you played rock 15 times of 15."),
    ("RPS" * 5, "cycle", "Habit: 14 of 14 moves went rock, paper, scissors."),
    ("SPR" * 5, "cycle", "Habit: 14 of 14 moves went rock, scissors, paper."),
    ("RRSSPP" * 4, "pairs", "Habit: you played in pairs 11 times of 11."),
    ("RS" * 8, "back-and-forth", "Habit: 14 of 14 moves went back and forth."),
    ("RRRRRPPPPPSSSSS", "repeats", "Habit: you repeated a move 12 times of 14."),
    ("RRPS" * 6, "loop", "Habit: 20 of 20 moves followed a loop of 4."),
    ("RSPSPSRPSPRPRPSR", "never-repeats", "Habit: you never repeated a move in 15 chances."),
    ("RSPSPSRPSPRPRPSRRPRSRSRP", "never-repeats", "Habit: you changed your move 22 times of 23."),
    ("RPPPRRRPRPPPPRPRRRRPRPPPR", "avoids", "Habit: you never played scissors in 25 chances."),
    ("RPPPRRRPRPPPPRPRRRRPRPPPRS", "avoids", "Habit: you left out scissors 25 times of 26."),
]


def typed(letters):
    return [LETTERS.index(move) for move in letters], Random(1).choices(range(3), k=len(letters))


@pytest.mark.parametrize(("letters", "word", "sentence"), TYPED)
def test_a_habit_comes_with_its_counts(letters, word, sentence):
    habits = habits_of(*typed(letters))
    assert (habits.word(), habits.sentence()) == (word, sentence)


ANSWERS = [
    (answering(0), "copies", "you copied my last move 99 times of 99"),
    (answering(1), "beats-last", "99 of 99 moves would beat my last one"),
    (answering(2), "loses-to-last", "99 of 99 moves would lose to my last one"),
    (after(WIN, stepping(0)), "after-win", "after a win you repeated {0} times of {0}"),
    (after(WIN, stepping(1)), "after-win", "after a win, {0} of {0} moves beat your last"),
    (after(WIN, answering(0)), "after-win", "after a win you copied me {0} times of {0}"),
    (after(LOSS, changes), "after-loss", "after a loss you changed {0} times of {0}"),
    (after(LOSS, answering(0)), "after-loss", "after a loss you copied me {0} times of {0}"),
    (after(LOSS, answering(1)), "after-loss", "after a loss, {0} of {0} moves beat my last"),
    (after(DRAW, answering(1)), "after-tie", "after a tie, {0} of {0} moves beat my last"),
    (after(DRAW, answering(2)), "after-tie", "after a tie, {0} of {0} moves lost to my last"),
]


@pytest.mark.parametrize(("player", "word", "words"), ANSWERS)
def test_an_answer_to_the_last_round_is_described_truly(player, word, words):
    moves, answers = play(player, Random(2), 100)
    results = [("after-tie", "after-win", "after-loss")[r] for r in map(outcome, moves, answers)]
    habits = habits_of(moves, answers)
    assert habits.sentence() == f"Habit: {words.format(results[:-1].count(word))}."
    assert habits.word() == word


def test_every_sentence_is_short_enough_for_the_smallest_screen():
    dice = Random(3)
    games = [typed(letters) for letters, _, _ in TYPED]
    games += [play(player, dice, 100) for player, _, _ in ANSWERS]
    games += [play(at_random, dice, length) for length in [8, 30, 100] * 200]
    assert max(len(habits_of(*game).sentence()) for game in games) <= 56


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


def test_a_habit_can_be_made_as_in_earlier_releases():
    assert Habit("you sang", 9, 9, 1).sentence() == "Habit: you sang 9 times of 9."
    assert Habit("you sang", 9, 11, 2).sentence() == "Only a hint: you sang 9 times of 11."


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
