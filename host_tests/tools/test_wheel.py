import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from rps_tools.common import builds
from rps_tools.flash import payload
from support.computer import tree

CHECKOUT = Path(__file__).parents[2]


def test_the_wheel_plays_and_flashes_from_its_own_files(tmp_path):
    site, drive = tmp_path / "site", tmp_path / "drive"
    (wheel,) = WheelBuilder(str(CHECKOUT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    drive.mkdir()

    def python(*arguments):
        environment = {**os.environ, "PYTHONPATH": str(site)}
        command = [sys.executable, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    where = "from rps_tools.common.paths import *; print(BOARDS, FIRMWARE, RPS_PACKAGE, sep='\\n')"
    assert [Path(line).is_relative_to(site) for line in python("-c", where).splitlines()] == [1] * 3
    assert "round=3 player=S" in python("-m", "rps_tools", "play", "--taps", "RPS")
    listing = python("-m", "rps_tools", "boards")
    assert all(name in listing for name in builds.names())
    python("-m", "rps_tools", "flash", "--board", "pico-ssd1306", "--drive", str(drive))
    assert payload.files(builds.load("pico-ssd1306")).items() <= tree(drive).items()
