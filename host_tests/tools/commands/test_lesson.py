import csv
import errno
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from rps_tools import recordings
from rps_tools.classroom import report
from rps_tools.classroom.lesson_log import LessonLog
from rps_tools.cli import main
from rps_tools.common import files, paths
from rps_tools.simulator import terminal
from rps_tools.simulator.window import Window, pygame
from support import pupil

FOLDER = Path("7B")


@pytest.fixture(autouse=True)
def lesson(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, keys=None, status=0):
        pupil.seat(monkeypatch, keys)
        assert main(["lesson", str(FOLDER), "--seed", "1", *map(str, arguments)]) == status
        return "".join(capsys.readouterr())

    return run


def logged():
    return [(row.player, row.player_moves, row.result) for row in LessonLog(FOLDER).rows]


def test_pupil_after_pupil_meets_an_empty_brain_and_gets_a_card(lesson):
    names = ["Ada", "Maximiliana-Wolfgang", "李明", "محمد", 'a;=1,"<b>', "Quinn"]

    def play(one):
        for name in names:
            one.keys(name + "\n")
            assert not any(one.game.current_brain().counts)
            one.take_turn("", "r")

    printed = lesson("--match", 3, keys=play)
    log, page = sorted(FOLDER.iterdir())
    assert (f"Wrote {page}: 6 pupils" in printed, "round=" in printed) == (True, False)
    assert [game.player for game in recordings.read(log)] == names
    assert {result for *_, result in logged()} <= {"win", "loss"}
    assert "&lt;b&gt;" in page.read_text("utf-8")


def test_a_script_plays_one_match_to_20_against_classic_whatever_the_settings(lesson, monkeypatch):
    monkeypatch.setenv("RPS_BRAIN", "random")
    Path("settings.toml").write_text("RPS_MATCH = 3")
    printed = lesson("--player", "Ada", "--taps", "HOHPS" + "R" * 60)
    (row,) = LessonLog(FOLDER).rows
    assert (row.opponent, row.result, row.player_moves[:3]) == ("classic", "loss", "PSR")
    assert (printed.count("result=loss"), printed.count("round=")) == (20, len(row.player_moves))


def own_brain(name, choice):
    lines = ["from rps.brains import Brain", "class Own(Brain):", "    seen = 0"]
    lines += [
        "    def observe(self, *moves): self.seen += 1",
        f"    def choose(self): return {choice}",
    ]
    Path(name).write_text("\n".join(lines))
    return name


@pytest.mark.parametrize("taps", ["RRR", "PSSS", "RP"])
def test_its_log_has_the_cells_that_a_machine_would_write(lesson, monkeypatch, taps):
    options = ["--brain", own_brain("=my-own.py", 1), "--match", "3", "--player", "ADA"]
    for part in taps[0], taps[1:]:
        lesson(*options, "--taps", part)
    monkeypatch.setenv("RPS_LOG_FILE", "games.csv")
    assert main(["play", "--save", "save", *options, "--taps", taps]) == 0
    ours, machines = (
        list(csv.reader(path.read_text("utf-8-sig").splitlines()))
        for path in (*FOLDER.glob("*.csv"), Path("games.csv"))
    )
    assert (ours, len(ours)) == (machines, 2)


def test_a_brain_that_cannot_start_is_refused_before_anyone_plays(lesson):
    printed = lesson("--brain", own_brain("own.py", "1 // 0"), status=1)
    assert "own.py, line 5: ZeroDivisionError" in printed
    assert "own.py cannot play a lesson" in printed


def test_the_rounds_of_a_stand_in_are_not_put_down_to_the_brain_that_failed(lesson):
    brain = own_brain("own.py", "1 if self.seen < 3 else 1 // 0")
    lesson("--brain", brain, "--player", "Ada", "--taps", "P" * 20)
    rows = LessonLog(FOLDER).rows
    assert [row.opponent for row in rows] == ["own.py", "random"]
    assert set(rows[0].opponent_moves) == {"P"}


def test_whoever_answers_yes_leaves_a_finished_match_as_it_was(lesson):
    lesson("--match", 3, keys=lambda ada: ada.take_turn("Ada\n", "rps"))
    (hers,) = logged()
    lesson("--match", 3, keys=lambda bo: bo.keys("ada\nyss"))
    assert logged() == [hers, ("Ada", "SS", "unfinished")]


def test_a_masher_reaches_no_menu_no_second_match_and_nobody_elses_turn(lesson):
    def mash(one):
        one.keys("Ada\n")
        assert not one.glass.shows("menu")
        one.keys("hoqrps123" * 25)
        assert (one.controls.card.text, one.game.brain_name) == ("Ada", "veteran")

    lesson("--brain", "veteran", "--match", 3, keys=mash)
    assert len(logged()) == 1


def test_a_name_that_comes_again_is_asked_about(lesson):
    def play(one):
        one.keys("Zoë\nrr\x1b" + " ZOE\u0308 \n\n")
        assert one.controls.card.heading == "Is that you again?"
        one.keys("nB\np\x1b" + "zoë\nys")

    lesson(keys=play)
    assert logged() == [("Zoë", "RRS", "unfinished"), ("ZOË B", "P", "unfinished")]


def test_a_match_goes_on_after_a_restart_and_the_brain_remembers_in_the_next(lesson):
    seen = []

    def state(one):
        game = one.game
        seen.append((bytes(game.current_brain().counts), vars(game.match).copy()))

    lesson(keys=lambda one: (one.keys("Ada\n" + "rrpsrprrpsrs"), state(one)))
    lesson(keys=lambda one: (one.keys("Ada\ny"), state(one), one.finish_match("r"), state(one)))
    lesson(keys=lambda one: (one.keys("Ada\ny"), state(one), one.keys("p")))
    assert seen[0] == seen[1]
    assert seen[0][1]["forecasts"] > 0
    assert (seen[3][0], seen[3][1]["rounds"]) == (seen[2][0], 0)
    assert [result for *_, result in logged()] == ["loss", "unfinished"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((name, "Begin your name with a letter") for name in ("", " ", "=1+1", "@a", "007")),
        ("a" * 21, "room for 20"),
        *((name, "real name") for name in ("a\x1b[2J", "a\u202eb", "Visitor-1")),
    ],
)
def test_what_is_no_name_is_refused(lesson, name, cause):
    assert cause in lesson(f"--player={name}", "--taps", "R", status=1)
    assert not FOLDER.exists()


def test_whatever_is_typed_stays_text_in_the_terminal(lesson):
    def play(one):
        one.keys("[b]\x07\x9b\u202e\u2190" + "x" * 30 + "\n")
        page = terminal.page(one.controls, 80, 24, True).plain
        assert "\n[b]" + "x" * 17 + "\n\nBegin your name with a letter." in page

    assert "Nobody played" in lesson(keys=play)
    assert not FOLDER.exists()


def test_another_laptop_keeps_to_a_log_of_its_own(lesson, monkeypatch):
    for laptop in "abab":
        monkeypatch.setattr("platform.node", lambda laptop=laptop: laptop)
        assert "1 pupil," in lesson("--player", "Ada", "--taps", "RP" if laptop == "a" else "S")
    games = recordings.read(FOLDER)
    assert sorted(game.player_moves for game in games) == [b"\0\1\0\1", b"\2\2"]


@pytest.mark.parametrize("meanwhile", [False, True])
def test_a_log_that_the_teacher_has_added_to_is_left_alone(lesson, meanwhile):
    edited = {}

    def add_a_column(*_):
        (log,) = FOLDER.glob("*.csv")
        edited[log] = log.read_bytes().replace(b"\r\n", b",mine\r\n")
        log.write_bytes(edited[log])

    def play(one):
        if meanwhile:
            add_a_column()
        one.keys("Bo\np")

    lesson("--player", "Ada", "--taps", "RPSSPRRSPPSRRPS")
    if not meanwhile:
        add_a_column()
    lesson(keys=play)
    assert all(log.read_bytes() == content for log, content in edited.items())
    games = recordings.read(FOLDER)
    assert sorted((game.player, len(game.player_moves)) for game in games) == [
        ("Ada", 15),
        ("Bo", 1),
    ]


def test_play_waits_while_the_log_cannot_be_written_and_no_round_is_lost(lesson, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(errno.EACCES, "Permission denied")

    def play(one):
        one.keys("Ada\nr")
        with monkeypatch.context() as locked:
            locked.setattr(files, "write", refuse)
            one.keys("pss")
            assert "Permission denied" in one.controls.card.note
        one.keys("\nr")
        assert logged() == [("Ada", "RPR", "unfinished")]
        shutil.rmtree(FOLDER)
        FOLDER.touch()
        one.keys("s")

    assert "the whole log is in" in lesson(keys=play, status=1)
    assert recordings.read(paths.data_folder() / "backups")[0].player_moves == b"\0\1\0\2"


def test_after_a_kill_the_log_has_every_round_and_the_lesson_opens_again(lesson):
    command = [sys.executable, "-m", "rps_tools", "lesson", str(FOLDER), "--terminal"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as laptop:
        laptop.stdin.write(b"Ada\nrps")
        laptop.stdin.flush()
        deadline = time.monotonic() + 60
        while logged() != [("Ada", "RPS", "unfinished")] and time.monotonic() < deadline:
            time.sleep(0.05)
        assert "already open" in lesson(status=1)
        laptop.kill()
    lesson("--player", "ada", "--taps", "R")
    assert logged() == [("Ada", "RPSR", "unfinished")]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no hang-up")
def test_closing_the_terminal_writes_the_report_however_often_it_is_signalled(lesson, monkeypatch):
    write = report.write

    def hang_up(*_):
        os.kill(os.getpid(), signal.SIGHUP)

    monkeypatch.setattr(report, "write", lambda *where: hang_up() or write(*where))
    assert "1 round" in lesson(keys=lambda one: (one.keys("Ada\nr"), hang_up()), status=130)


def test_in_the_window_a_name_is_typed_and_only_the_teacher_can_leave(lesson, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")

    def play(one):
        window = Window(one.controls)

        def send(kind, **details):
            pygame.event.post(pygame.event.Event(kind, **details))
            return window.step(10)

        def tap(*keys):
            for key in keys:
                assert send(pygame.KEYDOWN, key=key)
                assert send(pygame.KEYUP, key=key)

        for _ in range(2):
            tap(pygame.K_ESCAPE, pygame.K_ESCAPE, pygame.K_q)
            send(pygame.TEXTINPUT, text="Юляx")
            tap(pygame.K_BACKSPACE, pygame.K_RETURN)
            if one.controls.card:
                send(
                    pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=window.buttons[1].center
                )
            tap(pygame.K_q, pygame.K_s)
        assert not send(pygame.KEYDOWN, key=pygame.K_c, mod=pygame.KMOD_LCTRL)
        pygame.quit()

    lesson(keys=play)
    assert logged() == [("Юля", "SS", "unfinished")]
