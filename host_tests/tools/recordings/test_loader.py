"""Every round counts once, however a class's logs were copied, sorted and saved."""

from collections import Counter
from pathlib import Path
from random import Random

import openpyxl
import pytest

from rps_tools.cli import main
from rps_tools.common.errors import CommandError
from rps_tools.recordings import load, sources

HEADER = "player,opponent,player_moves,opponent_moves,result"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def row(player, rounds, result="loss", seed=None):
    """Rows with one seed are the same game, and the shorter is the start of the longer."""
    seed = seed or f"{player}{rounds}"
    own, other = ("".join(Random(seed + side).choices("RPS", k=rounds)) for side in "ab")
    return f"{player},classic,{own},{other},{result}"


def put(name, *lines):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def tally(*paths, **options):
    rounds = Counter()
    for game in load(list(map(Path, paths or ["."])), **options).games:
        rounds[game.player] += len(game.player_moves)
    return rounds


def notes():
    return " ".join(load([Path()]).notes)


MONDAY = [row("visitor-1", 19, "win"), row("visitor-2", 27), row("ANN", 26, "win")]
TUESDAY = [*MONDAY, row("visitor-3", 20), row("ANN", 19), row("visitor-10", 5)]
BOTH_DAYS = {"visitor-1": 19, "visitor-2": 27, "ANN": 45, "visitor-3": 20, "visitor-10": 5}


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize("column", range(5))
def test_a_log_may_be_sorted_header_and_all(column, backwards):
    lines = [HEADER, *TUESDAY, row("visitor-10", 7, "win"), row("ZOE", 4, "win")]
    lines.sort(key=lambda line: line.split(",")[column].lower(), reverse=backwards)
    put("a.csv", "Class 7B", *lines)
    assert tally() == BOTH_DAYS | {"visitor-10": 12, "ZOE": 4}


def test_sorting_by_result_makes_no_new_visitors():
    put("a.csv", HEADER, row("visitor-1", 3), row("visitor-2", 4), row("visitor-1", 5, "win"))
    assert tally() == {"visitor-1": 8, "visitor-2": 4}
    assert "seem to have been sorted" in notes()


def test_a_mistake_above_the_header_is_no_title():
    put("a.csv", "ANN,classic,RXS,PPX,win", HEADER, row("ZOE", 4))
    with pytest.raises(CommandError, match="line 1: move 2 of player_moves is 'X'"):
        tally()


@pytest.mark.parametrize("results", [("loss", "L", ""), ("", "", ""), ("Won!", "w", "missing")])
def test_a_result_may_be_anything(results):
    put("a.csv", HEADER, *map(row, ("ANN", "BO", "CY"), (22, 28, 16), results))
    assert (tally(), notes()) == ({"ANN": 22, "BO": 28, "CY": 16}, "")


@pytest.mark.parametrize("padding", [" " * 4096, "\r\n" * 2048, "\0" * 4096, ",,,,\n" * 9])
def test_a_log_may_end_in_padding(padding):
    put("a.csv", HEADER, *TUESDAY, padding)
    assert (tally(), notes()) == (BOTH_DAYS, "")


@pytest.mark.parametrize("names", [("monday", "tuesday"), ("old", "new")])
@pytest.mark.parametrize("order", [list, sorted])
def test_an_earlier_copy_adds_nothing(names, order):
    put(f"{names[0]}.csv", HEADER, *MONDAY)
    put(f"{names[1]}.csv", HEADER, *order(TUESDAY))
    assert tally() == BOTH_DAYS
    assert f"Left out 72 rounds of {names[0]} that {names[1]} has too" in notes()


@pytest.mark.parametrize("is_the_longer", [False, True])
def test_the_names_that_a_teacher_has_typed_for_visitors_count(is_the_longer):
    def named(lines):
        return [line.replace("visitor-1,", "Bo,").replace("visitor-2,", "Cy,") for line in lines]

    put("a.csv", HEADER, *(MONDAY[:2] if is_the_longer else named(MONDAY[:2])))
    put("b.csv", HEADER, *(named(TUESDAY) if is_the_longer else TUESDAY))
    assert tally() == {"Bo": 19, "Cy": 27, "ANN": 45, "visitor-3": 20, "visitor-10": 5}
    assert "Took the names that were typed for 2 visitors." in notes()
    assert "Counted 70 rounds that only b has." in notes()


CLASS = [row("Mohammed", 31), row("Ava", 47), row("asdf", 2), row("Mohamed", 36), row("Noah", 9)]


@pytest.mark.parametrize(
    ("edited", "difference"),
    [
        (
            [line.replace("Mohamed", "Mohammed") for line in CLASS],
            "'Mohamed' in the first is 'Mohammed' in the second",
        ),
        ([f"x{line}" for line in CLASS], "'Ava' in the first is 'xAva' in the second"),
        (CLASS[:2] + CLASS[3:], "only otter-4215a058.csv has 2 rounds of 'asdf'"),
    ],
)
def test_copies_that_disagree_are_refused_and_the_difference_is_named(edited, difference):
    put("otter-4215a058.csv", HEADER, *CLASS)
    workbook("otter-4215a058.xlsx", games=[HEADER, *edited])
    with pytest.raises(CommandError, match=f"copies of one log, but they differ: .*{difference}"):
        tally()


def test_copies_that_only_overlap_make_one_log():
    put("a.csv", HEADER, *MONDAY)
    put("b.csv", HEADER, *TUESDAY[2:])
    assert tally() == BOTH_DAYS


@pytest.mark.parametrize("between", [[HEADER], []])
def test_so_do_copies_that_were_pasted_into_one_file(between):
    put("a.csv", HEADER, *MONDAY, *between, *TUESDAY)
    assert tally() == BOTH_DAYS


def test_or_pasted_with_nothing_to_show_where():
    put("a.csv", HEADER, row("ANN", 26), row("BO", 20), row("ANN", 26), row("BO", 20), row("CY", 9))
    assert tally() == {"ANN": 26, "BO": 20, "CY": 9}
    assert "Left out 46 rounds of games that stand twice" in notes()


def test_a_copy_that_was_made_in_mid_match_adds_nothing():
    put("a.csv", HEADER, row("ANN", 14, "unfinished", seed="one match"))
    put("b.csv", HEADER, row("ANN", 40, seed="one match"))
    assert tally() == {"ANN": 40}


def test_short_games_count_once_in_copies_and_twice_by_chance():
    short = [row(f"visitor-{number}", 4, seed=str(number)) for number in range(1, 5)]
    put("a.csv", HEADER, *short)
    put("b.csv", HEADER, *short)
    assert tally().total() == 16
    put("b.csv", HEADER, short[0])
    assert tally().total() == 20


def test_two_pupils_who_only_play_rock_do_not_make_their_logs_copies():
    rocks = f"visitor-1,classic,{'R' * 23},SRSR{'P' * 19},loss"
    put("a.csv", HEADER, rocks, row("visitor-2", 20))
    put("b.csv", HEADER, rocks, row("visitor-2", 21))
    assert sorted(tally().values()) == [20, 21, 23, 23]


def test_nor_do_two_whose_every_round_has_a_row():
    for name, rounds in ("a", 20), ("b", 90):
        put(f"{name}.csv", HEADER, *(row("Ann", 1, seed=f"{name}{n}") for n in range(rounds)))
    assert tally() == {"Ann (a)": 20, "Ann (b)": 90}


def test_a_name_is_one_pupil_in_a_log_and_two_in_two_unless_they_are_joined():
    put("a.csv", HEADER, row("JS", 25), row("Zoë", 18), row("visitor-1", 1), row("ZOE\u0308", 2))
    put("b.csv", HEADER, row("js", 31), row("visitor-1", 3))
    visitors = {"visitor-1 (a)": 1, "visitor-1 (b)": 3}
    assert tally() == {"JS (a)": 25, "JS (b)": 31, "Zoë": 20, **visitors}
    assert "in each: JS. If they are the same people, say --join-names." in notes()
    assert tally(join_names=True) == {"JS": 56, "Zoë": 20, **visitors}


def test_a_logs_code_is_shown_only_where_namesakes_laptops_drew_the_same_word():
    put("otter-00000001.csv", HEADER, row("Mia", 21), row("Bo", 22))
    put("otter-00000002.csv", HEADER, row("Bo", 23))
    put("maple-00000003.csv", HEADER, row("Mia", 24))
    bos = {"Bo (otter-00000001)", "Bo (otter-00000002)"}
    assert set(tally()) == {"Mia (otter)", "Mia (maple)", *bos}


def test_a_name_loses_only_the_apostrophe_that_guards_it():
    put("a.csv", HEADER, *(row(name, 1) for name in ("'=1+1", "=1+1", "'@Al", "'Ana", "Sum", "明")))
    assert tally() == {"=1+1": 2, "@Al": 1, "'Ana": 1, "Sum": 1, "明": 1}


def workbook(name, **sheets):
    book = openpyxl.Workbook()  # With one blank sheet.
    for title, lines in sheets.items():
        sheet = book.create_sheet(title)
        for line in lines:
            sheet.append(line.split(","))
    book.save(name)


def test_a_folder_is_searched_to_the_bottom_and_every_other_file_is_named():
    put("table-1.csv", HEADER, row("ANN", 26))
    put("table-2.csv.txt", HEADER, row("BO", 26))
    put("mail/deep/TABLE-3.CSV", HEADER, row("CY", 29))
    workbook("table-4.xlsx", red=[HEADER, row("DI", 5)], marks=["a,1"], blue=[HEADER, row("ED", 6)])
    others = ["marks.csv", "photo.jpg", "table-5.ods", "._table-1.csv", "~$table-4.xlsx", ".git/x"]
    for name in others:
        put(name, "name,mark")
    assert tally() == {"ANN": 26, "BO": 26, "CY": 29, "DI": 5, "ED": 6}
    assert len(load([Path()]).files) == 4
    passed_over = notes()
    for name in *others[:-1], ".git", "table-4.xlsx, sheet marks":
        assert name in passed_over


def test_a_file_that_is_reached_twice_is_read_once():
    put("logs/a.csv", HEADER, row("ANN", 2))
    assert tally("logs", "logs/a.csv", "logs/../logs") == {"ANN": 2}


def test_a_faulty_log_in_a_folder_is_not_passed_over():
    put("a.csv", HEADER, row("ANN", 2))
    put("b.csv", HEADER, "BO,classic,RP,R,win")
    with pytest.raises(CommandError, match=r"b\.csv, line 2: the player has 2 moves"):
        tally()


def test_a_workbook_is_measured_as_it_will_be_unpacked(monkeypatch):
    workbook("a.xlsx", games=[HEADER, *[f"ANN,classic,{'R' * 9999},{'P' * 9999},loss"] * 60])
    monkeypatch.setattr(sources, "LARGEST_MB", 1)
    with pytest.raises(CommandError, match="over the limit of 1 MB once it is unpacked"):
        tally()


@pytest.mark.parametrize("given", ["logs", "logs/monday.csv logs/tuesday.csv logs/other.csv"])
def test_the_arena_reads_files_and_folders_as_the_report_does(given, capsys):
    put("logs/monday.csv", HEADER, *MONDAY)
    put("logs/tuesday.csv", HEADER, *TUESDAY)
    put("logs/other.csv", HEADER, row("Ann", 4))
    arena = ["arena", "--people", *given.split(), "--brain", "classic", "--jobs", "1"]
    assert main(arena) == main([*arena, "--join-names"]) == 0
    printed = capsys.readouterr().out
    assert printed.index("6 people, 120 rounds") < printed.index("5 people, 120 rounds")
    assert printed.count("3 files: ") == printed.count("Left out 72 rounds") == 2


def test_training_takes_a_copied_game_once(monkeypatch):
    put("monday.csv", HEADER, *MONDAY)
    put("tuesday.csv", HEADER, *TUESDAY)
    taught = []
    monkeypatch.setattr("rps_tools.training.veteran.train", taught.extend)
    assert main(["train", "veteran", "monday.csv", "tuesday.csv"]) == 0
    assert sum(len(game.player_moves) for game in taught) == sum(BOTH_DAYS.values())
