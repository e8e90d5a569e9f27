"""An upgrade leaves what a first installation would, whichever release was there."""

import binascii

import pytest

from rps_tools.common import builds
from rps_tools.flash import manifest, payload
from support.computer import put

BUILD = builds.load(builds.REFERENCE)
# Some of each release's modules, from every folder that it had.
RELEASES = {
    "a521017": "app save game brains/champion brains/__init__ scenes/menu",
    "675f063": "app core/game core/store brains/champion/bank devices/sound drawing/table",
    "6f66ac2": "app _loader core/_players core/game scenes/_pages devices/_log_file game store",
}


def paths_in(drive):
    return {path.relative_to(drive).as_posix() for path in drive.rglob("*")}


@pytest.mark.parametrize("has_list", [True, False])
@pytest.mark.parametrize("ending", [".py", ".mpy"])
@pytest.mark.parametrize("release", RELEASES)
def test_no_old_file_or_folder_is_left(computer, release, ending, has_list):
    old = {f"lib/rps/{name}{ending}": name.encode() for name in RELEASES[release].split()}
    old |= {"code.py": b"old", "lib/rps/art/hands.txt": b"old", f"lib/adafruit_ticks{ending}": b"t"}
    lines = [f"{binascii.crc32(data):08x} {len(data)} {path}\n" for path, data in old.items()]
    drive, first = computer.plug_drive(), computer.folder / "first"
    put(drive, old | ({manifest.PATH: "".join(lines).encode()} if has_list else {}))
    computer.succeeds("flash", "--board", BUILD.name)
    payload.write_folder(BUILD, first, compiled=True)
    assert paths_in(drive) == paths_in(first) | {"boot_out.txt"}
    assert computer.backups() == ([] if has_list else [old])
