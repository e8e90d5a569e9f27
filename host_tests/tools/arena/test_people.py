from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from rps.brains import Brain
from rps.rules import PAPER, ROCK, SCISSORS
from rps_tools.arena import holdout, people
from rps_tools.arena.entrants import BuiltIn
from rps_tools.arena.games import replay
from rps_tools.recordings import Recording
from rps_tools.sandbox.pool import Pool


def random_game(name, seed):
    dice = Random(seed)
    return Recording(name, *(bytes(dice.choices(range(3), k=40)) for _ in range(2)))


GAMES = [random_game(f"person {number % 7}", number) for number in range(10)]
TRAINERS = {}


class AlwaysPaper(Brain):
    def __init__(self):
        self.seen = []

    def choose(self):
        return PAPER

    def observe(self, *moves):
        self.seen.append(moves)


@pytest.fixture
def fits(tmp_path, monkeypatch):
    """Makes `random` a trained brain, which its trainer turns into AlwaysPaper. Lists the fits."""
    fits = []
    trainer = SimpleNamespace(fit=fits.append, build=lambda *_: AlwaysPaper())
    monkeypatch.setitem(TRAINERS, "random", trainer)
    monkeypatch.setattr(holdout, "FINGERPRINTS", tmp_path / "fingerprints")
    holdout.FINGERPRINTS.touch()
    return fits


def score(games, brains=("random", "frequency"), replays=1, first_to=()):
    entrants = list(map(BuiltIn, brains))
    return people.run("file", games, entrants, replays, 0, Pool(1), TRAINERS, first_to)


def test_a_replay_scores_the_brains_move_but_teaches_the_recorded_one():
    brain = AlwaysPaper()
    game = replay(brain, Recording("ann", bytes([ROCK, SCISSORS]), bytes([SCISSORS, ROCK])))
    assert list(game) == [1, -1]
    assert brain.seen == [(ROCK, SCISSORS), (SCISSORS, ROCK)]


def test_folds_score_every_game_once_and_never_split_a_person():
    folds = holdout.split(GAMES, seed=0)
    assert sorted(GAMES.index(game) for _, scored in folds for game in scored) == list(range(10))
    for training, scored in folds:
        assert len(training) + len(scored) == len(GAMES)
        assert {game.player for game in training}.isdisjoint(game.player for game in scored)


def test_new_people_meet_the_shipped_brain(fits):
    holdout.remember([random_game("someone else", 99)])
    assert "as shipped" in score(GAMES).notes[0]
    assert not fits


def test_a_training_game_is_known_even_when_renamed_and_cut_short(fits):
    holdout.remember(GAMES[:1])
    disguised = Recording("x", GAMES[0].player_moves[:25], GAMES[0].opponent_moves[:25])
    assert "Cross-validated" in score([disguised, *GAMES[1:]]).notes[0]
    assert len(fits) == holdout.FOLDS


def test_a_stranger_who_falls_into_a_training_games_cycle_is_still_a_stranger(fits):
    def exploiter(name, tail):
        own, other = b"\2\1\0" * 30, b"\1\0\2" * 30
        return Recording(name, own + tail.player_moves, other + tail.opponent_moves)

    holdout.remember([exploiter("ann", GAMES[0]), Recording("bo", bytes(50), bytes(50))])
    assert (
        "as shipped"
        in score([exploiter("cy", GAMES[1]), Recording("di", *[bytes(50)] * 2)]).notes[0]
    )
    assert holdout.any_trained_on([exploiter("ann again", GAMES[0])])


def test_each_person_meets_a_brain_trained_without_them(fits, monkeypatch):
    class Memoriser(AlwaysPaper):
        """Fails the test on recognising a game that it was trained on."""

        def __init__(self, training, randrange):
            super().__init__()
            self.training = training

        def choose(self):
            for game in self.training:
                rounds = list(game.rounds())
                if len(self.seen) > 5 and rounds[: len(self.seen)] == self.seen:
                    pytest.fail(f"it has met {game.player} before")
            return PAPER

    trainer = SimpleNamespace(fit=list, build=Memoriser)
    monkeypatch.setitem(TRAINERS, "random", trainer)
    holdout.remember(GAMES)
    moves = b"".join(game.player_moves for game in GAMES)
    expected = 100 * (moves.count(ROCK) - moves.count(SCISSORS)) / len(moves)
    assert score(GAMES).scores["random"].summary["whole games"].mean == pytest.approx(expected)


def test_one_person_who_was_trained_on_cannot_score_a_trained_brain(fits):
    holdout.remember(GAMES)
    result = score(GAMES[:1])
    assert list(result.scores) == ["frequency"]
    assert "Left out" in result.notes[0]


def test_the_columns_and_an_error_clustered_by_person(fits, monkeypatch):
    openings = [ROCK] * 4 + [SCISSORS]
    games = [
        Recording(str(number), bytes([move] * 30 + [PAPER] * 30), bytes(60))
        for number, move in enumerate(openings)
    ]
    monkeypatch.setattr(holdout, "any_trained_on", lambda recordings: True)
    summary = score(games).scores["random"].summary
    assert [result.mean for result in summary.values()] == pytest.approx([30, 60, 40, 80])
    assert summary["first 30"].standard_error == pytest.approx(40)


def test_a_first_match_ends_at_its_target_and_an_unfinished_one_is_left_out(fits, monkeypatch):
    moves = [[ROCK, PAPER, ROCK, SCISSORS, SCISSORS, SCISSORS], [SCISSORS] * 2, [ROCK]]
    games = [Recording(str(n), bytes(own), bytes(len(own))) for n, own in enumerate(moves)]
    monkeypatch.setattr(holdout, "any_trained_on", lambda recordings: True)
    result = score(games, ["random"], first_to=[1, 2, 3, 4])
    columns = list(result.scores["random"].summary.items())[4:]
    assert {heading: round(won.mean) for heading, won in columns} == {
        "first to 1 won %": 67,
        "first to 2 won %": 50,
        "first to 3 won %": 0,
    }
    assert "too short to score a match to 4" in " ".join(result.notes)


def test_own_moves_score_just_the_brains_that_need_no_more_and_score_them_the_same():
    brains = ["classic", "actuary", "frequency", "champion"]
    alone = Recording("ann", GAMES[0].player_moves, b"")
    result = score([alone], brains, 2)
    whole = score([replace(GAMES[0], player="ann")], brains[::2], 2)
    assert result.scores == whole.scores
    assert "Left out, since they need both sides' moves: actuary, champion." in result.notes
