from itertools import combinations
from random import Random

from rps_tools.classroom.tournament.results import Results
from rps_tools.classroom.tournament.schedule import Rules, Tally
from rps_tools.classroom.tournament.standings import judge, rank


def test_among_equals_luck_seldom_gets_a_verdict_and_never_a_sure_place():
    dice, names = Random(1), [f"pupil{number}" for number in range(30)]

    def game():
        rounds = dice.choices("WLD", k=300)
        return Tally(rounds.count("W"), rounds.count("L"))

    played = {pair: [game() for _ in range(5)] for pair in combinations(names, 2)}
    standings = rank(names, played, 300)
    assert sum(len(each.opponents(+1)) for each in standings) <= 2
    assert all(each.worst_place - each.best_place > 15 for each in standings)
    assert "could be luck" in Results(Rules(5, 300, 1), standings, None).winner()


def test_a_lead_must_be_both_steady_and_large():
    assert judge([Tally(150, 50)] * 5, 300).verdict == +1
    assert judge([Tally(50, 150)], 300).verdict == -1
    assert judge([Tally(101, 100)] * 5, 300).verdict == 0
    assert judge([Tally(300, 0)] * 3 + [Tally(0, 300)] * 2, 300).verdict == 0


def test_equal_scores_share_a_place():
    played = {("a", "b"): [Tally(0, 0)] * 2, ("a", "c"): [Tally(9, 0)] * 2}
    standings = rank("abc", played | {("b", "c"): [Tally(9, 0)] * 2}, 9)
    places = [(each.place, each.best_place, each.worst_place) for each in standings]
    assert places == [(1, 1, 2), (1, 1, 2), (3, 3, 3)]
    assert Results(Rules(2, 9, 0), standings, None).winner() == "First place is shared: a, b."
