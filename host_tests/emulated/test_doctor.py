"""`rps doctor` against each fault that it names, with a stand-in for the person at the bench."""

import re
from contextlib import contextmanager

import pytest
from mpremote.transport_serial import SerialTransport

from benchmarks.rig import BUZZER, PIXELS, READY, SOUND_AND_LIGHTS, flashed_pico
from rps_tools.cli import main
from rps_tools.common import builds
from rps_tools.doctor import buttons, display, extras
from rps_tools.doctor.board_scripts import BoardScripts
from rps_tools.doctor.prompter import Prompter
from rps_tools.emulator.pico import Pico
from rps_tools.flash import payload, settings
from rps_tools.link import repl
from support.doctor import pico_wiring
from support.emulated import (
    BOOT_MS,
    EVERY_BOARD,
    MACROPAD,
    PAPER,
    PICO,
    PICO_W,
    ROCK,
    SCISSORS,
    wiring,
)
from support.saves import nvm_after

LED = 25
SECRET = b'CIRCUITPY_WIFI_PASSWORD = "hunter2"\n'
IDLE = {"code.py": b""}


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """The emulator is slow, and the stand-in is quick."""
    monkeypatch.setattr(repl, "ANSWER", 180)
    monkeypatch.setattr(repl, "HANDSHAKE", 60)
    monkeypatch.setattr(repl, "GAME_START", 180)
    monkeypatch.setattr(buttons, "PATIENCE_MS", 500)
    monkeypatch.setattr(buttons, "QUIET_MS", 250)


def switch(*gpios, rest=None, down=0, bounce_ms=1):
    """Three presses, as steps of pins, level and milliseconds."""
    edge = [(gpios, down, bounce_ms), (gpios, rest, bounce_ms)]
    return [*edge, (gpios, down, 60), (gpios, rest, 60)] * 3


class Builder:
    """Presses what is asked for, and answers from what the emulated parts really do."""

    interactive = True

    def __init__(self, pico, presses=None, strip="GRB", buzzer=BUZZER, sounds_while_low=False):
        self.pico, self.strip = pico, strip
        self.buzzer, self.sounds_while_low = buzzer, sounds_while_low
        presses = presses or map(switch, wiring().buttons)
        self.presses = dict(zip(("rock", "paper", "scissors"), presses, strict=True))
        self.ever_high = set()

    def take_the_keyboard(self, monkeypatch):
        monkeypatch.setattr(Prompter, "tell", lambda _, request: self.tell(request))
        monkeypatch.setattr("builtins.input", self.ask)

    def tell(self, request):
        self.tones_before = len(self.pico.tones(self.buzzer))
        if asked := re.search(r"Press (\w+)", request):
            with self.pico._engine.lock:  # Or the pty's thread would stretch the times.
                for gpios, level, ms in self.presses[asked[1]]:
                    for gpio in gpios:
                        self.pico.pin(gpio, level)
                    self.pico.run(ms)

    def ask(self, question, answers=()):
        pico = self.pico
        self.ever_high |= {gpio for gpio in range(30) if pico.output(gpio)}
        if "beeps" in question:
            if self.sounds_while_low and not pico.output(self.buzzer):
                return "goes on"
            return "beeps" if pico.tones(self.buzzer)[self.tones_before :] else "nothing"
        if "NeoPixels" in question:
            return self.colour()
        if "frame" in question:
            return "yes" if self.sees_a_frame() else "no"
        if "white" in question:
            return "no" if any(map(pico.output, (6, 7, 8))) else "yes"
        return "yes" if pico.output(13 if pico.board_id == MACROPAD else LED) else "no"

    def colour(self):
        writes = self.pico.pixel_writes(19 if self.pico.board_id == MACROPAD else PIXELS)
        data = writes[-1].data if writes else b""
        lit = {self.strip[at % len(self.strip)] for at, level in enumerate(data) if level}
        return {"": "dark", "R": "red", "G": "green"}.get("".join(lit), "mixed")

    def sees_a_frame(self):
        glass = self.pico.screen().convert("L")
        width, height = glass.size
        rim = [(x, y) for x in range(width) for y in (0, height - 1)]
        rim += [(x, y) for x in (0, width - 1) for y in range(height)]
        return all(map(glass.getpixel, rim)) and not glass.getpixel((width // 2, 5))


def doctor(capsys, board, *arguments):
    """Its exit status, all that it printed, and its report with each finding on one line."""
    status = main(["doctor", "--port", board.port, *arguments])
    output = capsys.readouterr().out
    report = re.sub(r"\n? +", " ", output.split("```")[1]) if "```" in output else ""
    return status, output, report


@pytest.mark.boards(*EVERY_BOARD)
def test_a_good_build_is_found_good_and_left_as_it_was(plug, capsys, monkeypatch):
    build = wiring().build
    text = settings.new_file(builds.load(build)) + SECRET + SOUND_AND_LIGHTS * (build != "macropad")
    with flashed_pico(build, {"settings.toml": text}, nvm=nvm_after("RPSP")) as pico:
        pico.run(BOOT_MS, READY)
        board, before = plug(pico), pico.flash_operations()
        builder = Builder(pico)
        builder.take_the_keyboard(monkeypatch)
        _, output, report = doctor(capsys, board)
        troubles = re.findall(r"^(?:note|FAULT).*", report, re.M)
        if pico.board_id == PICO_W:  # With no radio, the emulator cannot show its LED or a strip.
            troubles = [trouble for trouble in troubles if not trouble.startswith("FAULT Lights")]
        assert not troubles, output
        for fact in (f"It is {build}.", "Rounds played: 4.", "ok Scissors", "ok Buzzer"):
            assert fact in report
        seconds, free = re.search(r"takes ([\d.]+) s, and leaves ([\d,]+) bytes", report).groups()
        assert 0.2 < float(seconds) < 3
        assert 25_000 < int(free.replace(",", "")) < 150_000
        assert 5 < int(re.search(r"picture takes (\d+) ms", report)[1]) < 200
        assert "hunter2" not in output
        assert board.port not in report
        assert "ok Game It is running again." in report
        assert pico.flash_operations() == before
        if pico.board_id != PICO:
            return
        assert builder.ever_high == {LED}
        assert [gpio for gpio in range(23) if pico.tones(gpio)] == [BUZZER]
        assert [gpio for gpio in range(23) if pico.pixel_writes(gpio)] == [PIXELS]
        assert board.play("R") == [("5", "R")]


def test_ctrl_c_at_any_stage_leaves_the_game_running_and_the_memory_alone(
    plug, capsys, monkeypatch
):
    send = SerialTransport.exec_raw_no_follow
    with flashed_pico(nvm=nvm_after("RPSP")) as pico:
        pico.run(BOOT_MS, READY)
        board, before = plug(pico), pico.flash_operations()
        monkeypatch.setattr("rps_tools.doctor.files.judge", lambda *_: [])  # It is slow.
        for moment in ("repr(scan(", "repr(listen(", "repr(measure("):

            def interrupted(transport, code, moment=moment):
                send(transport, code)
                if moment in code:  # The board is now busy with it.
                    raise KeyboardInterrupt

            monkeypatch.setattr(SerialTransport, "exec_raw_no_follow", interrupted)
            assert doctor(capsys, board, "--unattended")[0] == 130
            assert board.wait_for("ready").endswith("rounds=4")
        assert pico.flash_operations() == before
        assert board.play("P") == [("5", "P")]


def test_faults_in_the_files_the_settings_and_the_save(plug, capsys, tmp_path):
    payload.write_folder(builds.load("pico-ssd1306"), tmp_path, compiled=True)
    (tmp_path / "lib/rps/machine.mpy").unlink()
    (tmp_path / "lib/rps/app.mpy").write_bytes((tmp_path / "lib/rps/app.mpy").read_bytes()[:512])
    (tmp_path / "lib (1)").mkdir()
    (tmp_path / "adafruit_debouncer.py").write_text("# Another version.")
    (tmp_path / "boot.py").write_text("import microcontroller\nmicrocontroller.nvm.alice\n")
    (tmp_path / "settings.toml").write_text(
        'RPS_BRIAN = "alice"\nRPS_LOG_FILE = "/home/alice/log"\nRPS_BUZZER_PIN = "GP13"\n'
    )
    nvm = bytearray(nvm_after("RPSP"))
    nvm[20] ^= 1
    with Pico(tmp_path, nvm=bytes(nvm)) as pico:
        pico.pin(PAPER, 0)
        pico.run(2500)
        before = pico.nvm()
        status, output, report = doctor(capsys, plug(pico), "--unattended")
        assert pico.nvm() == before
    for finding in (
        "FAULT Save It is damaged",
        "note Files A copy of lib",
        "FAULT Files Missing: lib/rps/machine.mpy.",
        "FAULT Files Damaged: lib/rps/app.mpy.",
        "note Files Running in place of the game's own: adafruit_debouncer.py.",
        "FAULT boot.py It uses nvm",
        "note boot.py It ended with an error.",
        "FAULT Settings RPS_LOG_FILE has a value",
        "FAULT Settings RPS_BUZZER_PIN has a value",
        "FAULT Settings A line is not understood.",
        "FAULT Settings CIRCUITPY_PYSTACK_SIZE is not set.",
        "note Display It was not tried",
        "FAULT Paper Stuck or inverted",
        "FAULT Game It stops as it starts",
    ):
        assert finding in report, output
    assert "Did you mean RPS_BRAIN?" in output
    assert (status, "alice" in report) == (1, False)


def test_a_game_that_cannot_get_ready(plug, capsys, monkeypatch):
    monkeypatch.setattr("rps_tools.doctor.files.judge", lambda *_: [])  # It is slow.
    program = b"import time\nwhile True:\n    print('Hello, alice')\n    time.sleep(1)\n"
    monkeypatch.setattr(repl, "GAME_START", 8)  # It will pass in full.
    with flashed_pico(files={"code.py": program}) as pico:
        pico.run(1500)
        status, output, report = doctor(capsys, plug(pico), "--unattended")
    assert "FAULT Game It does not get ready." in report, output
    assert (status, "alice" in report) == (1, False)


def test_a_bare_board_in_safe_mode(plug, capsys, tmp_path):
    (tmp_path / "code.py").write_text(
        "import microcontroller as m, supervisor\n"
        "if not m.nvm[0] == 7:\n"
        "    m.nvm[0] = 7\n"
        "    m.on_next_reset(m.RunMode.SAFE_MODE)\n"
        "    m.reset()\n"
    )
    with Pico(tmp_path) as pico:
        pico.run(3500)
        board = plug(pico)
        _, output, report = doctor(capsys, board, "--unattended")
        for finding in ("in safe mode", "another program's data", "not installed", "no pin was"):
            assert finding in report, output
        board.wait_for("Press any key")
        _, output, report = doctor(capsys, board, "--unattended", "--board", "macropad")
        assert "safe mode" not in report
        assert "FAULT Build It is macropad, which is for another board." in report, output
        _, output, report = doctor(capsys, board, "--unattended", "--board", "pico-ssd1306")
        for finding in ("It answers at 0x3C", "could not be opened (ImportError)", "ok Rock"):
            assert finding in report, output


@pytest.fixture(scope="module")
def bench(plug):
    """One board for the faults of wiring. No game runs on it, which saves time."""
    with flashed_pico(files=IDLE) as pico:
        pico.run(1500)
        yield plug(pico)


@contextmanager
def visit(board):
    with repl.connect(board.port) as link:
        yield BoardScripts(link)


def found(findings):
    return [f"{finding.verdict} {finding.fact} {finding.advice}" for finding in findings]


@pytest.mark.parametrize(
    ("wires", "expected"),
    [
        ({"display": False}, "FAULT Nothing that has power is on GP4 or GP5."),
        ({"scl": 9}, "FAULT The SCL wire does not reach GP5"),
        ({"sda": 8}, "FAULT The SDA wire does not reach GP4"),
        ({"sda": 5, "scl": 4}, "FAULT SDA and SCL are swapped."),
        ({"sda": 5, "scl": 4, "address": 0x3D}, "FAULT SDA and SCL are swapped."),
        ({"address": 0x27}, "FAULT Something answers at 0x27"),
        ({"address": 0x7F}, "FAULT Nothing answers"),
        ({"panel": "sh1106"}, "FAULT The test picture is wrong."),
        ({"address": 0x3D}, "ok The test picture is right."),
    ],
)
def test_the_display(bench, wires, expected):
    usual = {"display": True, "sda": 4, "scl": 5, "address": 0x3C, "panel": "ssd1306"}
    with bench.pico._engine.lock:
        bench.pico.power_cycle(**usual | wires)
        bench.pico.run(1500)
    with visit(bench) as probes:
        findings = found(display.check(probes, pico_wiring(), Builder(bench.pico)))
    assert findings[-1].startswith(expected)


@pytest.mark.parametrize(
    ("at_rest", "presses", "expected"),
    [
        (
            (None, None, None),
            (switch(PAPER), switch(ROCK), switch(SCISSORS, bounce_ms=12)),
            ("Swapped: it is on GP14", "Swapped: it is on GP13", r"Bouncing.*\n.*_MS = 1[678]"),
        ),
        (
            (0, 0, None),
            ([], switch(PAPER, rest=0, down=None), switch(SCISSORS, down=1)),
            ("Stuck: GP13", r'Inverted.*\n.*CONTACT = "closed"$', r'Inv.*\n.*PRESSED = "high"$'),
        ),
        (
            (None, None, None),
            ([], switch(PAPER, ROCK), [((SCISSORS,), 0, 60)]),
            ("Dead: no press reached GP13", "Joined", "Stuck: it does not always come back"),
        ),
    ],
)
def test_the_buttons(bench, at_rest, presses, expected):
    for gpio, level in zip((ROCK, PAPER, SCISSORS), at_rest, strict=True):
        bench.pico.pin(gpio, level)
    with visit(bench) as probes:
        findings = found(buttons.check(probes, pico_wiring(), Builder(bench.pico, presses)))
    for pattern, finding in zip(expected, findings, strict=True):
        assert re.match(f"FAULT {pattern}", finding), finding


@pytest.mark.parametrize(
    ("told", "parts", "lights", "buzzer"),
    [
        ({}, {"strip": "RGB", "sounds_while_low": True}, 'ORDER = "RGB"', 'ACTIVE = "low"'),
        ({}, {"strip": "GRBW", "buzzer": 17}, 'ORDER = "GRBW"', "makes no sound on GP16"),
        (
            {"strip_order": "RGBW", "buzzer_low": True},
            {"strip": "RGBW", "sounds_while_low": True},
            "ok The NeoPixels",
            "ok It works",
        ),
        ({"pins": {"PIXELS": "GP19", "BUZZER": "GP16"}}, {}, "are dark", "ok It works"),
    ],
)
def test_the_lights_and_the_buzzer(bench, told, parts, lights, buzzer):
    told = {"pins": {"PIXELS": "GP18", "BUZZER": "GP16"}, "strip_length": 6} | told
    plan = pico_wiring(**told)
    with visit(bench) as probes:
        extras.hush(probes, plan)
        assert bench.pico.output(BUZZER) == plan.buzzer_low
        findings = found(extras.check(probes, plan, Builder(bench.pico, **parts)))
    assert lights in findings[0]
    assert buzzer in findings[1]


def test_a_buzzer_that_shares_the_backlights_timer(plug):
    build = builds.load("pico-display")
    plan = pico_wiring(board_file=build.source, pins=build.module.PINS | {"BUZZER": "GP21"})
    with flashed_pico("pico-display", IDLE, panel="st7789") as pico:
        pico.run(1500)
        with visit(plug(pico)) as probes:
            findings = [f for p in (display, extras) for f in p.check(probes, plan, Builder(pico))]
    assert [finding.verdict for finding in findings] == ["ok", "ok", "ok", "FAULT"]
    assert "shares it with the backlight" in findings[-1].fact
