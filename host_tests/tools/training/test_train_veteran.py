import runpy
from random import Random

from rps.rules import LETTERS
from rps_tools.arena import holdout
from rps_tools.arena.games import replay
from rps_tools.cli import main
from rps_tools.recordings import Recording, read
from rps_tools.training import veteran


def copycat(seed):
    """A player who makes the move that the opponent made three rounds before."""
    moves = bytes(Random(seed).choices(range(3), k=303))
    return Recording(str(seed), moves[:-3], moves[3:])


def test_a_habit_of_others_is_countered_in_a_stranger_from_the_start():
    table = veteran.fit([copycat(seed) for seed in range(40)])
    game = replay(veteran.build(table, Random(0).randrange), copycat(99))
    assert sum(game[4:24]) >= 18


def test_only_write_replaces_the_table_and_notes_the_games(tmp_path, monkeypatch):
    monkeypatch.setattr(veteran, "SOURCE", tmp_path / "table.py")
    monkeypatch.setattr(holdout, "FINGERPRINTS", tmp_path / "fingerprints")
    holdout.FINGERPRINTS.touch()
    path = tmp_path / "games.log"
    path.write_text(
        "\n".join(f"player={LETTERS[a]} machine={LETTERS[b]}" for a, b in copycat(0).rounds())
    )

    assert main(["train", "veteran", str(path)]) == 0
    assert not veteran.SOURCE.exists()
    assert not holdout.any_trained_on(read(path))

    assert main(["train", "veteran", str(path), "--write"]) == 0
    pieces = runpy.run_path(str(veteran.SOURCE))["PIECES"]
    assert b"".join(pieces) == veteran.fit(read(path))
    assert [len(piece) for piece in pieces] == [492] * 5
    assert holdout.any_trained_on(read(path))
