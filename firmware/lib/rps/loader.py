"""The one rule for what is in RAM.

All of the machine's code together would nearly fill a Pico's heap. So what machine.py imports at
its top stays, and whatever is imported later, inside a function, goes at the next `unload`.
Unloading only forgets a module's name: code that is in use lives on until its last user has gone.
"""

import sys

_LIBRARY = "adafruit_display_text"
# Every page of text needs these. They are slow to load, so they stay from one page to the next.
_PAGE_CODE = ("rps.scenes.pages", "rps.drawing.text_page", _LIBRARY, _LIBRARY + ".label")
_resident: "list[str]" = []


def _loaded() -> "list[str]":
    return [name for name in sys.modules if name.startswith("rps.") or name.startswith(_LIBRARY)]


def settle() -> None:
    """What is loaded by now stays. Where this is never called, as in the tools, everything does."""
    _resident[:] = _loaded()


def unload(pages_too: bool = False) -> None:
    passing = [name for name in _loaded() if name not in _resident] if _resident else []
    for name in sorted(passing, reverse=True):  # A package goes after its modules.
        if pages_too or name not in _PAGE_CODE:
            del sys.modules[name]
            package, _, module = name.rpartition(".")
            if hasattr(sys.modules.get(package), module):
                delattr(sys.modules[package], module)
