"""Gives a module's private names short stand-ins, which saves a board a little RAM.

Kept for programs that import it. `rps flash` leaves names alone, so that a traceback from a board
reads like the source.
"""

import ast
import re

_PRIVATE = re.compile(r"\b_[A-Za-z]\w*")


def shorten(source: bytes) -> bytes:
    """`_name` becomes `_0`, `_1` and so on. Every line keeps its number."""
    try:
        text = source.decode()
        tree = ast.parse(text)
    except (SyntaxError, ValueError):
        return source  # The compiler will say what is wrong.
    strings = [
        repr(node.value)
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str | bytes)
    ]
    kept = set(_PRIVATE.findall(" ".join(strings)))  # getattr may be looking for these.
    names = [name for name in dict.fromkeys(_PRIVATE.findall(text)) if name not in kept]
    short = {name: f"_{number}" for number, name in enumerate(names)}
    return _PRIVATE.sub(lambda found: short.get(found[0], found[0]), text).encode()
