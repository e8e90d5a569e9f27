"""The few minutes of checks that .ci/run makes whenever PICO_UF2 is set."""

from benchmarks import rig
from benchmarks.rig import flashed_pico, players, tap, tap_fast
from support.emulated import glass, open_item, saved, started


def test_it_boots_plays_changes_brain_and_remembers():
    with flashed_pico() as pico:
        assert started(pico).endswith("ready brain=classic rounds=0\n")
        assert players(tap_fast(pico, [0, 1, 2, 2])) == [0, 1, 2, 2]
        assert glass(pico).hands()[0] == "scissors"
        open_item(pico, "Brain")
        assert "ready brain=veteran rounds=4" in tap(pico, "PS", 500)
        assert "round=5 player=R" in tap(pico, "R", 500)
        pico.power_cycle()
        assert started(pico).endswith("ready brain=veteran rounds=5\n")
        assert sum(saved(pico).brains.catch_up(0).counts) == 1


def test_the_champion_and_the_pages_take_turns_in_the_heap():
    files, nvm = {"settings.toml": rig.SOUND_AND_LIGHTS}, rig.used_memory("champion", 20)
    with flashed_pico(files=files, nvm=nvm) as pico:
        started(pico)
        assert players(tap(pico, "RPS")) == [0, 1, 2]
        rig.open_item(pico, "Statistics")
        tap(pico, "PP", 500)
        assert glass(pico).shows("You vs classic")
        assert players(tap(pico, "HPS", 500)) == [1, 2]
        assert "Error" not in pico.console


def test_a_short_match_has_a_match_point_a_question_and_a_habit():
    settings = {"settings.toml": rig.SOUND_AND_LIGHTS + b'RPS_BRAIN = "frequency"\nRPS_MATCH = 5\n'}
    with flashed_pico(files=settings) as pico:
        started(pico)
        while pico.console.count("result=loss") < 4:
            tap(pico, "R", 300)
        assert glass(pico).shows("Match point to me!", "forecasts right in a row!")
        rig.open_item(pico, "Brain")
        tap(pico, "PS", 500)
        assert glass(pico).shows("This ends our", "Play actuary?")
        tap(pico, "HR", 500)
        pico.run(4000)
        tap(pico, "P", 500)
        assert glass(pico).shows("You always play rock", "Tip: play less rock.")
