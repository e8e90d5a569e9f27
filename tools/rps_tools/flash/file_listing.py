"""This module lists the files and folders on a board, as far as they concern the installer."""

from collections.abc import Iterable
from pathlib import PurePosixPath

from rps_tools.flash.target import Fingerprint, Target

LIBRARY_FOLDER = "lib"


def parents(path: str) -> list[str]:
    """The folders above a path, outermost first."""
    return [str(parent) for parent in reversed(PurePosixPath(path).parents[:-1])]


class FileListing:
    """FAT ignores case, so every path here is in lower case until `spelling` is asked for it."""

    def __init__(self, target: Target) -> None:
        self.sizes: dict[str, int] = {}
        self.folders: set[str] = set()
        self._target = target
        self._spellings: dict[str, str] = {}
        self._listed: set[str] = set()
        self._fingerprints: dict[str, Fingerprint] = {}
        self._list("")
        if LIBRARY_FOLDER in self.folders:
            self._list(LIBRARY_FOLDER)

    def explore(self, paths: Iterable[str]) -> None:
        """List all that is inside these. The user's other folders are never opened."""
        wanted = set(paths)
        while unlisted := [f for f in self.folders - self._listed if wanted & {f, *parents(f)}]:
            for folder in unlisted:
                self._list(folder)

    def spelling(self, path: str) -> str:
        """The path as the board spells it, for as much of it as exists."""
        folder, _, name = path.rpartition("/")
        if path.lower() in self._spellings:
            return self._spellings[path.lower()]
        return f"{self.spelling(folder)}/{name}" if folder else name

    def read(self, path: str) -> bytes | None:
        return self._target.read(self.spelling(path)) if path in self.sizes else None

    def fingerprint(self, path: str) -> Fingerprint | None:
        if path in self.sizes and path not in self._fingerprints:
            self._fingerprints[path] = self._target.fingerprint(self.spelling(path))
        return self._fingerprints.get(path)

    def _list(self, folder: str) -> None:
        self._listed.add(folder)
        spelled = self.spelling(folder)
        for name, size in self._target.entries(spelled).items():
            path = f"{spelled}/{name}" if folder else name
            self._spellings[path.lower()] = path
            if size is None:
                self.folders.add(path.lower())
            else:
                self.sizes[path.lower()] = size
