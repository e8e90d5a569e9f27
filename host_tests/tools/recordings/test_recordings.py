from itertools import product

import pytest

from rps_tools.common.errors import CommandError
from rps_tools.recordings import Recording, load, read
from rps_tools.recordings.sources import LARGEST_MB

HEADER = "player,opponent,player_moves,opponent_moves\n"
CLEAN = HEADER + "Zoë,bot,RPS,SSP\nbob,bot,PP,RS\n"
GAMES = [Recording("Zoë", b"\0\1\2", b"\2\2\1"), Recording("bob", b"\1\1", b"\0\2")]

FORMS = {
    "clean": CLEAN.encode(),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows code page": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "UTF-16 cut in a letter": CLEAN.encode("utf-16")[:-1],
    "semicolons": CLEAN.replace(",", ";").encode(),
    "tabs": CLEAN.replace(",", "\t").encode(),
    "lower case": CLEAN.replace("RPS,SSP", "rps,ssp").encode(),
    "blank rows": CLEAN.replace("\n", "\n\n,,,\n").encode(),
    "title": ("Our games; moves, by player\n\n" + CLEAN).encode(),
    "joined files": CLEAN.replace("bob", HEADER + "bob").encode(),
    "other columns": 'Opponent Moves,"Player",Player Moves\nSSP,Zoë,R P S\nRS, bob ,PP'.encode(),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games"


@pytest.mark.parametrize("form", FORMS)
def test_a_csv_as_people_save_it(path, form):
    path.write_bytes(FORMS[form])
    assert read(path) == GAMES


def test_a_console_log_with_noise_a_restart_and_a_new_player(path):
    path.write_bytes(
        b"player=new\r\nAuto-reload is on.\r\n"
        b"\x1b]0;code.py | round=9\x1b\\ready brain=classic rounds=0\r\n"
        b"\x1b[2K\x1b[0Ground=1 player=R machine=S result=win score=1-0\r\n"
        b"soft reboot\r\nready brain=classic rounds=1\r\n"
        b"[12:00:01] round=2 player=P machine=S result=loss\r\n"
        b"player=new\r\n"
        b"round=3 player=S machine=S result=draw"
    )
    assert read(path) == [
        Recording("player 1", b"\0\1", b"\2\2"),
        Recording("player 2", b"\2", b"\2"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title\n" + CLEAN + "\neve,bot,RXS,RRR", "line 6: move 2 of player_moves is 'X'"),
        (CLEAN + "eve,bot,RP,RRR", "line 4: the player has 2 moves but the opponent 3"),
        (CLEAN + "eve,bot,RP", "line 4: the header has 4 columns, this row 3"),
        (CLEAN + "eve,bot,R,P,S", "line 4: the header has 4 columns, this row 5"),
        (CLEAN + "eve,bot,,", "line 4: player_moves is empty"),
        (CLEAN + ",bot,R,R", "line 4: player is empty"),
        (HEADER + '"eve,bot,R,R\nbob,bot,R,R', "line 2: a quotation mark"),
        ("player,player_moves,theirs\neve,R,P", "line 1: .* 'opponent_moves'"),
        ("\neve,bot,R,R", "line 2: found neither the CSV header"),
        ("ready\nround=1 player=R mach", "line 2: a round needs machine="),
        ("round=1 player=R machine=P result=win", "line 1: these moves give result=loss"),
        (HEADER, "no games"),
        ("\n", "is empty"),
        ("PK\3\4", "save the games as CSV"),
    ],
)
def test_a_faulty_file_names_its_line_and_cause(path, text, message):
    path.write_text(text, encoding="utf-8")
    with pytest.raises(CommandError, match=message):
        read(path)


def test_an_empty_file_draws_no_warning_about_its_characters(path, caplog):
    path.touch()
    with pytest.raises(CommandError, match="is empty"):
        read(path)
    assert not caplog.records


def test_a_missing_file_is_named(path):
    with pytest.raises(CommandError, match=r"cannot read .*games"):
        read(path)


ONE = "round=1 player=R machine=P result=loss"
TWO = "round=2 player=S machine=P result=win"


@pytest.mark.parametrize("glue", [" ", "", "12:00:01", "\n12:00:01", "\n10:00 AM", "\0", "\r"])
def test_joined_lines_and_glued_times_lose_no_round_and_no_person(path, glue):
    path.write_text(glue.join(["", ONE, TWO, "player=new", ONE, "ready brain=classic rounds=3"]))
    contents = load([path])
    assert [game.player_moves for game in contents.games] == [b"\0\2", b"\0"]
    assert not contents.notes


@pytest.mark.parametrize("after", ["", "\n" + ONE, ONE, "ready brain=classic rounds=2\n" + ONE])
def test_a_log_line_cut_anywhere_costs_only_that_round(path, after):
    for cut in range(len("round="), len(TWO)):
        path.write_text(f"{ONE}\n{TWO[:cut]}{after}")
        contents = load([path])
        kept = "machine=P" in TWO[:cut] and "result=" not in TWO[:cut]
        assert contents.games[0].player_moves == b"\0" + b"\2" * kept + b"\0" * bool(after)
        assert contents.notes == ["Left out 1 round cut short, at line 2."] * (not kept)


LOG_HEADER = "player,opponent,player_moves,opponent_moves,result\r\n"
VISITS = (
    "visitor-1,classic,RP,PP,loss\r\n{}visitor-1,classic,S,P,win\r\nvisitor-2,x.py,R,R,unfinished"
)
VISITORS = [Recording("visitor-1", b"\0\1\2", b"\1\1\1"), Recording("visitor-2", b"\0", b"\0")]


def through_a_spreadsheet(text):
    rows = ([*line.split(","), *[""] * 5][:6] for line in text.splitlines())
    return "\ufeff" + "\r\n".join(";".join(f'"{cell}"' for cell in row) for row in rows)


@pytest.mark.parametrize("trip", [str, through_a_spreadsheet])
def test_a_torn_row_of_the_machines_log_costs_only_that_row(path, trip):
    row = "visitor-1,classic,RPS,SSS"
    for cut in range(1, len(row)):
        path.write_bytes(trip(LOG_HEADER + VISITS.format(row[:cut] + "\r\n")).encode())
        contents = load([path])
        assert contents.games == VISITORS
        assert contents.notes == ["Left out 1 row cut short, at line 3."]


@pytest.mark.parametrize("trip", [str, through_a_spreadsheet])
def test_a_torn_header_costs_nothing(path, trip):
    for cut, again in product(range(len(LOG_HEADER)), range(0, len(LOG_HEADER), 5)):
        torn = f"{LOG_HEADER[:cut]}\r\n{LOG_HEADER[:again]}\r\n"
        path.write_bytes(trip(torn + LOG_HEADER + VISITS.format("")).encode())
        assert read(path) == VISITORS


def test_other_files_keep_a_game_to_a_row(path):
    path.write_text(LOG_HEADER + "ann,x,R,P,0-1\nann,x,S,P,\n")
    assert len(read(path)) == 2


def test_a_file_over_the_limit_is_refused_unread(path):
    with path.open("wb") as file:
        file.truncate(3 * LARGEST_MB * 10**6)
    with pytest.raises(CommandError, match="over the limit of 100 MB"):
        read(path)


def test_a_table_of_too_many_lines_is_refused(path):
    path.write_text(HEADER + "a,b,R,P\n" * 1_000_000)
    with pytest.raises(CommandError, match="over the limit of 1,000,000 lines"):
        read(path)


def test_a_long_game_under_a_wrong_header_is_refused(path):
    """A search that backtracks would need hours for this."""
    path.write_text(f"name,mine,theirs\nann,{'RPS' * 300_000},{'SSP' * 300_000}")
    with pytest.raises(CommandError, match="The columns are 'name', 'mine', 'theirs'"):
        read(path)


def test_a_line_break_in_a_cell_does_not_join_its_words(path):
    path.write_text(HEADER + '"Ann\nLee",bot,"RP\nS",SSP')
    assert read(path) == [Recording("Ann\nLee", b"\0\1\2", b"\2\2\1")]


def test_a_console_log_is_not_taken_for_a_table(path):
    path.write_text("Your turn, player, move\nround=1 player=R machine=P result=loss")
    assert read(path) == [Recording("player 1", b"\0", b"\1")]


def test_a_table_of_ones_own_may_leave_a_result_blank(path):
    path.write_text(HEADER.strip() + ",result\nZoë,bot,RPS,SSP,win\nbob,bot,PP,RS,", "utf-8")
    assert read(path) == GAMES
