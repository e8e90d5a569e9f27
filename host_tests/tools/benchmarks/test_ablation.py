from random import Random

import pytest

from benchmarks import ablation
from rps_tools.arena import roshambo
from rps_tools.arena.players import Cycle
from rps_tools.common.errors import CommandError
from rps_tools.recordings import Recording
from rps_tools.training import champion

GAMES = [Recording("ann", bytes([0, 1, 1] * 20), bytes(60)), Recording("bob", bytes(60), bytes(60))]


def test_every_variant_differs_from_the_whole_brain_and_from_the_others():
    def thoughts(variant):
        brain, dice, said = variant.build(champion.SHIPPED, None), Random(0), []
        for _ in range(300):
            brain.observe(dice.randrange(3), dice.randrange(3))
            said.append((brain.experts.x, brain.stake))
        return tuple(said)

    variants = ablation.VARIANTS.values()
    assert len(set(map(thoughts, variants))) == len(variants)


def test_the_ablation_shows_what_the_bank_is_for(monkeypatch, capsys):
    monkeypatch.setattr(roshambo, "ROUNDS", 100)
    monkeypatch.setattr(roshambo, "program_names", lambda: ["RPS"])
    monkeypatch.setattr(roshambo, "Program", lambda letters: Cycle(letters, Random(0)))
    variants = {name: ablation.VARIANTS[name] for name in ("nothing", "the bank")}
    monkeypatch.setattr(ablation, "VARIANTS", variants)

    ablation.run(GAMES, games=1, processes=1)
    *_, whole, bankless = capsys.readouterr().out.splitlines()
    assert float(whole.split()[-1]) > -7
    assert float(bankless.split()[-1]) == -99


def test_the_ablation_needs_two_people():
    with pytest.raises(CommandError, match="two people"):
        ablation.run(GAMES[:1], games=1, processes=1)
