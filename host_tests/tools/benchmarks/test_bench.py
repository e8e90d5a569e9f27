import re

import pytest

from benchmarks import endurance, exhibit, rig
from benchmarks.command import main
from rps.brains import NAMES
from rps_tools.saves.memory import open_image


def test_the_timed_start_is_the_worst_case():
    game = open_image(rig.used_memory("veteran", named=True), "nvm")
    assert 0 < game.history.room // 2 - len(game.history.journal) < 20
    assert game.brain_name == "veteran"
    assert sorted(game.totals.all_time) == list(range(len(NAMES)))


@pytest.mark.parametrize(
    ("benchmark", "cause"),
    [(name, "set PICO_UF2") for name in ("speed", "heap", "soak", "exhibit-heap")]
    + [("memory", "no micropython")],
)
def test_a_benchmark_names_what_it_lacks(benchmark, cause, monkeypatch, capsys):
    monkeypatch.delenv("PICO_UF2", raising=False)
    monkeypatch.setenv("MICROPYTHON", "nowhere")
    assert main([benchmark, "--brain", "classic"]) == 1
    assert cause in capsys.readouterr().err


def test_the_memory_table_shows_growth(monkeypatch, capsys):
    leak = [endurance.Report(rounds, 0, 0, 1000 * rounds) for rounds in range(1, 11)]
    monkeypatch.setattr(endurance, "micropython", list)
    monkeypatch.setattr(endurance, "play", lambda *arguments: leak)
    assert main(["memory", "--brain", "classic"]) == 0
    assert "classic 5,000 10,000" in " ".join(capsys.readouterr().out.split())


def test_a_short_day_logs_every_round_and_counts_each_chips_erases():
    rp2, esp32 = (exhibit.simulated_day(exhibit.PLATFORMS[chip], 3) for chip in ("RP2", "ESP32"))
    assert rp2.rounds_logged == rp2.rounds == esp32.rounds_logged > 10
    assert rp2.nvm_erases == rp2.spare_writes == 0 < esp32.nvm_erases < esp32.spare_writes


def test_a_day_shows_a_round_that_the_log_has_lost(monkeypatch):
    monkeypatch.setattr(exhibit, "SETTINGS", b'RPS_EXHIBIT = "on"')
    day = exhibit.simulated_day(exhibit.PLATFORMS["RP2"], 1)
    assert day.rounds_logged == 0 < day.rounds


def test_relearning_costs_a_brain_what_it_knew_before_the_last_100_rounds(tmp_path, capsys):
    moves = "R" * 100 + "PS" * 50 + "R" * 20
    path = tmp_path / "games.csv"
    path.write_text(f"player,opponent,player_moves,opponent_moves\na,b,{moves},{'R' * 220}\n")
    assert main(["returning", "--brain=frequency", f"--people={path}"]) == 0
    kept, relearned, afresh, cost = map(float, re.findall(r"(\S+) ±", capsys.readouterr().out))
    assert (kept, cost) == (100, 100 - relearned)
    assert relearned <= 0 < afresh
