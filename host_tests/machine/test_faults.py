import inspect
import runpy
import sys
import time
from itertools import count
from types import SimpleNamespace

import pytest

from rps import save_format
from rps.brains.classic import Classic
from rps.game.records import Match
from rps_tools.common.paths import FIRMWARE
from rps_tools.simulator import chip
from support.nvm import PORTS, EspNvm, Rp2Nvm
from support.rig import Rig


def fail(monkeypatch, owner, name, times):
    real, failures = getattr(owner, name), iter(range(times))

    def failing(*arguments):
        if next(failures, None) is not None:
            raise ZeroDivisionError("a planted fault")
        return real(*arguments)

    monkeypatch.setattr(owner, name, failing)


@pytest.mark.parametrize(
    "miswire",
    [
        lambda bench: bench.plug_display(False),
        lambda bench: setattr(bench, "display_address", 0x20),
    ],
    ids=["unplugged", "nothing answers"],
)
def test_a_missing_display_is_explained_and_the_game_starts_once_it_is_there(miswire):
    rig, led = Rig(wire=miswire), set()
    for _ in range(4):
        rig.run(250)
        led.add(rig.bench.outputs["LED"])
    rig.tap("R")
    assert led == {True, False}
    assert "Connect SCL to GP5, SDA to GP4, VCC to 3V3 and GND to GND" in rig.console
    assert "ready" not in rig.console
    rig.bench.display_address = 0x3D
    rig.bench.plug_display(True)
    rig.tap("WP")
    assert (rig.played, rig.bench.outputs["LED"]) == ("P", False)
    assert rig.hands()[0] == "paper"


def test_a_display_unplugged_in_mid_game_loses_nothing():
    rig = Rig()
    rig.tap("RRRRRR")
    score = rig.game.match.wins, rig.game.match.losses
    rig.bench.plug_display(False)
    rig.tap("WPP")
    assert "No display" in rig.console
    rig.bench.plug_display(True)
    rig.tap("W")
    assert rig.shows_score(*score)
    rig.tap("S")
    assert rig.played == "RRRRRRS"


def blink(rig):
    rig.bench.plug_display(False)
    rig.bench.plug_display(True)


@pytest.mark.parametrize("board", ["pico-ssd1306", "pico-sh1106", "feather-sh1107"])
@pytest.mark.parametrize("idle_ms", [0, 29_850, 31_000, 121_000], ids=str)
def test_an_oled_that_loses_power_for_a_moment_comes_back(board, idle_ms):
    rig = Rig(board, settings=b"RPS_ROTATION = 180")
    rig.tap("R")
    rig.bench.advance(idle_ms)
    rig.run(10)
    blink(rig)
    rig.run(300)
    if idle_ms > 120_000:
        assert not any(rig.pixels())
        rig.press(0)
    assert any(rig.pixels())
    assert (rig.played, rig.bench.upside_down, "Oops" in rig.console) == ("R", True, False)


@pytest.mark.parametrize("status", [0xFF, 0x00, OSError(19, "No such device")], ids=repr)
def test_an_oled_whose_status_cannot_be_read_is_never_set_up_again_in_play(monkeypatch, status):
    def read(bus, address, buffer):
        if isinstance(status, OSError):
            raise status
        buffer[0] = status

    monkeypatch.setattr(chip.I2C, "readfrom_into", read)
    rig = Rig()
    display = rig.machine.app.screen.panel.display
    rig.tap("RWWPWW")
    assert (rig.played, rig.machine.app.screen.panel.display) == ("RP", display)


@pytest.mark.parametrize("from_power_on", [False, True])
def test_a_stuck_button_is_named_and_the_others_play_on(from_power_on):
    def jam(bench):
        bench.closed[1] = True

    rig = Rig(wire=jam if from_power_on else None)
    rig.bench.switch(1, True)
    rig.run(9000)
    assert rig.reads("The paper button is stuck.")
    rig.tap("RRS")
    rig.run(121_000)
    assert not any(rig.pixels())
    rig.bench.switch(1, False)
    rig.tap("WPP")
    assert rig.played == "RSP"


def test_a_failed_write_is_reported_once_and_made_good_later():
    rig = Rig()
    rig.tap("R")
    rig.nvm.fault = RuntimeError("Unable to write to nvm.")
    rig.tap("P")
    rig.press(0)  # Too soon to have read it.
    assert rig.shows("Could not save")
    rig.tap("WR" + "S" * 8)
    assert (rig.played, rig.console.count("Could not save")) == ("RP" + "S" * 8, 1)
    assert rig.nvm.writes < 7
    rig.nvm.fault = None
    rig.run(121_000)
    assert "rounds=10" in rig.power_cycle().console


@pytest.mark.parametrize("port", PORTS)
@pytest.mark.parametrize(
    ("owner", "name", "words"),
    [
        (Classic, "observe", "classic went wrong (ZeroDivisionError). Nothing is lost."),
        (Match, "add", "Oops Something went wrong, but nothing is lost."),
    ],
)
def test_a_crash_is_reported_and_play_goes_on_with_nothing_lost(
    monkeypatch, port, owner, name, words
):
    rig = Rig(nvm=port())
    rig.tap("RRRRR")
    fail(monkeypatch, owner, name, times=1)
    rig.tap("R")
    assert rig.reads(words)
    assert "a planted fault" in rig.console
    rig.tap("WPR")
    assert rig.shows("After ✊✊✊: 3 of 3 times")
    assert rig.game.player.moves == [7, 0, 0]


def test_a_brain_that_always_crashes_is_replaced_and_keeps_its_state(monkeypatch):
    rig = Rig()
    rig.tap("RRRRR")
    fail(monkeypatch, Classic, "choose", times=1000)
    rig = rig.power_cycle()
    assert rig.reads("classic went wrong (ZeroDivisionError). So random plays for now.")
    rig.tap("WPS")
    assert (rig.played, rig.console.count("Traceback")) == ("S", 1)
    monkeypatch.undo()
    rig = rig.power_cycle()
    rig.tap("R")
    assert rig.shows("After ✊✊✊: 2 of 2 times")


def test_a_brain_that_fits_only_a_cleared_heap_gives_way_to_the_stand_in(monkeypatch):
    rig = Rig()

    def choose(brain, real=Classic.choose):
        # The trial after a crash has all the heap to itself.
        if not any(frame.function == "sample_move" for frame in inspect.stack(0)):
            raise MemoryError
        return real(brain)

    monkeypatch.setattr(Classic, "choose", choose)
    rig.tap("R" + "WP" * 4)
    assert "ran out of memory. So random plays for now." in rig.console
    assert rig.game.brain_name == "random"


def test_a_fault_that_never_goes_away_does_not_flood_the_console(monkeypatch):
    rig = Rig()
    fail(monkeypatch, rig.machine.hardware.buttons, "poll", times=10**6)
    rig.run(10_000)
    assert 3 <= rig.console.count("Traceback") <= 13
    assert rig.game.player.brain == 0


def test_ctrl_c_reaches_the_repl_with_the_game_saved(monkeypatch):
    rig = Rig(nvm=EspNvm())
    rig.tap("RPS")

    def interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr(rig.machine.hardware.buttons, "poll", interrupt)
    with pytest.raises(KeyboardInterrupt):
        rig.machine.run()
    assert "rounds=3" in rig.power_cycle().console


def test_a_damaged_save_is_reported():
    rig = Rig()
    rig.tap("RPS")
    rig.nvm.cells[20] ^= 1
    rig = rig.power_cycle()
    assert rig.shows("Save damaged")
    rig.tap("WRR")
    assert rig.power_cycle().console == "ready brain=classic rounds=1\n"


@pytest.mark.parametrize(("taps", "kept"), [("RPS", True), ("HS", True), ("PS", False)])
def test_it_asks_before_replacing_a_newer_save(taps, kept):
    newer = save_format.MAGIC + b"\x63 from the future"
    rig = Rig(nvm=Rp2Nvm(newer))
    assert rig.reads("My save is from a newer version. Erase it?")
    rig.tap("W" + taps)
    rig.run(121_000)
    rig.machine.save_now()
    assert rig.nvm.cells.startswith(newer) == kept


@pytest.mark.parametrize(("reason", "resets"), [("BROWNOUT", 1), ("HARD_FAULT", 0)])
def test_safe_mode_restarts_after_a_brownout_only(monkeypatch, reason, resets):
    calls = []
    supervisor = SimpleNamespace(
        runtime=SimpleNamespace(safe_mode_reason=reason),
        SafeModeReason=SimpleNamespace(BROWNOUT="BROWNOUT"),
    )
    monkeypatch.setitem(sys.modules, "supervisor", supervisor)
    monkeypatch.setitem(
        sys.modules, "microcontroller", SimpleNamespace(reset=lambda: calls.append(1))
    )
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    memory = bytearray(256)
    monkeypatch.setitem(sys.modules, "alarm", SimpleNamespace(sleep_memory=memory))
    runpy.run_path(str(FIRMWARE / "safemode.py"))
    assert len(calls) == memory.count(b"dip!") == resets


def test_with_no_spare_one_notice_says_what_to_do_and_the_game_is_still_saved():
    rig = Rig(wire=lambda bench: setattr(bench, "has_spare", False))
    assert rig.reads("A power cut could wipe my memory. Run rps flash.")
    rig.tap("WRRP")
    assert (rig.console.count("No spare"), list(rig.bench.drive.iterdir())) == (1, [])
    assert rig.power_cycle().game.totals.rounds == len(rig.rounds) > 0


def test_a_settings_file_of_erased_flash_is_named():
    assert Rig(settings=b"\xff" * 900).reads("It is erased flash")


def test_an_esp32_with_no_gap_in_its_heap_says_so_sleeps_and_saves_later():
    rig = Rig(nvm=EspNvm())
    rig.tap("RPS")
    rig.nvm.has_gap = lambda: False
    rig.tap("HR")
    assert rig.shows("Could not save")
    rig.run(121_000)
    assert not any(rig.pixels())
    assert "Traceback" not in rig.console
    rig.nvm.has_gap = lambda: True
    rig.tap("P")
    rig.run(121_000)
    assert "rounds=3" in rig.power_cycle().console


@pytest.mark.parametrize("brain", ["classic", "actuary"])
def test_a_memory_error_at_any_call_ends_in_a_machine_whose_menu_opens(brain):
    def session(rig):
        rig.press(0)
        rig.press(0, 750)
        rig.press(0)

    def fail_at(place, calls):
        def trace(frame, event, argument):
            # A board's compiler and built-in modules are not traced here, so skip their stand-ins.
            if "firmware" in frame.f_code.co_filename and frame.f_back.f_code.co_name != "run":
                seen = calls.setdefault(frame.f_code, len(calls))
                if seen == place and calls.setdefault("failed", frame) is frame:
                    raise MemoryError

        return trace

    for place in count(0, 3):
        rig, calls = Rig(nvm=EspNvm(), brain=brain), {}
        sys.settrace(fail_at(place, calls))
        try:
            session(rig)
        finally:
            sys.settrace(None)
        if "failed" not in calls:
            break
        for _ in range(4):
            if not rig.shows("Menu  1/7"):
                rig.tap("H")
        assert rig.shows("Menu  1/7"), calls["failed"]
    assert place > 60


def test_a_fault_before_the_display_is_open_is_got_over(monkeypatch):
    rig = Rig(wire=lambda bench: bench.plug_display(False))
    fail(monkeypatch, rig.machine.hardware.buttons, "poll", times=2)
    rig.run(3000)
    rig.bench.plug_display(True)
    rig.tap("WWWPR")
    assert rig.played == "R"
    assert "AttributeError" not in rig.console


@pytest.mark.parametrize(("fault", "restarts"), [(None, True), (RuntimeError("nvm"), False)])
def test_with_no_ram_even_to_recover_it_starts_again_but_only_once_it_has_saved(
    monkeypatch, fault, restarts
):
    rig, rests = Rig(nvm=EspNvm()), []
    rig.tap("RPS")
    rig.nvm.fault = fault

    def no_ram(*arguments):
        raise MemoryError

    def stop():
        raise SystemExit

    def sleep(seconds):
        rests.append(seconds)
        if len(rests) > 5:
            raise KeyboardInterrupt

    monkeypatch.setattr(rig.machine.app, "step", no_ram)
    monkeypatch.setattr(rig.machine.app, "rebuild", no_ram)
    monkeypatch.setitem(vars(sys.modules["supervisor"]), "reload", stop)
    monkeypatch.setattr(time, "sleep", sleep)
    with pytest.raises(SystemExit if restarts else KeyboardInterrupt):
        rig.machine.run()
    assert ("rounds=3" in rig.power_cycle().console) == restarts


def test_the_table_comes_back_after_a_tidying_that_could_not_be_saved(tmp_path):
    rig = Rig(nvm=EspNvm(), drive=tmp_path, settings=b'RPS_LOG_FILE = "games.csv"')
    rig.play_draws(260)
    rig.nvm.has_gap = lambda: False
    rig.run(6000)
    assert rig.shows("Could not save")
    rig.tap("H")
    rig.run(6000)
    assert rig.shows("first to 20")


def test_when_not_even_a_notice_finds_ram_the_game_goes_on(monkeypatch):
    def no_ram(*arguments, **options):
        raise MemoryError

    # Label is patched before the start, or the machine would unload it and import a sound one.
    monkeypatch.setattr("adafruit_display_text.label.Label.__init__", no_ram)
    rig = Rig()
    monkeypatch.setattr("displayio.Group.pop", no_ram)
    rig.tap("HWWR")
    assert (rig.console.count("Oops"), rig.played) == (3, "R")
