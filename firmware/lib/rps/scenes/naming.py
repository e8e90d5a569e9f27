"""This page spells a name. Each tap picks a third of what is left, so three pick one of 27."""

from rps import Any, Callable
from rps.game.events import NAME_LETTERS
from rps.scenes.pages import Page, Text
from rps.scenes.scene import SceneHost

_END = " "
_RARE = (_END, ("012", "345", "678"), "9")  # These share the 27th place, after Z.
_CHOICES = (("ABC", "DEF", "GHI"), ("JKL", "MNO", "PQR"), ("STU", "VWX", ("Y", "Z", _RARE)))
_LABELS = {_END: "End", _RARE: "End, 123", _CHOICES[2][2]: "YZ, end", _CHOICES[2]: "S-Z, end"}


def _label(choice: "Any") -> str:
    if choice in _LABELS:
        return _LABELS[choice]
    return choice if isinstance(choice, str) else f"{choice[0][0]}-{choice[2][2]}"


class Naming(Page):
    """This gives `done` a name that no other player has. `old` is the name that it may replace."""

    takes_text = True

    def __init__(self, app: SceneHost, old: str, done: "Callable[[str], None]") -> None:
        super().__init__(app)
        self._old, self._done = old, done
        self._name = ""
        self._choices: Any = _CHOICES

    def draw(self) -> None:
        name, has_begun = self._name, self._name or self._choices is not _CHOICES
        slots = " ".join((name + "___")[:3])
        hint = "Hold to undo" if has_begun else "Tap where your letter is"
        if self.screen.layout.compact:
            self.write("New name", (slots, hint))
        else:
            self.write("New name", (), note=hint).write_big(slots)
        is_whole = len(name) == 3  # Only a keyboard can type three letters and not finish.
        self.screen.set_keys(("", "OK", "") if is_whole else [_label(c) for c in self._choices])

    def tap(self, button: int) -> None:
        choice = self._choices[button]
        if len(self._name) == 3 or choice == _END:
            self._finish()
        elif len(choice) > 1:
            self._choices = choice
            self.app.redraw()
        elif len(self._name) == 2:
            self._name += choice
            self._finish()
        else:
            self.type_key(choice)

    def hold(self) -> None:
        if self._choices is not _CHOICES:
            self.type_key("")
        elif self._name:
            self.type_key("\b")
        else:
            super().hold()

    def type_key(self, key: str) -> None:
        """Take a letter, a backspace or a new line. Any other key only restarts the letter."""
        self._choices = _CHOICES
        if key == "\n":
            self._finish()
            return
        if key == "\b":
            self._name = self._name[:-1]
        elif len(key.upper()) == 1 and key.upper() in NAME_LETTERS[1:]:
            self._name = (self._name + key.upper())[:3]
        self.app.redraw()

    def _finish(self) -> None:
        app, name = self.app, self._name
        self._name, self._choices = "", _CHOICES
        if not name:
            app.back()
        elif name in self.game.names and name != self._old:
            text = f"There is a player called {name} already."
            app.open(Text, (("Name taken", text),))
        else:
            self._done(name)
