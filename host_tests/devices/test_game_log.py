import csv
import io
import itertools
import sys
from types import SimpleNamespace

import pytest

from rps_tools.recordings import read
from rps_tools.simulator import drive
from support.nvm import PORTS, PowerCut, Rp2Nvm
from support.rig import Rig

SETTINGS = b'RPS_EXHIBIT = "on"\nRPS_MATCH = 3\nRPS_LOG_FILE = "games.csv"\n'
HEADER = "player,opponent,player_moves,opponent_moves,result"

AT_HOME = b'RPS_MATCH = 3\nRPS_LOG_FILE = "games.csv"\n'
ROCK_BRAIN = """from rps.brains import Brain
class Rock(Brain):
    def choose(self):
        return 0
"""


@pytest.fixture
def home(tmp_path):
    return Rig(drive=tmp_path, settings=AT_HOME)


@pytest.fixture
def rig(tmp_path):
    return Rig(drive=tmp_path, settings=SETTINGS)


def rows(rig):
    return (rig.bench.drive / "games.csv").read_text("utf-8").splitlines()


def moves(rounds):
    return ",".join("".join(moves[side] for moves in rounds) for side in (0, 1))


def around_writes(monkeypatch, act):
    """Each addition to a file goes through `act(write, text)`."""
    real_open = io.open

    class File(io.FileIO):
        def write(self, text):
            act(super().write, text)

    monkeypatch.setattr(
        io, "open", lambda *args, **more: (File if "ab" in args else real_open)(*args, **more)
    )


def visit(rig, taps):
    rig.tap("R" + taps)
    rig.bench.advance(46_000)
    rig.run(10)


def test_each_match_and_visit_is_a_row_that_the_arena_reads(rig):
    rig.tap("R")
    rig.finish_match(beat=True)
    rig.play_again()
    visit(rig, "P")
    visit(rig, "S")
    assert rows(rig) == [
        HEADER,
        f"visitor-1,classic,{moves(rig.rounds[:3])},win",
        f"visitor-1,classic,{moves(rig.rounds[3:5])},unfinished",
        f"visitor-2,classic,{moves(rig.rounds[5:])},unfinished",
    ]
    games = read(rig.bench.drive / "games.csv")
    assert [(game.player, len(list(game.rounds()))) for game in games] == [
        ("visitor-1", 5),
        ("visitor-2", 1),
    ]


def test_by_default_nothing_is_written(tmp_path):
    Rig(drive=tmp_path, settings=b"RPS_MATCH = 3").finish_match()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("read_only", [True, False])
def test_it_writes_once_a_match_with_the_mark_up_and_leaves_the_drive_as_it_was(
    rig, monkeypatch, read_only
):
    rig.bench.drive_readonly = read_only
    marks = []
    around_writes(monkeypatch, lambda file, text: (marks.append(rig.shows("\x7f")), file(text)))
    rig.tap("R")
    rig.finish_match()
    rig.tap("WWW")
    assert (marks, rig.shows("\x7f"), rig.bench.drive_readonly) == ([True], False, read_only)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("computer_attached", True, "a computer has the drive"),
        ("drive_size", 60_000, "nearly full"),
    ],
)
def test_when_it_cannot_write_it_says_so_once_and_play_goes_on(rig, name, value, cause):
    setattr(rig.bench, name, value)
    visit(rig, "P")
    assert rig.reads(cause)
    rig.bench.advance(46_000)
    rig.run(10)
    visit(rig, "S")
    assert (rig.played, rig.console.count(cause)) == ("PS", 1)
    assert list(rig.bench.drive.iterdir()) == []


def test_a_match_that_a_power_cut_interrupts_is_logged_once_at_the_next_start(rig):
    rig.tap("RPS")
    again = rig.power_cycle().power_cycle()
    assert rows(again)[1:] == [f"visitor-1,classic,{moves(rig.rounds)},unfinished"]


@pytest.mark.parametrize("kept", [10, 51, 60, 72])
def test_a_torn_last_line_costs_only_that_line(rig, kept):
    visit(rig, "PP")
    path = rig.bench.drive / "games.csv"
    path.write_bytes(path.read_bytes()[:kept])
    visit(rig, "S")
    assert [game.player for game in read(path)] == ["visitor-2"]


def test_a_match_that_is_left_for_another_brain_is_logged(tmp_path):
    rig = Rig(drive=tmp_path, settings=b'RPS_LOG_FILE = "games.csv"')
    rig.tap("RPHRS")
    assert not (tmp_path / "games.csv").exists()
    rig.open("Brain")
    rig.tap("PS")
    assert rows(rig)[1:] == [f"visitor-1,classic,{moves(rig.rounds)},unfinished"]


@pytest.mark.parametrize("name", ["code.py", "settings.toml", "lib/x.csv", "a?.csv"])
def test_it_will_not_write_to_just_any_file(tmp_path, name):
    rig = Rig(drive=tmp_path, settings=f'RPS_LOG_FILE = "{name}"\nRPS_MATCH = 3'.encode())
    assert f'RPS_LOG_FILE cannot be "{name}"' in rig.console
    assert len(rig.machine.app.sitting.listeners) == 1


def do(rig, action, *arguments):
    """Something that the buttons could ask of the app, without the wait for them."""
    with drive.mounted():
        action(*arguments)


def play(rig, letters):
    """Against rock, so that S loses, P wins and R draws. A finished match gives way to the next."""
    for letter in letters:
        if rig.game.match.over:
            do(rig, rig.game.new_match)
        do(rig, rig.machine.app.sitting.play, "RPS".index(letter), 0)


def cells(rig):
    """Each row's player, opponent, player's moves and result."""
    return [" ".join(row[:3] + row[4:]) for row in csv.reader(rows(rig)) if row[0] != "player"]


def test_a_row_holds_one_brains_rounds_though_the_setting_changes_during_a_cut(home):
    play(home, "RRRRRP")
    again = home.power_cycle(settings=AT_HOME + b'RPS_BRAIN = "veteran"')
    play(again, "SSS")
    assert cells(again) == ["visitor-1 classic RRRRRP unfinished", "visitor-1 veteran SSS loss"]


def test_a_match_that_goes_on_after_a_cut_is_one_row(home):
    play(home, "RP")
    again = home.power_cycle()
    play(again, "PP")
    assert cells(again) == ["visitor-1 classic RPPP win"]


def test_every_way_of_leaving_a_match_logs_it_under_its_own_player_and_brain(home):
    app = home.machine.app
    for letters, leave, argument in [
        ("R", app.sitting.change_player, ["ANN"]),
        ("RR", app.sitting.pick, ["random"]),
        ("RRR", lambda: home.game.pick_target(5), []),
        ("P", app.sitting.change_player, [""]),
        ("PP", app.sitting.new_guest, []),
        ("S", lambda: (app.rebuild(), app.sitting.change_player("ANN")), []),
        ("SS", app.sitting.erase, []),
    ]:
        play(home, letters)
        do(home, leave, *argument)
    assert [row.removesuffix(" unfinished") for row in cells(home)] == [
        "visitor-1 classic R",
        "ANN classic RR",
        "ANN random RRR",
        "ANN random P",
        "visitor-1 classic PP",
        "visitor-2 classic S",
        "ANN random SS",
    ]


@pytest.mark.parametrize("cut_after", [0, 99, 100, 101, 230])
def test_a_long_match_is_logged_whole(home, cut_after):
    letters = "S" + "R" * 250 + "PPP"
    play(home, letters[:cut_after])
    again = home.power_cycle()
    play(again, letters[cut_after:])
    assert cells(again) == [
        f"visitor-1 classic {letters[:100]} unfinished",
        f"visitor-1 classic {letters[100:200]} unfinished",
        f"visitor-1 classic {letters[200:]} win",
    ]


def test_going_to_sleep_or_stopping_logs_what_is_waiting(home):
    play(home, "R")
    home.bench.advance(121_000)
    home.run(10)
    play(home, "P")
    home.close()
    assert cells(home) == ["visitor-1 classic R unfinished", "visitor-1 classic P unfinished"]


def an_evening(rig, played):
    """Rows that repeat to the letter, and changes of player and brain in mid-match."""
    app = rig.machine.app
    for step in [
        "SSSSSSSSSR",
        app.sitting.new_guest,
        "R",
        lambda: app.sitting.pick("random"),
        "PPP",
    ]:
        if callable(step):
            do(rig, step)
        for letter in "" if callable(step) else step:
            played.append((f"visitor-{rig.game.totals.earlier_players + 1}", rig.game.brain_name))
            played[-1] += (letter,)
            play(rig, letter)


def logged_after_a_cut(rig):
    """Also how many rounds the machine remembers."""
    again = rig.power_cycle()
    again.close()
    whole = [row.split() for row in cells(again)] if list(rig.bench.drive.iterdir()) else []
    whole = [row for row in whole if row[-1] in ("win", "loss", "unfinished")]
    return [(*row[:2], move) for row in whole for move in row[2]], again.game.totals.rounds


@pytest.mark.parametrize("port", PORTS)
def test_each_round_is_logged_once_wherever_a_save_is_cut(tmp_path, port):
    # A rewrite has a step for every few bytes, and all of them leave the same nothing.
    stride = 17 if port.platform.endswith("SAMD51") else 1
    for step in itertools.count(0, stride):
        (tmp_path / str(step)).mkdir()
        rig, played = Rig(nvm=port(), drive=tmp_path / str(step), settings=AT_HOME), []
        do(rig, rig.machine.save_now)
        rig.nvm.steps_until_cut = step
        try:
            an_evening(rig, played)
            break
        except PowerCut:
            rig.nvm.steps_until_cut = None
        logged, remembered = logged_after_a_cut(rig)
        assert logged == played[: len(logged)], step
        # A rewrite that is cut loses rounds from the save, which the log may have already.
        assert len(logged) == remembered if port is Rp2Nvm else len(logged) >= remembered, step
    assert step > 20


@pytest.mark.parametrize("port", PORTS)
@pytest.mark.parametrize("kept", [0, 20, None])
@pytest.mark.parametrize("write", range(6))
def test_each_round_is_logged_once_wherever_a_write_is_cut(
    tmp_path, monkeypatch, port, kept, write
):
    writes = itertools.count()

    def cut(file, text):
        is_cut = next(writes) == write
        file(text[:kept] if is_cut else text)
        if is_cut:
            raise PowerCut

    around_writes(monkeypatch, cut)
    rig, played = Rig(nvm=port(), drive=tmp_path, settings=AT_HOME), []
    with pytest.raises(PowerCut):
        an_evening(rig, played)
    logged, remembered = logged_after_a_cut(rig)
    assert logged == played[: len(logged)]
    # Other chips save only at a pause, so they may forget the rounds of a row that was cut.
    assert len(logged) >= (len(played) if port is Rp2Nvm else remembered)


@pytest.mark.parametrize("port", PORTS)
def test_a_cut_after_any_row_does_not_repeat_it(tmp_path, port):
    rig = Rig(nvm=port(), drive=tmp_path, settings=AT_HOME)
    for _ in range(4):
        play(rig, "SSS")
        rig = rig.power_cycle()
    assert cells(rig) == ["visitor-1 classic SSS loss"] * 4


def test_rounds_that_could_not_be_logged_are_counted(home):
    home.bench.computer_attached = True
    play(home, "SSS" + "PPP" + "RS")
    again = home.power_cycle()
    play(again, "SS")
    assert cells(again) == [
        "visitor-1 classic  missing 6 rounds",
        "visitor-1 classic RS unfinished",
        "visitor-1 classic SS loss",
    ]
    assert [len(game.player_moves) for game in read(home.bench.drive / "games.csv")] == [4]


def test_one_players_lost_rounds_are_not_made_up_from_anothers_match(home):
    app = home.machine.app
    play(home, "RRRP")
    do(home, app.sitting.change_player, "BO")
    home.bench.computer_attached = True
    play(home, "SS")
    do(home, app.sitting.change_player, "")
    again = home.power_cycle()
    play(again, "PP")
    assert cells(again)[1:] == ["visitor-1 classic  missing 2 rounds", "visitor-1 classic PP win"]


def test_a_drive_that_fills_up_keeps_its_rows_and_the_log_says_what_it_missed(home):
    home.bench.drive_size = 64 * 1024 + 512
    play(home, "SSS" * 30)
    kept = len(cells(home))
    assert 10 < kept < 30
    assert [title for title, _ in home.machine.app.sitting.notices] == ["No log"]
    home.bench.drive_size *= 2
    play(home, "PPP")
    assert cells(home)[kept:] == [
        f"visitor-1 classic  missing {87 - 3 * kept} rounds",
        "visitor-1 classic SSS loss",
        "visitor-1 classic PPP win",
    ]


def test_a_write_that_fails_half_way_is_made_again(home, monkeypatch):
    def fail(file, text):
        file(text[:15])
        raise OSError(28, "No space left on device")

    play(home, "SSS")
    with monkeypatch.context() as patch:
        around_writes(patch, fail)
        play(home, "SSS")
    assert "No space left" in home.machine.app.sitting.notices[0][1]
    assert home.bench.drive_readonly
    play(home, "PPP")
    assert cells(home)[2:] == ["visitor-1 classic SSS loss", "visitor-1 classic PPP win"]


def test_short_of_memory_the_brain_makes_way_for_the_write(home, monkeypatch):
    def needs_the_room(file, text):
        if home.game.keeper.open(home.game.player.brain).brain:
            raise MemoryError
        file(text)

    home.tap("RP")
    around_writes(monkeypatch, needs_the_room)
    do(home, home.game.pick_target, 5)
    assert (cells(home), home.machine.app.sitting.notices) == (
        ["visitor-1 classic RP unfinished"],
        [],
    )


@pytest.mark.parametrize("lose", ["erase", "blank nvm", "older save"])
def test_visitors_whose_numbers_repeat_are_kept_apart(home, lose):
    older = bytes(home.nvm.cells)
    play(home, "SSS")
    do(home, home.machine.app.sitting.change_player, "ANN")
    play(home, "SSS" * 40)  # So the last visitor is far from the end of the file.
    if lose == "erase":
        do(home, home.machine.app.sitting.erase)
        home.run(1)
    else:
        home.nvm.cells[:] = older if lose == "older save" else Rp2Nvm().cells
    again = home.power_cycle()
    play(again, "PPP" + "PPP")
    do(again, again.machine.app.sitting.new_guest)
    play(again, "SSS")
    assert rows(again).count(HEADER) == 2
    people = {game.player: len(game.player_moves) for game in read(home.bench.drive / "games.csv")}
    assert list(people.values()) == [3, 120, 6, 3]


def as_saved(delimiter=",", encoding="utf-8", extra=(), newline="\r\n", **style):
    def save(path):
        table, text = (
            list(csv.reader(path.read_text("utf-8-sig").replace(delimiter, ",").splitlines())),
            io.StringIO(),
        )
        writer = csv.writer(text, delimiter=delimiter, lineterminator=newline, **style)
        writer.writerows(row + list(extra) for row in table)
        path.write_bytes(text.getvalue().rstrip().encode(encoding))

    return save


@pytest.mark.parametrize(
    "save",
    [
        as_saved(encoding="utf-8-sig"),
        as_saved(";"),
        as_saved("\t", newline="\n"),
        as_saved(newline="\r"),
        as_saved(quoting=csv.QUOTE_ALL),
        as_saved(extra=["notes"]),
    ],
)
def test_a_log_that_a_spreadsheet_has_saved_is_carried_on(home, save):
    path = home.bench.drive / "games.csv"
    play(home, "SSS")
    save(path)
    play(home, "PPP")
    do(home, home.machine.app.sitting.erase)
    home.run(1)
    save(path)
    play(home, "RSSS")
    assert [len(game.player_moves) for game in read(path)] == [6, 4]
    assert home.machine.app.sitting.notices == []


@pytest.mark.parametrize(
    "content", [(HEADER + "\r\n").encode("utf-16"), b"Class 4\n" + HEADER.encode(), b"PK\x03\x04"]
)
def test_a_file_that_rows_would_spoil_is_left_for_the_next_name(home, content):
    (home.bench.drive / "games.csv").write_bytes(content)
    play(home, "SSSPPP")
    assert (home.bench.drive / "games.csv").read_bytes() == content
    assert [len(game.player_moves) for game in read(home.bench.drive / "games-2.csv")] == [6]
    assert home.machine.app.sitting.notices == [
        ("New log", "games.csv is not as I write it, so I am using games-2.csv.")
    ]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1.py", "_1_1.py"),
        ("+a,b;c.py", "_a_b_c.py"),
        ("@A1 -x.py", "_A1__x.py"),
        ("\uff1d1\u202e.py", "_1_.py"),
        ("Zo\xeb\u8133.py", "Zo\xeb\u8133.py"),
    ],
)
def test_a_brains_name_stays_text_in_a_spreadsheet(tmp_path, name, cell):
    (tmp_path / "brains").mkdir()
    (tmp_path / "brains" / name).write_text(ROCK_BRAIN)
    rig = Rig(drive=tmp_path, settings=AT_HOME + f'RPS_BRAIN = "{name}"'.encode())
    rig.tap("PPP")
    assert rows(rig)[1:] == [f"visitor-1,{cell},PPP,RRR,win"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_log_may_have_any_letters_in_its_name(tmp_path, encoding):
    text = "\ufeff" * encoding.endswith("be")
    text += "RPS_MATCH = 3\r\nRPS_LOG_FILE = \u201c\xe0 l'\xe9cole \u0a0d.csv\u201d"
    Rig(drive=tmp_path, settings=text.encode(encoding)).finish_match()
    assert [path.name for path in tmp_path.iterdir()] == ["\xe0 l'\xe9cole \u0a0d.csv"]


def test_a_name_whose_letters_are_in_doubt_is_refused_with_the_cure(tmp_path):
    rig = Rig(drive=tmp_path, settings="RPS_LOG_FILE = \u201c\xe9t\xe9.csv\u201d".encode("cp1252"))
    assert rig.reads('RPS_LOG_FILE cannot be "?t?.csv"')
    assert "save the file as UTF-8" in rig.console


@pytest.fixture
def cable(monkeypatch):
    """Whether a computer is at the other end, apart from whether it has the drive."""
    cable = SimpleNamespace(connected=True)
    monkeypatch.setattr(drive._Runtime, "usb_connected", property(lambda _: cable.connected))
    return cable


def attach(bench):
    bench.computer_attached = True


@pytest.mark.parametrize(("version", "writes"), [(9, True), (10, False)])
def test_an_eject_is_not_undone(tmp_path, monkeypatch, cable, version, writes):
    implementation = SimpleNamespace(**vars(sys.implementation) | {"version": (version, 0, 0)})
    monkeypatch.setattr(sys, "implementation", implementation)
    rig = Rig(drive=tmp_path, settings=AT_HOME, wire=attach)
    rig.bench.computer_attached = False
    play(rig, "SSS")
    assert (tmp_path / "games.csv").exists() == writes
    cable.connected = False
    play(rig, "PPP")
    assert cells(rig) == ["visitor-1 classic SSS loss", "visitor-1 classic PPP win"]


def test_a_computer_that_never_takes_the_drive_is_no_obstacle(tmp_path, cable):
    play(rig := Rig(drive=tmp_path, settings=AT_HOME), "SSS")
    assert cells(rig) == ["visitor-1 classic SSS loss"]


def test_a_battery_board_that_was_not_ejected_says_what_to_do(tmp_path, cable):
    rig = Rig(drive=tmp_path, settings=AT_HOME, wire=attach)
    cable.connected = False
    play(rig, "SSS")
    assert "not ejected. Switch me off and on" in rig.machine.app.sitting.notices[0][1]
    assert cells(rig.power_cycle()) == ["visitor-1 classic SSS loss"]
