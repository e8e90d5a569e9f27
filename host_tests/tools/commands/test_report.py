import csv
from math import comb
from pathlib import Path
from random import Random

import pytest
from bs4 import BeautifulSoup

from rps.brains import create
from rps.game import habits
from rps.rules import LETTERS
from rps_tools import cli
from rps_tools.classroom import figures

HEADER = ["player", "opponent", "player_moves", "opponent_moves", "result"]
BEATEN_BY, BEATS = str.maketrans("RPS", "PSR"), str.maketrans("RPS", "SRP")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rolled(seed, rounds=30):
    return "".join(Random(seed).choices(LETTERS, k=rounds))


def game(player, moves, answers=None, opponent="classic", result="unfinished"):
    return [player, opponent, moves, answers or rolled(player + moves, len(moves)), result]


def log(name, *rows):
    Path(name).parent.mkdir(exist_ok=True)
    with open(name, "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([HEADER, *rows])
    return name


def report(*arguments):
    assert cli.main(["report", *arguments]) == 0
    return BeautifulSoup(Path("class.html").read_bytes(), "html.parser")


def words(element):
    return " ".join(element.text.split())


def cards(page):
    return {card.h3.text: card for card in page.select(".card")}


def test_a_card_has_the_habit_the_score_and_the_classic_brains_counts():
    moves = "RRPPSS" * 5 + "R"
    rows = game("ANN", moves[:9], "R" * 9, result="win"), game("ANN", moves[9:], "R" * 22)
    (card,) = cards(report(log("a.csv", *rows))).values()
    assert "Habit: you played in pairs 15 of 15 times; luck: 3." in words(card)
    assert "You won 10 rounds, lost 10 and tied 11. Luck could explain" in words(card)
    brain = create("classic", None)
    for move in moves:
        brain.observe(LETTERS.index(move), 0)
    assert [int(cell.text) for cell in card.select("td")] == list(brain.counts)
    assert [cell.text for cell in card.select("tr:has(th:-soup-contains(RRP)) td")] == [*"050"]


@pytest.mark.parametrize(
    ("answers", "verdict"),
    [
        (
            "P" * 30 + "S" * 6,
            "The machine came out 24 ahead, which is too much to put down to luck",
        ),
        ("S" * 30 + "P" * 6, "The class came out 24 ahead, which is too much"),
        ("P" * 24 + "S" * 12, "12 ahead, which luck could explain. That is a lead of 33.3 ± 33.3"),
        ("R" * 36, "Neither side came out ahead."),
    ],
)
def test_the_class_is_set_against_luck(answers, verdict):
    assert verdict in words(report(log("a.csv", game("ANN", "R" * 36, answers))))


def test_luck_leaves_its_band_at_most_1_time_in_20():
    for tosses in range(200):
        scores = (figures.Score(won, tosses - won, 0) for won in range(tosses + 1))
        assert 20 * sum(comb(tosses, one.won) for one in scores if not one.is_luck) <= 2**tosses


def test_pupils_are_grouped_by_what_their_rounds_show_and_never_ranked():
    rows = [
        game("CYC", "RPS" * 8, ("RPS" * 8).translate(BEATS)),
        game("DIE", rolled(1)),
        game("LOW", rolled(2), rolled(2)[:12].translate(BEATEN_BY) + rolled(2)[12:]),
        game("FEW", "RPP"),
    ]
    page = report(log("a.csv", *rows))
    groups = {one["id"]: [name.text for name in one.select("li")] for one in page.select(".group")}
    assert groups == {"unread": ["DIE"], "beaten": ["LOW"], "habit": ["CYC"], "brief": ["FEW"]}
    assert "Goes round in a circle 1 No habit found 3" in words(page)


def test_the_picture_counts_what_followed_each_result():
    page = report(log("a.csv", game("ANN", "RRPRS", "SPSSS")))
    assert [words(figure) for figure in page.select("figure")] == [
        "All moves 5 moves rock 60% paper 20% scissors 20%",
        "After a win 2 moves same move 50% onward 0% backward 50%",
        "After a loss 2 moves same move 0% onward 50% backward 50%",
    ]


def test_the_page_has_a_name_for_every_kind_of_habit(monkeypatch):
    found = set()
    made = habits.Habit
    monkeypatch.setattr(habits, "Habit", lambda *given: found.add(given[4]) or made(*given))
    habits.strongest_habit([[Random(side).choices(range(3), k=3000) for side in range(2)]])
    assert found == set(figures.HABITS)


def test_each_machine_has_its_own_visitors_and_names_can_be_joined():
    first = [game("visitor-1", "RR"), game("ANN", "P")]
    second = [game("visitor-1", "SSS"), game("ANN", "RS")]
    page = report(log("red/games.csv", *first), log("blue/games.csv", *second), "--join-names")
    assert list(cards(page)) == ["visitor-1 (red/games)", "ANN", "visitor-1 (blue/games)"]
    assert "3 pupils played 8 rounds" in words(page)
    assert "counted as one person each: ANN." in words(page)
    pasted = report(log("both.csv", *first, HEADER, *second), "--join-names")
    assert [card.select("p, td") for card in cards(pasted).values()] == [
        card.select("p, td") for card in cards(page).values()
    ]


def test_what_a_log_lacks_or_repeats_is_on_the_page_and_the_terminal(capsys):
    rows = game("visitor-1", rolled(1)), ["visitor-1", "classic", "", "", "missing 7 rounds"]
    page = report(log("a.csv", rows[0]), log("b.csv", *rows), log("c.csv", rows[1]))
    for said in words(page), capsys.readouterr().out:
        assert "b: The machine could not log 7 rounds" in said
        assert "c: It has a header but no games." in said
        assert "Left out 30 rounds of b that a has too" in said


def test_the_command_ends_with_what_it_took(capsys):
    report(log("a.csv", game("ANN", "RP"), game("BO", "S")), log("b.csv", game("CY", "R")))
    assert capsys.readouterr().out == (
        "Wrote class.html: 3 pupils, 4 rounds, from 2 files.\nNothing was left out.\n"
    )


def test_the_page_says_who_played_which_brain():
    rows = game("ANN", "RRR", "SSP"), game("ANN", "RR", "PP", "champion"), game("BO", "R", "R")
    assert "of rock, paper, scissors against classic." in words(report(log("a.csv", rows[0])))
    page = report(log("a.csv", *rows))
    assert "The figures on this page pool them all." in words(page)
    assert [words(line) for line in page.select(".brains li")] == [
        "Against classic, the class won 2 rounds, lost 1 and tied 1. Luck could explain that.",
        "Against champion, the class won 0 rounds, lost 2 and tied 0. Luck could explain that.",
    ]
    assert "3 rounds against classic and 2 rounds against champion." in words(cards(page)["ANN"])
    assert "You played 1 round against classic." in words(cards(page)["BO"])


def test_names_stay_text_and_the_page_needs_nothing_else():
    name = '<img src=x onerror="alert(1)">&amp;'
    page = report(log("a&lt;b.csv", game(name, "RPS")), "--title", name)
    assert [page.h1.text, *cards(page)] == [name] * 2
    assert "a&lt;b" in page.text
    assert not page.select("img, script, link, [src], [href]")
    assert "url(" not in page.style.text


def test_an_opponent_is_called_the_machine_only_if_it_was_one():
    copied = "R" + rolled(1)[:-1], rolled(1)
    assert "you copied the machine's last" in words(report(log("a.csv", game("ANN", *copied))))
    assert "machine" not in words(report(log("a.csv", game("ann", *copied, "bob"))).body)


def test_own_moves_get_a_card_and_no_score():
    Path("mine.txt").write_text("RPS" * 5)
    text = words(report("mine.txt"))
    assert "Nobody can say who won 15 rounds" in text
    assert "rock, paper, scissors 14 of 14 times; luck: 5. You played 15 rounds." in text


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["-o", "class.pdf", "b.csv"], "end its name with .html"),
        (["a.csv", "-o", "none/class.html"], "there is no folder none"),
        (["a.csv", "gone.csv"], "cannot read gone.csv"),
        (["a.csv", "bad.csv"], "bad.csv, line 2: move 2 of player_moves is 'X'"),
        (["b.csv"], "found no games in b.csv. It has a header"),
        (["empty"], "found no games in empty"),
        (["odd.csv"], "Only rps arena --people has those options"),
    ],
)
def test_a_fault_is_named_and_nothing_is_written(arguments, problem, capsys):
    log("a.csv", game("ANN", "RPS")), log("b.csv"), log("bad.csv", game("ANN", "RX"))
    Path("odd.csv").write_text("who,a,b\nann,1,2")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    Path("empty").mkdir()
    assert cli.main(["report", *arguments]) == 1
    assert problem in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before
