import json
import sys

import pytest

from rps_tools.cli import main


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rounds = (f"round={number} player=R machine=P result=loss\n" for number in range(50))
    (tmp_path / "console.log").write_text("".join(rounds))
    return tmp_path / "console.log"


def arena(line):
    return main(["arena", *line.split()])


def test_results_depend_on_the_seed_and_not_on_the_cores(tmp_path, capsys):
    def results(options):
        path = tmp_path / "results.json"
        assert main(["arena", "--json", str(path), "--brain", "actuary", *options.split()]) == 0
        return json.loads(path.read_text())["fields"][0]["scores"]["actuary"]

    scores = results("--games 2 --jobs 1")
    assert scores == results("--games 2 --jobs 2") != results("--games 2 --jobs 1 --seed 1")
    assert scores["summary"]["habits"]["mean"] > 20
    assert "{mean:.1f} ±{standard_error:.1f}".format(**scores["summary"]["all"]) in (
        capsys.readouterr().out
    )


def test_a_console_log_is_scored_with_a_warning(log, capsys):
    brains = "frequency veteran actuary-anticipating"
    assert arena(f"--people console.log --brain {brains} --jobs 1 --details --json out") == 0
    output = capsys.readouterr().out
    for words in "1 person, 50 rounds", "player 1", "as shipped", "A replay flatters":
        assert words in output
    (field,) = json.loads(log.with_name("out").read_text())["fields"]
    assert field["scores"]["frequency"]["curve"][1:] == [100] * 49


def test_the_plot_names_each_field_and_brain(log):
    pytest.importorskip("matplotlib", reason="needs the 'plot' extra")
    options = "--field insider --people console.log --brain frequency --games 1 --jobs 1"
    assert arena(f"{options} --plot curves.svg") == 0
    picture = log.with_name("curves.svg").read_text(encoding="utf-8")
    assert all(words in picture for words in ("The insider", "console.log", "frequency"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--field roshambo", 'pip install "open-spiel=='),
        ("--plot curves.png", 'pip install "matplotlib'),
        ("--people nowhere.csv", "cannot read nowhere.csv"),
        ("--json nowhere/out.json", "there is no folder nowhere"),
        ("--brain nowhere.py", "cannot read nowhere.py"),
        ("--first-to 3", "need --people"),
        ("--people console.log --moves 1 1 2", "different codes"),
        ("--people console.log --json console.log", "will not write over"),
    ],
)
def test_it_fails_before_playing_and_says_why(log, monkeypatch, capsys, options, message):
    for extra in "pyspiel", "matplotlib.figure":
        monkeypatch.setitem(sys.modules, extra, None)
    assert arena(options) == 1
    output = capsys.readouterr()
    assert message in output.err
    assert not output.out


def test_names_stay_text_in_tables_json_and_plots(log, capsys):
    pytest.importorskip("matplotlib", reason="needs the 'plot' extra")
    names = ["[/oops]", "\x1b[31mred\x1b]0;title\x07", "$\\frac{$", ":smile:", "日本"]
    rows = "".join(f"{name},RPS,PPP\n" for name in names)
    log.with_name("$^$.csv").write_text(f"player,player_moves,opponent_moves\n{rows}", "utf-8")
    log.with_name("_$^$.py").write_text(
        "from rps.brains.random import Random\nclass A(Random): pass"
    )
    assert arena("--people $^$.csv --brain _$^$.py --details --json out --plot out.svg") == 0
    output = capsys.readouterr().out
    assert all(output.count(name) == 2 for name in [names[0], "\\x1b[31mred", *names[2:]])
    assert "\x1b" not in output
    (field,) = json.loads(log.with_name("out").read_text())["fields"]
    assert list(field["scores"]["_$^$.py"]["opponents"]) == names
    picture = log.with_name("out.svg").read_text(encoding="utf-8")
    assert all(name in picture for name in ("$^$.csv", "_$^$.py"))


def test_the_options_reach_the_reader_and_its_notes_the_output(log, capsys):
    log.write_text("who,a,b\nann,1,2\nann,9,2\n")
    columns = "--columns player=who move=a opponent_move=b"
    assert arena(f"--people console.log {columns} --moves 1 2 3 9 --brain random --jobs 1") == 0
    assert "Left out 1 round in which a side timed out." in capsys.readouterr().out
