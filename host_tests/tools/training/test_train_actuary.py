import runpy
import shutil

from rps_tools.arena import holdout
from rps_tools.cli import main
from rps_tools.recordings import Recording, read
from rps_tools.training import actuary


def always_drawing(moves):
    return [Recording("ann", bytes(moves), bytes(moves))]


def test_a_player_who_keeps_changing_habit_calls_for_a_short_memory():
    values = actuary.fit(always_drawing(([0] * 10 + [1, 2] * 5) * 3))
    assert (values.confidence, values.forget_limit) == (222, 1)


def test_a_steady_habit_with_lapses_calls_for_a_longer_one():
    assert actuary.fit(always_drawing(([0] * 7 + [1]) * 8)).forget_limit > 1


def test_write_puts_the_best_values_into_the_brain(tmp_path, monkeypatch, capsys):
    shutil.copy(actuary.SOURCE, tmp_path / "brain.py")
    monkeypatch.setattr(actuary, "SOURCE", tmp_path / "brain.py")
    monkeypatch.setattr(actuary, "all_cores", lambda: 1)
    monkeypatch.setattr(holdout, "remember", (remembered := []).extend)
    path = tmp_path / "games.csv"
    path.write_text("player,player_moves,opponent_moves\nann" + f",{'RRRRRRRP' * 8}" * 2)

    assert main(["train", "actuary", str(path), "--write"]) == 0
    best = actuary.fit(read(path))
    brain = runpy.run_path(str(actuary.SOURCE))["Actuary"](None)
    assert (brain.confidence, brain.forget_limit, brain.step) == best
    assert str(best) in capsys.readouterr().out
    assert remembered == read(path)
