import csv
import io
from pathlib import Path

import pytest

from rps.game import events, seats
from rps_tools.recordings import read
from support.flash import LOG, Board
from support.nvm import PORTS, EspNvm, Rp2Nvm
from support.rig import Rig

HEADER = "player,opponent,player_moves,opponent_moves,result"
FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def board(tmp_path):
    board = Board(tmp_path / "drive", settings=LOG).power_on()
    board.game.pick_target(3)
    return board


def cells(board):
    """After a power-on, each row's player, opponent, player's moves and result."""
    return [" ".join(row[:3] + row[4:]) for row in board.power_on().rows() if row[0] != "player"]


def people(board, name="games.csv"):
    return [len(game.player_moves) for game in read(board.power_on().folder / name)]


def next_visitor(board):
    board.game.new_match(events.NEW_PLAYER)
    board.save()


def erase(board):
    board.do(board.store.erase)
    board.game.pick_target(3)


def test_through_the_buttons_each_match_and_visit_is_a_row(tmp_path):
    rig = Rig(drive=tmp_path, settings=b'RPS_EXHIBIT = "on"\nRPS_MATCH = 3\n' + LOG)
    rig.tap("R")
    rig.finish_match(beat=True)
    rig.play_again()
    for taps in ("RP", "RS"):
        rig.tap(taps)
        rig.bench.advance(46_000)
        rig.run(10)
    rounds = rig.rounds
    assert not (tmp_path / "games.csv").exists()
    assert not rig.power_cycle().controller.notices

    def moves(rounds):
        return ",".join("".join(moves[side] for moves in rounds) for side in (0, 1))

    assert (tmp_path / "games.csv").read_text().splitlines() == [
        HEADER,
        f"visitor-1,classic,{moves(rounds[:3])},win",
        f"visitor-1,classic,{moves(rounds[3:5])},unfinished",
        f"visitor-2,classic,{moves(rounds[5:])},unfinished",
    ]


@pytest.mark.parametrize("name", ["", "code.py", "settings.toml", "lib/x.csv", "a?.csv"])
def test_it_will_not_write_to_just_any_file(tmp_path, name):
    rig = Rig(drive=tmp_path, settings=f'RPS_LOG_FILE = "{name}"'.encode())
    rig.play_draws(3)
    rig.power_cycle()
    assert [path.name for path in tmp_path.iterdir()] == ["rps_spare"]


def test_every_way_of_leaving_a_match_logs_it_under_its_own_player_and_brain(board):
    def pick_random():
        board.game.pick_brain(board.game.brain_number("random"))

    for letters, leave in [
        ("R", lambda: seats.sit_down(board.game, "ANN")),
        ("RR", pick_random),
        ("RRR", lambda: board.game.pick_target(5)),
        ("P", lambda: seats.sit_down(board.game, "")),
        ("PP", lambda: next_visitor(board)),
        ("S", lambda: (board.store.rebuild_game(), seats.sit_down(board.game, "ANN"))),
        ("SS", lambda: erase(board)),
    ]:
        board.play(letters)
        leave()
    board.save()
    assert [row.removesuffix(" unfinished") for row in cells(board)] == [
        "visitor-1 classic R",
        "ANN classic RR",
        "ANN random RRR",
        "ANN random P",
        "visitor-1 classic PP",
        "visitor-2 classic S",
        "ANN random SS",
    ]


def test_a_long_match_takes_rows_of_100_rounds_whatever_snapshots_fall_in_it(board):
    letters = "S" + "R" * 2200 + "PPP"
    board.play(letters)
    rows = [f"visitor-1 classic {letters[at : at + 100]} " for at in range(0, len(letters), 100)]
    assert cells(board) == [row + "unfinished" for row in rows[:-1]] + [rows[-1] + "win"]


def test_rows_that_repeat_to_the_letter_are_all_kept(board):
    for _ in range(4):
        board.play("SSS")
        board.power_on()
    assert cells(board) == ["visitor-1 classic SSS loss"] * 4


def test_rounds_are_logged_only_while_the_setting_is_there(board):
    board.play("R")
    board.settings = b""
    board.power_on().play("P")
    assert board.rows() == []
    board.settings = LOG
    board.power_on().play("S")
    assert [row.split()[2] for row in cells(board)] == ["R", "S"]


def one_round_visits(board):
    board.play("R")
    next_visitor(board)


def short_matches_in_turn(board):
    seats.sit_down(board.game, ("ANN", "BOB")[len(board.played) // 6 % 2])
    board.play("RSRSRS")


@pytest.mark.parametrize(
    ("port", "play"), [(EspNvm, short_matches_in_turn), (Rp2Nvm, one_round_visits)]
)
def test_on_a_charger_10000_rounds_can_wait_even_in_the_shortest_rows(tmp_path, port, play):
    board = Board(tmp_path / "drive", port, LOG).power_on()
    board.game.pick_target(3)
    while len(board.played) < 10_000:
        play(board)
    assert not board.game.pending_log.is_nearly_full
    assert board.power_on().logged() == board.played


@pytest.mark.parametrize("port", PORTS)
def test_with_a_computer_it_warns_before_it_is_full_and_then_counts_what_it_misses(tmp_path, port):
    board = Board(tmp_path / "drive", port, LOG).power_on(computer=True)
    while not (board.game.pending_log and board.game.pending_log.is_nearly_full):
        board.play("RPS")
    safe = len(board.played)
    while not board.game.pending_log.is_full:
        board.play("RPS")
    board.play("RPS" * 20)
    board.save()
    logged = board.power_on().logged()
    assert 5000 < safe < len(logged)
    assert logged == board.played[: len(logged)]
    assert board.rows()[-1][2:] == ["", "", f"missing {len(board.played) - len(logged)} rounds"]
    board.play("P")
    board.save()
    assert board.power_on().logged()[len(logged) :] == board.played[-1:]


def test_the_player_is_told_once_that_the_log_is_nearly_full():
    rig = Rig(settings=LOG, wire=lambda bench: setattr(bench, "computer_attached", True))
    rig.play_draws(8000)
    assert [title for title, _ in rig.controller.notices] == ["Log nearly full"]


def test_on_a_full_drive_the_rounds_wait_and_it_says_so(tmp_path):
    rig = Rig(drive=tmp_path, settings=LOG)
    rig.play_draws(5)
    full = rig.power_cycle(wire=lambda bench: setattr(bench, "drive_size", 1024))
    assert full.reads("games.csv lacks 5 rounds. Restart me. Is the drive full")
    assert not full.power_cycle().controller.notices
    assert [len(game.player_moves) for game in read(tmp_path / "games.csv")] == [5]


def test_what_an_earlier_release_had_yet_to_log_is_logged_once(board):
    """It had logged 1,125 of its 1,133 rounds."""
    board.nvm.cells[:] = (FIXTURES / "v3.nvm").read_bytes().ljust(4096, b"\xff")
    (board.folder / "games.csv").write_text(f"{HEADER}\r\nBO,classic,,,missing 9 rounds\r\n")
    assert cells(board) == cells(board)
    assert (cells(board)[0], len(board.logged())) == ("BO classic  missing 9 rounds", 8)


@pytest.mark.parametrize("kept", [10, 51, 60, 72])
def test_a_torn_last_line_costs_only_that_line(board, kept):
    board.play("PP")
    path = board.power_on().folder / "games.csv"
    path.write_bytes(path.read_bytes()[:kept])
    next_visitor(board)
    board.play("S")
    board.power_on()
    assert [game.player for game in read(path)] == ["visitor-2"]


@pytest.mark.parametrize("lose", ["erase", "older save"])
def test_visitors_whose_numbers_repeat_are_kept_apart(board, lose):
    board.save()
    older = board.remains()
    board.play("SSS")
    seats.sit_down(board.game, "ANN")
    board.play("SSS" * 40)  # So the last visitor is far from the end of the file.
    if lose == "erase":
        erase(board)
    else:
        log = {"games.csv": (board.power_on().folder / "games.csv").read_bytes()}
        board.put_back(older._replace(files=older.files | log))
        board.power_on()
    board.play("PPP" + "PPP")
    next_visitor(board)
    board.play("SSS")
    assert people(board) == [3, 120, 6, 3]
    assert board.rows().count(HEADER.split(",")) == 2


def as_saved(delimiter=",", encoding="utf-8", extra=(), newline="\r\n", **style):
    def save(path):
        lines = path.read_text("utf-8-sig").replace(delimiter, ",").splitlines()
        text = io.StringIO()
        writer = csv.writer(text, delimiter=delimiter, lineterminator=newline, **style)
        writer.writerows(row + list(extra) for row in csv.reader(lines))
        path.write_bytes(text.getvalue().rstrip().encode(encoding))

    return save


@pytest.mark.parametrize(
    "save",
    [
        as_saved(encoding="utf-8-sig"),
        as_saved(";"),
        as_saved("\t", newline="\n"),
        as_saved(newline="\r"),
        as_saved(quoting=csv.QUOTE_ALL),
        as_saved(extra=["notes"]),
    ],
)
def test_a_log_that_a_spreadsheet_has_saved_is_carried_on(board, save):
    for letters in ("SSS", "PPP"):
        board.play(letters)
        save(board.power_on().folder / "games.csv")
    erase(board)
    board.play("RSSS")
    assert people(board) == [6, 4]


@pytest.mark.parametrize(
    "content", [(HEADER + "\r\n").encode("utf-16"), b"Class 4\n" + HEADER.encode(), b"PK\x03\x04"]
)
def test_a_file_that_rows_would_spoil_is_left_for_the_next_name(board, content):
    (board.folder / "games.csv").write_bytes(content)
    board.play("SSSPPP")
    assert people(board, "games-2.csv") == [6]
    assert (board.folder / "games.csv").read_bytes() == content


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1.py", "_1_1.py"),
        ("+a,b;c.py", "_a_b_c.py"),
        ("@A1 -x.py", "_A1__x.py"),
        ("\uff1d1\u202e.py", "_1_.py"),
        ("Zo\xeb\u8133.py", "Zo\xeb\u8133.py"),
    ],
)
def test_a_brains_name_stays_text_in_a_spreadsheet(board, name, cell):
    board.game.use_brain(board.game.brain_number(name))
    board.game.play(1, 0)
    board.save()
    assert cells(board) == [f"visitor-1 {cell} P unfinished"]


def test_a_log_may_have_any_letters_in_its_name(board):
    board.settings = "\ufeffrps_log_file = \u201c\xe0 l'\xe9cole \u0a0d.csv\u201d\r\n".encode()
    board.play("R")
    assert people(board, "\xe0 l'\xe9cole \u0a0d.csv") == [1]
