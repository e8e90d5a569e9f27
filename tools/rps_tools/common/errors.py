"""This module defines the error for failures that the user can put right.

It also words the advice on installing a missing library.
"""

import importlib
import sys
from collections.abc import Iterable
from importlib.metadata import requires
from types import ModuleType

# Libraries that are imported by one name and installed by another.
_PACKAGES = {
    "sklearn": "scikit-learn",
    "skimage": "scikit-image",
    "cv2": "opencv-python",
    "yaml": "pyyaml",
}


class CommandError(Exception):
    """Ends a command with this message, which names the cause and the fix, and no traceback."""


def install_command(extra: str) -> str:
    """Names the extra's own packages, so that it works however and wherever rps was installed."""
    lines = [line.partition(";") for line in requires("rps-machine") or ()]
    return _pip_command(f'"{name.strip()}"' for name, _, marker in lines if extra in marker)


def install_library(module: str) -> str:
    package = _PACKAGES.get(module, module.replace("adafruit_", "adafruit-circuitpython-"))
    return _pip_command([package])


def _pip_command(packages: Iterable[str]) -> str:
    """Installs them where rps will find them."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f"{python} -m pip install {' '.join(packages)}"


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a module that comes with one of the package's optional extras."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise CommandError(
            f"this needs the '{extra}' extra ({error}). Install it with: {install_command(extra)}"
        ) from error
