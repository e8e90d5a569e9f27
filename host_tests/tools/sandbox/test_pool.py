import signal
import subprocess
import sys
import time

import psutil
import pytest

# One long sum, during which no other thread of its worker can run.
STUCK = "def agent(obs):\n    open('begun', 'w').close()\n    x = 9\n    return x**x**x**x"


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    ("options", "ending"),
    [("--games 1000", "SIGTERM"), ("--games 1000", "SIGKILL"), ("--brain stuck.py", "SIGTERM")],
)
def test_no_worker_outlives_the_command(tmp_path, options, ending):
    (tmp_path / "stuck.py").write_text(STUCK)
    line = f"-m rps_tools arena --jobs 2 {options}"
    command = psutil.Popen([sys.executable, *line.split()], cwd=tmp_path, stderr=subprocess.DEVNULL)
    workers = []
    try:
        wait_until(lambda: len(command.children()) == 3)  # One is Python's resource tracker.
        workers = command.children()
        wait_until(lambda: "stuck" not in options or (tmp_path / "begun").exists())
        command.send_signal(getattr(signal, ending))
        wait_until(lambda: all(map(is_gone, workers)))
    finally:
        for process in command, *workers:
            if not is_gone(process):
                process.kill()
        command.wait()
