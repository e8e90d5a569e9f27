"""This module puts a new spare on a board that has none, or has a damaged one.

The spare is two files that hold copies of the save. It must lie where it can harm no other file.

Nobody can ask where a file lies. But files that are written in order lie in order, once a filler
has plugged the holes that deleted files left.
"""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from rps.save_format import COPY_SIZE
from rps_tools.flash.spare import COPIES, FILES, FOLDER
from rps_tools.flash.target import PARTIAL, Fingerprint, Target

# The spare is made under another name, so that the machine never finds half of one.
_DRAFT = f"{FOLDER}.new"
_FILLER = f"{FOLDER}.tmp"
_MOST_FILLER = 512 * 1024  # About 8 s on an emulated Pico. A drive may be a folder on a big disk.
_FILLER_PIECE = 32 * 1024  # One step of the progress bar.
_MARGIN = 16 * 1024  # For the folders, and for the ._ file that macOS adds for a moment.
BYTES_NEEDED = sum(map(len, FILES.values())) + _MARGIN


def sound_copies(target: Target, folder: str = FOLDER) -> list[str]:
    """It lists no folder, since one that a power cut has wiped is full of nonsense."""
    copies = [_moved(copy, folder) for copy in COPIES]
    return [copy for copy in copies if target.size(copy) == COPY_SIZE]


def bytes_left_over(target: Target) -> int:
    """What a run that was cut short has left, and the next will remove."""
    paths = [_FILLER, *(_moved(path, _DRAFT) for path in FILES)]
    return sum(target.size(path) or 0 for path in paths)


@dataclass(frozen=True)
class NewSpare:
    content: bytes  # Of both copies.
    filler_bytes: int
    damaged: str | None  # The name of the spare's folder, if the drive has one now.
    # The damaged folder is renamed, because deleting a wiped folder could take other files with it.
    set_aside_as: str

    @classmethod
    def plan(cls, target: Target, bytes_free: int) -> "NewSpare":
        """A copy that has survived is carried over, with the rounds that only it may hold."""
        names = {name.lower(): name for name in target.entries("")}
        survivors = sound_copies(target) + sound_copies(target, _DRAFT)
        free_names = (f"{FOLDER}.damaged{number}" for number in itertools.count(1))
        return cls(
            content=target.read(survivors[0]) if survivors else FILES[COPIES[0]],
            filler_bytes=min(_MOST_FILLER, bytes_free - BYTES_NEEDED),
            damaged=names.get(FOLDER),
            set_aside_as=next(name for name in free_names if name not in names),
        )

    def steps(self, target: Target) -> Iterator[Callable[[], None]]:
        """They raise OSError if they fail."""
        yield partial(_clear_up, target)
        for start in range(0, self.filler_bytes, _FILLER_PIECE):
            yield partial(target.extend, _FILLER, min(_FILLER_PIECE, self.filler_bytes - start))
        for path, content in (FILES | dict.fromkeys(COPIES, self.content)).items():
            yield partial(_write_in_new_folder, target, _moved(path, _DRAFT), content)
        yield partial(self._put_in_place, target)

    def _put_in_place(self, target: Target) -> None:
        target.remove(_FILLER)
        if self.damaged:
            target.rename(self.damaged, self.set_aside_as)
        target.rename(_DRAFT, FOLDER)
        for carried_over in sound_copies(target, self.set_aside_as):
            target.remove(carried_over)


def _moved(path: str, folder: str) -> str:
    return folder + path.removeprefix(FOLDER)


def _clear_up(target: Target) -> None:
    """Before the filler is written, so that it plugs these holes too."""
    target.remove(PARTIAL)
    target.remove(_FILLER)
    if _DRAFT in target.entries(""):
        _remove_folder(target, _DRAFT)


def _remove_folder(target: Target, folder: str) -> None:
    for name, size in target.entries(folder).items():
        if size is None:
            _remove_folder(target, f"{folder}/{name}")
        else:
            target.remove(f"{folder}/{name}")
    target.remove_folder(folder)


def _write_in_new_folder(target: Target, path: str, content: bytes) -> None:
    """The folder is made only now, so that it lies just before its file."""
    target.make_folder(path.rpartition("/")[0])
    target.write(path, content)
    if target.fingerprint(path) != Fingerprint.of(content):
        raise OSError(f"{path} did not read back as written")
