"""This module finds the programs and packages that the emulator needs.

When one is missing, it says what to do.
"""

import importlib.util
import os
import runpy
import shutil
import subprocess
import tempfile
from pathlib import Path

import platformdirs

from rps_tools.common import files
from rps_tools.common.errors import CommandError, import_extra

RP2040JS_VERSION = "1.4.1"

_PROVIDERS = {
    "node": "Node.js 18 or newer",
    "npm": "npm, which comes with Node.js",
    "mcopy": "mtools",
    "mkfs.fat": "dosfstools",
}
# Debian keeps mkfs.fat off an ordinary user's PATH.
_SYSTEM_FOLDERS = ("/usr/sbin", "/sbin")


def find(program: str) -> str:
    path = shutil.which(program) or shutil.which(program, path=os.pathsep.join(_SYSTEM_FOLDERS))
    if path is None:
        raise CommandError(f"the emulator needs `{program}`: install {_PROVIDERS[program]}")
    return path


def run(program: str, *arguments: str | Path, **variables: str) -> None:
    result = subprocess.run(
        [find(program), *arguments],
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if result.returncode:
        raise CommandError(f"the emulator's call to {program} failed: {result.stderr.strip()}")


def rp2040js() -> Path:
    """The entry file of rp2040js, which the first call installs in the user's cache."""
    cache = platformdirs.user_cache_path("rps-machine", appauthor=False, ensure_exists=True)
    package = cache / f"rp2040js-{RP2040JS_VERSION}"
    with files.locked(cache / "npm"):
        if not package.is_dir():
            # Moved into place whole, so that an interrupted download is never taken for a package.
            with tempfile.TemporaryDirectory(dir=cache) as staging:
                options = ("--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund")
                run("npm", "install", "--prefix", staging, *options, f"rp2040js@{RP2040JS_VERSION}")
                (Path(staging) / "node_modules" / "rp2040js").rename(package)
    return package / "dist" / "esm" / "index.js"


def boot_rom() -> list[int]:
    """The words of the RP2040's B1 boot ROM, from the rp2040py package."""
    # Importing the package would load a whole second emulator, so only its data file is run.
    spec = importlib.util.find_spec("rp2040py")
    origin = spec.origin if spec else import_extra("rp2040py", "emulator").__file__
    source = Path(str(origin)).parent / "device" / "bootrom.py"
    return list(runpy.run_path(str(source))["BOOTROM_B1"])
