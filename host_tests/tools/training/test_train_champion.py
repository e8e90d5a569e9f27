import runpy
from argparse import ArgumentParser
from random import Random

import pytest

from benchmarks import ablation
from rps.brains.champion import Champion
from rps.brains.champion.experts import EXPERTS
from rps.rules import LETTERS, counter
from rps_tools.arena import holdout, roshambo
from rps_tools.arena.games import replay
from rps_tools.arena.players import Cycle
from rps_tools.common.errors import CommandError
from rps_tools.recordings import Recording, read
from rps_tools.training import champion


def avenger(seed, rounds=60):
    """A player who makes the move that would have won the last round."""
    moves = Random(seed).choices(range(3), k=rounds + 1)
    return Recording(str(seed), bytes(map(counter, moves[:-1])), bytes(moves[1:]))


def write_games(path, recordings):
    def letters(moves):
        return "".join(LETTERS[move] for move in moves)

    rows = [f"{r.player},{letters(r.player_moves)},{letters(r.opponent_moves)}" for r in recordings]
    path.write_text("\n".join(["player,player_moves,opponent_moves", *rows]))
    return path


def train(*arguments):
    parser = ArgumentParser()
    champion.add_arguments(parser)
    champion.run(parser.parse_args(map(str, arguments)))


def test_a_habit_of_others_is_countered_in_a_stranger_from_the_third_round():
    values = champion.fit([avenger(seed) for seed in range(30)])
    assert sum(replay(champion.build(values, Random(0).randrange), avenger(99))[2:12]) == 10


def test_the_shipped_values_build_the_shipped_brain():
    built = champion.build(champion.SHIPPED, Random(0).randrange)
    assert replay(built, avenger(0)) == replay(Champion(Random(0).randrange), avenger(0))
    assert len(champion.SHIPPED.first_trust.split()) == 2 * len(EXPERTS)


def test_one_round_teaches_nothing_and_breaks_nothing():
    values = champion.fit([avenger(0, rounds=1)])
    assert set(values.crowd.split()) == set(values.first_trust.split()) == {"0"}


def test_only_write_replaces_the_values_and_notes_the_games(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(champion, "SOURCE", tmp_path / "values.py")
    monkeypatch.setattr(holdout, "FINGERPRINTS", tmp_path / "fingerprints")
    holdout.FINGERPRINTS.touch()
    path = write_games(tmp_path / "games.csv", [avenger(0)])

    train(path)
    assert "differ" in capsys.readouterr().out
    assert not champion.SOURCE.exists()
    assert not holdout.any_trained_on(read(path))

    train(path, "--write")
    written = runpy.run_path(str(champion.SOURCE))
    assert (written["CROWD"], written["FIRST_TRUST"]) == champion.fit(read(path))
    assert holdout.any_trained_on(read(path))


def test_every_variant_differs_from_the_whole_brain_and_from_the_others():
    def thoughts(variant):
        brain, dice, said = variant.build(champion.SHIPPED, None), Random(0), []
        for _ in range(300):
            brain.observe(dice.randrange(3), dice.randrange(3))
            said.append((brain.experts.x, brain.stake))
        return tuple(said)

    variants = ablation.VARIANTS.values()
    assert len(set(map(thoughts, variants))) == len(variants)


def test_the_ablation_shows_what_the_bank_is_for(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(roshambo, "ROUNDS", 100)
    monkeypatch.setattr(roshambo, "program_names", lambda: ["RPS"])
    monkeypatch.setattr(roshambo, "Program", lambda letters: Cycle(letters, Random(0)))
    variants = {name: ablation.VARIANTS[name] for name in ("nothing", "the bank")}
    monkeypatch.setattr(ablation, "VARIANTS", variants)
    path = write_games(tmp_path / "games.csv", [avenger(0), avenger(1)])

    train(path, "--ablate", "--games", 1, "--jobs", 1)
    *_, whole, bankless = capsys.readouterr().out.splitlines()
    assert float(whole.split()[-1]) > -7
    assert float(bankless.split()[-1]) == -99


def test_the_ablation_needs_two_people(tmp_path):
    with pytest.raises(CommandError, match="two people"):
        train(write_games(tmp_path / "games.csv", [avenger(0)]), "--ablate")
