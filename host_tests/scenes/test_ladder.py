"""The list of brains, and the stars."""

import pytest

from rps.brains.catalogue import LADDER, describe
from rps.game import leaderboard
from support.rig import Rig

SOUND_AND_LIGHTS = (
    b'RPS_MATCH = 3\nRPS_BUZZER_PIN = "GP16"\nRPS_PIXELS_PIN = "GP18"\nRPS_PIXELS = 8'
)
PINS = [f"GP{number}" for number in range(29)] + ["LED"]


def beat(rig, brain):
    rig.controller.use_brain(brain)
    rig.machine.app.home()
    rig.run(10)
    rig.finish_match(beat=True)
    rig.run(1100)


def test_it_goes_from_easiest_to_hardest_and_ends_with_ones_own(tmp_path):
    (tmp_path / "brains").mkdir()
    source = "from rps.brains import Brain\nclass Mine(Brain):\n    def choose(self): return 1\n"
    (tmp_path / "brains" / "a.py").write_text(source)
    rig = Rig(drive=tmp_path, settings=b"RPS_MATCH = 3")
    for brain in ("a.py", "veteran", "random"):
        beat(rig, brain)
        rig.play_again()
    rig = rig.power_cycle(brain="random")
    rig.open("Brain")
    for name in ("random", "frequency", "actuary", "classic", "veteran", "champion", "a.py"):
        assert rig.shows("> " + name, describe(name))
        assert rig.shows(name + " ★") == (name in ("a.py", "veteran", "random"))
        rig.tap("P")
    assert leaderboard.stars(rig.game, rig.game.player) == 2


def celebration(rig):
    """How many notes and changes of light come with the prize."""
    rig.bench.forget()
    rig.run(4500)
    return sum(hertz > 0 for _, _, hertz in rig.bench.tones), len(rig.bench.pixel_writes)


def test_a_new_star_is_cheered_once_and_all_six_for_longer():
    rig = Rig(settings=SOUND_AND_LIGHTS, pins=PINS)
    cheers = []
    for brain in ["random", *LADDER]:
        beat(rig, brain)
        cheers.append((rig.shows("A new star!"), rig.shows("All 6 stars!"), *celebration(rig)))
        rig.play_again()
    first, again, *_, last = cheers
    assert [cheer[:2] for cheer in cheers] == [(1, 0), (0, 0)] + [(1, 0)] * 4 + [(0, 1)]
    assert 0 == again[2] < first[2] < last[2]
    assert again[3] < first[3] < last[3]


def test_a_star_is_not_cheered_again_at_the_next_start():
    rig = Rig(settings=b"RPS_MATCH = 3")
    beat(rig, "classic")
    rig = rig.power_cycle()
    assert (rig.shows("You won the match!"), rig.shows("star")) == (True, False)


@pytest.mark.parametrize("brain", LADDER)
def test_only_classic_and_harder_brains_give_points(brain):
    rig = Rig(brain=brain)
    for _ in range(20):
        rig.game.play(1, 0)
    counts = brain in ("classic", "veteran", "champion")
    assert leaderboard.table(rig.game) == [
        ("Guest", 66, 20, 1) if counts else ("Guest", None, 0, 1)
    ]
