import csv
import errno
import io
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from rps_tools import recordings
from rps_tools.classroom import lesson_log, report
from rps_tools.classroom.lesson_log import LessonLog
from rps_tools.cli import main
from rps_tools.common import files, paths
from rps_tools.simulator import terminal
from rps_tools.simulator.controls import DOWN, UP
from rps_tools.simulator.window import Window, pygame
from support import pupil

FOLDER = Path("7B")
FIRST, LAST = DOWN + "\n", UP + "\n"  # These keys pick from the list of names.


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


def test_whoever_picks_anothers_name_leaves_a_finished_match_as_it_was(lesson):
    lesson("--match", 3, keys=lambda ada: ada.take_turn("Ada\n", "rps"))
    (hers,) = logged()
    lesson("--match", 3, keys=lambda bo: bo.keys(FIRST + "ss"))
    assert logged() == [hers, ("Ada", "SS", "unfinished")]


def test_a_masher_reaches_no_menu_no_second_match_and_nobody_elses_turn(lesson):
    def mash(one):
        one.keys("Ada\n")
        assert not one.glass.shows("menu")
        one.keys("rps123" * 30)
        assert (one.controls.card.text, one.game.brain_name) == ("Ada", "veteran")

    lesson("--brain", "veteran", "--match", 3, keys=mash)
    assert len(logged()) == 1


@pytest.mark.parametrize(
    ("name", "retyped"),
    [("José", "jose"), ("Anne-Marie", "Anne Marie"), ("Sophie", "Sofie"), ("Zoë", "ZOE\u0308")],
)
def test_a_name_that_is_retyped_differently_is_offered_and_enter_alone_takes_nobody(
    lesson, name, retyped
):
    def play(one):
        one.keys(f"{name}\nr\x1bOla\np\x1b{retyped}\n\n")
        assert one.controls.card.rows == (name, "I am new")
        one.keys(FIRST + "s")

    lesson(keys=play)
    assert logged() == [(name, "RS", "unfinished"), ("Ola", "P", "unfinished")]


def test_a_second_sam_adds_a_letter_and_finds_both_sams_on_his_next_turn(lesson):
    def play(one):
        one.keys("Sam\nr\x1b" + "Sam" + LAST + "B" + LAST + "p\x1b" + "Sam\n")
        assert one.controls.card.rows == ("Sam", "Sam B", "I am new")
        one.keys(DOWN + FIRST + "s")

    lesson(keys=play)
    assert logged() == [("Sam", "R", "unfinished"), ("Sam B", "PS", "unfinished")]


def test_a_long_list_scrolls(lesson):
    names = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]

    def play(one):
        one.keys("".join(f"{name}\nr\x1b" for name in names))
        assert "more" in one.controls.card.note
        one.keys(UP)
        assert "> Hal <" in terminal.page(one.controls, 80, 24, True).plain
        one.controls.pick(0)
        one.keys("p")

    lesson(keys=play)
    assert logged()[2] == ("Cy", "RP", "unfinished")


@pytest.mark.parametrize("name", ["Priscilla", "Spring", "Sam", "Hal", "Оля"])
@pytest.mark.parametrize("away_ms", [3000, 21_000])
def test_a_name_typed_into_a_match_that_was_left_adds_nothing_to_it(lesson, name, away_ms):
    def play(one):
        one.keys("Ada\nrrps")
        one.controls.run(away_ms)
        one.controls.takes_letter("LEFT SHIFT", "")  # A window tells of this key too.
        one.keys(name + "\np\x1b" + FIRST)
        assert one.game.match.rounds == 4

    lesson(keys=play)
    assert logged() == [("Ada", "RRPS", "unfinished"), (name, "P", "unfinished")]


def test_last_moves_that_spell_the_next_name_by_chance_stay(lesson):
    lesson(keys=lambda one: one.keys("Ada\nspr\x1bPriscilla\nr"))
    assert logged() == [("Ada", "SPR", "unfinished"), ("Priscilla", "R", "unfinished")]


def test_a_script_may_wait_as_long_as_it_likes(lesson):
    lesson("--player", "Ada", "--taps", "R" + "W" * 25 + "P")
    assert logged() == [("Ada", "RP", "unfinished")]


def test_a_stray_letter_undoes_no_round_and_moves_make_no_pupil(lesson):
    def play(one):
        one.keys("Sam\nr")
        one.controls.run(3000)
        one.keys("sa" + FIRST + "p")
        one.controls.run(21_000)
        one.keys("rpr\n")
        assert "Those are moves" in one.controls.card.note

    lesson(keys=play)
    assert logged() == [("Sam", "RSP", "unfinished")]


def test_two_mias_are_told_apart_by_the_words_on_their_screens(lesson, monkeypatch, capsys):
    banners = []
    for laptop, taps in ("otter-4215a058", "rr"), ("maple-f74a422a", "ps"):
        monkeypatch.setattr("platform.node", lambda laptop=laptop: laptop)
        monkeypatch.setattr(lesson_log, "new_log_name", lambda laptop=laptop: f"{laptop}.csv")
        lesson(
            keys=lambda mia, t=taps: (mia.keys("Mia\n" + t), banners.append(mia.controls.banner))
        )
    assert banners == ["Mia at laptop otter", "Mia at laptop maple"]
    assert main(["report", str(FOLDER), "-o", "class.html"]) == 0
    assert "Passed over" not in capsys.readouterr().out
    body = Path("class.html").read_text("utf-8").partition("</style>")[2]
    assert ">Mia (otter)<" in body
    assert not re.search("4215a058|--join", body)


@pytest.mark.parametrize(
    ("hours_ago", "answer", "pupils"), [(1, "y\n", [2]), (1, "\nn\n", [1, 1]), (25, "", [1, 1])]
)
def test_the_teacher_is_asked_about_a_recent_lesson(monkeypatch, hours_ago, answer, pupils):
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    assert main(["lesson", "lesson-2020-01-01", "--player", "Ada", "--taps", "R"]) == 0
    then = time.time() - 3600 * hours_ago
    os.utime(LessonLog(Path("lesson-2020-01-01")).path, (then, then))
    pupil.seat(monkeypatch, lambda bo: bo.keys("Bo\nr"))
    assert main(["lesson"]) == 0
    assert [len(LessonLog(folder).names()) for folder in Path().glob("lesson-*")] == pupils


def test_a_second_class_on_one_day_has_its_own_folder_and_a_script_is_not_asked(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    for name in "Ada", "Cy":
        assert main(["lesson", "--player", name, "--taps", "R"]) == 0
    pupil.seat(monkeypatch, lambda bo: bo.keys("Bo\nr"))
    assert (main(["lesson"]), main(["lesson"])) == (0, 1)  # Nobody answers the second time.
    folders = sorted(Path().glob("lesson-*"))
    assert [LessonLog(folder).names() for folder in folders] == [["Ada", "Cy"], ["Bo"]]


def test_a_match_goes_on_after_a_restart_and_the_brain_remembers_in_the_next(lesson):
    seen = []

    def state(one):
        game = one.game
        seen.append((bytes(game.current_brain().counts), vars(game.match).copy()))

    lesson(keys=lambda one: (one.keys("Ada\n" + "rrpsrprrpsrs"), state(one)))
    lesson(keys=lambda one: (one.keys(FIRST), state(one), one.finish_match("r"), state(one)))
    lesson(keys=lambda one: (one.keys(FIRST), state(one), one.keys("p")))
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
        assert "\n[b]" + "x" * 17 + "_\n\nBegin your name with a letter." in page

    assert "Nobody played" in lesson(keys=play)
    assert not FOLDER.exists()


def test_another_laptop_keeps_to_a_log_of_its_own(lesson, monkeypatch):
    for laptop in "abab":
        monkeypatch.setattr("platform.node", lambda laptop=laptop: laptop)
        assert "1 pupil," in lesson("--player", "Ada", "--taps", "RP" if laptop == "a" else "S")
    games = recordings.read(FOLDER)
    assert sorted(game.player_moves for game in games) == [b"\0\1\0\1", b"\2\2"]


@pytest.mark.parametrize("meanwhile", [False, True])
@pytest.mark.parametrize(("separator", "encoding"), [(", ", "utf-8"), (";", "cp1252")])
def test_a_teachers_edits_stay_in_the_one_log(lesson, meanwhile, separator, encoding):
    """The teacher saves a copy that was opened before the last rounds were played."""

    def opened():
        (log,) = FOLDER.glob("*.csv")
        header, _, mended, last = csv.reader(log.read_text("utf-8-sig").splitlines())
        rows = [
            [*map(str.title, header), "mark"],
            [" "],
            ["Zoë", *mended[1:], "good"],
            ["Omar", *last[1:]],
        ]
        text = "".join(separator.join(row) + "\r\n" for row in rows)
        return lambda: log.write_bytes(text.encode(encoding))

    def play(one):
        one.keys("asdf\nrp\x1b" + "Zoo\nsspr\x1b" + "omra\nr")
        if meanwhile:
            save = opened()
            one.keys("p\x1b" + "Bo\ns\x1b" + DOWN * 2 + FIRST)
            save()
            one.keys("sr")

    lesson(keys=play)
    if not meanwhile:
        opened()()
        lesson(keys=lambda one: one.keys(FIRST + "psr\x1b" + "Bo\ns"))
    assert [row[:2] for row in logged()] == [("Zoë", "SSPR"), ("Omar", "RPSR"), ("Bo", "S")]
    (log,) = FOLDER.glob("*.csv")
    assert '"good"' in log.read_text("utf-8")


def test_a_log_that_an_edit_has_spoilt_is_not_written_over(lesson):
    def play(one):
        one.keys("Ada\nr")
        (log,) = FOLDER.glob("*.csv")
        log.write_bytes(spoilt := log.read_bytes() + b"My notes\n")
        one.keys("ps")
        assert ("Row 3 of" in one.controls.card.note, log.read_bytes()) == (True, spoilt)
        log.rename("notes.csv")
        one.keys("\n")

    lesson(keys=play)
    assert logged() == [("Ada", "RP", "unfinished")]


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
                first_row = window._case.rows(1)[0].center
                send(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=first_row)
            tap(pygame.K_s, ord("я"))
            assert one.controls.card.text == "Я_"
        assert not send(pygame.KEYDOWN, key=pygame.K_c, mod=pygame.KMOD_LCTRL)
        pygame.quit()

    lesson(keys=play)
    assert logged() == [("Юля", "SS", "unfinished")]
