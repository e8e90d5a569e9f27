"""An exhibit with no computer attached, and the log that it keeps."""

from benchmarks.rig import flashed_pico, tap
from rps_tools import cli, recordings
from support.emulated import ROCK, SCISSORS, glass, saved

FILES = {"settings.toml": b'RPS_EXHIBIT = "on"\nRPS_MATCH = 5\nRPS_LOG_FILE = "games.csv"\n'}


def test_three_visitors_and_a_power_cut_are_read_back_by_the_arena(tmp_path, capsys):
    with flashed_pico(files=FILES, usb=False) as pico:
        pico.run(6000)  # At its very first start, CircuitPython also writes boot_out.txt.
        assert glass(pico).shows("Can you beat me?")
        began = pico.ms
        tap(pico, "R" + "RPS", 400)
        steps = pico.flash_operations()
        assert not any(step.ms > began and step.address >= pico.drive_start for step in steps)
        pico.run(46_000)
        tap(pico, "R" + "PP", 400)
        pico.power_cycle()
        pico.run(4500)
        tap(pico, "R")
        while not saved(pico).match.over:
            tap(pico, "S", 300)
        pico.run(5000)
        assert glass(pico).shows("Next player", "More", "won, 5 to")
        rounds = saved(pico).totals.rounds

        for gpio in (ROCK, SCISSORS):
            pico.pin(gpio, 0)
        pico.run(3600)
        assert glass(pico).shows("> Brain")
        pico.power_cycle()
        pico.run(3500)
        (tmp_path / "games.csv").write_bytes(pico.read_file("games.csv"))

    games = recordings.read(tmp_path / "games.csv")
    assert [(game.player, list(game.player_moves)) for game in games] == [
        ("visitor-1", [0, 1, 2]),
        ("visitor-2", [1, 1]),
        ("visitor-3", [2] * (rounds - 5)),
    ]
    assert cli.main(["arena", "--brain", "classic", "--people", str(tmp_path / "games.csv")]) == 0
    assert "3 people" in capsys.readouterr().out
