"""No brain can harm the rest of the save."""

import pytest

from rps.brain_runner import BrainFault
from rps.brains import LARGEST_DUMP, LONGEST_NAME, NAMES
from rps.game import events
from rps.save.store import Store
from support.nvm import PORTS, EspNvm, Rp2Nvm
from support.saves import brain_of, fill_up, runner, save_snapshot

COUNTER = """
from rps.brains import Brain
class Counter(Brain):
    heard = b""
    def choose(self): return 0
    def observe(self, player_move, machine_move): self.heard += b"r"
    def start_match(self): self.heard += b"("
    def end_match(self, machine_won): self.heard += b"W)" if machine_won else b"L)"
    def dump(self): return self.heard[-SIZE:].ljust(SIZE)
    def load(self, state): self.heard = state.rstrip()
SIZE = {}
"""


@pytest.fixture
def machine(tmp_path):
    def machine(nvm):
        return Store(nvm, isinstance(nvm, Rp2Nvm), runner(tmp_path))

    return machine


def play(store, brain, rounds):
    store.game.pick_brain(store.game.brain_number(brain))
    for _ in range(rounds):
        game = store.game
        if game.match.over:
            game.new_match()
        game.play(0, 1)
        game.current_brain()
        store.save(game.match.over)
    save_snapshot(store)


def fill_with_built_in_brains(store):
    store.game.new_match(events.START_PRACTICE)
    for name in NAMES:
        play(store, name, 110)


def test_a_brain_hears_of_matches_alike_in_play_and_from_the_journal(tmp_path, machine):
    (tmp_path / "a.py").write_text(COUNTER.format(50))
    nvm = Rp2Nvm()
    store = machine(nvm)
    store.game.set_target(3)
    play(store, "a.py", 4)
    assert brain_of(store.game, "a.py").heard == b"(rrrW)(r"
    assert brain_of(machine(nvm).game, "a.py").heard == b"(rrrW)(r"


@pytest.mark.parametrize("port", PORTS)
def test_a_save_knows_a_brain_by_name_whatever_else_comes_and_goes(tmp_path, machine, port):
    nvm = port()
    for name, rounds in (("b.py", 2), ("a.py", 3), ("classic.py", 4)):
        (tmp_path / name).write_text(COUNTER.format(20))
        play(machine(nvm), name, rounds)
    (tmp_path / "b.py").unlink()
    play(machine(nvm), "classic", 600)
    (tmp_path / "b.py").write_text(COUNTER.format(20))
    game = machine(nvm).game
    for name, rounds in (("b.py", 2), ("a.py", 3), ("classic.py", 4)):
        assert brain_of(game, name).heard == b"(" + b"r" * rounds
        assert sum(game.totals.all_time[game.brain_number(name)]) == rounds


@pytest.mark.parametrize("port", PORTS)
def test_the_documented_free_bytes_fit_beside_every_built_in_brain(tmp_path, machine, port):
    name = "x" * (LONGEST_NAME - 3) + ".py"
    (tmp_path / name).write_text(COUNTER.format(LARGEST_DUMP))
    nvm = port()
    store = machine(nvm)
    fill_with_built_in_brains(store)
    play(store, name, 300)
    assert (store.game.brains.warnings, store.failures) == ([], 0)
    assert brain_of(machine(nvm).game, name).heard.count(b"r") == 300


@pytest.mark.parametrize("port", PORTS)
@pytest.mark.parametrize("size", [1500, 70_000])
def test_what_does_not_fit_is_left_out_and_named_and_the_rest_is_saved(
    tmp_path, machine, port, size
):
    (tmp_path / "small.py").write_text(COUNTER.format(300))
    (tmp_path / "big.py").write_text(COUNTER.format(size))
    nvm = port()
    store = machine(nvm)
    fill_with_built_in_brains(store)
    for name in ("small.py", "big.py", "classic"):
        play(store, name, 250)
    assert set(store.game.brains.warnings) == {
        "There is no room to save big.py. The rest is saved."
    }
    game = machine(nvm).game
    assert game.totals.rounds == 6 * 110 + 750
    assert brain_of(game, "small.py").heard.count(b"r") == 250
    assert brain_of(game, "champion").dump() == brain_of(store.game, "champion").dump()


def with_files(tmp_path, machine, **sizes):
    """A save in which each of these has played, in turn."""
    store = machine(EspNvm())
    for name, size in sizes.items():
        (tmp_path / f"{name}.py").write_text(COUNTER.format(size))
        play(store, f"{name}.py", 1)
    return store


def no_room_for(name):
    return [f"There is no room to save {name}. The rest is saved."]


def test_a_newcomer_does_not_push_out_a_bigger_file_that_has_always_fitted(tmp_path, machine):
    store = with_files(tmp_path, machine, old=2500, new=1500)
    assert store.game.brains.warnings == no_room_for("new.py")


def test_a_built_in_brain_that_grows_pushes_out_only_the_biggest_file(tmp_path, machine):
    store = with_files(tmp_path, machine, a=500, b=1000, c=800)
    play(store, "champion", 1)
    assert len(store.game.current_brain().dump()) > 1000
    assert store.game.brains.warnings == no_room_for("b.py")


def test_a_later_releases_section_makes_way_for_a_built_in_brain(machine):
    store = machine(EspNvm())
    fill_up(store.game)
    play(store, "classic", 1)
    assert store.game.brains.warnings == no_room_for("a later version")


def test_a_new_files_record_is_kept_before_an_old_files_state(tmp_path, machine):
    store = with_files(tmp_path, machine, old=1000)
    fill_up(store.game, piece=500)
    (tmp_path / "new.py").write_text(COUNTER.format(9).split("    def dump")[0])
    play(store, "new.py", 1)
    assert store.game.brains.warnings == no_room_for("old.py")


@pytest.mark.parametrize("port", PORTS)
def test_a_refused_state_starts_afresh_once_and_is_named(tmp_path, machine, port):
    (tmp_path / "a.py").write_text(COUNTER.format(20))
    nvm = port()
    play(machine(nvm), "a.py", 300)
    (tmp_path / "a.py").write_text(
        COUNTER.format(30).replace("= state.rstrip()", "= state.rstrip(); state[29]")
    )
    told = []
    for _ in range(2):
        store = machine(nvm)
        play(store, "a.py", 0)
        store.game.current_brain()
        store.save(True)
        told.append(store.game.brains.warnings)
    assert told == [["a.py could not read its save, and starts afresh."], []]
    assert store.game.totals.rounds == 300


@pytest.mark.parametrize("dump", ["1 / 0", "'text'", "7"])
def test_a_dump_that_fails_costs_only_that_brain(tmp_path, machine, dump):
    (tmp_path / "a.py").write_text(
        COUNTER.format(9).replace("self.heard[-SIZE:].ljust(SIZE)", dump)
    )
    nvm = Rp2Nvm()
    store = machine(nvm)
    play(store, "a.py", 300)
    assert store.game.brains.warnings[0].startswith("a.py")
    assert machine(nvm).game.totals.rounds == 300


@pytest.mark.parametrize("move", ["5", "9", "-1", "None", "'R'", "[0]"])
def test_an_illegal_move_is_a_fault_and_no_event(tmp_path, machine, move):
    (tmp_path / "a.py").write_text(COUNTER.format(9).replace("return 0", "return " + move))
    store = machine(Rp2Nvm())
    play(store, "a.py", 0)
    with pytest.raises(BrainFault, match="not 0, 1 or 2"):
        store.game.sample_move()
    assert store.game.move is None


def test_when_the_save_has_no_number_left_the_least_played_file_makes_way(tmp_path, machine):
    nvm = Rp2Nvm()
    store = machine(nvm)
    for number in range(27):
        (tmp_path / f"{number}.py").write_text(COUNTER.format(4))
        play(store, f"{number}.py", 1 if number == 7 else 2)
    assert store.game.brains.warnings == ["I had to forget 7.py, to make room for 26.py."]
    game = machine(nvm).game
    assert "7.py" not in game.brains.names
    assert brain_of(game, "26.py").heard == b"(rr"
    assert sum(game.totals.all_time[game.brain_number("26.py")]) == 2


def test_neither_the_picked_file_nor_the_one_that_is_playing_is_forgotten(tmp_path, machine):
    store = with_files(tmp_path, machine, **{f"n{number}": 4 for number in range(24)})
    game = store.game
    game.pick_brain(game.brain_number("picked.py"))
    game.use_brain(game.brain_number("playing.py"))
    game.brain_number("new.py")
    assert game.brains.warnings == ["I had to forget n0.py, to make room for new.py."]
