"""Reads the RPS_ lines of settings.toml.

os.getenv will not do: it cannot list keys, so it cannot spot a mistyped one; it minds letter
case; and what it returns differs between CircuitPython 10.1 and 10.2.
"""

from rps import Any, Iterable
from rps.devices import rejection
from rps.loader import load

LARGEST = 8192  # Bytes. A board has no RAM for much more.
_YES, _NO = ("on", "true", "yes", "1"), ("off", "false", "no", "0")


def read_file(path: str = "/settings.toml") -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(LARGEST + 1)
    except OSError:
        return b""


def _plain(text: bytes) -> str:
    text = bytes([code for code in text[:120] if code >= 32])
    if text and max(text) > 126:
        return str(load("rps.start.encodings").decode(text))
    return text.decode().strip(" \"'")


class Settings:
    def __init__(self, text: bytes) -> None:
        self._values = {}
        self._known: list[str] = []  # The keys that have been asked for.
        self._checked: dict[str, Any] = {}  # Filled by _options.read.
        self.rejections: list[str] = []
        if len(text) > LARGEST:
            self.rejections.append(f"It is over {LARGEST} bytes long. Using none of it.")
            return
        if text[:2] in (b"\xff\xfe", b"\xfe\xff"):
            text = load("rps.start.encodings").from_utf16(text)
        for line in text.replace(b"\0", b"").replace(b"\r", b"\n").split(b"\n"):
            key, _, value = line.split(b"#")[0].strip().partition(b"=")
            if key and not key.startswith(b"CIRCUITPY"):
                self._values[_plain(key.strip()).upper()] = _plain(value.strip())

    def text(self, key: str) -> "str | None":
        self._known.append(key)
        return self._values.get(key)

    def choice(self, key: str, allowed: "Iterable[str]", default: str) -> str:
        value = self.text(key)
        if value is not None:
            for name in allowed:
                if value.lower() in (name.lower(), name.lower().rsplit(".py", 1)[0]):
                    return name
            self.reject(key, value, default)
        return default

    def switch(self, key: str) -> bool:
        return self.choice(key, _YES + _NO, "off") in _YES

    def number(self, key: str, least: int, most: int, default: int) -> int:
        value = self.text(key)
        if value is None:
            return default
        if value.encode().isdigit() and least <= int(value) <= most:
            return int(value)
        self.reject(key, value, str(default))
        return default

    def reject(self, key: str, value: str, default: str) -> None:
        advice = " If it has accents, save the file as UTF-8." if "?" in value else ""
        self.rejections.append(rejection(key, value, default) + advice)

    def complaints(self) -> "list[str]":
        """Call it last: a key that nobody has asked for may be mistyped."""
        unknown = [key for key in self._values if key not in self._known]
        if not unknown:
            return list(self.rejections)
        from rps.start.spelling import complaints

        return self.rejections + complaints(sorted(unknown), self._known)
