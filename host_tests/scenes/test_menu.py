import pytest

from rps.brains.actuary.practice import LOSING_RUN, MATCHES
from rps.rules import MOVE_NAMES
from support.glass import enlarged, lettering
from support.nvm import PORTS, Rp2Nvm
from support.rig import MENU, Rig
from support.saves import packed, practice_of


def test_the_menu_lists_everything_and_names_its_buttons():
    rig = Rig()
    rig.tap("H")
    first = [*MENU[: MENU.index("Actuary's practice")], "More"]
    for item in first * 2:
        assert rig.shows("> " + item, "Back", "Next", "OK")
        rig.tap("P")
    rig.tap("P" * (len(first) - 1) + "S")
    for item in MENU[len(first) - 1 :]:
        assert rig.shows("> " + item, "Back", "Next", "OK")
        rig.tap("P")
    rig.tap("R")
    assert rig.shows("> More")
    rig.tap("R")
    assert rig.shows("Rock", "Paper", "Scissors")
    assert rig.played == ""


@pytest.mark.parametrize("port", PORTS)
def test_a_picked_brain_outlasts_the_plug_and_beats_the_setting(port):
    rig = Rig(nvm=port(), settings=b'RPS_BRAIN = "frequency"')
    rig.open("Brain")
    rig.tap("PS")
    assert rig.console.splitlines() == [
        "ready brain=frequency rounds=0",
        "ready brain=actuary rounds=0",
    ]
    assert "brain=actuary" in rig.power_cycle().console


def test_until_one_is_picked_the_setting_decides():
    rig = Rig(settings=b'RPS_BRAIN = "frequency"')
    rig.tap("R")
    assert (
        "ready brain=random rounds=1" in rig.power_cycle(settings=b'RPS_BRAIN = "random"').console
    )


def test_a_new_match_length_starts_a_match_and_the_same_one_does_not():
    rig = Rig()
    rig.tap("RRRRRR")
    rig.open("Match length")
    rig.tap("S")
    assert rig.shows("first to 20")
    assert rig.game.match.rounds == 6
    rig.open("Match length")
    rig.tap("PS")
    assert rig.shows_score(0, 0)
    assert rig.power_cycle().shows("first to 50")


def test_erasing_takes_a_deliberate_yes():
    rig = Rig()
    rig.tap("RPS")
    rig.open("Erase everything")
    rig.tap("SSR")
    rig.press(2)
    rig.press(1)  # Too soon to have read the question.
    assert rig.game.totals.rounds == 3
    rig.tap("WP")
    assert rig.power_cycle().console == "ready brain=classic rounds=0\n"


def test_after_an_erase_the_settings_decide_again():
    rig = Rig(settings=b"RPS_BRAIN = frequency\nRPS_MATCH = 5")
    rig.open("Brain")
    rig.tap("PS")
    rig.open("Erase everything")
    rig.tap("WP")
    assert rig.shows("first to 5")
    assert rig.console.endswith("ready brain=frequency rounds=0\n")


def test_open_hand_shows_the_move_first_and_leaves_no_trace():
    rig = Rig()
    rig.tap("RPS")
    before = packed(rig.game), rig.game.move, rig.nvm.writes, rig.console
    rig.open("Open hand")
    shown = set()
    for _ in range(8):
        mine, machines = rig.hands()
        shown.add(machines)
        beater = (MOVE_NAMES.index(machines) + 1) % 3
        rig.press(beater)
        assert (mine, rig.hands(), rig.verdict()) == (
            "unknown",
            (MOVE_NAMES[beater], machines),
            "win",
        )
        rig.run(1300)
    rig.tap("H")
    assert len(shown) == 3
    assert (packed(rig.game), rig.game.move, rig.nvm.writes, rig.console) == before


@pytest.mark.parametrize("watched", [False, True])
def test_open_hand_does_not_show_the_move_that_waits_for_the_next_real_round(watched):
    pictures = set()
    for move in range(3):
        rig = Rig()
        if watched:
            rig.open("Watch it learn")
        rig.game.move = move
        rig.open("Open hand")
        pictures.add(rig.pixels())
    assert len(pictures) == 1


def test_the_button_test_names_each_press():
    rig = Rig()
    rig.open("Button test")
    for number, (letter, name) in enumerate(
        zip("SRP", ("Scissors", "Rock", "Paper"), strict=True), 1
    ):
        rig.tap(letter)
        assert rig.shows(f"Taps: {number}. Hold to leave")
        assert rig.find(enlarged(lettering(name), 2))
    rig.tap("HR")
    assert rig.played == "R"


def finish_quickly(rig, player_wins):
    while not rig.game.match.over:
        rig.game.play(1 if player_wins else 2, 0)
    rig.play_again()


def test_practice_starts_shows_its_progress_across_a_restart_and_ends():
    rig = Rig()
    rig.open("Actuary's practice")
    rig.tap("P")
    assert "brain=actuary" in rig.console
    for match in range(MATCHES):
        assert rig.shows(f"Practice match {match + 1} of {MATCHES}")
        if match == 2:
            rig = rig.power_cycle()
            rig.open("Actuary's practice")
            assert rig.reads(f"2 of {MATCHES} matches played.")
            rig.tap("RRR")
        finish_quickly(rig, player_wins=match % 2)
    practice = practice_of(rig.power_cycle().game)
    assert not practice.active
    assert practice.adopted is not None


def test_practice_can_be_stopped():
    rig = Rig()
    for active in (True, False):
        rig.open("Actuary's practice")
        rig.tap("P")
        assert practice_of(rig.game).active == active


@pytest.mark.parametrize(("answer", "practice"), [("R", False), ("P", True)])
def test_after_a_losing_run_the_actuary_asks_to_practise_and_may_be_refused(answer, practice):
    rig = Rig(brain="actuary")
    for _ in range(LOSING_RUN):
        assert not rig.shows("The actuary asks")
        finish_quickly(rig, player_wins=True)
    assert rig.reads("May I practise again?")
    rig.tap(answer)
    saved = practice_of(rig.power_cycle().game)
    assert (saved.active, saved.wants_more) == (practice, False)


@pytest.mark.parametrize("item", MENU[4:])
def test_waking_always_returns_to_the_game(item):
    rig = Rig()
    rig.tap("RPS")
    rig.open(item)
    rig.run(121_000)
    rig.tap("PP")
    assert (rig.played, rig.game.totals.rounds, rig.game.totals.earlier_guests) == ("RPSP", 4, 0)


def test_the_question_about_a_newer_save_does_not_outlive_sleep():
    newer = b"RPS\x81\x63 from the future"
    rig = Rig(nvm=Rp2Nvm(newer))
    rig.run(121_000)
    rig.tap("PP")
    assert (rig.played, rig.nvm.writes) == ("P", 0)
