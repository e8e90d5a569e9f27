import pytest

from rps_tools.flash import drives, uf2
from support.computer import PICO, boot_out, tree, uf2_file

PAGE = "https://circuitpython.org/board/{}/"


def circuitpython(board_id=PICO, version="10.0.0", family=uf2.RP2040):
    # The banner lies across two blocks, as it may in a real file.
    strings = f"Adafruit CircuitPython {version} on 2025-10-01\0{board_id}\0"
    return uf2_file(bytes(240) + strings.encode() + bytes(300), family)


def plug_bootloader(computer, board_line="RPI-RP2", banner="UF2 Bootloader v3.0"):
    info = f"{banner}\nModel: A board\nBoard-ID: {board_line}\n"
    return computer.mount("BOOT", {"INFO_UF2.TXT": info.encode()})


def download(computer, content):
    path = computer.folder / "download.uf2"
    path.write_bytes(content)
    return path


@pytest.mark.parametrize(
    ("board_line", "options", "board_ids"),
    [
        ("ESP32S3-FeatherRevTFT-revC", [], ["adafruit_feather_esp32s3_reverse_tft"]),
        ("ESP32S2-FeatherRevTFT-revB", [], ["adafruit_feather_esp32s2_reverse_tft"]),
        ("SAMD51P19A-WioTerminal-v0", [], ["seeeduino_wio_terminal"]),
        ("RP2350", [], ["raspberry_pi_pico2", "raspberry_pi_pico2_w"]),
        ("RPI-RP2", ["--board", "macropad"], ["adafruit_macropad_rp2040"]),
        ("RPI-RP2", ["--board", "pico-ssd1306"], [PICO, "raspberry_pi_pico_w"]),
    ],
)
def test_the_download_page_is_given(computer, board_line, options, board_ids):
    drive = plug_bootloader(computer, board_line)
    message = computer.fails("flash", *options)
    pages = [word for word in message.split() if word.startswith("https:")]
    assert pages == [PAGE.format(board_id) for board_id in board_ids]
    assert list(tree(drive)) == ["INFO_UF2.TXT"]


def test_an_unknown_bootloader_gets_the_list_of_downloads(computer):
    plug_bootloader(computer, "nRF52840-Something")
    assert "https://circuitpython.org/downloads" in computer.fails("flash")


def test_uf2_is_installed_and_the_machine_follows_on_the_new_drive(computer):
    bystander = computer.plug_drive(name="OTHER")
    drive = plug_bootloader(computer)
    file = download(computer, circuitpython())

    def restart():
        assert (drive / "firmware.uf2").read_bytes() == file.read_bytes()
        computer.partitions.pop()
        computer.plug_drive()

    computer.clock.on_sleep = restart
    command = ("flash", "--board", "pico-ssd1306", "--uf2", file)
    computer.succeeds(*command)
    assert "code.py" in tree(computer.folder / "CIRCUITPY")
    assert tree(bystander) == {"boot_out.txt": boot_out()}

    del computer.partitions[0]
    assert "has CircuitPython 10.0.0 already" in computer.succeeds(*command)


def test_a_drive_that_never_comes_back(computer):
    plug_bootloader(computer)
    file = download(computer, circuitpython())
    message = computer.fails("flash", "--board", "pico-ssd1306", "--uf2", file)
    assert "no CIRCUITPY drive appeared" in message


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"<html>Not found</html>", "not a whole UF2 file"),
        (b"", "not a whole UF2 file"),
        (circuitpython()[:1024], "not a whole UF2 file"),
        (uf2_file(b"MicroPython v1.29"), "is not CircuitPython"),
        (circuitpython(version="8.2.10"), "too old"),
        (circuitpython("raspberry_pi_pico2", family=uf2.RP2350), "for another chip"),
        (circuitpython("adafruit_macropad_rp2040"), "wrong board"),
        (circuitpython("some_other_board"), "a board that has no build"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_wrong_file_is_refused_before_it_is_copied(computer, content, expected):
    drive = plug_bootloader(computer)
    file = download(computer, content)
    assert expected in computer.fails("flash", "--board", "pico-ssd1306", "--uf2", file)
    assert list(tree(drive)) == ["INFO_UF2.TXT"]


def test_dry_run_copies_nothing(computer):
    drive = plug_bootloader(computer)
    file = download(computer, circuitpython("adafruit_macropad_rp2040"))
    assert "and then macropad" in computer.succeeds("flash", "--uf2", file, "--dry-run")
    assert list(tree(drive)) == ["INFO_UF2.TXT"]


def test_uf2_needs_the_bootloader(computer):
    drive = computer.plug_drive(version="9.1.4")
    file = download(computer, circuitpython())
    assert "hold BOOTSEL" in computer.fails("flash", "--board", "pico-ssd1306", "--uf2", file)
    assert "leave out --port" in computer.fails("flash", "--port", "board0", "--uf2", file)
    assert list(tree(drive)) == ["boot_out.txt"]


@pytest.mark.parametrize(("chip", "family"), [("S2", uf2.ESP32_S2), ("S3", uf2.ESP32_S3)])
@pytest.mark.parametrize(
    ("bootloader", "version", "refusal"),
    [
        ("0.18.2 - tinyusb (0.40.0)", "10.0.0", "0.33 or newer, and this board has 0.18"),
        ("0.9.4", "11.0.0", "this board has 0.9"),
        ("", "10.0.0", "does not give its version"),
        ("0.18.2", "9.2.9", None),
        ("0.33.0-dirty", "10.0.0", None),
        ("1.0.0", "10.0.0", None),
    ],
)
def test_circuitpython_10_needs_a_recent_bootloader_on_a_reverse_tft(
    computer, chip, family, bootloader, version, refusal
):
    banner = f"TinyUF2 Bootloader {bootloader}"
    drive = plug_bootloader(computer, f"ESP32{chip}-FeatherRevTFT-revC", banner)
    board_id = f"adafruit_feather_esp32{chip.lower()}_reverse_tft"
    file = download(computer, circuitpython(board_id, version, family))
    assert (refusal or "no CIRCUITPY drive appeared") in computer.fails("flash", "--uf2", file)
    assert (drive / "firmware.uf2").exists() == (refusal is None)


def test_circuitpython_is_not_copied_twice_at_once(computer):
    drive = plug_bootloader(computer)
    file = download(computer, circuitpython("adafruit_macropad_rp2040"))
    with drives.exclusive(drive):
        assert "another `rps flash`" in computer.fails("flash", "--uf2", file)
    assert list(tree(drive)) == ["INFO_UF2.TXT"]


def test_the_wio_terminals_way_in_is_given(computer):
    assert "flick a Wio Terminal's power switch" in computer.fails("flash")
