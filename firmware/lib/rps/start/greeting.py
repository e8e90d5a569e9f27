"""This module makes RPS_GREETING fit the font and the screen. It is loaded only for that."""

from micropython import const

from rps import Callable

# The plain letter for each from U+00C0 to U+017F. A space marks one that has none.
_PLAIN = const(
    "AAAAAA CEEEEIIIIDNOOOOOxOUUUUY  aaaaaa ceeeeiiiidnooooo ouuuuy y"
    "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIi  JjKkkLlLlLlL"
    "lLlNnNnNnnNnOoOoOo  RrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs"
)
_SPELLED = const("ÆAE æae ÞTh þth ßss ĲIJ ĳij ŒOE œoe ȘS șs ȚT țt \u2013- \u2014- …... ★\4 ⭐\4")
_MOST_NAMED = const(3)


def fit(typed: str, width_of: "Callable[[str], int]", room: int) -> "tuple[str, list[str]]":
    """Return as much of the greeting as can be shown, and a complaint for whatever cannot."""
    text, lacking, complaints = "", [], []
    for letter in typed:
        plain = _plain(letter)
        text += plain or ""
        if plain is None:
            lacking.append(f"{letter} (U+{ord(letter):04X})")
    if lacking:
        more = " and more" * (len(lacking) > _MOST_NAMED)
        named = ", ".join(lacking[:_MOST_NAMED])
        complaints.append(f"RPS_GREETING has {named}{more}, which my font lacks.")
    whole = text = " ".join(text.split())
    while width_of(text) > room:
        text = text[:-1].rstrip()
    if text != whole:
        complaints.append(f'RPS_GREETING is too long. Only "{text}" fits.')
    return text, complaints


def _plain(letter: str) -> "str | None":
    code = ord(letter)
    if code < 127:
        return letter
    if 0x300 <= code < 0x370 or code == 0xFE0F:  # An accent that is typed apart, or emoji style.
        return ""
    for entry in _SPELLED.split():
        if entry.startswith(letter):
            return entry[1:]
    return (_PLAIN[code - 0xC0].strip() or None) if 0xC0 <= code < 0x180 else None
