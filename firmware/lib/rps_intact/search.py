"""Finds a compiled file that ends too soon.

A size alone cannot tell, since a library may have been updated, or the list lost.
"""

import os

_HEADER = b"C\x06\x00"  # Bytecode in the format of CircuitPython 9 and 10.
_STR, _BYTES, _TUPLE = 5, 6, 10
_FOLDER = 0x4000


def search() -> None:
    try:
        with open("/lib/rps_installed.txt", "rb") as file:
            listed = file.read()
    except OSError:
        listed = b""
    for name in os.listdir("lib"):
        if name == "rps" or not listed or f" lib/{name}".encode() in listed:
            _search(f"lib/{name}", listed)


def _search(path: str, listed: bytes) -> None:
    status = os.stat(path)
    if status[0] & _FOLDER:
        for name in os.listdir(path):
            _search(f"{path}/{name}", listed)
    elif path.endswith(".mpy") and f" {status[6]} {path}\n".encode() not in listed:
        with open(path, "rb") as file:
            if "/." not in path and is_cut_short(file.read()):
                raise ImportError(f"{path} was cut short")


def is_cut_short(data: bytes) -> bool:
    if not _HEADER.startswith(data[:3]):
        return False  # CircuitPython refuses it, or it is native code and not ours.
    try:
        return _Parts(data).end() > len(data)
    except IndexError:
        return True


class _Parts:
    """Steps over the parts of a .mpy by their lengths, in the order of py/persistentcode.c."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 4

    def end(self) -> int:
        names, constants, functions = self._number(), self._number(), 1
        for _ in range(names):
            size = self._number()
            if not size & 1:  # Or it is the number of a built-in name.
                self._at += size // 2 + 1
        while constants:
            constants -= 1
            kind = self._number()
            if kind == _TUPLE:
                constants += self._number()
            elif kind >= _STR:
                size = self._number()
                self._at += size + (kind in (_STR, _BYTES))  # These two end with a zero.
        while functions:
            functions -= 1
            size = self._number()
            self._at += size >> 3
            if size & 4:  # It has functions inside it.
                functions += self._number()
        return self._at

    def _number(self) -> int:
        """Seven bits in each byte, and the eighth says that more follow."""
        value = 0
        while True:
            byte = self._data[self._at]
            self._at += 1
            value = value << 7 | byte & 0x7F
            if byte < 0x80:
                return value
