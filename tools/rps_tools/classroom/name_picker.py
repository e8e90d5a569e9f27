"""This module lets a returning pupil pick their name from a list, and a new one type theirs."""

import unicodedata
from difflib import SequenceMatcher

from rps.rules import LETTERS
from rps_tools.classroom.lesson_log import LONGEST_NAME, tidy_name
from rps_tools.common.user_text import shown
from rps_tools.recordings.layout import plain
from rps_tools.simulator.controls import BACKSPACE, DOWN, ENTER, LEFT, RIGHT, UP, Card

_ROWS = 6  # As many as a card has room for.
_ALIKE = 0.6  # The share of two names' letters that must agree, as in Sophie and Sofie.
_BUTTONS = {0: ("Up", UP), 1: ("Down", DOWN), 2: ("Play", ENTER)}


class NamePicker:
    """Typing narrows the list. While any name is left in it, Enter alone chooses nobody."""

    def __init__(self, names: list[str], typed: str = "") -> None:
        self._names, self.typed = names, typed
        self._cursor: int | None = None
        self._note = ""

    def card(self) -> Card:
        known = self._known()
        rows = [*known, "I am new"] if known and self.typed else known
        top = max(0, min((self._cursor or 0) - _ROWS // 2, len(rows) - _ROWS))
        heading = "Pick your name, or type a new one" if self._names else "Type your first name"
        note = self._note or ("Down shows more." if rows[top + _ROWS :] else "")
        return Card(
            heading,
            self.typed + "_",
            note,
            _BUTTONS if rows else {2: _BUTTONS[2]},
            tuple(rows[top : top + _ROWS]),
            None if self._cursor is None else self._cursor - top,
        )

    def strike(self, key: str) -> str | None:
        """Returns the name once it is chosen."""
        known, self._note = self._known(), ""
        if key == ENTER:
            return self._choose(known)
        if key in (UP, DOWN) and known:
            before = (-1 if key == DOWN else 0) if self._cursor is None else self._cursor
            self._cursor = (before + (1 if key == DOWN else -1)) % (len(known) + bool(self.typed))
        elif key == BACKSPACE:
            self.typed, self._cursor = self.typed[:-1], None
        elif len(self.typed) >= LONGEST_NAME:
            self._note = f"A name has room for {LONGEST_NAME} letters."
        elif shown(key) == key.strip() and key not in (LEFT, UP, RIGHT, DOWN):
            self.typed, self._cursor = self.typed + (key.strip() or " "), None
        return None

    def _known(self) -> list[str]:
        """The names that the typed letters may mean."""
        return [name for name in self._names if _may_mean(_letters(self.typed), _letters(name))]

    def _choose(self, known: list[str]) -> str | None:
        if self._cursor is not None and self._cursor < len(known):
            return known[self._cursor]
        if known and self._cursor is None:
            self._note = "Which is you? Press Down, or click."
            return None
        try:
            name = tidy_name(self.typed)
        except ValueError as error:
            self._note = str(error)
            return None
        if plain(name) in map(plain, self._names):
            self.typed, self._cursor = name + " ", None
            self._note = "Add the first letter of your last name."
        elif set(name.upper()) <= set(LETTERS):  # Someone thinks that their match is still on.
            self.typed, self._note = "", "Those are moves. Who is playing?"
        else:
            return name
        return None


def _letters(name: str) -> str:
    """The name with no accents, hyphens, spaces or capitals."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def _may_mean(typed: str, name: str) -> bool:
    return typed in name or name in typed or SequenceMatcher(None, typed, name).ratio() >= _ALIKE
