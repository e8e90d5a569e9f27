import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rps import save_format
from rps.brains import NAMES
from rps.brains.actuary.practice import MATCHES
from rps.game import events
from rps.game.figures import leads, short_number
from rps.game.game import Game
from rps.game.records import TARGETS
from rps.rules import PAPER, ROCK, SCISSORS
from rps.save import reading
from rps.save_format import History
from support.saves import brain_of, new_game, packed, practice_of, runner

ACTUARY = NAMES.index("actuary")


def play(game, player, machine, times=1):
    for _ in range(times):
        if game.match.over:
            game.new_match()
        game.play(player, machine)


def reloaded(saved, journal=b""):
    history = History(save_format.unpack_snapshot(saved), bytearray(journal))
    return reading.rebuild(history, runner())


@pytest.mark.parametrize("target", TARGETS)
def test_a_match_is_first_to_the_target_and_draws_do_not_count(target):
    game = new_game()
    game.set_target(target)
    play(game, ROCK, ROCK, 60)
    play(game, ROCK, SCISSORS, target - 1)
    play(game, ROCK, PAPER, target - 1)
    assert not game.match.over
    play(game, ROCK, SCISSORS)
    assert game.match.over
    assert game.totals.all_time == {0: [60, target, target - 1, 1, 0]}
    with pytest.raises(ValueError, match="over"):
        game.play(ROCK, ROCK)


def test_learning_carries_over_to_the_next_match_but_not_to_a_new_player():
    game = new_game()
    play(game, ROCK, PAPER, 20)
    game.new_match()
    assert brain_of(game, "classic").counts[0] == 17
    game.new_match(events.NEW_PLAYER)
    assert not any(brain_of(game, "classic").counts)
    assert (game.player.record, game.totals.all_time) == ({}, {0: [0, 0, 20, 0, 1]})


def test_each_brain_learns_only_its_own_rounds():
    game = new_game()
    play(game, ROCK, ROCK, 10)
    game.pick_brain(NAMES.index("frequency"))
    play(game, PAPER, ROCK, 5)
    assert sum(brain_of(reloaded(packed(game)), "classic").counts) == 7


def test_a_move_serves_for_one_round_only():
    game = new_game()
    game.think()
    game.play(ROCK, game.move)
    assert (game.move, game.guessed, game.reason) == (None, None, "")


@pytest.mark.parametrize(("played", "forecasts"), [(PAPER, 1), (SCISSORS, 0)])
def test_a_forecast_counts_only_if_the_brains_own_move_was_played(played, forecasts):
    game = new_game()
    play(game, ROCK, ROCK, 10)
    while game.thinking:
        game.think()
    game.play(ROCK, played)
    assert game.match.forecasts == forecasts


actions = st.one_of(
    st.tuples(st.just(play), st.integers(0, 2), st.integers(0, 2), st.integers(1, 25)),
    st.tuples(st.just(Game.pick_brain), st.sampled_from([0, ACTUARY, ACTUARY, 2, 3, 4])),
    st.tuples(st.just(Game.change_setting), st.integers(0, 9), st.integers(0, 7)),
    st.tuples(st.just(Game.set_target), st.sampled_from(TARGETS)),
    st.tuples(
        st.just(Game.new_match),
        st.sampled_from([events.NEW_PLAYER, events.START_PRACTICE, events.STOP_PRACTICE]),
    ),
    st.tuples(st.just(Game.record), st.just(events.REFUSE_PRACTICE)),
)


@given(st.lists(actions, max_size=12), st.lists(actions, max_size=12))
def test_a_snapshot_and_the_events_since_give_the_same_game(before, after):
    game = new_game()
    for action, *arguments in before:
        action(game, *arguments)
    saved = packed(game)
    game.rebase(History(save_format.unpack_snapshot(saved), bytearray()))
    for action, *arguments in after:
        action(game, *arguments)
    assert packed(reloaded(saved, game.history.journal)) == packed(game)


def test_practice_ends_with_the_actuary_tuned_to_the_adopted_pair():
    game = new_game()
    game.pick_brain(ACTUARY)
    game.new_match(events.START_PRACTICE)
    for _ in range(MATCHES):
        game.current_brain()
        play(game, ROCK, PAPER, 20)
        game.new_match()
    assert not practice_of(game).active
    assert len({event for event in game.history.journal if event > events.PLAN}) > 5
    game.new_match(events.NEW_PLAYER)
    assert game.current_brain().pair == practice_of(game).adopted is not None


@pytest.mark.parametrize("move", [3, 5, 9, -1, None])
def test_no_illegal_move_reaches_the_journal(move):
    game = new_game()
    with pytest.raises(ValueError, match="0, 1 or 2"):
        game.play(ROCK, move)
    assert not game.history.journal


def test_classic_still_learns_after_ten_thousand_rounds():
    game, dice = new_game(), random.Random(2)

    def net(moves):
        gain = 0
        for move in moves:
            if game.match.over:
                game.new_match()
            while game.thinking:
                game.think()
            gain += (0, -1, 1)[(move - game.move) % 3]
            game.play(move, game.move)
        return 100 * gain / len(moves)

    net(dice.choices((ROCK, ROCK, PAPER, SCISSORS), k=10_000))
    assert net([ROCK] * 1000) >= 50


def test_the_lead_follows_the_last_hundred_rounds():
    game = new_game()
    play(game, ROCK, PAPER, 150)
    play(game, PAPER, ROCK, 2)
    assert leads(game.player.recent) == [*range(0, -99, -1), -97, -96]


def test_big_numbers_take_four_characters():
    numbers = (0, 9999, 10_000, 999_999, 1_000_000, 999_999_999)
    assert [short_number(number) for number in numbers] == [
        "0",
        "9999",
        "10k",
        "999k",
        "1M",
        "999M",
    ]
