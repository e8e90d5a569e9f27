import runpy
from random import Random

from rps.brains.champion import Champion
from rps.brains.champion.experts import EXPERTS
from rps.rules import LETTERS, counter
from rps_tools.arena import holdout
from rps_tools.arena.games import replay
from rps_tools.cli import main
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
    assert main(["train", "champion", *map(str, arguments)]) == 0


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
