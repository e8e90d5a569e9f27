import pytest

from rps_tools.cli import main

rdata = pytest.importorskip("rdata", reason="needs the 'study' extra")
pandas = pytest.importorskip("pandas", reason="needs the 'study' extra")

COLUMNS = ["game_id", "round_index", "is_bot", "bot_strategy", "player_move"]
ROWS = [
    ("z", 2, 0, "copycat", "paper"),
    ("z", 2, 1, "copycat", "rock"),
    ("z", 1, 1, "copycat", "scissors"),
    ("z", 1, 0, "copycat", "rock"),
    ("z", 3, 0, "copycat", "none"),
    ("z", 3, 1, "copycat", "rock"),
    ("a", 1, 1, "cycler", "rock"),
    ("a", 2, 0, "cycler", "scissors"),
    ("a", 2, 1, "cycler", "paper"),
]


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rdata.write_rda("study.RData", {"bot_data": pandas.DataFrame(ROWS, columns=COLUMNS)})
    return tmp_path / "study.RData"


def test_each_game_becomes_a_row_without_its_timeouts(study):
    assert main(["convert", "study.RData", "ours.csv"]) == 0
    assert study.with_name("ours.csv").read_text() == (
        "player,opponent,player_moves,opponent_moves\nours-001,cycler,S,P\nours-002,copycat,RP,SR\n"
    )


def test_a_wrong_file_is_named(study, capsys):
    rdata.write_rda(study, {"other": pandas.DataFrame({"x": [1.5]})})
    assert main(["convert", "study.RData", "ours.csv"]) == 1
    assert "no table with the columns" in capsys.readouterr().err
    study.write_text("<!DOCTYPE html>")
    assert main(["convert", "study.RData", "ours.csv"]) == 1
    assert "save the raw file" in capsys.readouterr().err
    assert not study.with_name("ours.csv").exists()
