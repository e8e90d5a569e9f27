"""Every page of text is one of these: something to read, a question, or a list to choose from."""

from micropython import const

from rps import Callable, Sequence
from rps.drawing.text_page import TextPage, wrap
from rps.scenes.scene import LEFT, MIDDLE, Scene, SceneHost

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    Action = Callable[[], None]
else:
    Action = object

_QUESTION_GUARD_MS = const(400)
_WELL_UNDER_WAY = const(5)  # Rounds that were won or lost. A short match needs fewer.
_WIDEST_LINE = const(124)  # A wider display gets margins.


class Page(Scene):
    """A page is a scene that shows a title and lines of text."""

    can_go_back = True
    sheet: "TextPage | None" = None  # Its picture, while it is the page on top.

    def write(
        self, title: str, lines: "Sequence[str]", cursor: int = -1, note: str = ""
    ) -> TextPage:
        if self.sheet is None:
            self.screen.clear()  # This frees the last page's labels before new ones are made.
            self.sheet = TextPage(self.screen)
        self.sheet.write(title, lines, cursor, note)
        self.screen.show(self.sheet)
        return self.sheet

    def leave(self) -> None:
        self.sheet = None

    def hold(self) -> None:
        self.app.leave_menu()


class Text(Page):
    """This shows titled texts, a screenful at a time. Any button turns it, as one may be stuck."""

    def __init__(self, app: SceneHost, texts: "Sequence[tuple[str, str]]") -> None:
        super().__init__(app)
        self.set_texts(texts)

    def done(self) -> None:
        self.app.back()

    def set_texts(self, texts: "Sequence[tuple[str, str]]") -> None:
        self.index = 0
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

    def on_last(self) -> bool:
        return self.index == len(self.screenfuls) - 1

    def keys(self) -> "tuple[str, str, str]":
        return "", "OK" if self.on_last() else "More", ""

    def draw(self) -> None:
        self.write(*self.screenfuls[self.index])
        self.screen.set_keys(self.keys())

    def tap(self, button: int) -> None:
        if self.on_last():
            self.done()
        else:
            self.index += 1
            self.app.redraw()


class Question(Text):
    """This asks for a yes or a no, and calls `yes` or `no`.

    Yes is not where the menu's OK is, and is ignored at first, so that no stray tap can say it.
    An answer that does something leads on to the game. A plain no goes back a page.
    """

    def __init__(
        self, app: SceneHost, title: str, text: str, yes: Action, no: "Action | None" = None
    ) -> None:
        super().__init__(app, ((title, text),))
        self._yes, self._no = yes, no

    def done(self) -> None:
        if self._no:
            self._no()
            self.app.leave_menu()
        else:
            self.app.back()

    def keys(self) -> "tuple[str, str, str]":
        return ("No", "Yes", "") if self.on_last() else ("No", "", "More")

    def tap(self, button: int) -> None:
        if button == LEFT:
            self.done()
        elif not self.on_last():
            super().tap(button)
        elif button == MIDDLE and self.age() >= _QUESTION_GUARD_MS:
            self._yes()
            self.app.leave_menu()


class Choice(Page):
    """This lists names, and gives `choose` the index of one. Each may have a note below."""

    def __init__(
        self,
        app: SceneHost,
        title: str,
        names: "Sequence[str]",
        choose: "Callable[[int], None]",
        cursor: int = 0,
        notes: "Sequence[str]" = (),
    ) -> None:
        super().__init__(app)
        self._title, self._names, self._cursor, self._notes = title, names, cursor, notes
        self._choose = choose

    def draw(self) -> None:
        cursor, rows = self._cursor, len(self.screen.layout.line_ys) - bool(self._notes)
        first = cursor // rows * rows
        title = f"{self._title}  {cursor + 1}/{len(self._names)}"
        note = self._notes[cursor] if self._notes else ""
        self.write(title, self._names[first : first + rows], cursor - first, note)
        self.screen.set_keys(("Back", "Next", "OK"))

    def tap(self, button: int) -> None:
        if button == LEFT:
            self.app.back()
        elif button == MIDDLE:
            self.move_cursor(1)
        else:
            self._choose(self._cursor)

    def move_cursor(self, down: int) -> None:
        self._cursor = (self._cursor + down) % len(self._names)
        self.app.redraw()


def match_warning(app: SceneHost) -> str:
    """A line to put before a question whose yes starts a new match, or "" if little is lost."""
    match = app.controller.game.match
    if match.over or match.wins + match.losses < min(_WELL_UNDER_WAY, match.target // 2 + 1):
        return ""
    return f"This ends our {match.wins}-{match.losses} match.\n"


def change_match(app: SceneHost, title: str, question: str, change: Action, is_same: bool) -> None:
    """Call `change`, which starts a new match unless it `is_same`. Ask first if much is lost."""
    warning = match_warning(app)
    if warning and not is_same:
        app.open(Question, title, warning + question, change)
    else:
        change()
        app.leave_menu()


def menu_of(app: SceneHost, title: str, items: "Sequence[tuple[str, Action]]") -> Choice:
    """Each item is a name, and what choosing it does."""
    return Choice(app, title, [name for name, _ in items], lambda index: items[index][1]())
