import pytest

from rps_tools.arena import roshambo
from rps_tools.arena.entrants import BuiltIn
from rps_tools.sandbox.pool import Pool

pytest.importorskip("pyspiel", reason="needs the 'roshambo' extra")


def run(entrant, seed=0):
    return roshambo.run([entrant], games=1, seed=seed, pool=Pool(1)).scores[entrant.name]


def test_classic_scores_as_an_independent_implementation_does():
    scores = run(BuiltIn("classic"))
    population, exploitability, aggregate = (result.mean for result in scores.summary.values())
    assert len(scores.opponents) == 43
    assert scores.opponents["rockbot"].mean > 990
    assert population == pytest.approx(122, abs=15)
    assert exploitability > 40
    assert aggregate == pytest.approx(population - exploitability)


@pytest.mark.skipif(not roshambo.CAN_SEED, reason="the programs' dice cannot be seeded here")
def test_the_programs_own_dice_follow_the_seed(monkeypatch):
    monkeypatch.setattr(roshambo, "program_names", lambda: ["randbot", "r226bot"])
    program = roshambo.EnteredProgram("randbot")
    assert run(program) == run(program) != run(program, seed=1)
