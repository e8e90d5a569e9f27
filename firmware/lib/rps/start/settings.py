"""This module has every setting in one table, and is the one reader of settings.toml.

os.getenv will not do: it cannot list keys, so it cannot spot a mistyped one; it minds letter
case; and what it returns differs between CircuitPython 10.1 and 10.2.
"""

from micropython import const

from rps import LARGEST_SETTINGS_FILE, Any, Callable, Iterable
from rps.brains import DEFAULT
from rps.devices import BUTTON_ROLES, rejection
from rps.game.records import TARGETS, USUAL_TARGET

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    # A row has a default, and what turns a typed word into a value, or else into None. An everyday
    # setting also has an example and its meaning, for the settings.toml that `rps flash` writes.
    Table = dict[str, tuple[Any, ...]]

ERASED_FLASH = b"\xff\xff"  # No text has these bytes.
_YES, _NO = ("on", "true", "yes", "1"), ("off", "false", "no", "0")


def table(build: "Any", brains: "Iterable[str]", is_pin: "Callable[[str], bool]") -> "Table":
    def pin(word: str) -> "str | None":
        # A built-in display's own pins would leave it dark.
        for name in (word.upper(), word):
            if is_pin(name) and name[:4] not in ("TFT_", "OLED"):
                return name
        return None

    rows: Table = {
        "RPS_MATCH": (USUAL_TARGET, _one_of(*TARGETS), 10, "Wins for a match: 3, 5, 10, 20 or 50"),
        "RPS_BRAIN": (DEFAULT, _one_of(*brains), "champion", "The brain, until you pick another"),
        "RPS_GREETING": ("", str, "Happy birthday!", "A line for the first screen"),
        "RPS_BUZZER_PIN": (build.PINS.get("BUZZER", ""), pin, "GP2", "Where a buzzer is wired"),
        "RPS_PIXELS_PIN": (build.PINS.get("PIXELS", ""), pin, "GP3", "Where lights are wired"),
        "RPS_PIXELS": (1, _between(1, 60), 8, "How many lights there are"),
        "RPS_EXHIBIT": (False, _switch, "on", "For one visitor after another"),
        "RPS_LOG_FILE": ("", log_file, "games.csv", "Write every game to this file"),
        # With under 5 seconds, the display would be off again before anyone could play.
        "RPS_SLEEP_SECONDS": (120, lambda word: 0 if word == "0" else _between(5, 86_400)(word)),
        "RPS_ROTATION": (0, _one_of(0, 180)),
        "RPS_DEBOUNCE_MS": (5, _between(1, 100)),
        "RPS_PIXELS_ORDER": ("GRB", _one_of("GRB", "RGB", "GRBW", "RGBW")),
        "RPS_BUZZER_ACTIVE": ("high", _one_of("high", "low")),
    }
    for role, level in zip(BUTTON_ROLES, build.PRESSED):
        rows[f"RPS_{role}_PRESSED"] = level, _one_of("low", "high")
        rows[f"RPS_{role}_CONTACT"] = "open", _one_of("open", "closed")
    for role, name in build.PINS.items():
        rows.setdefault(f"RPS_{role}_PIN", (name, pin))
    return rows


def roles(build: "Any") -> "list[str]":
    """What the build's pins are for. Any build can also be given a buzzer and a strip of lights."""
    return sorted(set(build.PINS) | {"BUZZER", "PIXELS"})


def _one_of(*values: "Any") -> "Callable[[str], Any]":
    def find(word: str) -> "Any":
        for value in values:  # A brain's file may be named without its ".py".
            if str(value).lower() in (word.lower(), word.lower() + ".py"):
                return value
        return None

    return find


def _between(least: int, most: int) -> "Callable[[str], int | None]":
    return lambda word: (
        int(word) if word.encode().isdigit() and least <= int(word) <= most else None
    )


def _switch(word: str) -> "bool | None":
    return word.lower() in _YES if word.lower() in _YES + _NO else None


def log_file(word: str) -> "str | None":
    """The log's name, or None for a file that the machine may need or the drive cannot hold."""
    name = word.lstrip("/")
    is_fit = name.lower().endswith(".csv") and not set(name) & set('/\\:*?"<>|')
    return name if is_fit or not word else None


def lines(text: bytes) -> "Iterable[tuple[int, bytes, bytes]]":
    """Each setting's line number, its key in capitals, and its value without quotes."""
    for place, line in enumerate(text.splitlines()):
        if not line or line.startswith(b"#"):  # Most lines are, and parsing is slow on a board.
            continue
        if max(line) > 127:
            line = _straightened(line)
        key, _, value = line.partition(b"=")
        key, value = key.split(b"#")[0].strip(b" \t\"'").upper(), value.strip()
        is_quoted = value[:1] in (b'"', b"'")
        value = _unquoted(value) if is_quoted else value.split(b"#")[0]
        if key:
            yield place + 1, key, value.strip()


def _straightened(line: bytes) -> bytes:
    """Remove Notepad's byte order mark, and replace Word's spaces and quotes with plain ones."""
    line = line.replace(b"\xef\xbb\xbf", b"").replace(b"\xc2\xa0", b" ")
    for curly, plain in zip(b"\x98\x99\x9c\x9d", (b"'", b"'", b'"', b'"')):
        line = line.replace(b"\xe2\x80" + bytes((curly,)), plain)
    return line


def _unquoted(value: bytes) -> bytes:
    """A greeting may contain quotes, so a value ends only at one before a comment or the end."""
    quote = value[:1]
    parts = value[1:].split(quote)
    ends = [at for at in range(1, len(parts)) if parts[at].lstrip()[:1] == b"#"]
    return quote.join(parts[: ends[0] if ends else len(parts) - 1 or 1]).replace(b'\\"', b'"')


def read(text: bytes, rows: "Table") -> "tuple[dict[str, Any], list[str]]":
    """The value of every setting in the table, and what is wrong with the file."""
    values, complaints = {}, []
    if len(text) > LARGEST_SETTINGS_FILE:
        text, complaints = (
            b"",
            [f"It is over {LARGEST_SETTINGS_FILE} bytes long. Using none of it."],
        )
    elif ERASED_FLASH in text:
        complaints = ["It is erased flash, as after a power cut. Run rps flash."]
    elif b"\0" in text:  # Text in UTF-16 is full of zeros.
        text, complaints = b"", ["I cannot read it. Please save it as UTF-8."]
    for number, typed_key, typed_value in lines(text):
        if not typed_key.startswith(b"RPS"):
            continue
        try:
            key, word = _printable(typed_key), _printable(typed_value)
        except UnicodeError:
            complaints.append(f"Line {number}: I cannot read it. Please save it as UTF-8.")
            continue
        if key not in rows:
            complaints.append(f"Line {number}: {key} is not a setting.")
        elif (value := rows[key][1](word)) is not None:
            values[key] = value
        else:
            usual = values[key] = rows[key][0]
            shown = "off" if usual is False else str(usual)
            complaints.append(f"Line {number}: {rejection(key, word, shown)}")
    if values.get("RPS_EXHIBIT"):  # An exhibit sleeps only if it is told to.
        values.setdefault("RPS_SLEEP_SECONDS", 0)
    # Each complaint takes a tap to dismiss, so there are never many.
    return {key: values.get(key, rows[key][0]) for key in rows}, complaints[:8]


def _printable(typed: bytes) -> str:
    return bytes([code for code in typed.decode()[:120].encode() if code >= 32]).decode()
