"""What scenes of text are made from: something to read, a question, and a list to choose from."""

from micropython import const

from rps import Callable, Sequence
from rps.drawing.text_page import TextPage, wrap
from rps.game.totals import Totals
from rps.loader import borrow, unload
from rps.scenes.scene import LEFT, MIDDLE, Scene, _Host

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    Action = Callable[[], None]
else:
    Action = object

_QUESTION_GUARD_MS = const(400)
_WIDEST_LINE = const(124)  # A wider display gets margins.


def _habit_page(totals: Totals) -> "tuple[str, str]":
    """How sure it is makes the title."""
    mark, _, words = borrow("rps.game.habits").Habits(totals).sentence().rpartition(": ")
    title = "I found a habit" if mark == "Habit" else mark or "Your habits"
    return title, words[0].upper() + words[1:]


class Page(Scene):
    sheet: "TextPage | None" = None

    def write(
        self, title: str, lines: "Sequence[str]", cursor: int = -1, note: str = ""
    ) -> TextPage:
        if self.sheet is None:
            self.screen.clear()  # The last page's letters go before these are made.
            self.sheet = TextPage(self.screen)
        self.sheet.write(title, lines, cursor, note)
        self.screen.show(self.sheet)
        return self.sheet

    def leave(self) -> None:
        self.sheet = None

    def hold(self) -> None:
        self.app.leave_menu()


class Text(Page):
    """Titled texts, a screenful at a time. Any button turns the page, as one may be stuck."""

    def __init__(self, app: _Host, texts: "Sequence[tuple[str, str]]", done: Action) -> None:
        super().__init__(app)
        self.done = done
        self.set_texts(texts)

    def set_texts(self, texts: "Sequence[tuple[str, str]]") -> None:
        self.place = 0
        self.screenfuls = []
        font, layout = self.screen.font, self.screen.layout
        rows = len(layout.line_ys)
        for title, text in texts:
            lines = wrap(text, font, min(layout.text_width, _WIDEST_LINE))
            while lines:
                # A screenful ends with a sentence if it can.
                ends = [row + 1 for row, line in enumerate(lines[:rows]) if line[-1:] == "."]
                count = ends[-1] if ends and len(lines) > rows else rows
                self.screenfuls.append((title, lines[:count]))
                lines = lines[count:]
        unload("adafruit_display_text")

    def on_last(self) -> bool:
        return self.place == len(self.screenfuls) - 1

    def keys(self) -> "tuple[str, str, str]":
        return "", "OK" if self.on_last() else "More", ""

    def draw(self) -> None:
        self.write(*self.screenfuls[self.place])
        self.screen.set_keys(self.keys())

    def tap(self, button: int) -> None:
        if self.on_last():
            self.done()
        else:
            self.place += 1
            self.app.show(self)


class Question(Text):
    """Yes is not where the menu's OK is, and is deaf at first, so no stray tap can say it."""

    def __init__(self, app: _Host, title: str, text: str, no: Action, yes: Action) -> None:
        super().__init__(app, ((title, text),), no)
        self._yes = yes

    def keys(self) -> "tuple[str, str, str]":
        return ("No", "Yes", "") if self.on_last() else ("No", "", "More")

    def tap(self, button: int) -> None:
        if button == LEFT:
            self.done()
        elif not self.on_last():
            super().tap(button)
        elif button == MIDDLE and self.age() >= _QUESTION_GUARD_MS:
            self._yes()


class Choice(Page):
    """`notes` are shown under the list, one for each name."""

    def __init__(
        self,
        app: _Host,
        title: str,
        names: "Sequence[str]",
        choose: "Callable[[int], None]",
        back: Action,
        cursor: int = 0,
        notes: "Sequence[str]" = (),
    ) -> None:
        super().__init__(app)
        self._title, self._names, self._cursor, self._notes = title, names, cursor, notes
        self._choose, self._back = choose, back

    def draw(self) -> None:
        cursor, rows = self._cursor, len(self.screen.layout.line_ys) - bool(self._notes)
        first = cursor // rows * rows
        title = f"{self._title}  {cursor + 1}/{len(self._names)}"
        note = self._notes[cursor] if self._notes else ""
        self.write(title, self._names[first : first + rows], cursor - first, note)
        self.screen.set_keys(("Back", "Next", "OK"))

    def tap(self, button: int) -> None:
        if button == LEFT:
            self._back()
        elif button == MIDDLE:
            self._cursor = (self._cursor + 1) % len(self._names)
            self.app.show(self)
        else:
            self._choose(self._cursor)
