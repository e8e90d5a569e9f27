"""Makes the spare, in a place where writing it can harm no other file.

Python cannot ask where a file lies. But a new file gets the first clusters that are free, so a
filler that takes all but the last few leaves the spare in one piece, at the drive's end.
This changes the drive's tables, which is never safe from a power cut. Only power-on may do it.
"""

import os

from micropython import const

from rps.save.spare import BLOCK, COPY_SIZE, FILE, FOLDER, PAGES_AT, SEAL_AT, SECTOR, Spare

UNCLAIMED = b"new"  # The seal of a copy that an installer has put in the right place.
FENCE = "/fence"  # A sector of nothing, between the first copy and the files before it.
_KEEP_FREE = const(16 * 1024)
_IS_FOLDER = const(0x4000)


def make(spare: Spare) -> None:
    """It keeps the log's pages, but not the save. Raises OSError if there is no room."""
    pages = spare.pages(SEAL_AT - PAGES_AT)
    with spare.drive:
        if any(spare.read(copy, SEAL_AT, len(UNCLAIMED)) != UNCLAIMED for copy in spare.folders):
            _place(spare.drive.path + FOLDER, spare.folders, spare.drive.path + "/")
        for copy in spare.folders:
            seal = spare.seal(copy)
            with open(copy + FILE, "r+b") as file:
                # The flash may still hold a spare that was deleted. The seal comes last.
                for place, content in ((0, b""), (PAGES_AT, b""), (SEAL_AT, seal)):
                    file.seek(place)
                    file.write(content + bytes(BLOCK - len(content)))
    place = 0
    for page in pages:
        place = spare.add_page(place, page)


def _place(folder: str, copies: "list[str]", root: str) -> None:
    is_there = FOLDER[1:] in [name.lower() for name in os.listdir(root)]
    if is_there:
        _clear(folder)
    cluster = os.statvfs(root)[1]
    clusters = _clusters(SECTOR, cluster) + len(copies) * (1 + _clusters(COPY_SIZE, cluster))
    if (os.statvfs(root)[4] - clusters) * cluster < _KEEP_FREE:
        raise OSError("the drive has no room for a spare")
    if not is_there:
        os.mkdir(folder)
    try:
        _reserve(folder + "/filler", (os.statvfs(root)[4] - clusters) * cluster)
        _reserve(folder + FENCE, SECTOR)
        for copy in copies:
            os.mkdir(copy)
            _reserve(copy + FILE, COPY_SIZE)
    finally:
        os.remove(folder + "/filler")


def _clusters(size: int, cluster: int) -> int:
    return (size + cluster - 1) // cluster


def _reserve(path: str, size: int) -> None:
    with open(path, "wb") as file:
        file.seek(size)  # On a board, that makes the file so long without writing to it.


def _clear(folder: str) -> None:
    """A folder that a power cut has wiped can be neither read nor removed, so it is set aside."""
    names = os.listdir(folder)
    for name in names:
        path = f"{folder}/{name}"
        if name.startswith("lost"):
            continue
        try:
            _remove(path)
        except (OSError, ValueError):
            lost = [name for name in os.listdir(folder) if name.startswith("lost")]
            os.rename(path, f"{folder}/lost{len(lost) + 1}")


def _remove(path: str) -> None:
    if not os.stat(path)[0] & _IS_FOLDER:
        os.remove(path)
        return
    names = os.listdir(path)
    if names and os.stat(path + FILE)[6] > COPY_SIZE:
        raise OSError("half erased")  # It may point into another file, and take that with it.
    for name in names:
        os.remove(f"{path}/{name}")
    os.rmdir(path)
