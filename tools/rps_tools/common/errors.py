"""Failures that the user can put right."""

import importlib
import sys
from collections.abc import Iterable
from importlib.metadata import requires
from pathlib import Path
from types import ModuleType


class CommandError(Exception):
    """Ends a command with this message, which names the cause and the fix, and no traceback."""


def check_output(path: Path) -> None:
    """Fail before the work, not after it."""
    if path.is_dir():
        raise CommandError(f"cannot write {path}: it is a folder")
    if not path.parent.is_dir():
        raise CommandError(f"cannot write {path}: there is no folder {path.parent}")


def install_command(extra: str) -> str:
    """Names the extra's own packages, so that it works however and wherever rps was installed."""
    lines = [line.partition(";") for line in requires("rps-machine") or ()]
    return pip_command(f'"{name.strip()}"' for name, _, marker in lines if extra in marker)


def pip_command(packages: Iterable[str]) -> str:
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
