"""A brain in a file that never finishes, on each kind of chip."""

import sys
import time
from itertools import count

import pytest

from rps.save_format import RESERVED
from rps_tools.simulator.chip import HardReset, bench
from support.nvm import PORTS, EspNvm, Rp2Nvm, SamdNvm
from support.rig import Rig

COUNTER = """from rps.brains import Brain
pass  # import
class Counter(Brain):
    rounds = 0
    def choose(self):
        pass  # choose
        return 0
    def observe(self, player_move, machine_move):
        pass  # observe
        self.rounds += 1
    def dump(self):
        pass  # dump
        return self.rounds.to_bytes(2, "big")
    def load(self, state):
        self.rounds = int.from_bytes(state, "big")
        pass  # load
"""
LOOP = "while self.rounds >= 3: pass"
# What a watchdog's restart does is played by `restart`, below.
HANG = "self.rounds >= 3 and __import__('sys').hang()"
NAMED = "it ran for too long, and is left out until the file is changed"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """A hundredth of a second passes at each look."""
    looks = count()
    monkeypatch.setattr(time, "monotonic", lambda: next(looks) / 100)


@pytest.fixture
def install(tmp_path):
    def install(place=None, code=LOOP, name="loops.py"):
        (tmp_path / "brains").mkdir(exist_ok=True)
        (tmp_path / "brains" / name).write_text(COUNTER.replace(f"pass  # {place}", code))
        return {"drive": tmp_path, "settings": b'RPS_BRAIN = "loops"'}

    return install


def read_notices(rig):
    rig.tap("W")
    while rig.controller.notices:
        rig.tap("WP")


def assert_left_out_until_mended(rig, install, rounds):
    """And that it then knows every round which it was played."""
    read_notices(rig)
    before = rig.game.totals.rounds
    rig.tap("RP")
    draws = rig.fill_journal(-1)
    rig.machine.save_now()
    began = time.monotonic()
    rig = rig.power_cycle()
    read_notices(rig)
    assert time.monotonic() - began < 1
    assert (NAMED in rig.console, rig.game.brain_name) == (True, "random")
    assert rig.game.totals.rounds == before + draws + 2
    install()
    rig = rig.power_cycle()
    assert ("trouble" in rig.console, rig.game.current_brain().rounds) == (False, rounds)


@pytest.mark.parametrize("port", PORTS)
@pytest.mark.parametrize(
    ("place", "line", "taps", "rounds"),
    [
        ("choose", 6, "RRR", 3),
        ("observe", 9, "RRRR", 4),
        ("dump", 12, "RRRH", 3),
        ("load", 16, "RRRHR", 3),
    ],
)
def test_an_endless_loop_is_named_with_no_restart(install, port, place, line, taps, rounds):
    rig = Rig(nvm=port(), **install(place))
    rig.tap(taps)
    assert f"loops.py, line {line}: {NAMED}. So random plays" in rig.console
    assert rig.shows("Brain trouble", "loops.py")
    assert rig.power_cycle().game.totals.rounds == rounds
    assert_left_out_until_mended(rig.power_cycle(), install, rounds)


def test_an_endless_loop_at_import(install):
    rig = Rig(**install("import", "while True: pass"))
    assert f"loops.py, line 2: {NAMED}" in rig.console
    assert_left_out_until_mended(rig, install, 0)


@pytest.mark.parametrize("place", ["observe", "dump"])
def test_one_that_loops_only_when_a_snapshot_wakes_it_keeps_its_rounds(install, place):
    rig = Rig(**install())
    rig.tap("RRRRR")
    install(place)
    rig = rig.power_cycle(settings=b"")
    rig.fill_journal(1)
    rig.tap("R")
    read_notices(rig)
    assert f"{NAMED}. Nothing is lost." in rig.console
    rig.fill_journal(-1)
    assert rig.game.brain_name == "classic"
    install()
    assert rig.power_cycle(brain="loops.py").game.current_brain().rounds == 5


@pytest.mark.parametrize(
    "loop",
    [
        "while(True): pass",
        "while\tFalse or 1: pass",
        "while 1:\n            try: 1 / 0\n            except: pass",
        "def endless():\n            while 1: yield\n        for _ in endless(): pass",
    ],
)
def test_loops_as_people_write_them(install, loop):
    assert NAMED in Rig(**install("choose", loop)).console


def test_loops_that_end_mean_what_they_meant(install):
    code = '''seen, words = [], """one
        while two"""
        left = [1, 2]
        while_ = 3
        while not left or len(seen) < 1:  # while
            seen.append("while x")
        while item := left and left.pop():
            seen.append(item)
        else:
            print(seen, words.split(), while_)'''
    assert "['while x', 2, 1] ['one', 'while', 'two'] 3" in Rig(**install("choose", code)).console


def test_the_watchdog_ends_any_other_loop(install, monkeypatch):
    options = install("choose", "for _ in range(10**15 * self.rounds): time.monotonic()")
    path = options["drive"] / "brains" / "loops.py"
    path.write_text("import time\n" + path.read_text())
    rig = Rig(**options)
    timer = type(sys.modules["microcontroller"].watchdog)
    monkeypatch.setattr(timer, "timeout", property(lambda _: 0.5, lambda *_: None))
    rig.tap("R")
    assert f"loops.py, line 7: {NAMED}" in rig.console


def chip(memory, **facts):
    def wire(bench):
        vars(bench).update(watchdog_can_raise=False, sleep_memory=memory, **facts)
        if isinstance(bench.nvm, SamdNvm):
            bench.reset_reason = "UNKNOWN"

    return wire


def restart(rig, monkeypatch, act, reason=None):
    """Do what hangs, and give the machine that the watchdog starts. No `finally` runs first."""
    kept = []

    def hang():
        assert sys.modules["microcontroller"].watchdog.mode.name == "RESET"
        kept.append(bench().sleep_memory and bytearray(bench().sleep_memory))
        raise HardReset

    monkeypatch.setattr(sys, "hang", hang, raising=False)
    with pytest.raises(HardReset):
        act()
    if reason:  # It was only slow.
        monkeypatch.setattr(sys, "hang", lambda: None)
    reason = reason or ("UNKNOWN" if isinstance(rig.nvm, SamdNvm) else "WATCHDOG")
    return rig.power_cycle(wire=chip(kept[0], reset_reason=reason))


CHIPS = {"RP2040": (Rp2Nvm, 256), "RP2350": (Rp2Nvm, 0), "SAMD51": (SamdNvm, 8192)}


@pytest.mark.parametrize(("port", "size"), CHIPS.values(), ids=CHIPS)
def test_after_the_watchdogs_restart_it_is_named_and_every_saved_round_is_kept(
    install, monkeypatch, port, size
):
    memory = bytearray(b"\xa7" * size) or None  # As power-on may leave it.
    rig = Rig(nvm=port(), wire=chip(memory), **install("choose", HANG))
    rig.tap("RR" + "W" * 6)
    rig = restart(rig, monkeypatch, lambda: rig.tap("R"))
    assert rig.game.totals.rounds == (2 if port is SamdNvm else 3)
    if port is SamdNvm:  # It may have been the reset button.
        assert "I restarted while loops.py was thinking, so only built-in" in rig.console
    else:
        assert rig.console.count(f"{NAMED}. So random") == 1
        assert_left_out_until_mended(rig, install, 3)


@pytest.mark.parametrize(("port", "reason"), [(Rp2Nvm, "RESET_PIN"), (SamdNvm, "UNKNOWN")])
def test_the_reset_button_bars_no_brain_that_happens_to_be_at_work(
    install, monkeypatch, port, reason
):
    rig = Rig(nvm=port(), wire=chip(bytearray(8192)), **install("choose", HANG))
    rig = restart(rig, monkeypatch, lambda: rig.tap("RRR"), reason)
    rig = rig.power_cycle(wire=chip(bytearray(8192)))
    assert rig.console.startswith("ready brain=loops.py")


@pytest.mark.parametrize(
    ("playing", "told"),
    [
        ("random", f"Brain trouble: loops.py: {NAMED}."),
        ("other", "Brain files off: I gave up waiting for loops.py or other.py, so only"),
    ],
)
def test_a_hang_in_a_compaction_is_not_blamed_on_the_brain_that_plays(
    install, monkeypatch, playing, told
):
    install(name="other.py")
    rig = Rig(**install())
    rig.tap("RRRR")
    install("observe", HANG)
    rig = rig.power_cycle(settings=b"RPS_BRAIN = " + playing.encode(), wire=chip(None))
    rig.game.history.set_section(RESERVED, bytes(3000))  # So that nvm is soon full.
    rig = restart(rig, monkeypatch, rig.fill_journal)
    rig.run(200)
    assert told in rig.console
    read_notices(rig)
    rig.fill_journal(-1)
    install()
    assert rig.power_cycle(brain="loops.py").game.current_brain().rounds == 4


def test_the_save_tells_which_of_several_files_hung_even_just_after_its_pick(install, monkeypatch):
    install(name="other.py")
    drive = install("import", "__import__('sys').hang()")["drive"]
    rig = Rig(wire=chip(None), drive=drive, settings=b"RPS_BRAIN = other")
    rig.tap("RR")
    rig.open("Brain")
    rig.tap("P" * 7)
    rig.options["settings"] = b""
    rig = restart(rig, monkeypatch, lambda: rig.tap("S"))
    assert f"loops.py: {NAMED}. So random" in rig.console


@pytest.mark.parametrize("port", PORTS)
def test_files_stay_off_through_reloads_until_the_next_power_on(install, port):
    def hold_paper(bench):
        bench.closed[1] = True

    rig = Rig(nvm=port(), wire=hold_paper, **install())
    for reload in ("AUTO_RELOAD", "REPL_RELOAD"):
        rig.close()
        rig = rig.power_cycle(wire=chip(None, run_reason=reload))
        assert (rig.shows("Brain files off"), rig.game.brain_name) == (True, "classic")
    assert rig.power_cycle().console == "ready brain=loops.py rounds=0\n"


@pytest.mark.parametrize("memory", [bytearray(256), None])
def test_ctrl_c_in_a_brain_stops_the_watchdog_and_blames_nobody(install, memory):
    rig = Rig(wire=chip(memory), **install("observe", "raise KeyboardInterrupt"))
    with pytest.raises(KeyboardInterrupt):
        rig.tap("R")
    assert sys.modules["microcontroller"].watchdog.mode is None
    install()
    assert "trouble" not in rig.power_cycle(wire=chip(memory)).console
    reloaded = chip(memory, reset_reason="WATCHDOG", run_reason="AUTO_RELOAD")
    assert "trouble" not in rig.power_cycle(wire=reloaded).console


@pytest.mark.parametrize("port", [Rp2Nvm, EspNvm])
def test_paper_held_at_power_on_runs_no_file_and_a_brain_picked_then_stays(install, port):
    def hold_paper(bench):
        bench.closed[1] = True
        bench.switch(1, False, 500)

    rig = Rig(nvm=port(), **install())
    rig.tap("RRRRRHR")
    install("import", "raise KeyboardInterrupt")
    rig = Rig(nvm=rig.nvm, wire=hold_paper, drive=rig.bench.drive, settings=b"RPS_BRAIN = loops")
    assert rig.shows("Brain files off")
    read_notices(rig)
    rig.fill_journal(-1)
    rig.open("Brain")
    rig.tap("PS")
    install()
    rig = rig.power_cycle()
    assert (rig.game.brain_name, "off" in rig.console) == ("veteran", False)
    assert rig.power_cycle(brain="loops.py").game.current_brain().rounds == 5


def test_with_no_files_paper_at_power_on_means_nothing_and_no_time_limit_is_loaded():
    sys.modules.pop("rps.devices.time_limit", None)
    rig = Rig(wire=lambda bench: bench.closed.__setitem__(1, True))
    assert rig.console == "ready brain=classic rounds=0\n"
    assert "rps.devices.time_limit" not in sys.modules


def test_a_built_in_brain_plays_with_no_time_limit_in_ram(install):
    sys.modules.pop("rps.devices.time_limit", None)
    rig = Rig(drive=install()["drive"])
    rig.tap("R")
    assert (rig.played, "rps.devices.time_limit" in sys.modules) == ("R", False)
