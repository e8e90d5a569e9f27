import os
import re
import signal
import subprocess
import sys

import pytest
from PIL import Image

from rps.save.reading import find_snapshot
from rps_tools.cli import main
from rps_tools.common import builds, paths
from rps_tools.flash import payload
from rps_tools.saves.memory import SaveFile
from support.glass import Glass
from support.saves import nvm_after

RPS = [sys.executable, "-m", "rps_tools"]
NO_DESKTOP = {"DISPLAY": "", "WAYLAND_DISPLAY": "", "SSH_CONNECTION": "over ssh"}


@pytest.fixture
def play(capsys):
    def run(*arguments):
        status = main(["play", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


def start(*arguments, **options):
    environment = {**os.environ, **NO_DESKTOP, "PYTHONUTF8": "1"}
    environment.pop("SDL_VIDEODRIVER", None)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*RPS, "play", *arguments]
    return subprocess.Popen(command, env=environment, encoding="utf-8", **pipes, **options)


def test_taps_and_a_seed_give_the_same_game_and_picture_and_leave_the_save_alone(play, tmp_path):
    first = play("--taps", "r, p 3", "--seed", 5, "--png", tmp_path / "a.png")
    assert first == play("--taps", "RPS", "--seed", 5, "--png", tmp_path / "b.png")
    assert first != play("--taps", "RPS", "--seed", 6)
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()
    assert Glass(lambda: Image.open(tmp_path / "a.png")).hands()[0] == "scissors"
    assert not paths.simulator_save().exists()


def test_any_build_at_any_zoom(play, tmp_path):
    play("--board", "WIO-Terminal", "--png", tmp_path / "a.png", "--zoom", 2)
    assert Image.open(tmp_path / "a.png").size == (640, 480)


def test_the_brain_comes_from_the_flag_or_else_the_environment(play, monkeypatch):
    monkeypatch.setenv("RPS_BRAIN", "Veteran")
    assert play("--taps", "")[1] == "ready brain=veteran rounds=0\n"
    assert play("--taps", "", "--brain", "Actuary")[1] == "ready brain=actuary rounds=0\n"


def test_a_save_carries_the_game_from_run_to_run(play, tmp_path):
    play("--taps", "RPS", "--save", tmp_path / "new folder" / "game")
    assert "round=4 " in play("--taps", "R", "--save", tmp_path / "new folder" / "game")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--taps", "RPX"], "letter 3 of the taps is 'X'"),
        (["--board", "pico"], "there is no build 'pico'; choose from"),
        (["--png", "nowhere/a.png"], "there is no folder nowhere"),
        (["--png", "."], "it is a folder"),
        (["--taps", "R", "--save", "."], "it is a folder"),
        (["--taps", "R", "--save", "notes"], "notes is not a save of this machine"),
        (["--taps", "R", "--save", "short"], "short is not a save of this machine"),
        (["--taps", "R", "--save", "zeros"], "zeros is not a save of this machine"),
        (["--taps", "R", "--save", "long"], "long is not a save of this machine, which has 4,096"),
        (["--taps", "R", "--save", "a", "--png", "a"], "--png and --save name the same file"),
    ],
)
def test_bad_input_is_named_and_no_file_is_touched(play, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    files = {"notes": b"RPS is a game", "zeros": bytes(5000) + b"data"}
    files |= {"short": bytes(50) + b"data", "long": nvm_after("R") + b"\xff"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    status, printed, error = play(*arguments)
    assert (status, printed) == (1, "")
    assert cause in error
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == files


def test_a_board_file_whose_display_does_not_open_is_an_error(play, tmp_path):
    source = (paths.BOARDS / "feather-ssd1306.py").read_text()
    (tmp_path / "own.py").write_text(source.replace("import SSD1306", "import SSD9999"))
    status, _, error = play("--board", tmp_path / "own.py", "--png", tmp_path / "a.png")
    assert (status, "SSD9999" in error, "did not open" in error) == (1, True, True)
    assert len(error.splitlines()) == 1
    assert not (tmp_path / "a.png").exists()


def test_a_missing_library_is_named_in_one_line(play, tmp_path):
    source = (paths.BOARDS / "feather-ssd1306.py").read_text()
    (tmp_path / "own.py").write_text(source.replace("displayio_ssd1306", "ili9999"))
    status, printed, error = play("--board", tmp_path / "own.py", "--taps", "R")
    assert (status, printed, len(error.splitlines())) == (1, "", 1)
    assert "needs the library adafruit_ili9999, which is not installed" in error
    assert error.endswith(" -m pip install adafruit-circuitpython-ili9999\n")


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"RPS_ROCK_PIN": "gp2", "RPS_PAPER_PRESSED": "High", "RPS_DEBOUNCE_MS": "20"}, None),
        ({"RPS_ROCK_PIN": "GP14", "RPS_PAPER_PIN": "GP13", "RPS_BRAIN": ""}, None),
        ({"RPS_ROCK_PIN": "GP15"}, "RPS_ROCK_PIN"),
        ({"RPS_PAPER_PRESSED": "hard"}, "RPS_PAPER_PRESSED"),
        ({"RPS_COLOUR": "red"}, "RPS_COLOUR"),
    ],
)
def test_settings_come_from_the_environment_and_the_buttons_follow(
    play, monkeypatch, settings, complaint
):
    for key, value in settings.items():
        monkeypatch.setenv(key, value)
    printed = play("--taps", "WSSSRPS")[1]
    assert "".join(re.findall("player=(.)", printed)).endswith("RPS")
    assert re.findall(r"RPS_\w+", printed)[:1] == ([complaint] if complaint else [])


def test_a_damaged_save_is_copied_before_play_replaces_it(play, tmp_path):
    save = tmp_path / "game"
    play("--taps", "RPS", "--save", save)
    damaged = save.read_bytes()[:20] + b"?" + save.read_bytes()[21:]
    save.write_bytes(damaged)
    _, printed, error = play("--taps", "WRR", "--save", save)
    assert "Save damaged" in printed
    copy = next(file for file in paths.data_folder().rglob("*") if file.is_file())
    assert str(copy) in error
    assert copy.read_bytes() == damaged
    assert find_snapshot(save.read_bytes())


def test_two_simulators_cannot_share_a_save(play, tmp_path):
    with SaveFile(tmp_path / "game"):
        assert "is in use" in play("--taps", "R", "--save", tmp_path / "game")[2]


def test_with_no_desktop_it_plays_in_the_terminal_until_the_input_closes():
    for keys, last_round in (("r\np\r\n", "round=2 player=P"), ("\x1bOPs", "round=3 player=S")):
        with start() as game:
            printed, error = game.communicate(keys, timeout=60)
        assert (game.returncode, error) == (0, "")
        assert last_round in printed
        assert "\u28ff" in printed  # A full block of Braille dots.


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot signal one child")
def test_ctrl_c_ends_it_cleanly(play):
    # A shell starts a background job with SIGINT ignored, and the game would inherit that.
    with start(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as game:
        game.stdin.write("r")
        game.stdin.flush()
        assert game.stdout.readline().startswith("ready")
        assert game.stdout.readline().startswith("round=1")
        game.send_signal(signal.SIGINT)
        assert (game.wait(60), game.stderr.read()) == (0, "")
    assert "rounds=1" in play("--taps", "", "--save", paths.simulator_save())[1]


ECHO = """\
from rps.brains import Brain

class MyBot(Brain):  # Zo\xeb's.
    last = 2

    def choose(self):
        return self.last

    def observe(self, player_move, machine_move):
        self.last = player_move
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_brain_in_a_file_plays_from_anywhere(play, tmp_path, monkeypatch, encoding):
    (tmp_path / "Echo.py").write_text(ECHO, encoding)
    printed = play("--brain", tmp_path / "Echo.py", "--taps", "RPS")[1]
    assert printed.startswith("ready brain=Echo.py ")
    assert re.findall("machine=(.)", printed) == ["S", "R", "P"]
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RPS_BRAIN", "Echo.py")
    assert play("--taps", "RPS")[1] == printed


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.py", None, "cannot read"),
        ("slip.py", ECHO + "def", "slip.py, line 11: SyntaxError"),
        ("bot.py", "output = 'R'", "plays only in `rps arena`"),
        ("_echo.py", ECHO, "rename _echo.py"),
    ],
)
def test_a_file_that_is_no_brain_is_refused(play, tmp_path, name, content, cause):
    if content:
        (tmp_path / name).write_text(content, "utf-8")
    status, printed, error = play("--brain", tmp_path / name, "--taps", "R")
    assert (status, printed, cause in error) == (1, "", True)


def test_the_log_is_written_from_the_current_folder(play, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RPS_MATCH", "5")
    monkeypatch.setenv("RPS_LOG_FILE", "class 4/Zo\xeb #1.csv")
    assert "there is no folder class 4" in play("--taps", "R", "--save", "a")[2]
    (tmp_path / "class 4").mkdir()
    (tmp_path / "rock.py").write_text(ECHO.replace("self.last\n", "0\n"), "utf-8")
    for save in "ab":
        play("--brain", "rock.py", "--taps", "PPPPP", "--save", save)
    # Each run is a new machine, so each has a header and a visitor-1 of its own.
    rows = (tmp_path / "class 4" / "Zo\xeb #1.csv").read_text().splitlines()[1::2]
    assert [row.split(",")[2:] for row in rows] == [["PPPPP", "RRRRR", "win"]] * 2


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_settings_file_in_the_current_folder_works_as_on_a_board(play, folder, encoding):
    text = 'RPS_MATCH = 3\r\nRPS_BRAIN = \u201cRock\u201d\r\nRPS_LOG_FILE = "/\xe9t\xe9.csv"\r\n'
    (folder / "settings.toml").write_bytes(text.encode(encoding))
    (folder / "brains").mkdir()
    (folder / "brains" / "rock.py").write_text(ECHO.replace("self.last\n", "0\n"), "utf-8")
    assert play("--taps", "PPP", "--save", "a")[2] == "Using the settings.toml in this folder.\n"
    assert (folder / "\xe9t\xe9.csv").read_text().endswith("visitor-1,rock.py,PPP,RRR,win\n")


def test_the_environment_wins_over_the_file_whose_mistakes_are_named(play, folder, monkeypatch):
    (folder / "settings.toml").write_text('# Mine\n\nRPS_BRAIN = "random"\nRPS_MACH = 3')
    monkeypatch.setenv("RPS_EXIBIT", "on")
    monkeypatch.setenv("RPS_BRAIN", "veteran")
    printed = play("--taps", "")[1]
    assert "Line 4: RPS_MACH is not a setting. Did you mean RPS_MATCH?" in printed
    assert "In the environment, RPS_EXIBIT is not a setting. Did you mean RPS_EXHIBIT?" in printed
    assert "ready brain=veteran" in printed


def test_another_programs_settings_are_passed_over_and_too_many_of_ours_refused(play, folder):
    (folder / "settings.toml").write_text("[default]\n" + "debug = true\n" * 1000)
    assert play("--taps", "") == (0, "ready brain=classic rounds=0\n", "")
    (folder / "settings.toml").write_text("RPS_MATCH = 3\n" * 1000)
    assert "over 8192 bytes" in play("--taps", "")[2]


def test_a_file_that_is_no_log_is_spared_and_the_log_goes_beside_it(play, folder, monkeypatch):
    monkeypatch.setenv("RPS_LOG_FILE", "marks.csv")
    (folder / "marks.csv").write_text("name,mark\n")
    play("--taps", "RP", "--save", "a")
    assert (folder / "marks.csv").read_text() == "name,mark\n"
    assert ",RP," in (folder / "marks-2.csv").read_text()


@pytest.mark.parametrize(("options", "brightest"), [([], 0), (["--fullscreen"], 255)])
def test_a_projector_neither_dims_nor_sleeps(play, folder, options, brightest):
    play("--taps", "R" + "W" * 125, "--png", "a.png", *options)
    assert Image.open(folder / "a.png").convert("L").getextrema()[1] == brightest


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("script", [["--taps", "PPPPPPPPP"], ["--png", "../a.png"]])
def test_without_a_save_a_script_writes_no_log(play, folder, monkeypatch, script):
    (folder / "work").mkdir()
    monkeypatch.chdir("work")
    monkeypatch.setenv("RPS_LOG_FILE", "games.csv")
    assert play(*script, "--match", 3)[0] == 0
    assert files_in(folder / "work") == files_in(paths.data_folder()) == {}


def test_the_file_that_notepad_makes_is_named(play, folder):
    (folder / "settings.toml.txt").write_text("RPS_MATCH = 3")
    assert "I do not read settings.toml.txt." in play("--taps", "")[1]


def test_a_huge_save_is_refused_unread(play, folder):
    with open("film", "wb") as file:
        file.write(b"RPS\0")
        file.truncate(10**8)
    assert "bytes at most" in play("--taps", "R", "--save", "film")[2]


def test_the_length_of_a_match_is_just_for_now(play, folder):
    def shown(*options):
        play("--save", "game", "--png", "a.png", *options)
        return Glass(lambda: Image.open("a.png"))

    assert shown("--taps", "HPSPS").shows("first to 50")
    assert shown("--match", 3).shows("first to 3")
    assert shown().shows("first to 50")


@pytest.fixture
def drive(folder):
    payload.write_folder(builds.load("pico-ssd1306-32"), folder / "drive")
    return folder / "drive"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def test_a_drive_gives_its_board_artwork_and_settings_and_is_not_written_to(play, drive):
    edit(drive / "settings.toml", "# RPS_GREETING", "RPS_GREETING")
    edit(drive / "settings.toml", "# RPS_LOG_FILE", "RPS_LOG_FILE")
    edit(drive / "lib/rps/art/hands.txt", "." * 32, "#" * 32)
    before = files_in(drive)
    assert play("--drive", drive, "--png", "a.png")[0] == 0
    glass = Glass(lambda: Image.open("a.png"))
    assert (glass.layout.height, glass.shows("Happy birthday!")) == (32, True)
    assert glass.dots()[0].startswith("#" * 32)
    play("--drive", drive, "--taps", "RPS", "--save", "game")
    assert files_in(drive) == before


def test_a_drive_gives_its_classic_and_its_brains_for_that_run_only(play, drive):
    ours = play("--taps", "RPSRPS", "--seed", 1)
    classic = drive / "lib/rps/brains/classic.py"
    classic.write_text(classic.read_text() + "\nClassic.choose = lambda self: 1\n")
    (drive / "brains").mkdir()
    (drive / "brains" / "echo.py").write_text(ECHO, "utf-8")
    before = files_in(drive)
    assert play("--drive", drive, "--taps", "RPSRPS")[1].count("machine=P") == 6
    menu = "".join(f"HS{'P' * steps}S" for steps in range(7))
    assert "brain=echo.py" in play("--drive", drive, "--taps", menu)[1]
    assert play("--taps", "RPSRPS", "--seed", 1) == ours
    assert files_in(drive) == before


def test_mistakes_on_a_drive_are_named_with_their_lines(play, drive):
    edit(drive / "lib/rps/art/hands.txt", "." * 32, "." * 31)
    edit(drive / "lib/rps/brains/classic.py", '"""', "oops(\n")
    status, printed, _ = play("--drive", drive, "--taps", "WPWPWPWPWPR")
    assert (status, "player=R" in printed) == (0, True)
    assert "art/hands.txt, line 4: A row is 32 wide, and this is 31." in printed
    assert re.search(r"Brain trouble: classic.py, line \d", printed)
    assert "has no lib/rps folder" in play("--drive", drive / "lib", "--taps", "")[2]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_drives_settings_must_be_readable_by_a_board(play, drive, encoding):
    (drive / "settings.toml").write_text('RPS_GREETING = "Zo\xeb"', encoding)
    assert "save it as UTF-8" in play("--drive", drive, "--taps", "")[2]
