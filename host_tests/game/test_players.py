"""Named players in the save."""

import io
import random
import subprocess
import sys
import tarfile
import weakref
from itertools import count
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rps import save_format
from rps.brains import LARGEST_DUMP, LONGEST_NAME, NAMES, create
from rps.game import events, inactive_players, leaderboard, seats
from rps.save.store import JOURNAL_LONG, Store
from rps.save_format import JOURNAL_FULL
from support.nvm import PORTS, EspNvm, PowerCut, Rp2Nvm
from support.saves import brain_of, counts_in, fill_up, packed, runner, save_snapshot

ROOT = Path(__file__).parents[2]
FOUR = ("ANN", "BO", "007", "Z")
KEEPS = """
from rps.brains import Brain
class Keeps(Brain):
    heard = b""
    def choose(self): return 0
    def observe(self, player_move, machine_move): self.heard += b"r"
    def dump(self): return self.heard[-{0}:].ljust({0})
    def load(self, state): self.heard = state.rstrip()
"""


def open_store(nvm, folder=None):
    return Store(nvm, isinstance(nvm, Rp2Nvm), runner(folder))


def save(store, pause=True):
    """These stores have no spare, so the test asks for the compactions that a charger allows."""
    is_long = len(store.history.journal) >= JOURNAL_LONG
    if pause and is_long and not store.game.brains.is_behind(store.game.player.brain):
        store.compact()
    store.save(pause)


def change(store, name):
    seats.sit_down(store.game, name)
    save(store)


def play(store, moves, brain=None):
    if brain:
        store.game.pick_brain(store.game.brain_number(brain))
    for move in moves:
        game = store.game
        if game.match.over:
            game.new_match()
        game.current_brain()
        game.think()
        game.play(move, game.move)
        save(store, game.match.over)
    save(store)


def some_moves(seed, rounds):
    return random.Random(seed).choices(range(3), (5, 3, 2), k=rounds)


def counts_of(game, name):
    return counts_in(game, game.names.index(name))


def counts_after(moves):
    alone = create("classic", lambda limit: 0)
    for move in moves:
        alone.observe(move, 0)
    return bytes(alone.counts)


def record(game):
    match, player = game.match, game.player
    rows = {number: list(row) for number, row in player.record.items()}
    lists = list(player.moves), list(player.steps), bytes(player.recent), rows
    return game.brain_name, game.player.picked, vars(match) | {"needs_plan": None}, lists


@pytest.mark.parametrize("port", PORTS)
def test_everyone_keeps_their_own_through_many_changes_and_restarts(port):
    dice, nvm = random.Random(5), port()
    moves, left_with = {name: [] for name in ("", *FOUR)}, {}
    store = open_store(nvm)
    for turn in range(120):
        name = dice.choice(list(moves))
        change(store, name)
        if dice.random() < 0.4:
            store = open_store(nvm)
        game = store.game
        assert game.player_name == name
        assert record(game) == left_with.get(name, record(game))
        if dice.random() < 0.2:
            game.pick_target(dice.choice((3, 10, 50)))
        brain = dice.choice(["classic"] * 5 + [None] * 5 + list(NAMES))
        played = some_moves(turn, dice.randrange(25))
        play(store, played, brain)
        moves[name] += played if game.brain_name == "classic" else []
        left_with[name] = record(store.game)
    game = open_store(nvm).game
    assert nvm.erases > 3
    assert {name: counts_of(game, name) for name in moves} == {
        name: counts_after(made) for name, made in moves.items()
    }
    assert game.brains.warnings == store.game.brains.warnings == []


def test_on_rp2_naming_changing_and_removing_cost_no_erase():
    nvm = Rp2Nvm()
    store = open_store(nvm)
    for name in FOUR * 10:
        change(store, name)
        play(store, [0])
    seats.give_name(store.game, 1, "AN")
    store.game.record(events.REMOVE_PLAYER + 1)
    save(store)
    assert (open_store(nvm).game.names, nvm.erases) == (["", "AN", "", "007", "Z"], 0)


@pytest.mark.parametrize("to", ["ANN", "NEW", ""])
def test_a_cut_at_any_step_of_a_change_loses_nothing(to):
    nvm = Rp2Nvm()
    store = open_store(nvm)
    moves = {name: some_moves(name, 30) for name in ("", "ANN", "BO")}
    for name, made in moves.items():
        change(store, name)
        play(store, made)
    seen = set()
    for steps in count():
        copy = Rp2Nvm(nvm.cells)
        copy.steps_until_cut = steps
        try:
            change(open_store(copy), to)
            break
        except PowerCut:
            copy.steps_until_cut = None
        survivor = open_store(copy)
        seen.add(survivor.game.player_name)
        assert set(survivor.game.names) <= {"", "ANN", "BO", to}
        change(survivor, "CY")  # Half a name must not get into the next.
        game = open_store(copy).game
        assert game.player_name == "CY"
        assert all(counts_of(game, name) == counts_after(made) for name, made in moves.items())
    assert seen == {"BO", to}


def test_another_brain_relearns_the_last_rounds_when_it_next_plays():
    nvm = Rp2Nvm()
    store = open_store(nvm)
    change(store, "ANN")
    play(store, some_moves(1, 130), "veteran")
    play(store, [0] * 5, "classic")
    recent = bytes(store.game.player.recent)
    change(store, "BO")
    assert brain_of(store.game, "veteran").rounds == b""
    play(store, [2] * 9, "veteran")
    change(store, "ANN")
    for game in (store.game, open_store(nvm).game, open_store(Rp2Nvm(packed(store.game))).game):
        assert game.brain_name == "classic"
        for _ in range(2):
            game.pick_brain(game.brain_number("veteran"))
            assert game.current_brain().rounds == recent
            game.pick_brain(game.brain_number("frequency"))
            assert game.current_brain().counts == [0, 0, 0]  # It has never played her.


def test_a_new_guest_is_new_to_a_brain_that_had_yet_to_relearn_the_last_one():
    store = open_store(Rp2Nvm())
    play(store, [0] * 5, "veteran")
    play(store, [0], "classic")
    change(store, "ANN")
    change(store, "")
    store.game.new_match(events.NEW_PLAYER)
    play(store, [1] * 3)
    play(store, [], "veteran")
    assert store.game.current_brain().rounds == b""


def test_a_resting_player_takes_no_ram_once_the_snapshot_has_them():
    store = open_store(EspNvm())
    play(store, [0] * 5)
    seats.sit_down(store.game, "ANN")
    guest = weakref.ref(store.game.player_in(0))
    assert guest() is not None
    save_snapshot(store)
    assert guest() is None


def test_a_removed_players_seat_is_clean_for_the_next():
    nvm = Rp2Nvm()
    store = open_store(nvm)
    change(store, "ANN")
    play(store, some_moves(1, 300))
    change(store, "")
    store = open_store(nvm := Rp2Nvm(packed(store.game)))
    store.game.record(events.REMOVE_PLAYER)
    assert (
        save_format.INACTIVE_PLAYER + 1
        not in open_store(Rp2Nvm(packed(store.game))).game.history.sections
    )
    change(store, "BO")
    game = open_store(nvm).game
    assert (game.seat, game.player.record, sum(counts_of(game, "BO"))) == (1, {}, 0)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("EVE", "four players already: ANN, BO, 007, Z")]
    + [(name, "one to three letters") for name in ("ANNA", "A B", "é", "ann", "A/")],
)
def test_a_name_that_cannot_be_had_is_refused_and_changes_nothing(name, cause):
    store = open_store(Rp2Nvm())
    for each in FOUR:
        change(store, each)
    before = packed(store.game)
    with pytest.raises(ValueError, match=cause):
        change(store, name)
    with pytest.raises(ValueError, match="called BO already"):
        seats.give_name(store.game, 1, "BO")
    with pytest.raises(ValueError, match="one to three letters"):
        seats.give_name(store.game, 1, "")
    assert packed(store.game) == before


def crowded(nvm, folder, rounds_each, brains_each):
    """Four players and a guest, who then plays every brain."""
    store = open_store(nvm, folder)
    for name in FOUR:
        change(store, name)
        for brain in brains_each:
            play(store, some_moves(name + brain, rounds_each), brain)
    change(store, "")
    store.game.new_match(events.START_PRACTICE)
    for brain in NAMES:
        play(store, some_moves(brain, 110), brain)
    return store


def test_four_players_beside_every_brain_leave_the_journal_whole():
    store = crowded(Rp2Nvm(), None, 100, ["champion", "classic"])
    states = {name: brain_of(store.game, name).dump() for name in NAMES}
    image = packed(store.game)
    assert len(image) + 2 * JOURNAL_FULL <= save_format.SIZE
    for _ in range(2):  # The second time, compressed states are passed on unread.
        image = packed(open_store(Rp2Nvm(image)).game)
    game = open_store(Rp2Nvm(image)).game
    assert save_format.COMPRESSED in game.history.sections
    assert {name: brain_of(game, name).dump() for name in NAMES} == states


@pytest.mark.parametrize(
    ("rounds", "brains", "gives_way"), [(30, ["classic"], []), (250, NAMES, ["veteran"])]
)
def test_the_bytes_promised_to_peoples_brains_stay_theirs(tmp_path, rounds, brains, gives_way):
    own, nvm = "x" * (LONGEST_NAME - 3) + ".py", Rp2Nvm()
    (tmp_path / own).write_text(KEEPS.format(LARGEST_DUMP))
    store = crowded(nvm, tmp_path, rounds, brains)
    champion = brain_of(store.game, "champion").dump()
    play(store, [0] * 300, own)
    assert store.game.brains.warnings == [
        f"My save is full. {name} keeps your last 100 rounds." for name in gives_way
    ]
    game = open_store(nvm, tmp_path).game
    assert brain_of(game, own).heard == b"r" * 300
    assert brain_of(game, "champion").dump() == champion
    for name in FOUR:
        assert counts_of(game, name) == counts_after(some_moves(name + "classic", rounds))
    game.pick_brain(game.brain_number("veteran"))
    assert len(game.current_brain().rounds) == (100 if gives_way else 110)


def test_a_brain_over_its_share_is_what_is_left_out(tmp_path):
    (tmp_path / "big.py").write_text(KEEPS.format(2000))
    nvm = Rp2Nvm()
    store = crowded(nvm, tmp_path, 30, ["classic"])
    play(store, [0] * 450, "big.py")
    assert set(store.game.brains.warnings) == {
        "There is no room to save big.py. The rest is saved."
    }
    assert counts_of(open_store(nvm).game, "Z") == counts_after(some_moves("Zclassic", 30))


def overfull(nvm, brains):
    """Ann has played these in turn, and the save is a little too big even when it is compressed."""
    store = open_store(nvm)
    change(store, "ANN")
    for brain in brains:
        play(store, some_moves(brain, 130), brain)
    save_snapshot(store)
    fill_up(store.game, spare_events=200)  # Which has it compressed, and so leaves room again.
    fill_up(store.game, spare_events=20)
    save_snapshot(store)
    return store


@pytest.mark.parametrize("brains", [("veteran", "champion"), ("champion", "veteran"), ("veteran",)])
def test_the_brain_that_is_playing_gives_way_last_and_each_keeps_the_last_rounds(brains):
    nvm = EspNvm()
    store = overfull(nvm, brains)
    assert store.game.brains.warnings == [
        f"My save is full. {brains[0]} keeps your last 100 rounds."
    ]
    relearned = create(brains[0], lambda limit: 0)
    for both in store.game.player.recent:
        relearned.observe(*divmod(both, 3))
    for game in (store.game, open_store(nvm).game):
        game.pick_brain(game.brain_number(brains[0]))
        assert game.current_brain().rounds == relearned.rounds


def test_a_resting_player_is_never_what_is_left_out():
    nvm = EspNvm()
    store = open_store(nvm)
    play(store, some_moves(1, 100))
    change(store, "ANN")
    fill_up(store.game, spare_events=20, piece=50)  # Each piece is smaller than the guest.
    save(store)
    assert store.game.brains.warnings == [
        "There is no room to save a later version. The rest is saved."
    ]
    assert counts_of(open_store(nvm).game, "") == counts_after(some_moves(1, 100))


def test_a_forgotten_brains_number_means_nothing_to_a_resting_player(tmp_path):
    (tmp_path / "a.py").write_text(KEEPS.format(9))
    store = open_store(Rp2Nvm(), tmp_path)
    change(store, "ANN")
    play(store, [0] * 3, "a.py")
    change(store, "")
    store.game.record(events.FORGET_BRAIN + store.game.brain_number("a.py"))
    change(store, "ANN")
    game = store.game
    assert (game.brain_name, game.picked_name(), game.player.record) == ("classic", None, {})
    assert game.match.rounds == 0


@given(st.lists(st.integers(0, 999_999_999) | st.integers(0, 300)))
@example([11, 12, 15, 0xFF, 0x100, 0xFFFF, 0x10000])
def test_numbers_are_packed_whole(numbers):
    assert inactive_players.unpack_numbers(inactive_players.pack_numbers(numbers)) == numbers


def test_the_table_of_honour_does_not_crown_a_few_lucky_rounds():
    store = open_store(Rp2Nvm())
    game = store.game
    results = {"LUK": [1] * 3, "ANN": [0, 1, 2] * 30, "BO": [2, 2, 0, 1] * 10, "": [2] * 20}
    for name, moves in results.items():
        change(store, name)
        game.pick_target(50)
        for move in moves:
            game.play(move, 0)
    assert leaderboard.table(game) == [
        ("ANN", 45, 90, 0),
        ("BO", 30, 40, 0),
        ("Guest", 0, 20, 0),
        ("LUK", None, 3, 0),
    ]


def test_the_table_of_honour_puts_more_rounds_first_in_a_tie_and_any_score_before_none():
    store = open_store(Rp2Nvm())
    game = store.game
    for name, moves in {"A": [], "B": [2] * 20, "C": [2] * 21, "D": [2] * 19}.items():
        change(store, name)
        game.pick_target(50)
        for move in moves:
            game.play(move, 0)
    assert [row[:3] for row in leaderboard.table(game)] == [
        ("C", 0, 21),
        ("B", 0, 20),
        ("D", None, 19),
        ("A", None, 0),
    ]


def test_the_best_visit_is_kept_and_is_not_one_lucky_round():
    nvm = Rp2Nvm()
    store = open_store(nvm)
    for moves in ([2] * 5, [1, 1, 1, 2, 2, 0, 1, 1], [1]):
        for move in moves:
            store.game.play(move, 0)
        store.game.new_match(events.NEW_PLAYER)
    assert open_store(Rp2Nvm(packed(store.game))).game.totals.best_visit == [1, 5, 2]


def test_forecasts_are_counted_apart_from_guesses_through_a_restart():
    nvm = Rp2Nvm()
    store = open_store(nvm)
    play(store, [0] * 7 + [1])  # Four guesses, three that it foresees, and one that it does not.
    for game in (store.game, open_store(nvm).game, open_store(Rp2Nvm(packed(store.game))).game):
        assert (game.match.rounds, game.match.forecasts, game.match.right_forecasts) == (8, 4, 3)
    store.game.new_match()
    assert (store.game.match.forecasts, store.game.match.right_forecasts) == (0, 0)


@pytest.mark.parametrize("release", ["a521017", "675f063"])
def test_an_earlier_release_leaves_a_new_save_as_it_is(tmp_path, release):
    old = subprocess.run(["git", "archive", release, "firmware"], cwd=ROOT, capture_output=True)
    if old.returncode:
        pytest.skip("this copy has no git history")
    with tarfile.open(fileobj=io.BytesIO(old.stdout)) as archive:
        archive.extractall(tmp_path, filter="data")
    program = """
import random, sys
from rps.store import Store
saved = open(sys.argv[1], "rb").read()
nvm = bytearray(saved)
store = Store(nvm, True, random.randrange)
for _ in range(500):
    store.game.play(0, 0)
    store.save(True, lambda saving: None)
print(store.problem, nvm == saved)
"""
    command = [sys.executable, "-S", "-E", "-c", program, ROOT / "host_tests/fixtures/v3.nvm"]
    assert subprocess.check_output(command, cwd=tmp_path / "firmware/lib").split() == [
        b"newer",
        b"True",
    ]
