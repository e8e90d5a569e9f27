"""What the loop does between rounds: when it saves, what it tells, and what it lets go of."""

import weakref

import pytest

from rps.save.store import JOURNAL_LONG
from rps.save_format import JOURNAL_FULL
from support.glass import Glass
from support.nvm import EspNvm
from support.real_pins import BOARDS
from support.rig import Rig


def crash_once(rig, error):
    buttons = rig.machine.hardware.buttons

    def poll():
        del buttons.poll
        raise error

    buttons.poll = poll
    rig.run(10)


def with_a_damaged_journal():
    rig = Rig()
    rig.tap("RPSR")
    cells = rig.nvm.cells
    cells[len(cells.rstrip(b"\xff")) - 4] ^= 4  # The last round but one.
    return rig.power_cycle()


def test_it_says_when_its_last_rounds_were_damaged():
    assert with_a_damaged_journal().reads("My last few rounds were damaged.")


def test_a_notice_does_not_outlive_sleep():
    rig = with_a_damaged_journal()
    rig.bench.advance(121_000)
    rig.tap("WPP")
    assert rig.played == "P"


def test_it_has_saved_by_the_time_it_sleeps_however_soon_that_is():
    rig = Rig(nvm=EspNvm(), settings=b"RPS_SLEEP_SECONDS = 5")
    rig.tap("R")
    rig.run(5100)
    assert not any(rig.pixels())
    assert "rounds=1" in rig.power_cycle().console


def test_it_saves_when_the_display_is_unplugged():
    rig = Rig(nvm=EspNvm())
    rig.tap("RPS")
    rig.bench.plug_display(False)
    rig.run(1000)
    assert "rounds=3" in rig.power_cycle().console


def test_a_compaction_that_runs_out_of_ram_loses_nothing_and_is_tried_again():
    rig = Rig()
    draws = rig.fill_journal(5)

    def dump():
        raise MemoryError

    rig.game.current_brain().dump = dump
    for _ in range(8):
        rig.press(0, then_ms=1500)
    assert "classic ran out of memory. Nothing is lost." in rig.console
    assert (len(rig.played), rig.nvm.erases) == (7, 1)
    assert max(rig.power_cycle().game.current_brain().counts) >= 127
    assert f"rounds={draws + 7}" in rig.power_cycle().console


def test_the_advice_on_a_missing_display_is_repeated_for_a_console_that_opens_late():
    rig = Rig(wire=lambda bench: bench.plug_display(False))
    rig.run(12_000)
    assert 2 <= rig.console.count("No display") <= 4


def test_the_sound_waits_for_a_display_that_is_plugged_in_late():
    rig = Rig(
        settings=b'RPS_BUZZER_PIN = "GP20"',
        pins=BOARDS["raspberry_pi_pico"][1].split(),
        wire=lambda bench: bench.plug_display(False),
    )
    rig.run(1000)
    assert "GP20" not in rig.bench.duty
    rig.bench.plug_display(True)
    rig.run(1000)
    assert "GP20" in rig.bench.duty


def test_crashes_with_play_between_them_are_each_told_at_once():
    rig = Rig()
    for _ in range(4):
        crash_once(rig, ZeroDivisionError)
        assert rig.shows("Oops")
        rig.tap("WPR")
    assert rig.played == "RRRR"


def test_a_brain_that_cannot_save_stays_beside_the_menu_until_ram_runs_out(tmp_path):
    (tmp_path / "brains").mkdir()
    (tmp_path / "brains" / "rock.py").write_text(
        "from rps.brains import Brain\nclass Rock(Brain):\n  def choose(self): return 0"
    )
    rig = Rig(drive=tmp_path, brain="rock.py")
    brain = weakref.ref(rig.game.current_brain())
    rig.tap("H")
    assert (rig.shows("Menu"), brain() is None) == (True, False)
    crash_once(rig, MemoryError)
    assert rig.reads("I ran out of memory with rock.py. So random plays for now.")
    assert brain() is None


@pytest.mark.parametrize(("lull_ms", "kept"), [(4500, 0), (5100, 2)])
def test_a_chip_that_cannot_save_every_round_saves_in_a_lull(lull_ms, kept):
    rig = Rig(nvm=EspNvm())
    rig.tap("RP")
    rig.run(lull_ms)
    assert rig.power_cycle().game.totals.rounds == kept


@pytest.mark.parametrize(("computer", "erases"), [(False, 1), (True, 0)])
def test_a_long_journal_is_rewritten_when_the_match_ends_if_the_spare_can_be(computer, erases):
    rig = Rig(wire=lambda bench: setattr(bench, "computer_attached", computer))
    rig.play_draws(JOURNAL_LONG)
    rig.run(6000)
    assert rig.nvm.erases == 0
    rig.finish_match()
    assert (rig.nvm.erases, rig.bench.drive_readonly) == (erases, True)


def test_the_drive_is_left_alone_while_a_computer_may_still_be_finding_it():
    rig = Rig(settings=b"RPS_MATCH = 3")
    rig.play_draws(JOURNAL_LONG)
    rig.finish_match()
    assert (rig.bench.now < 3000, rig.nvm.erases) == (True, 0)


def test_after_a_long_sitting_with_a_computer_it_makes_room_and_says_so():
    rig, seen = Rig(wire=lambda bench: setattr(bench, "computer_attached", True)), []
    rig.play_draws(JOURNAL_FULL)

    def watch(bench):
        bench.nvm.on_erase = lambda: seen.append(Glass(bench.screen).shows("Tidying my memory"))

    again = rig.power_cycle(wire=watch)
    assert (seen, len(again.game.history.journal)) == ([True], 0)
    assert again.shows("Rock", "Paper")
