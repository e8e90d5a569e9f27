import pytest

from rps_tools.common import paths
from rps_tools.saves import memory
from support import flash
from support.computer import PICO_USB_ID, put
from support.nvm import EspNvm, Rp2Nvm
from support.saves import nvm_after
from support.serial_board import Nvm


def backup_after(moves):
    return memory.backup_bytes(memory.open_image(nvm_after(moves), "a test"))


BACKUP = backup_after("RPSPRRSP")


@pytest.fixture
def pico(computer):
    board = computer.plug_serial("pico", PICO_USB_ID)
    board.nvm = Nvm(nvm_after("RPSPRRSP"))
    return board


@pytest.fixture
def file(computer):
    return computer.folder / "my machine.rps"


def test_memory_moves_from_a_pico_to_an_esp32_to_the_simulator(computer, pico, file):
    esp32 = computer.plug_serial("esp32")
    assert "Rounds played: 8" in computer.succeeds("backup", file)
    assert file.read_bytes() == BACKUP
    computer.succeeds("restore", file, "--port", "esp32")
    assert esp32.nvm.content == memory.nvm_image(BACKUP) + bytes(4096)
    assert (pico.nvm.writes, esp32.nvm.writes) == (0, 1)

    file.unlink()
    computer.succeeds("backup", file, "--port", "esp32")
    computer.succeeds("restore", file, "--simulator")
    assert paths.simulator_save().read_bytes() == memory.nvm_image(BACKUP)
    assert pico.state == esp32.state == "game"
    assert computer.backups() == []


def test_a_restore_can_be_undone_with_the_copy_that_it_names(computer, pico, file):
    before = bytes(pico.nvm.content)
    file.write_bytes(backup_after("SS"))
    output = computer.succeeds("restore", file)
    assert pico.nvm.content != before
    computer.succeeds("restore", output.splitlines()[0].partition("kept as ")[2])
    assert pico.nvm.content == memory.nvm_image(BACKUP)


def test_restore_keeps_even_a_memory_that_it_cannot_read(computer, pico, file):
    pico.nvm = Nvm(b"calibration".ljust(4096))
    file.write_bytes(BACKUP)
    computer.succeeds("restore", file)
    computer.succeeds("restore", file)
    assert computer.backups() == [{"memory.rps": b"calibration".ljust(4096)}]
    assert pico.nvm.writes == 1


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (BACKUP[:40] + bytes([BACKUP[40] ^ 1]) + BACKUP[41:], "is damaged"),
        (BACKUP[:-1], "is damaged"),
        (BACKUP + b"\r\n", "is damaged"),
        (BACKUP[:4] + b"\x09" + BACKUP[5:], "newer version"),
        (b"Dear diary", "does not hold a save"),
        (b"", "is empty"),
        (BACKUP.ljust(5000), "too big"),
        (None, "cannot read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_board_untouched(computer, pico, file, content, expected):
    if content is not None:
        file.write_bytes(content)
    message = computer.fails("restore", file)
    assert expected in message
    assert str(file) in message
    assert pico.received == b""


def test_no_flipped_bit_lost_end_or_save_as_text_passes_for_a_backup(computer, file):
    places = range(0, len(BACKUP), 3)
    text = BACKUP.decode("latin1")
    for content in (
        *(BACKUP[:at] + bytes([BACKUP[at] ^ 1 << at % 8]) + BACKUP[at + 1 :] for at in places),
        *(BACKUP[:at] for at in places),
        *(text.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16")),
        BACKUP.replace(b"\0", b" "),
        BACKUP * 2,
    ):
        file.write_bytes(content)
        assert str(file) in computer.fails("restore", file, "--simulator")
    assert not paths.simulator_save().exists()


def test_noise_on_the_way_to_the_board_never_reaches_nvm(computer, pico, file):
    file.write_bytes(backup_after("SS"))
    pico.on_code = lambda code: code.replace("////", "///A", 1)
    assert "garbled" in computer.fails("restore", file)
    assert (pico.nvm.writes, pico.state) == (0, "game")


def test_a_write_that_does_not_read_back_is_reported(computer, pico, file):
    before = bytes(pico.nvm.content)
    file.write_bytes(backup_after("SS"))
    pico.nvm.worn_out = True
    assert "did not read back" in computer.fails("restore", file)
    assert computer.backups() == [{"memory.rps": before}]
    assert pico.state == "game"


def test_a_board_with_too_little_nvm(computer, pico, file):
    pico.nvm = Nvm(bytes(256))
    file.write_bytes(BACKUP)
    assert "256 bytes of nvm" in computer.fails("restore", file)
    assert pico.state == "game"


def test_restore_leaves_a_running_simulator_alone(computer, file):
    file.write_bytes(BACKUP)
    with memory.SaveFile(paths.simulator_save()):
        assert "in use" in computer.fails("restore", file, "--simulator")
    assert not paths.simulator_save().exists()


def test_backup_overwrites_no_unrelated_file(computer, pico, file):
    file.write_text("my thesis")
    assert "Choose another name" in computer.fails("backup", file)
    assert "it is a folder" in computer.fails("backup", computer.folder)
    assert "there is no folder" in computer.fails("backup", computer.folder / "missing" / "file")
    assert file.read_text() == "my thesis"
    assert pico.received == b""


def test_backup_keeps_the_earlier_backup_that_it_replaces(computer, pico, file):
    file.write_bytes(backup_after("SS"))
    assert "is kept as" in computer.succeeds("backup", file)
    assert file.read_bytes() == BACKUP
    assert computer.backups() == [{file.name: backup_after("SS")}]


def test_a_blank_or_damaged_memory_does_not_replace_a_good_backup(computer, pico, file):
    file.write_bytes(BACKUP)
    pico.nvm.content[9] ^= 1
    assert "is damaged" in computer.fails("backup", file)
    assert "is blank" in computer.fails("backup", file, "--simulator")
    assert file.read_bytes() == BACKUP
    assert pico.state == "game"


LOG = b"player,opponent,player_moves,opponent_moves,result\r\n"
ROW = b"visitor-1,classic,RRR,PPP,loss\r\n"


def test_backup_brings_the_logs_and_no_other_table(computer, pico, file):
    logs = {"games.csv": LOG + ROW * 100, "\xe9t\xe9 2.CSV": LOG}
    put(computer.folder / "pico", logs | {"marks.csv": b"name,mark", "._games.csv": LOG})
    assert computer.succeeds("backup", file).count("Copied the game log") == 2
    copies = {path.name: path.read_bytes() for path in computer.folder.glob("my machine-*")}
    assert copies == {f"my machine-{name}": content for name, content in logs.items()}


def test_an_earlier_copy_of_the_log_is_kept_unless_the_new_one_has_all_of_it(computer, pico, file):
    for content in (LOG, LOG + ROW * 2, LOG + ROW):
        put(computer.folder / "pico", {"games.csv": content})
        computer.succeeds("backup", file)
    assert computer.backups() == [{"my machine-games.csv": LOG + ROW * 2}]


def test_the_log_comes_even_if_the_memory_is_damaged(computer, pico, file):
    put(computer.folder / "pico", {"games.csv": LOG + ROW})
    pico.nvm.content[9] ^= 1
    assert "is damaged" in computer.fails("backup", file)
    assert (computer.folder / "my machine-games.csv").read_bytes() == LOG + ROW


@pytest.fixture
def logging(computer, pico):
    def logging(port):
        """A board with a spare and a log, whose save and drive are those of `pico`."""
        board = flash.Board(computer.folder / "pico", port, b'RPS_LOG_FILE = "Fair.csv"')
        put(board.folder, {"settings.toml": board.settings})
        board.power_on().play("SS")
        board.save()
        board.power_on().play("R" * 700 + "P" * 25)
        board.save()
        assert board.game.pending_log.bytes_in_spare
        pico.nvm.content, pico.on_reset = board.nvm.cells, board.power_on
        return board

    return logging


@pytest.mark.parametrize("port", [Rp2Nvm, EspNvm])
def test_a_backup_holds_what_only_the_spare_has_and_the_rounds_that_wait(
    computer, logging, file, port
):
    board = logging(port)
    assert "Rounds played: 727" in computer.succeeds("backup", file)
    copy = (computer.folder / "my machine-Fair.csv").read_bytes()
    assert copy == (board.power_on().folder / "Fair.csv").read_bytes()
    assert len(board.logged("Fair.csv")) == 727


@pytest.mark.parametrize("port", [Rp2Nvm, EspNvm])
def test_a_restore_reaches_the_spare_and_neither_loses_nor_repeats_a_row(
    computer, logging, file, port
):
    board = logging(port)
    file.write_bytes(BACKUP)
    output = computer.succeeds("restore", file)
    board.nvm.cells[:] = port().cells
    assert board.power_on().game.totals.rounds == 8
    computer.succeeds("restore", output.splitlines()[0].partition("kept as ")[2])
    assert (board.game.totals.rounds, board.logged("Fair.csv")) == (727, board.played)
