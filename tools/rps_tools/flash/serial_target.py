"""This module reads and writes a board's files through its REPL, over the serial port.

mpremote's own file commands rely on os.ilistdir and on MicroPython's wording of errors, and
CircuitPython has neither.
"""

from rps_tools.common.errors import CommandError
from rps_tools.flash import drives
from rps_tools.flash.identity import Identity
from rps_tools.flash.target import PARTIAL, Fingerprint, Space
from rps_tools.link.repl import CHUNK_BYTES, Repl

_HELPERS = """\
import board, os, storage
def entries(folder):
    found = {}
    for name in os.listdir(folder or "/"):
        status = os.stat(folder + "/" + name)
        found[name] = None if status[0] & 0x4000 else status[6]
    return found
def size(path):
    try:
        status = os.stat(path)
    except OSError:
        return None
    return None if status[0] & 0x4000 else status[6]
def remove(path):
    if size(path) is not None:
        os.remove(path)
def extend(path, count):
    with open(path, "ab") as file:
        file.seek(file.tell() + count - 1)  # That takes the clusters without writing to them.
        file.write(b" ")
def fingerprint(path):
    size = crc = 0
    with open(path, "rb") as file:
        while True:
            data = file.read(1024)
            if not data:
                return size, crc
            size += len(data)
            crc = binascii.crc32(data, crc)
"""


def _absolute(path: str) -> str:
    """As a Python literal."""
    return repr(f"/{path}")


class SerialTarget:
    def __init__(self, repl: Repl) -> None:
        self.name = repl.port
        self._repl = repl
        repl.run(_HELPERS)

    def identity(self) -> Identity:
        version, board_id = self._repl.value(
            '(sys.implementation.version[:3], getattr(board, "board_id", None))'
        )
        return Identity(".".join(map(str, version)), board_id)

    def entries(self, folder: str) -> dict[str, int | None]:
        return dict(self._repl.value(f"entries({_absolute(folder) if folder else repr('')})"))

    def size(self, path: str) -> int | None:
        size: int | None = self._repl.value(f"size({_absolute(path)})")
        return size

    def read(self, path: str) -> bytes:
        self._repl.run(f"file = open({_absolute(path)}, 'rb')")
        content = b""
        while piece := self._repl.fetch(f"file.read({CHUNK_BYTES})"):
            content += piece
        self._repl.run("file.close()")
        return content

    def fingerprint(self, path: str) -> Fingerprint:
        return Fingerprint(*self._repl.value(f"fingerprint({_absolute(path)})"))

    def space(self) -> Space:
        cluster, _, _, free_clusters, *_ = self._repl.value("os.statvfs('/')")
        return Space(free_clusters * cluster, cluster)

    def require_writable(self) -> None:
        if self._repl.value("storage.getmount('/').readonly"):
            raise CommandError(
                f"the board on {self.name} has a USB drive, so its files are read-only over "
                f"serial. {drives.hint()}Use the drive: mount it if your computer has not, and run "
                "rps flash without --port, or with --drive DIR"
            )

    def write(self, path: str, content: bytes) -> None:
        self._repl.run(f"file = open({_absolute(PARTIAL)}, 'wb')")
        self._repl.send(content, "file.write")
        self._repl.run(f"file.close()\nos.rename({_absolute(PARTIAL)}, {_absolute(path)})")

    def extend(self, path: str, count: int) -> None:
        self._repl.run(f"extend({_absolute(path)}, {count})")

    def rename(self, path: str, new_path: str) -> None:
        self._repl.run(f"os.rename({_absolute(path)}, {_absolute(new_path)})")

    def remove(self, path: str) -> None:
        self._repl.run(f"remove({_absolute(path)})")

    def make_folder(self, path: str) -> None:
        self._repl.run(f"os.mkdir({_absolute(path)})")

    def remove_folder(self, path: str) -> None:
        self._repl.run(f"os.rmdir({_absolute(path)})")

    def sync(self) -> None:
        self._repl.run("os.sync()")
