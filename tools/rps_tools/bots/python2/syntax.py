"""This module rewrites source code from Python 2's syntax into Python 3's."""

import re
from functools import cache, lru_cache
from typing import Any

# Only fixers that need not guess. Those for `map`, `keys` and the like go by names alone, and
# break a bot that has a variable called `filter`.
_FIXERS = (
    "print exec ne repr numliterals unicode except raise paren tuple_params "
    "imports renames funcattrs methodattrs"
)


@cache
def _tool() -> Any:
    from fissix.refactor import RefactoringTool  # Slow to import.

    return RefactoringTool([f"fissix.fixes.fix_{name}" for name in _FIXERS.split()])


@lru_cache(maxsize=1024)
def modernise(text: str, name: str) -> str:
    """Raises SyntaxError if it is not Python 2."""
    from fissix.pgen2.parse import ParseError
    from fissix.pgen2.tokenize import TokenError

    text = re.sub(r"\r\n?", "\n", text)
    # To Python 2 a tab reaches the next multiple of eight, and may be mixed with spaces.
    text = re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(8), text)
    try:
        return str(_tool().refactor_string(text + "\n", name))
    except ParseError as error:
        _, (line, _) = error.context
        raise SyntaxError("invalid syntax", (name, line, 0, "")) from None
    except (TokenError, RecursionError):
        raise SyntaxError("invalid syntax") from None
