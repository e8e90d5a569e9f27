"""`rps check`, with real CircuitPython to run the brain on."""

from rps_tools.own_brains import check

START = "from rps.brains import Brain\nclass Mine(Brain):\n    def choose(self):\n        return "


def test_a_brain_is_run_on_the_emulator(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(START + "self.randrange(3)")
    findings = check.examine(path)
    assert "It runs on CircuitPython on the emulated Pico." in findings.passed
    assert not findings.warnings + findings.faults

    path.write_text(START + "len({1: 2}.keys() & {1})")
    (fault,) = check.examine(path).faults
    assert fault.startswith("mine.py, line 4: TypeError")
    assert "emulated Pico" in fault
