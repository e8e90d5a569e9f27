import csv
import json
import re

import pytest

from rps.game import events
from rps_tools.common import paths
from support.computer import PICO_USB_ID, put, tree
from support.saves import new_game, nvm_after, packed

MOVES = "RPSP" * 3 + "RPSR"


def counts_in(output):
    rows = re.findall(r"\b([RPS]{3}) +(\d+) +(\d+) +(\d+)", output)
    return {history: tuple(map(int, counts)) for history, *counts in rows}


def test_totals_and_all_81_counts_come_from_the_board(computer):
    board = computer.plug_serial(usb_id=PICO_USB_ID)
    board.nvm.content[:4096] = nvm_after(MOVES)
    output = computer.succeeds("stats")
    assert "Rounds played: 16" in output
    assert "rock 5, paper 7, scissors 4" in output
    assert len(re.findall(r"classic +16 +7 +4 +5 +0 +0", output)) == 2
    counts = counts_in(output)
    assert len(counts) == 27
    assert {history: row for history, row in counts.items() if any(row)} == {
        "RPS": (1, 3, 0),
        "PSP": (3, 0, 0),
        "SPR": (0, 3, 0),
        "PRP": (0, 0, 3),
    }
    assert (board.state, board.nvm.writes) == ("game", 0)


def test_rounds_that_the_game_saves_as_it_stops_are_included(computer):
    board = computer.plug_serial()
    board.on_stop = lambda: board.nvm.__setitem__(slice(4096), nvm_after("RRR"))
    assert "Rounds played: 3" in computer.succeeds("stats", "--port", "board0")


def test_the_simulator_and_its_backup_show_the_same(computer):
    put(computer.data, {paths.simulator_save().name: nvm_after(MOVES)})
    output = computer.succeeds("stats", "--simulator")
    computer.succeeds("backup", computer.folder / "[red].rps", "--simulator")
    assert computer.succeeds("stats", computer.folder / "[red].rps") == output
    assert counts_in(output)["RPS"] == (1, 3, 0)


def test_the_counts_are_a_heat_map_where_there_is_colour(computer, monkeypatch):
    put(computer.folder, {"memory": nvm_after(MOVES)})
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    output = computer.succeeds("stats", computer.folder / "memory")
    styles = set(re.findall(r"\x1b\[([\d;]+)m +([013])\x1b", output))
    assert len(styles) == len({style for style, _ in styles}) == 3


@pytest.mark.parametrize("blank", [b"\x00", b"\xff"])
def test_a_new_machine_has_nothing_to_show(computer, blank):
    computer.plug_serial().nvm.content[:] = blank * 8192
    assert "Nothing has been played yet" in computer.succeeds("stats", "--port", "board0")


def test_another_programs_memory_is_not_shown_as_ours(computer):
    board = computer.plug_serial()
    board.nvm.content[:5] = b"hello"
    assert "does not hold a save" in computer.fails("stats", "--port", "board0")
    assert board.state == "game"


def test_with_no_board_the_simulator_is_offered(computer):
    assert "--simulator" in computer.fails("stats")


def test_the_values_that_the_actuary_is_tuned_to_leave_no_trace(computer):
    outputs = []
    for pair in (0, 7):
        game = new_game()
        game.use_brain(game.brain_number("actuary"))
        game.record(events.START_PRACTICE)
        game.record(events.PLAN + 1 + pair)
        game.play(0, 1)
        put(computer.folder, {"memory": packed(game)})
        outputs.append(computer.succeeds("stats", computer.folder / "memory"))
    assert outputs[0] == outputs[1]
    assert "Brain: actuary" in outputs[0]


def exported(computer, memory):
    """What is printed, the JSON, and the rows of the CSV."""
    put(computer.folder, {"memory": memory})
    save, as_json, as_csv = (computer.folder / name for name in ("memory", "a.json", "a.csv"))
    output = computer.succeeds("stats", save, "--json", as_json, "--csv", as_csv)
    with as_csv.open(encoding="utf-8-sig", newline="") as file:
        return output, json.loads(as_json.read_text("utf-8")), list(csv.DictReader(file))


def test_both_exports_hold_the_totals_and_the_81_counts(computer):
    output, document, rows = exported(computer, nvm_after(MOVES))
    assert (document.pop("rounds"), document.pop("brain")) == (16, "classic")
    totals = {"rounds": 16, "won": 7, "lost": 4, "drawn": 5, "matches_won": 0, "matches_lost": 0}
    assert document["all_time"] == document["this_player"] == {"classic": totals}
    assert document["counts"]["RPS"] == {"rock": 1, "paper": 3, "scissors": 0}
    counts = {history: tuple(row.values()) for history, row in document["counts"].items()}
    assert counts == counts_in(output)
    assert len(rows) == 2 * len(totals) + 81
    for row in rows:
        assert document[row["table"]][row["name"]].pop(row["item"]) == int(row["count"])


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1.py", "'=1+1.py"),
        ("+1.py", "'+1.py"),
        ("-1.py", "'-1.py"),
        ("@SUM(1).py", "'@SUM(1).py"),
        ('Zo\xeb, "B".py', 'Zo\xeb, "B".py'),
        ("a\x1b[2J[red].py", "a\x1b[2J[red].py"),
    ],
)
def test_the_name_of_a_brains_file_stays_text(computer, name, cell):
    game = new_game()
    game.player.brain = game.brain_number(name)
    game.record(0)  # A round of rock against rock.
    output, document, rows = exported(computer, packed(game))
    assert list(document["all_time"]) == [name]
    assert {row["name"] for row in rows if row["table"] != "counts"} == {cell}
    assert "\x1b" not in output
    assert output.count(name.replace("\x1b", "\\x1b")) == 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--csv", "a", "--json", "a"], "is given for two outputs"),
        (["--json", "a", "--csv", "nowhere/a"], "there is no folder"),
    ],
)
def test_an_export_costs_no_other_file(computer, monkeypatch, options, cause):
    files = {"memory": nvm_after(MOVES), "games.csv": b"player,opponent,player_moves"}
    put(computer.folder, files)
    monkeypatch.chdir(computer.folder)
    assert cause in computer.fails("stats", "memory", *options)
    assert tree(computer.folder) == files


def test_a_new_machine_has_nothing_to_export(computer):
    computer.plug_serial()
    file = computer.folder / "a.csv"
    assert "nothing to export" in computer.fails("stats", "--port", "board0", "--csv", file)
    assert not file.exists()


def test_with_no_board_it_shows_the_simulator_that_has_been_played(computer):
    paths.simulator_save().parent.mkdir(parents=True)
    paths.simulator_save().write_bytes(nvm_after("RPS"))
    first, rest = computer.succeeds("stats").split("\n", 1)
    assert first == "No board was found, so this is the machine of `rps play`."
    assert rest == computer.succeeds("stats", "--simulator")
    computer.plug_serial("pico", PICO_USB_ID)
    assert "rps play" not in computer.succeeds("stats")
