"""Named players, with the three buttons."""

import re

import pytest

from benchmarks.rig import taps_to
from rps.game.events import NAME_LETTERS as LETTERS
from support.nvm import PORTS
from support.rig import Rig


def spelling(name):
    """From A, the middle button goes forwards and the left one back."""
    taps = ""
    for letter in (name + " ")[:3]:
        steps = (LETTERS.index(letter) - 1) % len(LETTERS)
        taps += ("P" * steps if steps < 19 else "R" * (len(LETTERS) - steps)) + "S"
    return taps


def choose(rig, item):
    rig.tap("H" + ("S" if any(rig.game.names) else taps_to("Players")))
    for _ in range(8):
        if rig.shows("> " + item):
            rig.tap("S")
            return
        rig.tap("P")
    raise AssertionError(f"there is no {item}")


def add(rig, name):
    choose(rig, "Add a name")
    rig.tap(spelling(name))


def names_heard(rig):
    return re.findall(r"^player=new name=(.*)$", rig.console, re.M)


@pytest.mark.parametrize("port", PORTS)
def test_a_returning_player_finds_their_match_and_their_counts(port):
    rig = Rig(nvm=port())
    add(rig, "AB9")
    rig.tap("RRRRRR")
    score = rig.game.match.wins, rig.game.match.losses
    add(rig, "Z")
    assert rig.shows_score(0, 0)
    rig.tap("PPPPP" + "HSS")  # With names, a change is a hold and two taps.
    assert names_heard(rig) == ["AB9", "Z", "AB9"]
    rig = rig.power_cycle()
    assert rig.shows_score(*score)
    rig.tap("R")
    assert rig.console.endswith("player=R machine=P result=loss expected=R\n")
    assert [count for count in rig.game.wake_brain().counts if count] == [4]


def test_a_returning_player_gets_their_own_brain_back_also_after_a_restart():
    rig = Rig()
    rig.tap("RP")
    add(rig, "A")
    rig.tap("HPS" + "PS")
    assert rig.game.brain_name == "actuary"
    choose(rig, "Play as guest")
    assert rig.console.endswith("player=new name=guest\nready brain=classic rounds=2\n")
    assert rig.power_cycle().game.match.rounds == 2


def test_a_player_whose_brain_has_been_removed_gets_the_usual_one(tmp_path):
    file = tmp_path / "brains" / "rock.py"
    file.parent.mkdir()
    file.write_text("from rps.brains import Brain\nclass R(Brain):\n  def choose(self): return 0")
    rig = Rig(drive=tmp_path)
    add(rig, "A")
    rig.tap("HPS" + "P" * 6 + "S" + "R")
    assert rig.game.brain_name == "rock.py"
    choose(rig, "Play as guest")
    file.unlink()
    choose(rig, "Play as A")
    rig.tap("R")
    assert (rig.game.brain_name, rig.played) == ("classic", "RR")


def test_renaming_keeps_the_record_and_a_taken_name_is_refused():
    rig = Rig()
    add(rig, "A")
    rig.tap("RPS")
    add(rig, "B")
    choose(rig, "Rename")
    rig.tap("S" + spelling("B"))
    assert rig.reads("There is a player called B already.")
    rig.tap("H")
    choose(rig, "Rename")
    rig.tap("S" + spelling("CD"))
    rig = rig.power_cycle()
    choose(rig, "Play as CD")
    assert (rig.game.names, rig.game.match.rounds) == (["", "CD", "B", "", ""], 3)


def test_a_player_may_be_given_the_name_that_they_have():
    rig = Rig()
    add(rig, "A")
    choose(rig, "Rename")
    rig.tap("S" + spelling("A"))
    assert rig.shows("Hello, A!")


def test_a_player_is_greeted_though_another_has_played():
    rig = Rig()
    rig.tap("R")
    add(rig, "A")
    assert rig.shows("Hello, A!")


def test_removing_others_takes_the_ones_chosen_and_leaves_the_present_player_seated():
    rig = Rig()
    for name in "ABC":
        add(rig, name)
    for left in ("BC", "C"):  # The second time, the first name is not in the first seat.
        choose(rig, "Remove")
        rig.tap("SWP")
        assert ("".join(rig.game.names), rig.game.player_name) == (left, "C")


def test_removing_takes_a_yes_and_brings_the_guest_back():
    rig = Rig()
    rig.tap("RP")
    add(rig, "A")
    for answer, names in (("RH", ["A"]), ("WP", [])):
        choose(rig, "Remove")
        rig.tap("S")
        assert rig.reads("Forget A's record and habits for good?")
        rig.tap(answer)
        rig = rig.power_cycle()
        assert [name for name in rig.game.names if name] == names
    assert (rig.game.player_name, rig.game.match.rounds) == ("", 2)


def test_there_is_no_fifth_name_and_an_empty_or_cancelled_one_makes_nobody():
    rig = Rig()
    for taps in ("RS" + "H", "SH"):
        choose(rig, "Add a name")
        rig.tap(taps)
    assert (names_heard(rig), rig.nvm.writes) == ([], 0)
    for name in "ABCD":
        add(rig, name)
    with pytest.raises(AssertionError, match="there is no Add a name"):
        choose(rig, "Add a name")


def test_a_new_guest_or_an_exhibit_never_costs_a_named_player_anything():
    rig = Rig()
    add(rig, "A")
    rig.tap("RRRRR")
    choose(rig, "New guest")
    rig.tap("WP")
    choose(rig, "Play as A")
    rig = rig.power_cycle(settings=b"RPS_EXHIBIT = on")
    assert rig.game.player_name == ""
    rig = rig.power_cycle(settings=b"", player="A")
    assert (rig.game.match.rounds, sum(rig.game.wake_brain().counts)) == (5, 2)


def test_the_console_gives_the_forecasts_and_the_end_of_a_match():
    rig = Rig(settings=b"RPS_MATCH = 10")
    while not rig.game.match.over:
        rig.press(2)
    expected = re.findall(r"expected=(\w+)$", rig.console, re.M)
    rounds = len(expected)
    assert expected == ["none"] * 4 + ["S"] * (rounds - 4)
    assert re.search(
        rf"\nmatch=end rounds={rounds} forecasts={rounds - 4} right={rounds - 4} habit=\w+\n$",
        rig.console,
    )
    assert "habit=none" not in rig.console
