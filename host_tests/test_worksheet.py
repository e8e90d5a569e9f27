"""The worksheet, filled in as its steps say, is the classic brain."""

from pathlib import Path
from random import Random

from bs4 import BeautifulSoup

from rps.brains import create
from rps.rules import LETTERS, MOVE_NAMES

SHEET = BeautifulSoup(
    (Path(__file__).parents[1] / "docs" / "worksheet.html").read_bytes(), "html.parser"
)


def blank_boxes():
    """By row and then by box, in the order in which they are printed."""
    return {
        row.th.text: {box.text: 0 for box in table.tr.select("th")[1:]}
        for table in SHEET.select("#counts table")
        for row in table.select("tr:has(td)")
    }


def test_by_hand_it_gives_the_classic_brains_counts_and_odds():
    friend = "".join(Random(1).choices(LETTERS, (3, 2, 1), k=len(SHEET.select(".rounds td")) // 3))
    boxes, brain = blank_boxes(), create("classic", None)
    for place, move in enumerate(friend):
        row = boxes.get(friend[:place][-3:], {})
        marks = [box for box, count in row.items() for _ in range(count)]
        expected = []
        for roll in range(len(marks)):
            brain.randrange = lambda limit, roll=roll: roll
            brain.choose()
            expected.append(LETTERS[brain.expected])
        assert sorted(expected) == sorted(marks)
        if row:
            row[move] += 1
        brain.observe(LETTERS.index(move), 0)
    assert [count for row in boxes.values() for count in row.values()] == list(brain.counts)
    assert sum(brain.counts) == 37


def test_its_example_is_right():
    brain = create("classic", Random(1).randrange)
    for move in SHEET.select_one(".moves").text.split():
        brain.observe(LETTERS.index(move), 0)
    places = [f"row {row}, box {box}" for row, boxes in blank_boxes().items() for box in boxes]
    marks = [mark.text for mark in SHEET.select(".mark")]
    assert [marks.count(place) for place in places] == list(brain.counts)
    assert SHEET.select_one(".reply").text == f"play {MOVE_NAMES[brain.choose()]}"
