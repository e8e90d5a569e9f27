"""Saves that users may hold. These values stay as they are, whatever the format becomes."""

import random
from pathlib import Path

import pytest

from rps import save_format
from rps.brain_runner import BrainRunner
from rps.game import events, leaderboard
from rps.game.game import TARGET_PICKED
from rps.save.store import Store
from rps.save_format import STATE
from rps_tools.saves.memory import pack_snapshot
from support.nvm import PORTS, Rp2Nvm
from support.saves import brain_of as brain
from support.saves import counts_in, packed, practice_of

V1 = (Path(__file__).parents[1] / "fixtures" / "v1.nvm").read_bytes()
V1_SNAPSHOT = V1[:2848]  # Its journal brings a new player, which would hide a misread brain.
V2 = (Path(__file__).parents[1] / "fixtures" / "v2.nvm").read_bytes()
V2_SNAPSHOT = V2[:2977]


def opened(image, port):
    nvm = port(image.ljust(4096, b"\xff"))
    store = Store(nvm, port is Rp2Nvm, BrainRunner(random.Random(1).randrange))
    assert (store.problem, store.rounds_lost) == (None, False)
    return store.game


@pytest.fixture(params=["as it is", "saved again"])
def load(request):
    def load(image, port=Rp2Nvm):
        game = opened(image, port)
        return game if request.param == "as it is" else opened(packed(game), port)

    return load


def match(game):
    names, match = (game.brain_name, game.brains.name(game.player.picked)), game.match
    return *names, match.target, match.wins, match.losses, match.rounds


def test_v1_snapshot_keeps_the_match_the_totals_and_the_practice(load):
    game = load(V1_SNAPSHOT)
    totals = game.totals
    assert match(game) == ("classic", "classic", 50, 4, 8, 17)
    assert (totals.rounds, game.player.moves) == (807, [278, 95, 194])
    assert game.player.steps == [73, 49, 51, 60, 68, 65, 76, 67, 57]
    assert (len(game.player.recent), list(game.player.recent[-6:])) == (100, [1, 3, 8, 6, 0, 0])
    assert [totals.all_time[number] + game.player.record[number] for number in range(6)] == [
        [60, 69, 78, 4, 3, 49, 56, 62, 3, 3],
        [54, 62, 54, 4, 1, 44, 45, 41, 3, 1],
        [16, 26, 38, 0, 3, 9, 14, 17, 0, 1],
        [21, 28, 31, 1, 1, 11, 15, 14, 1, 0],
        [28, 29, 23, 2, 0, 14, 13, 13, 1, 0],
        [59, 64, 67, 4, 3, 47, 50, 53, 3, 3],
    ]
    assert (practice_of(game).active, practice_of(game).played) == (True, 3)


def test_v1_snapshot_keeps_every_brain(load):
    game = load(V1_SNAPSHOT)
    classic, actuary, champion = (brain(game, name) for name in ("classic", "actuary", "champion"))
    assert (list(classic.counts[:6]), sum(classic.counts)) == ([4, 3, 7, 4, 1, 2], 164)
    assert (classic.register, classic.moves_seen) == (72, 4)
    assert (actuary.repeats, actuary.alternations) == ([14, 13, 13], [16, 15, 15])
    assert (actuary.confidence, actuary.forget_limit) == (80, 2)
    assert brain(game, "frequency").counts == [18, 10, 12]
    rounds = brain(game, "veteran").rounds
    assert (len(rounds), list(rounds[-4:])) == (40, [6, 2, 7, 2])
    assert (champion.bank.balance, list(champion.rounds[-4:])) == (1429, [0, 1, 1, 1])
    assert champion.dump() in V1_SNAPSHOT


@pytest.mark.parametrize("port", PORTS)
def test_v1_journal_is_replayed_on_every_chip(load, port):
    game = load(V1, port)
    totals = game.totals
    assert match(game) == ("classic", "champion", 20, 5, 11, 21)
    assert (totals.rounds, game.player.moves) == (903, [33, 14, 37])
    assert totals.all_time[0] == [68, 77, 95, 4, 3]
    assert game.player.record == {0: [5, 5, 11, 0, 0], 1: [10, 10, 18, 0, 1], 5: [11, 8, 6, 0, 0]}
    assert (practice_of(game).active, practice_of(game).played) == (True, 1)
    assert (sum(brain(game, "classic").counts), brain(game, "classic").register) == (18, 8)
    assert (brain(game, "actuary").confidence, brain(game, "actuary").forget_limit) == (150, 10)
    assert list(brain(game, "champion").rounds[-4:]) == [2, 6, 6, 8]


def test_v2_snapshot_keeps_everything(load):
    game = load(V2_SNAPSHOT)
    totals = game.totals
    assert match(game) == ("classic", "echo.py", 5, 2, 2, 4)
    assert (totals.rounds, totals.earlier_guests, game.player.moves) == (206, 1, [104, 40, 53])
    assert totals.all_time[game.brain_number("echo.py")] == [20, 4, 4, 0, 0]
    assert game.brains.pending(game.brain_number("echo.py")) == bytes((15, 0, 3))
    assert list(game.settings[:3]) == [1, 0, 1]
    assert (practice_of(game).active, practice_of(game).played) == (True, 5)
    assert (sum(brain(game, "classic").counts), brain(game, "actuary").pair) == (26, 7)
    assert (brain(game, "frequency").counts, len(brain(game, "veteran").rounds)) == (
        [11, 4, 10],
        25,
    )
    assert brain(game, "champion").bank.balance == 664


@pytest.mark.parametrize("port", PORTS)
def test_v2_journal_is_replayed_on_every_chip(load, port):
    game = load(V2, port)
    assert match(game) == ("champion", "champion", 3, 1, 1, 2)
    assert (game.totals.rounds, game.totals.earlier_guests) == (223, 2)
    assert game.totals.all_time[1] == [14, 26, 9, 5, 1]
    assert (list(game.settings[:3]), practice_of(game).active) == ([1, 1, 1], False)
    assert (sum(brain(game, "classic").counts), brain(game, "champion").bank.balance) == (0, 641)


def changed(saved, sections, journal=b""):
    whole = save_format.unpack_snapshot(saved) | sections
    return pack_snapshot(whole) + save_format.pack_journal(journal)


def test_opening_a_v1_save_halves_no_count_whatever_its_journal_holds(load):
    full = bytes([255] * 81) + bytes((0, 4))
    matches = [events.TARGET, *[1] * 10, events.NEW_MATCH, 1, events.NEW_MATCH]
    game = load(changed(V1_SNAPSHOT, {64: full}, matches))
    assert set(brain(game, "classic").counts) == {255}
    assert game.settings[TARGET_PICKED]
    game.new_match()
    assert set(brain(game, "classic").counts) == {127}


def test_a_brain_that_was_added_to_release_1_is_kept(load):
    game = load(changed(V1_SNAPSHOT, {64 + 7: b"my own brain"}))
    assert game.brains.names[6:] == ["number 6", "number 7"]
    assert game.brains.saved(STATE, 7) == b"my own brain"


@pytest.mark.parametrize("port", PORTS)
@pytest.mark.parametrize("old", [V1, V2], ids=["v1", "v2"])
def test_an_old_save_stays_as_it_is_until_there_is_news_and_then_takes_one_rewrite(port, old):
    nvm = port(old)
    store = Store(nvm, port is Rp2Nvm, BrainRunner(random.Random(1).randrange))
    store.save(True)
    assert nvm.writes == 0
    store.game.play(0, 0)
    store.save(True)
    assert (nvm.erases, nvm.cells[4]) == (1, 3)
    assert packed(opened(bytes(nvm.cells[:4096]), port)) == packed(store.game)


def test_a_later_releases_sections_and_settings_are_kept_and_its_events_are_skipped():
    later = {7: b"a new section", 200: b"another"}
    last_setting = events.SETTING + events.SETTING_VALUES * 9 + 5
    game = opened(changed(V2_SNAPSHOT, later, [0, 25, 100, last_setting, 0]), Rp2Nvm)
    assert (game.totals.rounds, game.match.rounds) == (208, 6)
    game.new_match(events.NEW_PLAYER)
    again = opened(packed(game), Rp2Nvm)
    assert {tag: again.history.section(tag) for tag in later} == later
    assert again.settings[9] == 5


def test_release_1_would_leave_a_new_save_alone():
    """It asks before it erases any save that starts so."""
    start = packed(opened(V1, Rp2Nvm))[:5]
    assert start[:4] == V1[:4]
    assert V1[4] < start[4] < 255


V3 = (Path(__file__).parents[1] / "fixtures" / "v3.nvm").read_bytes()


def everyones_counts(game):
    found = [counts_in(game, seat) for seat in range(5)]
    return [(sum(counts), counts[0]) for counts in found]


def test_v3_snapshot_keeps_every_player(load):
    game = load(V3[:2818])
    assert (game.names, game.player_name) == (["", "ANN", "BO", "007", "Z"], "BO")
    assert match(game) == ("classic", "classic", 20, 1, 5, 9)
    assert (game.match.forecasts, game.match.right_forecasts) == (8, 5)
    totals = game.totals
    assert (totals.rounds, totals.best_visit) == (1119, [217, 196, 247])
    assert [row[:3] for row in leaderboard.table(game)] == [
        ("007", 42, 80),
        ("BO", 39, 219),
        ("ANN", 39, 80),
        ("Z", 37, 80),
    ]
    assert everyones_counts(game) == [(0, 0), (37, 7), (46, 0), (37, 3), (37, 11)]
    assert (brain(game, "champion").bank.balance, len(brain(game, "veteran").rounds)) == (2179, 60)


@pytest.mark.parametrize("port", PORTS)
def test_v3_journal_is_replayed_on_every_chip(load, port):
    game = load(V3, port)
    assert (game.names, game.player_name) == (["", "AN", "BO", "007", "NEW"], "BO")
    assert match(game) == ("champion", "champion", 20, 2, 0, 2)
    assert (game.match.forecasts, game.totals.rounds) == (2, 1133)
    assert everyones_counts(game) == [(0, 0), (37, 7), (52, 4), (37, 3), (3, 0)]
    assert brain(game, "champion").bank.balance == 469
    game.use_brain(game.brain_number("veteran"))
    assert len(brain(game, "veteran").rounds) == 100
