"""A brain that never finishes, on real CircuitPython with the chip's own watchdog."""

from benchmarks.rig import flashed_pico, tap
from rps_tools.common.paths import RPS_PACKAGE
from support.emulated import BOOT_MS, PAPER, glass, saved, started

# Its loops sleep, because an emulator is slow to run a busy one.
BRAIN = """import time
from rps.brains import Brain
class Loops(Brain):
    def choose(self):
        {}
        return 0
    def observe(self, player_move, machine_move):
        self.rounds += 1
    def reason(self):
        return "I have seen %d" % self.rounds
    rounds = 0
"""
WHILE = BRAIN.format("while self.rounds >= 3: time.sleep(0.1)").encode()
FOR = BRAIN.format("for _ in range(10**9 * (self.rounds >= 3)): time.sleep(0.1)").encode()
MENDED = BRAIN.format("pass").encode()
LIST_FILES = b"""import rps_board
from rps.machine import Machine
print("files", Machine(rps_board).app.controller.game.brains.runner.files)
"""
WATCHDOG_MS = 5000
NAMED = "it ran for too long"


def pico_with(source):
    return flashed_pico(files={"brains/loops.py": source, "settings.toml": b'RPS_BRAIN = "loops"'})


def test_a_while_loop_needs_no_restart_even_if_the_plug_is_pulled_first(tmp_path):
    with pico_with(WHILE) as pico:
        started(pico)
        assert tap(pico, "RRR", 200).count("round=") == 3
        pico.power_cycle()
        assert f"loops.py, line 5: {NAMED}" in pico.run(BOOT_MS, "for now")
        pico.run(1500)
        assert glass(pico).reads("Brain trouble loops.py")
        (tmp_path / "loops.py").write_bytes(MENDED)
        pico.copy_to_drive(tmp_path / "loops.py", "/brains")
        assert "ready brain=loops.py rounds=3" in started(pico)
        assert NAMED not in tap(pico, "R", 400)
        assert glass(pico).shows("I have seen 3")


def test_any_other_loop_ends_in_one_restart_and_does_not_hang_again():
    with pico_with(FOR) as pico:
        started(pico)
        tap(pico, "RRR", 200)
        assert f"loops.py: {NAMED}" in pico.run(WATCHDOG_MS + BOOT_MS, "for now")
        pico.run(1500)
        assert saved(pico).totals.rounds == 3
        pico.power_cycle()
        assert NAMED in pico.run(WATCHDOG_MS, "for now")
        pico.run(1500)
        assert "round=4" in tap(pico, "PPPP", 400)


def test_ctrl_c_and_a_reload_end_in_no_reset_and_paper_is_a_way_out(tmp_path):
    with pico_with(FOR) as pico:
        started(pico)
        tap(pico, "RRR", 200)
        (tmp_path / "notes.txt").write_text("A change to any file reloads the program.")
        pico.copy_to_drive(tmp_path / "notes.txt")
        pico.run(BOOT_MS, "code.py output")
        pico.run(2500)  # It hangs again.
        pico.write("\x03")
        assert "in choose" in pico.run(1000, "Press any key")
        assert "code.py output" not in pico.run(WATCHDOG_MS + 2000)

        pico.power_cycle()
        pico.pin(PAPER, 0)
        assert "ready brain=classic rounds=3" in started(pico)
        assert glass(pico).reads("Brain files off Paper was held down")
        pico.pin(PAPER, None)
        pico.copy_to_drive(tmp_path / "notes.txt", "/brains")
        assert "Brain files off" in pico.run(BOOT_MS, "ready brain=classic rounds=3")
        assert NAMED not in pico.console


def test_a_reset_by_a_program_is_not_taken_for_the_watchdogs():
    with pico_with(MENDED) as pico:
        started(pico)
        tap(pico, "R", 200)
        pico.write("\x03")
        pico.run(1000, "Press any key")
        pico.write("\r")
        pico.run(1000, ">>> ")
        pico.write("import microcontroller; microcontroller.reset()\r")
        assert "ready brain=loops.py rounds=1" in started(pico)


def test_an_edited_classic_is_a_users_file_and_an_unedited_one_is_not():
    source = (RPS_PACKAGE / "brains" / "classic.py").read_bytes()
    endless = source.replace(b"self.moves_seen += 1", b"while 1: __import__('time').sleep(0.1)")
    with flashed_pico(files={"lib/rps/brains/classic.py": endless}) as pico:
        started(pico)
        tap(pico, "R", 200)
        assert "classic.py, line 2" in pico.run(BOOT_MS, "So random plays for now")
    with flashed_pico(files={"code.py": LIST_FILES}) as pico:
        assert "files {}" in pico.run(BOOT_MS, "files .*\n")
