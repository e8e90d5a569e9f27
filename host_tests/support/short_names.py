"""Imports the firmware with its names shortened, as a board gets it."""

import functools
import sys
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path

_compile = functools.cache(compile)  # The app unloads modules, and imports them again.


class _Loader(SourceFileLoader):
    def get_code(self, name):
        return _compile(self.shortened, self.path, "exec")


class Finder:
    def __init__(self):
        from rps_tools.common import builds, paths
        from rps_tools.flash import payload

        shortened = payload.shortened_package(payload.files(builds.load(builds.REFERENCE)))
        self.sources = {paths.FIRMWARE / path: source for path, source in shortened.items()}
        for name in list(sys.modules):  # The installer has imported the firmware unshortened.
            if name.partition(".")[0] in ("rps", "rps_tools"):
                del sys.modules[name]

    def find_spec(self, name, path, target=None):
        spec = PathFinder.find_spec(name, path) if name.startswith("rps.") else None
        if spec and spec.origin and Path(spec.origin) in self.sources:
            spec.loader = _Loader(name, spec.origin)
            spec.loader.shortened = self.sources[Path(spec.origin)]
            return spec
        return None
