"""Named players, with the three buttons."""

import re

import pytest

from benchmarks.rig import taps_to
from rps.game import leaderboard
from rps.game.events import NAME_LETTERS
from support.glass import enlarged, lettering
from support.nvm import PORTS, Rp2Nvm
from support.rig import Rig


def spelling(name):
    """A letter's place in the alphabet, in base 3. The 27th place has the end and the digits."""

    def base_3(number, digits):
        return "".join("RPS"[number // 3**power % 3] for power in reversed(range(digits)))

    rare = {" ": "R", "9": "S"} | {str(n): "P" + base_3(n, 2) for n in range(9)}
    return "".join(
        "SSS" + rare[letter] if letter in rare else base_3(ord(letter) - ord("A"), 3)
        for letter in (name + " ")[:3]
    )


def choose(rig, item):
    rig.tap("H" + ("S" if any(rig.game.names) else taps_to("Players")))
    for _ in range(8):
        if rig.shows("> " + item):
            rig.tap("S")
            return
        rig.tap("P")
    raise AssertionError(f"there is no {item}")


def add(rig, name, keep=False):
    choose(rig, "Add a name")
    rig.tap(spelling(name))
    if rig.shows("Yes"):
        rig.tap("P" if keep else "R")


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
    assert [count for count in rig.game.current_brain().counts if count] == [4]


def test_a_returning_player_gets_their_own_brain_back_also_after_a_restart():
    rig = Rig()
    rig.tap("RP")
    add(rig, "A")
    rig.tap("HPS" + "PS")
    assert rig.game.brain_name == "veteran"
    choose(rig, "Play as guest")
    assert rig.console.endswith("player=new name=guest\nready brain=classic rounds=2\n")
    assert rig.power_cycle().game.match.rounds == 2


def test_a_player_whose_brain_has_been_removed_gets_the_usual_one(tmp_path):
    file = tmp_path / "brains" / "rock.py"
    file.parent.mkdir()
    file.write_text("from rps.brains import Brain\nclass R(Brain):\n  def choose(self): return 0")
    rig = Rig(drive=tmp_path)
    add(rig, "A")
    rig.tap("HPS" + "P" * 3 + "S" + "R")
    assert rig.game.brain_name == "rock.py"
    choose(rig, "Play as guest")
    file.unlink()
    rig = rig.power_cycle()  # A board reloads when a file goes.
    choose(rig, "Play as A")
    rig.tap("R")
    assert (rig.game.brain_name, rig.played) == ("classic", "R")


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
        assert rig.reads("Forget A's habits, stars and score for good?")
        rig.tap(answer)
        rig = rig.power_cycle()
        assert [name for name in rig.game.names if name] == names
    assert (rig.game.player_name, rig.game.match.rounds) == ("", 2)


def test_there_is_no_fifth_name_and_an_empty_or_cancelled_one_makes_nobody():
    rig = Rig()
    for taps in ("SSSR" + "H", "RRRP" + "HHH"):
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
    assert (rig.game.match.rounds, sum(rig.game.current_brain().counts)) == (5, 2)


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


@pytest.mark.parametrize("board", ["pico-ssd1306", "pico-ssd1306-32"])
def test_a_name_takes_15_taps_from_the_menu_with_the_guests_games_kept(board):
    rig = Rig(board)
    rig.tap("RRP" + "H")
    taps = iter(taps_to("Players") + "S" + spelling("TOM") + "P")
    rig.tap([next(taps) for _ in range(5)])
    assert rig.shows("A-I", "J-R", "S-Z, end")
    rig.tap([next(taps) for _ in range(10)])
    assert (list(taps), rig.game.player_name, rig.game.match.rounds) == ([], "TOM", 3)


def test_every_letter_and_digit_is_behind_the_labels_that_lead_to_it():
    rig = Rig()
    choose(rig, "Add a name")
    for letter in NAME_LETTERS[1:]:
        for tap in spelling(letter * 3)[: len(spelling(letter * 3)) // 3]:
            label = rig.key_names["RPS".index(tap)]
            is_in_range = label[1:2] == "-" and label[0] <= letter <= label[2]
            assert letter in label or is_in_range or (letter.isdigit() and "nd" in label)
            rig.tap(tap)
        assert rig.find(enlarged(lettering(letter + " _ _"), 2))
        rig.tap("H")


def test_a_name_can_be_typed():
    rig = Rig()
    choose(rig, "Add a name")
    for key in "qx\bé -7ßuv\n":
        rig.machine.app.scene.type_key(key)
    rig.run(100)
    assert rig.shows("Hello, Q7U!")


@pytest.mark.parametrize("port", PORTS)
@pytest.mark.parametrize("someone_else_first", [False, True])
def test_the_guest_keeps_their_match_counts_and_stars_under_a_name(port, someone_else_first):
    rig = Rig(nvm=port(), settings=b"RPS_MATCH = 3")
    rig.finish_match(beat=True)
    rig.play_again()
    rig.tap("RR")
    counts = bytes(rig.game.current_brain().counts)
    if someone_else_first:
        add(rig, "BO")
    add(rig, "ANN", keep=True)
    assert names_heard(rig)[-1] == "ANN"
    for rig in (rig, rig.power_cycle()):  # noqa: B020
        game = rig.game
        assert (game.player_name, game.match.rounds, len(game.player.recent)) == ("ANN", 2, 5)
        assert (leaderboard.beaten(game, game.player), game.current_brain().counts) == (
            ["classic"],
            counts,
        )
    rig.play_draws(450)  # Into a snapshot.
    choose(rig, "Play as guest")
    rig = rig.power_cycle()
    assert (rig.game.player.recent, any(rig.game.current_brain().counts)) == (b"", False)
    choose(rig, "Play as ANN")
    assert rig.game.match.rounds == 452


def test_wherever_the_power_is_cut_the_games_are_the_guests_or_the_new_names():
    rig = Rig()
    rig.tap("RRPRR")
    before = bytes(rig.nvm[:])
    add(rig, "ANN", keep=True)
    after = bytes(rig.nvm[:])
    changed = [at for at in range(len(after)) if after[at] != before[at]]
    owners = []
    for cut in [*changed, len(after)]:
        game = Rig(nvm=Rp2Nvm(after[:cut] + before[cut:])).game
        assert len(game.player.recent) == game.totals.rounds == 5
        owners.append(game.player_name)
    assert (owners[0], owners[-1], set(owners)) == ("", "ANN", {"", "ANN"})


def after_picking_the_champion(**options):
    rig = Rig(**options)
    rig.controller.pick_brain("champion")
    rig.machine.app.home()
    rig.tap("WRP")
    return rig


@pytest.mark.parametrize("port", PORTS)
@pytest.mark.parametrize("usual", ["classic", "frequency"])
@pytest.mark.parametrize("is_named", [False, True])
def test_someone_new_starts_against_the_usual_brain(port, usual, is_named):
    rig = after_picking_the_champion(nvm=port(), settings=f"RPS_BRAIN = {usual}".encode())
    if is_named:
        add(rig, "ANN")
    else:
        choose(rig, "New guest")
        rig.tap("WP")
    assert rig.shows(usual)
    assert rig.console.endswith(f"ready brain={usual} rounds=2\n")
    # They have picked nothing, so the setting still decides for them.
    assert rig.power_cycle(settings=b"RPS_BRAIN = random").game.brain_name == "random"


def test_a_player_who_returns_or_keeps_the_guests_games_keeps_their_pick():
    rig = after_picking_the_champion()
    add(rig, "ANN", keep=True)
    assert rig.game.brain_name == "champion"
    choose(rig, "Play as guest")
    assert rig.game.brain_name == "classic"
    choose(rig, "Play as ANN")
    assert (rig.power_cycle().game.brain_name, rig.game.match.rounds) == ("champion", 2)


def test_someone_new_finds_the_counts_on_screen_only_if_they_were_there_already():
    rig = Rig()
    rig.open("Watch it learn")
    rig.controller.new_guest()
    assert rig.game.is_watched
    rig.controller.pick_brain("champion")
    rig.controller.new_guest()
    assert (rig.game.brain_name, rig.game.is_watched) == ("classic", False)


def test_a_brain_that_is_given_for_one_run_meets_newcomers_too():
    rig = after_picking_the_champion(brain="veteran")
    add(rig, "ANN")
    assert rig.game.brain_name == "veteran"


def test_an_exhibits_visitors_get_the_owners_pick():
    rig = after_picking_the_champion(settings=b"RPS_EXHIBIT = on")
    rig.run(46_000)
    assert (rig.game.totals.earlier_guests, rig.game.brain_name) == (1, "champion")
    assert rig.power_cycle().game.brain_name == "champion"
