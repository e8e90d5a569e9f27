"""This module supplies the built-ins, modules and nearby files that a user's file sees in a game.

Each side has its own, so a helper file's variables start afresh and are not shared with the rival.
"""

import builtins
import sys
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from rps.rules import LOSS, WIN, outcome
from rps_tools.bots.python2 import library
from rps_tools.common import user_text
from rps_tools.sandbox.seeded_random import SeededRandom

_KAGGLE = "kaggle_environments"
_KAGGLES_FOLDER = "/kaggle_simulations/agent/"  # Where it unpacked a bot's other files.
_LARGEST_HELPER_MB = 100


def could_be_beside(module: str) -> bool:
    """A pupil's random.py is not what another pupil means by `import random`."""
    return module not in sys.stdlib_module_names and module not in ("rps", "numpy", _KAGGLE)


class BotEnvironment:
    def __init__(self, seed: int, file: Path | None = None, python2: bool = False) -> None:
        self.seeded_random = SeededRandom(seed)
        self.uses_numpy = False
        self._file, self._python2 = file, python2
        self._modules: dict[str, ModuleType] = {}
        self._builtins = vars(builtins) | {"__import__": self._import, "open": self._open}
        if python2:
            self._builtins |= library.BUILTINS

    def variables(self) -> dict[str, Any]:
        """Globals to run the file in."""
        return {"__builtins__": self._builtins, "__file__": str(self._file or "")}

    def _open(self, file: Any, *arguments: Any, **options: Any) -> Any:
        if self._file and str(file).startswith(_KAGGLES_FOLDER):
            file = self._file.parent / str(file).removeprefix(_KAGGLES_FOLDER)
        return open(file, *arguments, **options)

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if level:
            package = (globals or {}).get("__package__")
            if not package:
                raise ImportError("attempted relative import with no known parent package")
            name = f"{package.rsplit('.', level - 1)[0]}.{name}".rstrip(".")
        top = name.partition(".")[0]
        if top == _KAGGLE or (could_be_beside(top) and self._beside(top)):
            module = self._own_module(name)
            for member in fromlist or ():
                if not hasattr(module, member) and self._beside(f"{name}.{member}"):
                    self._own_module(f"{name}.{member}")
            return module if fromlist else self._modules[top]
        module = builtins.__import__(name, None, None, fromlist)
        if could_be_beside(top) or top == "numpy":  # Any library may bring NumPy in.
            self.uses_numpy = True
            self.seeded_random.take_numpy()
        return self._adapted(module)

    def _adapted(self, module: ModuleType) -> ModuleType:
        name = module.__name__
        if name not in self._modules:
            self._modules[name] = _overlay(module, self.seeded_random.members(name))
            if self._python2:
                seeded = self._modules[name]
                self._modules[name] = _overlay(seeded, library.members(seeded))
        return self._modules[name]

    def _beside(self, name: str) -> Path | None:
        if self._file is None:
            return None
        path = self._file.parent.joinpath(*name.split("."))
        return next(filter(Path.exists, (path.with_suffix(".py"), path / "__init__.py")), None) or (
            path if any(path.glob("*.py")) else None
        )

    def _own_module(self, name: str) -> ModuleType:
        if name in self._modules:
            return self._modules[name]
        package, _, last = name.rpartition(".")
        parent = self._own_module(package) if package else None
        if name in self._modules:  # Its package has just imported it.
            return self._modules[name]
        is_kaggles, path = name.partition(".")[0] == _KAGGLE, self._beside(name)
        if not (is_kaggles or path):
            raise ModuleNotFoundError(f"No module named {name!r}")
        module = self._modules[name] = _Kaggle(name) if is_kaggles else ModuleType(name)
        if parent:
            setattr(parent, last, module)
        if path and path.is_file() and not is_kaggles:
            inside = name if path.name == "__init__.py" else package
            vars(module).update(self.variables(), __file__=str(path), __package__=inside)
            exec(_compiled(path), vars(module))
        return module


@lru_cache(maxsize=256)
def _compiled(path: Path) -> CodeType:
    return compile(user_text.read(path, _LARGEST_HELPER_MB), str(path), "exec")


def _overlay(module: ModuleType, members: dict[str, Any]) -> ModuleType:
    if not members:
        return module
    copy = ModuleType(module.__name__)
    vars(copy).update(vars(module) | members)
    if hasattr(module, "__all__"):
        vars(copy)["__all__"] = [*module.__all__, *members]
    return copy


class _Kaggle(ModuleType):
    """Stands in for every module of Kaggle's package, which is large and need not be installed."""

    __all__ = ("get_score",)

    @staticmethod
    def get_score(left_move: int, right_move: int) -> float:
        return {WIN: 1.0, LOSS: -1.0}.get(outcome(left_move, right_move), 0)

    def __getattr__(self, name: str) -> Any:
        """Bots from notebooks import `make` and `evaluate`, and seldom call them."""
        if name.startswith("__"):
            raise AttributeError(name)
        return _Kaggle(f"{self.__name__}.{name}")

    def __call__(self, *arguments: object, **options: object) -> None:
        raise NotImplementedError(f"{self.__name__} is not here; of that package, get_score is")
