"""This module says where the project's own files and the user's data are."""

import os
from pathlib import Path

import platformdirs

import rps

_HERE = Path(__file__).resolve().parents[1]
_CHECKOUT = _HERE.parents[1]
# A wheel carries copies of the files that lie outside the two packages.
_ROOT = _CHECKOUT if (_CHECKOUT / "firmware" / "code.py").is_file() else _HERE / "bundled"

BOARDS = _ROOT / "boards"
FIRMWARE = _ROOT / "firmware"
RPS_PACKAGE = Path(rps.__file__).resolve().parent


def data_folder() -> Path:
    """Holds the simulator's save and the copies made before anything is replaced."""
    folder = os.environ.get("RPS_DATA_DIR") or platformdirs.user_data_dir("rps-machine", False)
    return Path(folder).resolve()


def simulator_save() -> Path:
    return data_folder() / "simulator.nvm"
