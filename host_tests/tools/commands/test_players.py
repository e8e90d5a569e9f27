import json

import pytest

from rps_tools.cli import main


@pytest.fixture
def save(tmp_path):
    return tmp_path / "machine.nvm"


def play(save, player, taps, *options):
    return main(["play", f"--save={save}", f"--player={player}", f"--taps={taps}", *options])


def players(source, tmp_path):
    assert main(["stats", str(source), "--json", str(tmp_path / "out.json")]) == 0
    found = json.loads((tmp_path / "out.json").read_text())["players"]
    return {player["name"]: player for player in found}


def test_stats_shows_each_player_and_a_backup_carries_them(save, tmp_path, capsys):
    assert play(save, "ann", "RRRRRR") == play(save, " Bo ", "PPPP", "--brain=champion") == 0
    assert play(save, "guest", "S") == play(save, "ANN", "R") == 0
    assert "player=new name=BO\nready brain=champion" in capsys.readouterr().out
    assert main(["restore", str(save), "--simulator"]) == 0
    assert main(["backup", str(tmp_path / "copy.rps"), "--simulator"]) == 0
    found = players(tmp_path / "copy.rps", tmp_path)
    assert {name: player["rounds"] for name, player in found.items()} == {
        "ANN": 7,
        "BO": 4,
        "guest": 1,
    }
    assert found["ANN"]["counts"]["RRR"] == {"rock": 4, "paper": 0, "scissors": 0}
    assert not any(sum(row.values()) for row in found["BO"]["counts"].values())
    shown = capsys.readouterr().out
    assert all(words in shown for words in ("Player: ANN", "table of honour", "\nBO, from"))


@pytest.mark.parametrize(
    ("name", "cause"),
    [("E", "four players already: A, B, C, D")]
    + [(name, "one to three letters") for name in ("Anna", "", "ß", "a b", "\x1b[m")],
)
def test_a_fifth_name_or_a_bad_one_is_refused(save, capsys, name, cause):
    for each in "ABCD":
        play(save, each, "")
    before = save.read_bytes()
    assert play(save, name, "R") == 1
    said = capsys.readouterr().err
    assert cause in said
    assert ("Remove one" in said) == (name == "E")
    assert save.read_bytes() == before
