"""What `rps flash` does to a board's files. Each test runs on a drive and again over serial."""

import itertools
import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from rps.save_format import COPY_SIZE
from rps_tools.common import builds
from rps_tools.flash import manifest, payload, settings, spare
from rps_tools.flash.drive_target import DriveTarget
from rps_tools.flash.serial_target import SerialTarget
from rps_tools.flash.target import PARTIAL, Space
from support.computer import PICO, put, tree

MINE = b"print('a year of my life')\n"
# A small release: the installer does not care what the files say, and the tests are quicker.
RELEASE = {
    "lib/adafruit_ticks.py": b"ticks",
    "lib/adafruit_display_text/__init__.py": b"text",
    "lib/adafruit_display_text/label.py": b"label",
    "lib/rps/__init__.py": b"",
    "lib/rps/rules.py": bytes(range(256)) * 9,
    "lib/rps/brains/classic.py": b"classic",
    "lib/rps_board.py": b"board",
    "safemode.py": b"safe",
    "code.py": b"game",
}
REAL_FILES = payload.files


@pytest.fixture
def release(monkeypatch):
    files = dict(RELEASE)
    monkeypatch.setattr(payload, "files", lambda build: dict(files))
    return files


@pytest.fixture(params=["drive", "serial"])
def board(request, computer, release):
    command = ["flash", "--board", "pico-ssd1306", "--source"]
    if request.param == "drive":
        return SimpleNamespace(drive=computer.plug_drive(), flash=command, target=DriveTarget)
    fake = computer.plug_serial()
    fake.board_id = PICO
    command += ["--port", "board0"]
    return SimpleNamespace(drive=fake.drive, flash=command, target=SerialTarget)


def program(drive):
    """The drive without the files that every installation has."""
    ours = ("boot_out.txt", "boot.py", "boot.txt", settings.NAME, manifest.PATH, *spare.FILES)
    return {path: content for path, content in tree(drive).items() if path.lower() not in ours}


def watch_writes(monkeypatch, board, fail_at=None):
    written, write = [], board.target.write

    def watched(target, path, content):
        if len(written) == fail_at:
            raise KeyboardInterrupt
        written.append(path)
        write(target, path, content)

    monkeypatch.setattr(board.target, "write", watched)
    return written


def test_the_real_firmware_is_installed_with_code_py_last(computer, board, monkeypatch):
    monkeypatch.setattr(payload, "files", REAL_FILES)
    written = watch_writes(monkeypatch, board)
    assert "written and read back" in computer.succeeds(*board.flash)
    assert program(board.drive) == REAL_FILES(builds.load("pico-ssd1306"))
    assert written[-2:] == ["boot.py", "code.py"]
    assert computer.backups() == []


def test_only_what_differs_is_written_again(computer, board, monkeypatch):
    computer.succeeds(*board.flash)
    written = watch_writes(monkeypatch, board)
    assert "up to date" in computer.succeeds(*board.flash)
    (board.drive / "lib/rps/rules.py").unlink()
    assert "1 file written and read back, 8 identical" in computer.succeeds(*board.flash)
    assert written == ["lib/rps/rules.py"]


def test_someone_elses_project_is_backed_up_or_left_alone(computer, board):
    replaced = {
        "code.py": MINE,
        "boot.py": b"b",
        "safemode.py": b"their safemode",
        "lib/adafruit_ticks.py": b"an older version",
        "settings.toml": b'\xef\xbb\xbf# home\r\nCIRCUITPY_WIFI_SSID = "caf\xc3\xa9"\r\n',
    }
    left = {"main.py": b"m", "lib/neopixel.mpy": b"n", "notes/été.txt": b"t"}
    put(board.drive, replaced | left)
    output = computer.succeeds(*board.flash)
    assert computer.backups() == [replaced]
    assert str(next((computer.data / "backups").iterdir())) in output
    assert program(board.drive) == RELEASE | left
    assert (board.drive / "settings.toml").read_bytes().startswith(replaced["settings.toml"])
    assert "Your boot.py stays" in output
    assert "Your main.py stays" in output


def test_whatever_would_shadow_ours_is_moved_to_the_backup(computer, board):
    shadows = {
        path: f"it's {path}".encode()
        for path in (
            "code.txt",
            "rps.py",
            "rps/deep/er.py",
            "rps_board.mpy",
            "adafruit_ticks.mpy",
            "adafruit_display_text/label.py",
            "lib/rps.py",
            "lib/adafruit_ticks.mpy",
            "lib/adafruit_ticks/__init__.py",
            "lib/adafruit_display_text/label.mpy",
            "lib/rps/rules/__init__.py",
            "lib/rps/brains",
            "code.py/odd.txt",
        )
    }
    put(board.drive, shadows)
    (board.drive / "lib/rps_board").mkdir()  # Even an empty folder wins an import.
    computer.succeeds(*board.flash)
    assert computer.backups() == [shadows]
    assert program(board.drive) == RELEASE
    folders = {path.name for path in board.drive.rglob("*") if path.is_dir()}
    assert folders == {"lib", "adafruit_display_text", "rps", "brains", "rps_spare", "one", "two"}
    assert not (board.drive / "rps").exists()


def test_names_are_matched_without_regard_to_case(computer, board):
    theirs = {"CODE.PY": MINE, "Code.TXT": b"older", "LIB/Adafruit_Ticks.mpy": b"compiled"}
    put(board.drive, theirs)
    computer.succeeds(*board.flash)
    assert computer.backups() == [theirs]
    assert sorted(path.lower() for path in program(board.drive)) == sorted(RELEASE)
    assert "up to date" in computer.succeeds(*board.flash)


def test_an_upgrade_removes_our_stale_files_and_backs_up_nothing(computer, board, release):
    old = {"lib/rps/gone/old.py": b"old", "lib/adafruit_old.py": b"driver"}
    release.update(old | {"code.py": b"the last release"})
    computer.succeeds(*board.flash)
    release.clear()
    release.update(RELEASE)
    computer.succeeds(*board.flash)
    assert program(board.drive) == RELEASE
    assert not (board.drive / "lib/rps/gone").exists()
    assert computer.backups() == []


def test_edits_to_our_files_are_backed_up_and_a_brain_of_ones_own_stays(computer, board, release):
    release["lib/adafruit_old.py"] = b"driver"
    computer.succeeds(*board.flash)
    del release["lib/adafruit_old.py"]
    edits = {"lib/rps/rules.py": b"RULES", "lib/rps/brains/mine.py": MINE}
    put(board.drive, edits | {"lib/adafruit_old.py": b"my fix"})
    assert "Your lib/rps/brains/mine.py stays" in computer.succeeds(*board.flash)
    staying = {"lib/rps/brains/mine.py": MINE, "lib/adafruit_old.py": b"my fix"}
    assert program(board.drive) == RELEASE | staying
    computer.succeeds(*board.flash)
    assert computer.backups() == [edits]


@pytest.mark.parametrize("path", ["lib/rps/brains/classic.py", "lib/rps/art/hands.txt"])
class TestAnEditedFile:
    @pytest.fixture(autouse=True)
    def edit(self, computer, board, release, path):
        release[path] = b"our version"
        computer.succeeds(*board.flash)
        put(board.drive, {path: MINE})

    def test_stays_until_a_release_changes_that_same_file(self, computer, board, release, path):
        for version in (b"2", b"3"):
            release["lib/rps/rules.py"] = version
            assert f"Your edited {path} is kept" in computer.succeeds(*board.flash)
            assert (program(board.drive), computer.backups()) == (release | {path: MINE}, [])
        release[path] = b"our next version"
        output = computer.succeeds(*board.flash)
        assert f"{path} moves to the backup. This release has changed that file" in output
        assert f"Backed up {path} to {computer.data}" in output
        assert (program(board.drive), computer.backups()) == (release, [{path: MINE}])

    def test_stays_when_the_list_is_lost(self, computer, board, release, path):
        (board.drive / manifest.PATH).unlink()
        for _ in range(2):
            assert "is kept" in computer.succeeds(*board.flash)
        assert program(board.drive) == release | {path: MINE}

    def test_goes_to_the_backup_with_fresh(self, computer, board, release, path):
        computer.succeeds(*board.flash, "--fresh")
        assert (program(board.drive), computer.backups()) == (release, [{path: MINE}])

    def test_is_not_one_that_was_cut_short(self, computer, board, release, path):
        put(board.drive, {path: b"our ver"})
        assert "edited" not in computer.succeeds(*board.flash)
        assert program(board.drive) == release


@pytest.mark.parametrize("left", [None, 0, 150])
def test_a_list_that_is_lost_or_cut_short_is_made_whole(computer, board, left):
    computer.succeeds(*board.flash)
    before, listed = tree(board.drive), board.drive / manifest.PATH
    listed.unlink()
    if left is not None:
        listed.write_bytes(before[manifest.PATH][:left])
    (board.drive / "lib/rps/rules.py").unlink()
    computer.succeeds(*board.flash)
    assert (tree(board.drive), computer.backups()) == (before, [])


def test_a_board_file_whose_only_copy_is_on_the_board_never_becomes_ours(computer, board, release):
    release["lib/rps_board.py"] = MINE  # As with --board DRIVE/lib/rps_board.py
    put(board.drive, {"lib/rps_board.py": MINE})
    put(computer.folder, {"mine.py": builds.load("pico-ssd1306").source.encode()})
    computer.succeeds(*board.flash, "--board", computer.folder / "mine.py")
    release.update(RELEASE)
    computer.succeeds(*board.flash)
    assert computer.backups() == [{"lib/rps_board.py": MINE}]


def test_a_damaged_manifest_costs_nobody_a_file(computer, board):
    outside = computer.folder / "outside.txt"
    outside.write_bytes(b"")
    put(board.drive, {manifest.PATH: b"\xff\x00junk\n00000000 0 ../outside.txt\n", "a.py": MINE})
    computer.succeeds(*board.flash)
    assert program(board.drive) == RELEASE | {"a.py": MINE}
    assert outside.exists()


def test_a_run_cut_short_at_any_file_is_mended_by_the_next(computer, board, release, monkeypatch):
    release.update({"lib/rps/old.py": b"old", "lib/rps/rules.py": b"1", "lib/rps_board.py": b"2"})
    computer.succeeds(*board.flash)
    put(board.drive, {"code.py": MINE, "settings.toml": b"A = 1\n"})
    before = tree(board.drive)
    release.clear()
    release.update(RELEASE)
    with monkeypatch.context() as patch:
        steps = watch_writes(patch, board)
        computer.succeeds(*board.flash)
    after = tree(board.drive)
    assert len(steps) == 6
    for step in range(len(steps)):
        shutil.rmtree(computer.data)
        put(board.drive, before)
        with monkeypatch.context() as patch:
            watch_writes(patch, board, fail_at=step)
            assert "interrupted" in computer.fails(*board.flash)
        put(board.drive, {"rps_partial.tmp": b"half a fi"})
        assert (board.drive / "code.py").read_bytes() == MINE
        computer.succeeds(*board.flash)
        assert tree(board.drive) == after
        kept = set(itertools.chain.from_iterable(copy.items() for copy in computer.backups()))
        assert kept == {("code.py", MINE), ("settings.toml", b"A = 1\n")}


def test_a_file_that_does_not_read_back_fails_the_run(computer, board, monkeypatch):
    write = board.target.write
    monkeypatch.setattr(
        board.target,
        "write",
        lambda target, path, content: write(target, path, content.replace(b"label", b"lapel")),
    )
    assert "did not read back" in computer.fails(*board.flash)


def test_dry_run_shows_the_plan_and_changes_nothing(computer, board):
    put(board.drive, {"code.py": MINE, "code.txt": b"older"})
    before = tree(board.drive)
    output = computer.succeeds(*board.flash, "--dry-run")
    for line in ("back up code.py", "remove code.txt", "write lib/rps/rules.py"):
        assert line in output
    assert tree(board.drive) == before
    assert not computer.data.exists()


def test_nothing_is_written_if_the_backup_cannot_be_kept(computer, board):
    computer.data.write_text("a file where the folder should be")
    put(board.drive, {"code.py": MINE})
    assert "cannot keep a backup" in computer.fails(*board.flash)
    assert program(board.drive) == {"code.py": MINE}


def test_macos_companions_of_our_files_go_and_the_users_stay(computer, board, release):
    release["lib/rps/gone/old.py"] = b"old"
    computer.succeeds(*board.flash)
    del release["lib/rps/gone/old.py"]
    ours = [
        "._code.py",
        "lib/._rps",
        "lib/rps/._rules.py",
        "lib/rps/gone/._old.py",
        "lib/rps/._gone",
    ]
    theirs = dict.fromkeys(["notes.txt", "._notes.txt", "lib/._neopixel.mpy"], b"theirs")
    put(board.drive, dict.fromkeys(ours, b"attributes") | theirs)
    computer.succeeds(*board.flash)
    assert program(board.drive) == RELEASE | theirs
    assert not (board.drive / "lib/rps/gone").exists()
    assert computer.backups() == []


def test_companions_that_macos_adds_as_we_write_never_pile_up(computer, release, monkeypatch):
    drive, counts = computer.plug_drive(), []
    rename, make_folder = Path.replace, Path.mkdir

    def add_companion(path):
        path.with_name(f"._{path.name}").write_bytes(b"attributes")
        counts.append(len(list(drive.rglob("._*"))))

    def make_folder_and_companion(path, **options):
        make_folder(path, **options)
        if drive in path.parents:
            add_companion(path)

    monkeypatch.setattr(Path, "replace", lambda old, new: add_companion(rename(old, new)))
    monkeypatch.setattr(Path, "mkdir", make_folder_and_companion)
    computer.succeeds("flash", "--board", "pico-ssd1306", "--source")
    assert set(counts) == {1}
    assert program(drive) == RELEASE


def test_the_last_rename_is_flushed_where_no_folder_can_be_opened(computer, release, monkeypatch):
    entry, flushed = computer.plug_drive() / "code.py", []

    def as_on_windows(descriptor):
        flushed.append(entry.exists() and os.path.samestat(os.fstat(descriptor), entry.stat()))

    monkeypatch.setattr(os, "fsync", as_on_windows)
    computer.succeeds("flash", "--board", "pico-ssd1306", "--source")
    assert any(flushed)


@pytest.mark.parametrize(
    ("name", "content", "warned"),
    [
        ("boot.py", b"from microcontroller import nvm\nnvm[0] = 0\n", True),
        ("BOOT.TXT", b"\xef\xbb\xbf# flag\r\nmicrocontroller.nvm[0] = 0  # caf\xe9\r\n", True),
        ("boot.py", b"# flag\rnvm[0] = 0\r", True),
        ("boot.py", b"import storage  # Not nvm.\nenvmap = 1\n", False),
    ],
)
def test_a_boot_py_that_uses_nvm_is_warned_of_and_kept(computer, board, name, content, warned):
    put(board.drive, {name: content})
    for _ in range(2):
        assert (f"Warning: your {name} uses nvm" in computer.succeeds(*board.flash)) == warned
    assert (board.drive / name).read_bytes().endswith(content)


def spare_on(drive):
    return {path: content for path, content in tree(drive).items() if path.startswith(spare.FOLDER)}


def test_a_first_install_makes_the_spare_behind_a_bounded_filler(computer, board, monkeypatch):
    extend, filled = board.target.extend, []
    monkeypatch.setattr(board.target, "extend", lambda *a: filled.append(a[2]) or extend(*a))
    assert "the spare and " in computer.succeeds(*board.flash)
    assert (spare_on(board.drive), sum(filled)) == (spare.FILES, 512 * 1024)
    assert "up to date" in computer.succeeds(*board.flash)
    assert sum(filled) == 512 * 1024


def test_a_run_that_was_cut_short_in_the_spare_is_finished_by_the_next(computer, board):
    put(board.drive, dict.fromkeys((PARTIAL, "rps_spare.tmp", "rps_spare.new/one/copy"), b"half"))
    computer.succeeds(*board.flash)
    assert (program(board.drive), spare_on(board.drive)) == (RELEASE, spare.FILES)


def test_an_upgrade_keeps_the_spare_and_never_lists_it(computer, board, monkeypatch):
    used = dict.fromkeys(spare.COPIES, b"\1" * COPY_SIZE) | {"rps_spare/fence": b"old"}
    put(board.drive, used)
    entries, listed = board.target.entries, []
    monkeypatch.setattr(board.target, "entries", lambda t, f: listed.append(f) or entries(t, f))
    computer.succeeds(*board.flash, "--fresh")
    assert (listed, computer.backups(), spare_on(board.drive)) == ([""], [], used)


@pytest.mark.parametrize("fail_at", [None, 0, 1, 2])
def test_a_wrecked_spare_is_set_aside_and_its_good_copy_carried_over(
    computer, board, monkeypatch, fail_at
):
    rounds = b"\1" * COPY_SIZE
    put(board.drive, {"rps_spare/one/nonsense/x": b"", spare.COPIES[1]: rounds})
    if fail_at is not None:
        with monkeypatch.context() as patch:
            watch_writes(patch, board, fail_at)
            assert "interrupted" in computer.fails(*board.flash)
    assert "set aside as rps_spare.damaged1" in computer.succeeds(*board.flash)
    aside = {"rps_spare.damaged1/one/nonsense/x": b""}
    assert spare_on(board.drive) == spare.FILES | dict.fromkeys(spare.COPIES, rounds) | aside


def test_with_room_for_the_game_alone_it_installs_that_and_says_so(computer, board, monkeypatch):
    monkeypatch.setattr(board.target, "space", lambda target: Space(60 * 1024, 512))
    assert "no room for a spare" in computer.succeeds(*board.flash)
    assert (program(board.drive), spare_on(board.drive)) == (RELEASE, {})


def test_a_settings_file_of_erased_flash_is_backed_up_and_replaced(computer, board):
    erased = {settings.NAME: b'RPS_BRAIN = "random"\n'.ljust(900, b"\xff")}
    put(board.drive, erased)
    assert "is erased flash" in computer.succeeds(*board.flash)
    assert computer.backups() == [erased]
    assert tree(board.drive)[settings.NAME] == settings.new_file(builds.load("pico-ssd1306"))


@pytest.mark.parametrize("log", ["games.csv", "fair/day 1.csv", "lib/rps/games.csv"])
def test_the_game_log_is_never_touched(computer, board, release, monkeypatch, log):
    computer.succeeds(*board.flash)
    setting = f'RPS_LOG_FILE = "/{log}"\n'.encode()
    put(board.drive, {log: b"1,classic,RPS,PSR\n", settings.NAME: setting})
    before = (board.drive / log).stat()
    release["code.py"] = b"the next release"
    computer.succeeds(*board.flash)
    after = (board.drive / log).stat()
    assert (after.st_ino, after.st_ctime_ns) == (before.st_ino, before.st_ctime_ns)
    assert program(board.drive) == release | {log: b"1,classic,RPS,PSR\n"}
