import pytest

from rps_tools.common.errors import CommandError
from rps_tools.recordings import Recording, load

HEADER = "player,opponent,player_moves,opponent_moves,result"


@pytest.fixture
def read(tmp_path):
    def read(*rows):
        (tmp_path / "games.csv").write_bytes("\r\n".join([HEADER, *rows, ""]).encode())
        return load([tmp_path / "games.csv"])

    return read


def row(player, moves="R", result="unfinished"):
    return f"{player},classic,{moves},{moves},{result}"


def lengths(contents):
    return [(game.player, len(game.player_moves)) for game in contents.games]


@pytest.mark.parametrize("header", [HEADER, "\ufeff" + HEADER, HEADER[:11]])
def test_a_repeated_header_starts_new_people(read, header):
    contents = read(row("ANN"), row("visitor-1"), header, row("visitor-1", "RP"), row("ANN"))
    assert lengths(contents) == [
        ("ANN (part 1)", 1),
        ("visitor-1 (part 1)", 1),
        ("visitor-1 (part 2)", 2),
        ("ANN (part 2)", 1),
    ]
    assert contents.notes[-1].startswith("The log starts again at line 5,")


def test_so_does_a_number_that_goes_down(read):
    contents = read(*(row(f"visitor-{number}") for number in (9, 10, 9, 9, 10)))
    assert lengths(contents) == [
        ("visitor-9 (part 1)", 1),
        ("visitor-10 (part 1)", 1),
        ("visitor-9 (part 2)", 2),
        ("visitor-10 (part 2)", 1),
    ]


def test_a_match_of_several_rows_is_one_game(read):
    contents = read(row("007", "RP"), "007,veteran,S,R,win", row("1E5"), row("NA"), HEADER)
    assert contents.games[0] == Recording("007", b"\0\1\2", b"\0\1\0")
    assert lengths(contents)[1:] == [("1E5", 1), ("NA", 1)]
    assert [row.brain for row in contents.rows[:2]] == ["classic", "veteran"]
    assert not contents.notes


def test_missing_rounds_are_noted_and_no_game_runs_across_them(read):
    gap = row("ANN", "", "missing 120 rounds")
    contents = read(row("ANN"), gap, row("ANN", "PS", "win"), ",,,,missing 1 round")
    assert lengths(contents) == [("ANN", 1), ("ANN", 2)]
    assert contents.notes == ["The machine could not log 121 rounds, as it says at lines 3, 5."]


@pytest.mark.parametrize("whole", ["ANN,classic,RPS,RPS", row("ANN", "", "missing 12 rounds")[:-1]])
def test_a_torn_row_in_a_log_of_names_costs_only_that_row(read, whole):
    for cut in range(1, len(whole)):
        contents = read(row("BOB", result="win"), whole[:cut], row("SUM"))
        assert lengths(contents) == [("BOB", 1), ("SUM", 1)]
        assert contents.notes == ["Left out 1 row cut short, at line 3."]


def test_a_row_that_was_torn_in_its_result_and_written_again_counts_once(read):
    for cut in range(len("unfinished")):
        contents = read(row("ANN", "RP", "unfinished"[:cut]), row("ANN", "RPS", "win"))
        assert lengths(contents) == [("ANN", 3)]
        assert contents.notes == ["Left out 1 row cut short, at line 2."]


@pytest.mark.parametrize("saved", ["1.00E+05", '"1,00E+05"'])
def test_a_name_that_a_spreadsheet_took_for_a_number_is_put_back(read, saved):
    assert lengths(read(row(saved), row("1E5"))) == [("1E5", 2)]


@pytest.mark.parametrize("total", ["Total,,,,", "Total,,2,2,1", ",Sum:,,,7"])
def test_a_row_of_totals_is_no_game(read, total):
    contents = read(row("visitor-1"), row("SUM"), total)
    assert lengths(contents) == [("visitor-1", 1), ("SUM", 1)]
    assert contents.notes == ["Left out 1 row of totals, at line 4."]


def test_a_log_with_semicolons_under_one_with_commas_is_not_taken_for_torn_rows(read):
    with pytest.raises(CommandError, match="line 3: another table starts here, with ';'"):
        read(row("visitor-1"), HEADER.replace(",", ";"), row("visitor-1").replace(",", ";"))


def test_a_column_that_a_teacher_has_added_hides_no_header(tmp_path):
    rows = [HEADER, row("visitor-1"), HEADER, row("visitor-1", "RP")]
    seats = ["seat", "a", "", "b"]
    (tmp_path / "games.csv").write_text("\n".join(map(",".join, zip(seats, rows, strict=True))))
    contents = load([tmp_path / "games.csv"])
    assert lengths(contents) == [("visitor-1 (part 1)", 1), ("visitor-1 (part 2)", 2)]
