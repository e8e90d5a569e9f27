"""Run the project from a fresh clone, with nothing but Python.

    python3 tools/run.py play    any `rps` command, with its options
    python3 tools/run.py test    pytest on every core, with its options

The first run installs what is needed into .venv, and later runs start at once.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
REQUIREMENTS = {"play": ["-e", "."], "test": ["-e", ".[test]"]}


def succeeds(*command: str, quietly: bool = False) -> bool:
    output = subprocess.DEVNULL if quietly else sys.stderr
    try:
        done = subprocess.run(
            command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    except OSError:
        return False
    return done.returncode == 0


def has_working_venv() -> bool:
    """False too once its Python has been removed, or upgraded to one that cannot see its pip."""
    return succeeds(PYTHON, "-I", "-c", "import pip", quietly=True)


def make_venv() -> None:
    python = os.path.realpath(sys.executable)  # This script may be running on the old .venv's link.
    # One that was made by another tool, and only lacks pip, keeps its packages.
    if any(VENV.glob("installed-for-*")) or not succeeds(PYTHON, "-c", "", quietly=True):
        shutil.rmtree(VENV, ignore_errors=True)
    if succeeds(python, "-m", "venv", str(VENV), quietly=True):
        return
    # Debian and Ubuntu leave ensurepip out, but the system's pip can serve the new environment.
    if not (
        succeeds(python, "-m", "venv", "--without-pip", str(VENV))
        and succeeds(python, "-m", "pip", "--python", PYTHON, "install", "--quiet", "pip")
    ):
        sys.exit(f"Could not make {VENV}. On Debian or Ubuntu: sudo apt install python3-venv")


def _write_empty_sysv_ipc(folder: Path) -> None:
    """A wheel with nothing in it, of a version so old that pip takes it only for want of another.

    On Linux, Adafruit's Blinka asks for sysv_ipc, to time pulses on a Raspberry Pi's own pins.
    Nothing here imports it, and where it has no wheel, pip would need a compiler to install it.
    """
    name = "sysv_ipc-1.1.0+empty"
    contents = {
        "METADATA": "Metadata-Version: 2.1\nName: sysv_ipc\nVersion: 1.1.0+empty\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    folder.mkdir(exist_ok=True)
    with zipfile.ZipFile(folder / f"{name}-py3-none-any.whl", "w") as wheel:
        for file, text in contents.items():
            wheel.writestr(f"{name}.dist-info/{file}", text)


def install(purpose: str) -> None:
    """Do nothing if this folder has had these same requirements installed before."""
    lists = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements-dev.txt")]
    wanted = hashlib.sha256(b"".join([os.fsencode(ROOT), *lists])).hexdigest()
    stamp = VENV / f"installed-for-{purpose}"
    is_working = has_working_venv()
    if is_working and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {VENV}, which takes a minute the first time.", file=sys.stderr)
    if not is_working:
        make_venv()
    _write_empty_sysv_ipc(VENV / "wheels")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["--prefer-binary", "--find-links", str(VENV / "wheels")]
    if not succeeds(*pip, *REQUIREMENTS[purpose]):
        sys.exit("The install failed, for the reason above. Run the same command to try again.")
    if purpose == "test" and not succeeds(
        *pip, "--only-binary=:all:", "-r", "requirements-dev.txt"
    ):
        print(
            "Going on without ruff, mypy and the extras, whose tests are skipped.", file=sys.stderr
        )
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"This needs Python 3.11 or later, and this one is {sys.version.split()[0]}.")
    if not arguments:
        print(__doc__)
    if arguments[:1] == ["test"]:
        install("test")
        os.chdir(ROOT)
        command = [
            PYTHON,
            "-m",
            "pytest",
            "--numprocesses=auto",
            "--dist=worksteal",
            *arguments[1:],
        ]
    else:
        install("play")
        # -P: a file in the current folder, such as a drive's code.py, must not hide a module.
        command = [PYTHON, "-P", "-m", "rps_tools", *arguments]
    # pip's .pth file is skipped once iCloud hides it, and misread if a Windows path is not ASCII.
    folders = [ROOT / "firmware" / "lib", ROOT / "tools", os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(map(str, filter(None, folders)))
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the command to handle.
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
