import random
import sys
from itertools import count

import pytest

from rps import save_format
from rps.brain_runner import BrainFault, BrainRunner
from rps.brains import NAMES
from rps.brains.classic import Classic
from rps.devices import esp_nvm
from rps.game import events
from rps.save import reading
from rps.save.store import Store
from rps.save_format import JOURNAL_FULL
from rps_tools.saves.memory import pack_snapshot
from support.nvm import PORTS, EspNvm, PowerCut, Rp2Nvm, SamdNvm
from support.saves import fill_up, packed, save_snapshot

every_port = pytest.mark.parametrize("port", PORTS)


def open_store(nvm):
    return Store(nvm, isinstance(nvm, Rp2Nvm), BrainRunner(random.Random(1).randrange))


def play(store, rounds, draws=False):
    for _ in range(rounds):
        game = store.game
        if game.match.over:
            game.new_match()
        game.think()
        move = random.Random(game.totals.rounds).randrange(3)
        game.play(move, move if draws else game.move)
        store.save(game.match.over)


def used_image(port, rounds=30):
    nvm = port()
    store = open_store(nvm)
    play(store, rounds, draws=True)
    store.flush()
    return bytes(nvm.cells)


def state(image, port):
    return packed(open_store(port(image)).game)


def test_on_rp2_every_round_is_kept_with_at_most_one_erase_in_200():
    nvm = Rp2Nvm()
    store = open_store(nvm)
    erased_at = [0]
    nvm.on_erase = lambda: erased_at.append(store.game.totals.rounds)
    store.history.set_section(save_format.RESERVED, bytes(3000))  # So that nvm is soon full.
    for _ in range(1000):
        play(store, 1)
        assert open_store(nvm).game.totals.rounds == store.game.totals.rounds
    assert state(nvm.cells, Rp2Nvm) == packed(store.game)
    assert len(erased_at) > 3
    assert all(erased_at[n + 1] - erased_at[n] >= 200 for n in range(len(erased_at) - 1))


def test_on_rp2_settings_and_restarts_cost_no_erase():
    nvm = Rp2Nvm()
    for brain in range(len(NAMES)):
        store = open_store(nvm)
        store.game.pick_brain(brain)
        store.game.new_match(events.NEW_PLAYER)
        store.save(is_pause=True)
    assert (open_store(nvm).game.player.picked, nvm.erases) == (len(NAMES) - 1, 0)


@pytest.mark.parametrize("port", [SamdNvm, EspNvm])
def test_other_chips_write_only_at_a_pause_and_only_news(port):
    nvm = port()
    store = open_store(nvm)
    assert nvm.reads == 1
    store.save(is_pause=True)
    play(store, 100, draws=True)
    assert nvm.writes == 0
    store.save(is_pause=True)
    store.save(is_pause=True)
    open_store(nvm).save(is_pause=True)
    assert nvm.writes == 1
    assert state(nvm.cells, port) == packed(store.game)


def one_round(store):
    play(store, 1, draws=True)
    store.flush()


def erase(store):
    store.erase()
    store.save(is_pause=True)


def test_two_torn_records_in_a_row_are_not_damage():
    nvm = Rp2Nvm(used_image(Rp2Nvm))
    for _ in range(3):
        nvm.steps_until_cut = 1
        with pytest.raises(PowerCut):
            one_round(open_store(nvm))
    nvm.steps_until_cut = None
    one_round(open_store(nvm))
    store = open_store(nvm)
    assert (store.game.totals.rounds, store.rounds_lost, nvm.erases) == (31, False, 0)


@every_port
@pytest.mark.parametrize(
    ("image", "problem"),
    [
        (b"\xff" * 4096, save_format.BLANK),
        (bytes(4096), save_format.BLANK),
        (b"wifi=home", save_format.FOREIGN),
        (random.Random(1).randbytes(4096), save_format.FOREIGN),
        (save_format.MAGIC, save_format.DAMAGED),
        (pack_snapshot({}), save_format.DAMAGED),
        (pack_snapshot({0: b"short"}), save_format.DAMAGED),
    ],
    ids=range(7),
)
def test_what_is_not_a_save_gives_a_fresh_game_and_waits_for_a_round(port, image, problem):
    nvm = port(image)
    store = open_store(nvm)
    store.save(is_pause=True)
    assert (store.problem, store.game.totals.rounds, nvm.writes) == (problem, 0, 0)
    one_round(store)
    assert open_store(nvm).game.totals.rounds == 1


def test_any_flipped_bit_in_a_snapshot_is_noticed():
    store = open_store(Rp2Nvm())
    play(store, 50)
    sound = packed(store.game)
    for bit in range(8 * len(sound)):
        image = bytearray(sound)
        image[bit // 8] ^= 1 << bit % 8
        damaged = open_store(Rp2Nvm(image))
        assert damaged.problem in (save_format.DAMAGED, save_format.NEWER)
        assert damaged.game.totals.rounds == 0


def test_damage_in_the_journal_keeps_the_rounds_before_it_and_is_reported():
    image = bytearray(used_image(Rp2Nvm))
    image[len(reading.find_snapshot(bytes(image))) + 2 * 10] ^= 4
    nvm = Rp2Nvm(image)
    store = open_store(nvm)
    assert (store.game.totals.rounds, store.rounds_lost) == (10, True)
    one_round(store)
    assert (open_store(nvm).game.totals.rounds, open_store(nvm).rounds_lost) == (11, False)


@every_port
def test_a_newer_save_is_untouched_until_it_is_erased(port):
    nvm = port(save_format.MAGIC + bytes([save_format.VERSION + 1]) + b"from the future")
    store = open_store(nvm)
    play(store, save_format.SIZE // 2)
    assert (store.problem, nvm.writes) == (save_format.NEWER, 0)
    assert len(store.game.history.journal) < store.history.room
    erase(store)
    assert open_store(nvm).problem is None


@every_port
@pytest.mark.parametrize("fault", [RuntimeError("Unable to write to nvm."), "deaf"])
def test_a_failed_write_is_made_good_by_the_next(port, fault):
    nvm = port(used_image(port))
    store = open_store(nvm)
    nvm.fault = fault
    with pytest.raises((OSError, RuntimeError), match="nvm"):
        one_round(store)
    nvm.fault = None
    store.save(is_pause=True)
    assert open_store(nvm).game.totals.rounds == 31


def test_every_brain_and_a_full_journal_fit_together():
    store = open_store(Rp2Nvm())
    for brain in range(len(NAMES)):
        store.game.pick_brain(brain)
        play(store, 500)
    assert len(packed(store.game)) + 2 * JOURNAL_FULL <= save_format.SIZE


@every_port
def test_in_a_full_save_what_comes_between_two_saves_can_still_be_written(port):
    nvm = port()
    store = open_store(nvm)
    play(store, 100, draws=True)
    fill_up(store.game, spare_events=40)
    store.save(is_pause=True)
    for _ in range(30):
        store.game.play(0, 0)
        store.game.new_match()
        store.flush()  # As on Ctrl-C.
        store.save(False)
    assert open_store(nvm).game.totals.rounds == 130


def test_a_rewrite_waits_for_a_brain_that_is_catching_up():
    nvm = Rp2Nvm()
    store = open_store(nvm)
    store.history.set_section(save_format.RESERVED, bytes(3600))
    play(store, store.history.room - 40, draws=True)
    store = open_store(nvm)
    store.save(is_pause=True)
    assert nvm.erases == 0
    store.game.current_brain()
    store.save(is_pause=True)
    assert nvm.erases == 1


def test_a_brain_that_finds_no_ram_for_a_snapshot_forgets_nothing(monkeypatch):
    def no_ram(brain):
        raise MemoryError

    nvm = EspNvm()
    store = open_store(nvm)
    play(store, 30, draws=True)
    learned = store.game.current_brain().dump()
    with monkeypatch.context() as patch:
        patch.setattr(Classic, "dump", no_ram)
        with pytest.raises(BrainFault, match="MemoryError"):
            save_snapshot(store)
    store.rebuild_game()
    store.save(is_pause=True)
    assert open_store(nvm).game.current_brain().dump() == learned


def interrupted_at(line, act):
    """Ctrl-C at that line of the firmware. False if `act` ends first."""
    lines = count()

    def trace(frame, event, argument):
        if "firmware" not in frame.f_code.co_filename:
            return None
        if event == "line" and next(lines) == line:
            raise KeyboardInterrupt
        return trace

    sys.settrace(trace)
    try:
        act()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(None)
    return False


@pytest.mark.parametrize(
    ("port", "rounds", "pause"),
    [(Rp2Nvm, 5, False), (Rp2Nvm, 260, True), (EspNvm, 5, True)],
    ids=["an append", "an append and a rewrite", "a rewrite"],
)
def test_ctrl_c_at_any_line_of_a_save_keeps_the_round_exactly_once(port, rounds, pause):
    image = used_image(port, rounds)

    def with_a_new_round():
        nvm = port(image)
        nvm.steps = lambda start, data: [
            nvm.cells.__setitem__(slice(start, start + len(data)), data)
        ]
        store = open_store(nvm)
        store.game.current_brain()
        store.game.play(1, 0)
        return nvm, store

    expected = packed(with_a_new_round()[1].game)
    for line in count():
        nvm, store = with_a_new_round()
        was_interrupted = interrupted_at(line, lambda store=store: store.save(pause))
        store.flush()  # As the machine does on its way out.
        assert state(nvm.cells, port) == expected, line
        if not was_interrupted:
            break
    assert line > 30


def test_on_an_esp32_the_heap_that_nvm_needs_is_held_and_let_go_just_in_time():
    chip = EspNvm()
    nvm = esp_nvm.EspNvm(chip)
    chip.has_gap = lambda: nvm.reserve is None  # The rest of the heap is in pieces.
    store = open_store(nvm)
    for _ in range(2):
        one_round(store)
        assert len(nvm.reserve) >= 8192
    assert open_store(EspNvm(chip.cells)).game.totals.rounds == 2
