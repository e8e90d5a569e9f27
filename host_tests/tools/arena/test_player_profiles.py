from itertools import accumulate
from random import Random

from rps_tools.arena import people
from rps_tools.arena.entrants import BuiltIn
from rps_tools.recordings import Recording
from rps_tools.sandbox.pool import Pool


def person(name, weights, rounds=200):
    dice = Random(name)
    moves = dice.choices(range(3), weights, k=rounds), dice.choices(range(3), k=rounds)
    return Recording(name, *map(bytes, moves))


def profiled(*games):
    brains = [BuiltIn("random"), BuiltIn("frequency")]
    result = people.run("class", games, brains, games=1, seed=0, pool=Pool(1), trainers={})
    return result.people, " ".join(result.people_notes)


def test_the_hardest_comes_first_and_a_habit_is_named_with_its_counts():
    ann = person("ann", (8, 1, 1))
    profiles, notes = profiled(person("brief", (0, 1, 1), 3), ann, person("bob", (1, 1, 1)))
    assert [profile.player for profile in profiles] == ["bob", "ann", "brief"]
    assert (
        profiles[1].habit
        == f"habit: played rock {ann.player_moves.count(0)} of 200 times; luck: 67"
    )
    assert not profiles[0].habit.startswith("habit")
    assert "bob was the hardest for frequency to predict, by more than luck explains" in notes
    assert "not ranked: 1 person" in notes


def test_a_gap_that_luck_could_explain_is_not_claimed():
    _, notes = profiled(
        person("ann", (8, 1, 1)), person("bob", (1, 1, 1)), person("eve", (1, 1, 1))
    )
    assert "but luck could explain the gap" in notes


def test_nobody_is_hardest_among_people_who_all_play_at_random():
    _, notes = profiled(*(person(f"person {number}", (1, 1, 1)) for number in range(12)))
    assert "none was hardest" in notes


def test_no_habit_runs_from_one_game_into_the_next():
    profiles, _ = profiled(*(Recording("ann", bytes([n % 3]), bytes([n % 3])) for n in range(30)))
    assert profiles[0].habit == "nothing shows"


def test_a_known_habit_is_never_ranked_as_harder_than_dice():
    dice = Random(0)
    moves = accumulate(dice.choices((1, 2), k=25), lambda move, step: (move + step) % 3)
    changer = Recording("changer", bytes(moves), bytes(dice.choices(range(3), k=25)))
    lucky = 0
    for number in range(10):
        profiles, notes = profiled(changer, person(f"dice {number}", (1, 1, 1), 30))
        assert [profile.word for profile in profiles] == ["none", "never-repeats"]
        assert "changer was the hardest" not in notes
        lucky += profiles[1].score.mean < profiles[0].score.mean
    assert lucky


def test_a_profile_speaks_about_the_person_and_counts_all_of_their_games():
    theirs = bytes(Random(1).choices(range(3), k=150))
    profiles, _ = profiled(*[Recording("ann", b"\0" + theirs[:-1], theirs)] * 2)
    assert profiles[0].habit == "habit: copied the opponent's last move 298 of 298 times; luck: 99"
