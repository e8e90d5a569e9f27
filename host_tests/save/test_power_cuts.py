"""The power is cut at every step of every kind of write, and the old state or the new is there."""

import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from rps import save_format
from rps.game import events, seats
from rps.game.game import MUTED
from rps.save.spare import PAGES_AT
from rps.save.store import JOURNAL_LONG, LAST_ROOM
from rps.save_format import JOURNAL_FULL
from rps_tools.flash.spare import FILES
from rps_tools.saves.memory import open_image, open_store, restored
from rps_tools.simulator.chip import HardReset
from support.computer import put
from support.flash import COPIES, LOG, NEIGHBOURS, Board, Remains, files_in
from support.nvm import PORTS, EspNvm, Rp2Nvm, SamdNvm
from support.saves import counts_in, packed, save_snapshot

FIXTURES = Path(__file__).parents[1] / "fixtures"
every_port = pytest.mark.parametrize("port", PORTS)
with_and_without_log = pytest.mark.parametrize("settings", [b"", LOG], ids=["no log", "log"])


@pytest.fixture
def used(tmp_path):
    def used(port=Rp2Nvm, settings=b"", computer=False, **options):
        """With two players, and just switched on."""
        board = Board(tmp_path / "drive", port, settings, **options).power_on()
        board.game.pick_target(3)
        board.play("RPSRRS")
        seats.sit_down(board.game, "ANN")
        board.play("PRSR")
        return with_a_full_spare(board).power_on(computer)

    return used


def state(game):
    match, counts = game.match, [counts_in(game, seat) for seat in range(2)]
    figures = game.totals.rounds, game.seat, match.wins, match.losses, match.rounds
    return str((figures, game.names, game.settings, game.player.recent, counts))


def cuts_in(board, act, oldest=None):
    """What a cut leaves at each step, and each state that may come back, with its rounds played."""
    states = dict(oldest or {}) | {state(board.game): len(board.played)}
    game, cuts = board.game, []

    def record(event, real=game.record):
        real(event)
        states[state(game)] = len(board.played)

    game.record, board.on_cut = record, cuts.append
    act(board)
    board.on_cut = None
    states[state(board.game)] = len(board.played)
    return [cut for place, cut in enumerate(cuts) if cut not in cuts[place - 1 : place]], states


def assert_survives(board, cuts, states):
    """And that it then saves as well as ever."""
    played = list(board.played)
    for step, remains in enumerate(cuts):
        board.put_back(remains)
        board.played = []
        store = board.power_on().store
        assert (store.problem, store.rounds_lost) == (None, False), step
        assert state(board.game) in states, step
        assert board.logged() == (played[: states[state(board.game)]] if board.settings else [])
        assert files_in(board.folder).items() >= NEIGHBOURS.items(), step
        a_round(board)
        expected = state(board.game)
        assert state(board.power_on().game) == expected, step


def lose_nvm(board):
    board.nvm.cells[:] = type(board.nvm)().cells


def with_a_full_spare(board):
    """An RP2 writes its spare only before an erase, such as the one that makes room."""
    board.do(save_snapshot, board.store)
    return board.power_on(board.bench.computer_attached)


def a_round(board):
    board.play("R")
    board.save()


def menu_choices(board):
    seats.sit_down(board.game, "BO")
    board.game.change_setting(MUTED, 1)
    board.save()


def erase(board):
    board.do(board.store.erase)
    board.save()


def long_match(board):
    """Up to its last round. With the log on, a page then goes to the spare."""
    board.play("R" * (2 * JOURNAL_LONG + 20) + "S")
    board.game.current_brain()
    board.do(board.store.flush)


def fill_nvm(board):
    history = board.store.history
    history.set_section(save_format.RESERVED, bytes(2700))  # So that fewer rounds will do.
    board.play("R" * (history.room - len(history.journal) - LAST_ROOM - 1))
    board.do(board.store.flush)


def long_sitting(board):
    board.power_on(computer=True).play("R" * JOURNAL_FULL)
    board.do(board.store.flush)


WRITES = {
    "a round": (lambda board: None, a_round),
    "menu choices": (lambda board: None, menu_choices),
    "end of a long match": (long_match, lambda board: board.play("S")),
    "nvm is full": (fill_nvm, a_round),
    "erase everything": (lambda board: board.play("SS"), erase),
    "power-on": (long_sitting, Board.power_on),
}


@every_port
@with_and_without_log
@pytest.mark.parametrize("write", WRITES)
def test_on_a_charger_no_cut_loses_anything(used, port, settings, write):
    prepare, act = WRITES[write]
    board = used(port, settings)
    prepare(board)
    cuts, states = cuts_in(board, act)
    assert len(cuts) >= 3
    assert_survives(board, cuts, states)


@pytest.mark.parametrize("skew", range(0, 4096, 512))
def test_wherever_the_sectors_begin_one_copy_and_every_other_file_are_unharmed(used, skew):
    board = used(settings=LOG, skew=skew)
    long_match(board)
    cuts, states = cuts_in(board, lambda board: board.play("S"))
    assert any(copy not in cut.files for cut in cuts for copy in COPIES)
    assert_survives(board, [cut for cut in cuts if cut.nvm == cuts[0].nvm][1::5], states)


@pytest.mark.parametrize("port", [Rp2Nvm, EspNvm])
def test_a_second_cut_during_the_recovery_loses_nothing_either(used, port):
    board = used(port, LOG)
    long_match(board)
    cuts, states = cuts_in(board, lambda board: (board.play("S"), board.power_on()))
    played = board.played
    without_a_copy = next(
        cut for cut in cuts if not all(map(cut.files.get, COPIES)) and has_a_page(cut)
    )
    without_nvm = next(cut for cut in cuts if len(set(cut.nvm)) == 1 and has_a_page(cut))
    for first in (without_a_copy, without_nvm):
        board.put_back(first)
        board.played, second = played, []
        board.on_cut = second.append
        board.power_on()
        board.on_cut = None
        assert len(second) > 20
        # With one copy left, a cut while that is written can take the log's pages with it.
        safe = [cut for cut in second if has_a_page(cut)]
        assert safe == second or first is without_a_copy
        assert_survives(board, safe[::4], states)


def has_a_page(cut):
    return any(b"ANN" in cut.files.get(copy, b"")[PAGES_AT:] for copy in COPIES)


@with_and_without_log
def test_with_a_computer_an_rp2_erases_nothing_until_nvm_is_nearly_full(used, settings):
    board = used(settings=settings, computer=True)
    erases = board.nvm.erases
    board.play("RPS" * 350)
    cuts, states = cuts_in(board, lambda board: (menu_choices(board), a_round(board)))
    assert board.nvm.erases == erases
    assert_survives(board, cuts, states)


@every_port
@with_and_without_log
def test_with_a_computer_a_cut_in_an_erase_goes_back_to_the_spare(used, port, settings):
    board = used(port, settings, computer=True)
    at_power_on = {state(board.game): len(board.played)}
    fill_nvm(board)
    erases = board.nvm.erases
    cuts, states = cuts_in(board, a_round, at_power_on)
    assert board.nvm.erases == erases + 1
    assert_survives(board, cuts, states)


@every_port
@with_and_without_log
def test_with_a_computer_a_half_rewritten_journal_does_not_overrule_the_spare(used, port, settings):
    board = used(port, settings)
    in_the_spare = {state(board.game): len(board.played)} if port is Rp2Nvm else {}
    board.play("RPS" * 30)
    board.save()
    board.power_on(computer=True).game.brain_number("mine.py")  # The old snapshot is written again.
    assert_survives(board, *cuts_in(board, Board.save, in_the_spare))


def test_the_start_after_a_long_sitting_with_a_computer_makes_room_safely(used):
    board = used(computer=True)
    board.play("R" * JOURNAL_FULL)
    cuts, states = cuts_in(board, lambda board: board.power_on(computer=True))
    assert len(board.store.history.journal) == 0
    assert_survives(board, cuts, states)


@every_port
@pytest.mark.parametrize("damage", ["blank", "a flipped bit", "another project's bytes"])
def test_nvm_that_is_lost_comes_back_from_the_spare(used, port, damage):
    board = used(port)
    expected, cells = packed(board.game), board.nvm.cells
    if damage == "a flipped bit":
        cells[40] ^= 1
    else:
        cells[:] = port(b"" if damage == "blank" else b"wifi=home").cells
    assert packed(board.power_on().game) == expected


@every_port
@pytest.mark.parametrize("computer", [False, True])
def test_what_was_erased_never_comes_back(used, port, computer):
    board = used(port, computer=computer)
    if computer:
        with pytest.raises(HardReset):
            erase(board)
        board.power_on(computer)
    else:
        erase(board)
    erased = board.remains()
    board.nvm.cells[:] = port().cells
    assert (board.power_on().game.totals.rounds, any(board.game.names)) == (0, False)
    board.put_back(erased._replace(files=NEIGHBOURS))
    assert (board.power_on().game.totals.rounds, any(board.game.names)) == (0, False)


@every_port
def test_a_restore_is_never_undone_even_to_the_same_backup_twice(used, port):
    board = used(port)
    backup = packed(board.game)
    for _ in range(2):
        board.play("R" * 300 + "SSS")
        board.nvm.cells[: save_format.SIZE] = backup.ljust(save_format.SIZE, b"\xff")
        assert packed(board.power_on().game) == backup
        board.nvm.cells[:] = port().cells
        assert packed(board.power_on().game) == backup


@every_port
def test_a_restore_reaches_the_spare_even_if_the_log_cannot_be_written(used, port):
    board = used(port, LOG)
    backup = packed(board.game)
    board.play("RR")
    board.save()
    board.power_on(computer=True).play("RRR")
    board.save()
    board.nvm.cells[: save_format.SIZE] = restored(backup, bytes(board.nvm[:4096]))
    board.drive_size = 1024
    board.power_on().nvm.cells[:] = port().cells
    assert board.power_on().game.totals.rounds == 10


@every_port
def test_play_beside_a_later_releases_save_leaves_its_spare_alone(used, port):
    board = used(port, LOG)
    board.nvm.cells[4] += 1
    before = board.remains()
    board.power_on().play("R" * 600 + "S" * 20)
    assert board.remains() == before


@every_port
def test_a_later_releases_save_is_not_replaced_by_the_spare(used, port):
    board = used(port, LOG)
    board.nvm.cells[4] += 1
    before = board.remains()
    assert (board.power_on().store.problem, board.remains()) == (save_format.NEWER, before)


@every_port
@pytest.mark.parametrize("lost", COPIES)
def test_with_one_copy_damaged_the_other_covers_every_cut(used, port, lost):
    board = used(port)
    (board.folder / lost).write_bytes(b"cut short")
    long_match(board.power_on())
    cuts, states = cuts_in(board, lambda board: board.play("S"))
    assert any(len(set(cut.nvm)) == 1 for cut in cuts)
    assert (board.folder / lost).read_bytes() == b"cut short"
    assert_survives(board, cuts, states)


@every_port
@pytest.mark.parametrize("written_by", ["this release", "57a40c5"])
def test_an_old_spare_that_is_copied_back_does_not_overrule_a_newer_save(used, port, written_by):
    board = used(port)
    backup = packed(board.game)
    for _ in range(5):
        with_a_full_spare(board).play("R")
    old = board.remains().files if written_by == "this release" else released(port).files
    board.put_back(Remains(restored(backup, b"").ljust(port.size, b"\0"), NEIGHBOURS | FILES))
    board.power_on().play("PP")
    board.save()
    expected = packed(board.power_on().game)
    put(board.folder, {copy: old[copy] for copy in COPIES})
    long_sitting(board)
    rounds = board.game.totals.rounds
    assert rounds == open_image(expected, "it").totals.rounds + JOURNAL_FULL
    lose_nvm(board.power_on())
    assert board.power_on().game.totals.rounds == rounds


def test_an_old_spare_does_not_outrank_what_is_saved_before_the_next_power_on(used):
    board = used(EspNvm)
    backup = packed(board.game)
    for _ in range(5):
        with_a_full_spare(board).play("R")
    old = board.remains().files
    board.put_back(Remains(restored(backup, b"") + bytes(4096), NEIGHBOURS | FILES))
    board.power_on()
    put(board.folder, old)
    a_round(board)
    assert board.power_on().game.totals.rounds == 11


@pytest.mark.parametrize("port", [SamdNvm, EspNvm])
def test_a_copy_by_hand_that_replaces_the_spare_of_a_running_board_loses_nothing(used, port):
    board = used(port)
    a_round(board)
    board.bench.computer_attached = True  # A board with a battery does not restart for that.
    put(board.folder, FILES)
    board.do(board.store.flush)  # As at the reload that follows a computer's write.
    assert board.power_on(computer=True).game.totals.rounds == 11


@pytest.mark.parametrize("port", [SamdNvm, EspNvm])
def test_a_later_copy_still_counts_when_the_journal_that_it_replaces_is_damaged(used, port):
    board = used(port)
    board.play("RPS")
    board.save()
    board.power_on()
    journal = len(save_format.snapshot_in(bytes(board.nvm.cells)))
    board.play("S")
    board.do(save_snapshot, board.store)
    board.nvm.cells[journal] ^= 1
    assert board.power_on().game.totals.rounds == 14


def released(port):
    """What 57a40c5 left after 1,100 logged rounds on a charger. On an RP2, nvm was being erased."""
    with zipfile.ZipFile(FIXTURES / f"57a40c5-{port.__name__}-with-spare.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    return Remains(files.pop("nvm"), files)


@every_port
def test_rounds_and_log_pages_that_only_the_last_releases_spare_has_are_kept(tmp_path, port):
    board, remains = Board(tmp_path / "drive", port, LOG), released(port)
    assert open_store(remains.nvm[:4096]).game.totals.rounds < 1100
    board.put_back(remains)
    assert board.power_on().game.totals.rounds == 1100
    assert "".join(round[2] for round in board.logged()) == "RRPRS" * 220
    lose_nvm(board)
    assert board.power_on().game.totals.rounds == 1100


@pytest.mark.parametrize(
    ("port", "signs"),
    [
        (SamdNvm, {"sleep_memory": bytearray(b"dip!".ljust(256, b"\0"))}),
        (EspNvm, {"reset_reason": "SOFTWARE"}),
        (Rp2Nvm, {"reset_reason": "BROWNOUT"}),
    ],
)
def test_after_a_brownout_the_log_waits_for_the_next_power_on(used, port, signs):
    board = used(port, LOG)
    a_round(board)
    changes = board.table_changes
    assert board.power_on(**signs).table_changes == changes
    assert board.power_on(sleep_memory=board.bench.sleep_memory).logged() == board.played


def test_a_computer_that_arrives_during_a_write_does_not_fail_the_save(used, monkeypatch):
    board = used(EspNvm)
    storage = sys.modules["storage"]

    def refuse_to_give_back(path, readonly, real=storage.remount):
        if readonly:
            raise RuntimeError("Cannot remount path when visible via USB.")
        real(path, readonly)

    monkeypatch.setattr(storage, "remount", refuse_to_give_back)
    a_round(board)
    monkeypatch.undo()
    assert (board.store.failures, board.power_on().game.totals.rounds) == (0, 11)


def test_another_boards_spare_is_not_believed(used, monkeypatch):
    board = used()
    from rps.devices.drive import Drive

    real = Drive.__init__

    def on_another_board(drive, *arguments):
        real(drive, *arguments)
        drive.board_id = b"another"

    monkeypatch.setattr(Drive, "__init__", on_another_board)
    lose_nvm(board)
    assert board.power_on().game.totals.rounds == 0


@every_port
def test_with_no_spare_it_plays_on_and_leaves_the_drive_alone(tmp_path, port):
    board = Board(tmp_path / "drive", port)
    shutil.rmtree(board.folder / "rps_spare")
    board.power_on().play("RPS" * 900)
    board.save()
    assert (board.power_on().game.totals.rounds, files_in(board.folder)) == (2700, NEIGHBOURS)


@every_port
@with_and_without_log
def test_a_power_on_with_nothing_new_writes_nothing(used, port, settings):
    board = used(port, settings)
    before = board.nvm.writes, board.blocks_written
    board.power_on()
    assert (board.nvm.writes, board.blocks_written) == before


def test_on_an_rp2_a_power_on_after_an_ordinary_sitting_writes_nothing(used):
    board = used(computer=True)
    board.play("RPS" * 100)
    before = board.remains()
    assert board.power_on().remains() == before


@pytest.mark.parametrize("port", [SamdNvm, EspNvm])
def test_on_a_charger_other_chips_write_two_blocks_of_the_spare_and_no_nvm(used, port):
    board = used(port)
    a_round(board)
    writes, blocks = board.nvm.writes, board.blocks_written
    board.game.new_match(events.NEW_PLAYER)
    a_round(board)
    assert (board.nvm.writes, board.blocks_written) == (writes, blocks + 2)
