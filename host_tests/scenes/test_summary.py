"""What the machine says at the end of a match."""

import random
import re

import pytest

from rps.game.records import Match
from rps.rules import outcome, pack_round
from support.rig import Rig

BOARDS = ["pico-ssd1306-32", "pico-ssd1306", "pico-display", "wio-terminal"]


def against_luck(match):
    from rps.scenes import findings  # It needs a board.

    return findings.against_luck(match)


def test_a_match_of_guesses_is_won_by_luck():
    rig = Rig(seed=4, settings=b"RPS_MATCH = 3")
    rig.tap("RPSPRWWW")
    assert "match=end rounds=5 forecasts=0 right=0" in rig.console
    assert rig.shows("I won, 3 to 0", "I only guessed,", "so I won by luck.")


@pytest.mark.parametrize("board", BOARDS)
def test_it_shows_the_consoles_numbers_and_then_the_habit_in_whole_sentences(board):
    rig = Rig(board, settings=b"RPS_MATCH = 10")
    while not rig.game.match.over:
        rig.press(len(rig.played) % 3)
    made, right = map(int, re.search(r"forecasts=(\d+) right=(\d+)", rig.console).groups())
    assert 0 < made < len(rig.played)
    rig = rig.power_cycle()
    rig.tap("WW")
    assert rig.shows(f"{right} of {made} forecasts right.", f"would get about {round(made / 3)}.")
    screenfuls = rig.machine.app.scene.screenfuls
    assert all(lines[-1].endswith(".") for _, lines in screenfuls)
    rig.tap("W" + "P" * (1 + rig.layout.compact))
    turns = rig.game.totals.rounds - 1
    numbers = f"{turns} of {turns} times; luck: {round(turns / 3)}."
    assert rig.shows("I found a habit", "You always go ✊ > ✋ > ✌!", numbers)
    rig.tap("P" * rig.layout.compact)
    assert rig.shows("Tip: go the other way too.")


@pytest.mark.parametrize(
    ("made", "right", "machine_won", "words"),
    [
        (0, 0, False, "I only guessed."),
        (1, 1, True, "1 of 1 forecast right.\nLuck would get about 0.\nMaybe I was just lucky."),
        (9, 3, True, "So I won by luck."),
        (9, 2, False, "I did no better than luck."),
        (26, 12, True, "Maybe I was just lucky."),
        (26, 14, False, "Luck rarely does so well."),
    ],
)
def test_the_verdict_on_its_forecasts(made, right, machine_won, words):
    Rig()
    match = Match()
    match.forecasts, match.right_forecasts, match.losses = made, right, machine_won
    assert against_luck(match).endswith(words)


@pytest.mark.parametrize("target", [3, 5, 10, 20, 50])
@pytest.mark.parametrize("share", [0.5, 1])
def test_luck_is_taken_for_skill_in_about_1_match_in_20_at_most(target, share):
    Rig()
    dice, boasts = random.Random(1), 0
    for _ in range(4000):
        match = Match()
        match.target = target
        while not match.over:
            result, is_forecast = dice.randrange(3), dice.random() < share
            match.add([result == kind for kind in range(3)], 0, 0)
            match.forecasts += is_forecast
            match.right_forecasts += is_forecast and result == 2
        boasts += "rarely" in against_luck(match)
    assert 0 < boasts < 200


def test_nothing_is_claimed_for_a_brain_that_does_not_say_whether_it_guessed(tmp_path):
    (tmp_path / "brains").mkdir()
    source = "from rps.brains import Brain\nclass Mine(Brain):\n    def choose(self): return 1\n"
    (tmp_path / "brains" / "mine.py").write_text(source)
    rig = Rig(drive=tmp_path, brain="mine.py", settings=b"RPS_MATCH = 3")
    rig.tap("RRRWWW")
    assert rig.shows("I won, 3 to 0", "We played 3 rounds.")
    assert not rig.shows("luck")


@pytest.mark.parametrize(
    ("beat", "result", "title"),
    [(True, "ANN won the match!", "ANN won, 3 to 0!"), (False, "ANN", "I beat ANN, 3 to 0")],
)
def test_it_uses_the_players_name(beat, result, title):
    rig = Rig(settings=b"RPS_MATCH = 3")
    rig.seat("ANN")
    rig.run(10)
    rig.finish_match(beat)
    rig.run(1100)
    assert rig.shows(result)
    rig.tap("WW")
    assert rig.shows(title)


def test_a_tap_after_a_short_match_shows_the_habit():
    rig = Rig(settings=b"RPS_MATCH = 3")
    rig.tap("RRRRRRWWWWP")
    assert rig.shows("You always play rock!")


def page_for(rounds, brain="classic"):
    """`rounds` are the player's moves and the machine's."""
    rig = Rig(brain=brain)
    from rps.scenes import findings

    for moves in zip(*rounds, strict=True):
        rig.game.player.recent.append(pack_round(*moves))
    return findings.habit_page(rig.game)


def against_dice(letters):
    return list(map("RPS".index, letters)), random.Random(1).choices(range(3), k=len(letters))


@pytest.mark.parametrize(
    ("letters", "text"),
    [
        ("R" * 15, "You always play rock!\n15 of 15 times; luck: 5.\nTip: play less rock."),
        (
            "SSPSRSSSPSSRSSPSSSRS",
            "You usually play scissors!\n14 of 20 times; luck: 7.\nTip: play less scissors.",
        ),
        (
            "RSPSPSRPSPRPRPSR",
            "You never repeat!\n0 of 15 times; luck: 5.\nTip: repeat 1 time in 3.",
        ),
        (
            "RSPSPSRPSPRPRPSRRSRPRSPSR",
            "You hardly ever repeat!\n1 of 24 times; luck: 8.\nTip: repeat 1 time in 3.",
        ),
        (
            "RPPPRRRPRPPPPRPRRRRPRPPPRS",
            "You hardly ever play scissors!\n1 of 26 times; luck: 9.\nTip: play more scissors.",
        ),
        (
            "RRRRRPPPPPSSSSS",
            "You usually repeat!\n12 of 14 times; luck: 5.\nTip: change 2 times in 3.",
        ),
        (
            "SPR" * 5,
            "You always go \1 > \3 > \2!\n14 of 14 times; luck: 5.\nTip: go the other way too.",
        ),
        (
            "RRSSPP" * 4,
            "You always play in pairs!\n11 of 11 times; luck: 2.\nTip: try ones and threes.",
        ),
        (
            "RS" * 8,
            "You always go back and forth!\n14 of 14 times; luck: 5.\nTip: try the third move.",
        ),
        (
            "RRPS" * 6,
            "You always follow a 4-move loop!\n20 of 20 times; luck: 7.\n"
            "Tip: use no pattern twice.",
        ),
    ],
)
def test_a_habit_is_said_plainly_with_its_numbers_and_its_own_tip(letters, text):
    assert page_for(against_dice(letters)) == ("I found a habit", text)


def test_a_hint_is_not_exclaimed():
    title, text = page_for(against_dice("RRRR"))
    assert (title, text.splitlines()[0]) == ("Only a hint", "You always play rock.")


def test_no_tip_is_promised_to_beat_luck():
    assert page_for(against_dice("R" * 15), "random")[1].endswith("No tip can beat pure luck.")


def test_every_habit_has_a_saying_that_is_true_to_its_numbers_and_fits_one_page():
    rig, dice, sayings = Rig("pico-display"), random.Random(1), set()  # It has the shortest lines.
    from rps.drawing.text_page import wrap
    from rps.scenes import findings

    font, layout = rig.machine.app.screen.font, rig.layout
    shares = {"always": (1, 1), "usually": (0.501, 0.999), "often": (0.22, 0.5), "never": (0, 0)}
    shares |= {"hardly ever": (0.001, 1 / 8), "tend not to": (1 / 8, 1 / 3)}
    for _ in range(1500):
        # Someone whose step from their last move depends on the result, or who has a favourite.
        steps = [dice.choices(range(3), k=dice.choice((1, 2, 9))) for _ in range(3)]
        moves, answers = [0], dice.choices(range(3), k=dice.choice((8, 30, 100)))
        is_stepping = dice.random() < 0.8
        for answer in answers[:-1]:
            step = dice.choice(steps[outcome(moves[-1], answer) * is_stepping])
            moves.append((moves[-1] * is_stepping + step) % 3)
        rig.game.player.recent = bytearray(map(pack_round, moves, answers))
        if page := findings.habit_page(rig.game):
            saying, numbers, _ = page[1].splitlines()
            (how_often,) = [word for word in shares if f"ou {word} " in saying]
            count, total = map(int, re.findall(r"\d+", numbers)[:2])
            assert shares[how_often][0] <= count / total <= shares[how_often][1]
            assert len(wrap(page[1], font, layout.text_width)) <= len(layout.line_ys)
            sayings.add(saying[:-1].replace(how_often, ""))
    assert len(sayings) > 20
