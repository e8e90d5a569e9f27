"""Choosing, naming and removing players."""

from rps import Callable
from rps.game import events, seats
from rps.game.events import NAME_LETTERS
from rps.game.game import GUEST
from rps.scenes.pages import Action, Choice, Page, Question, Text, menu_of
from rps.scenes.scene import LEFT, MIDDLE, Stage


def players_menu(app: Stage) -> Choice:
    sitting, game = app.sitting, app.sitting.game
    names, taken = game.names, seats.taken(game)

    def play_as(name: str) -> Action:
        def change() -> None:
            sitting.change_player(name)
            app.home()

        return change

    def new_guest() -> None:
        text = "Forget the guest's habits and record?"
        app.open(lambda: Question(app, "New guest", text, sitting.new_guest))

    def add() -> None:
        app.open(lambda: _Naming(app, GUEST, sitting.change_player))

    def rename(seat: int) -> None:
        app.open(lambda: _Naming(app, seat, lambda name: seats.give_name(game, seat, name)))

    def remove(seat: int) -> None:
        def yes() -> None:
            if seat == game.seat:
                sitting.change_player("")
            game.record(events.REMOVE_PLAYER + seat - 1)

        text = f"Forget {names[seat]}'s record and habits for good?"
        app.open(lambda: Question(app, "Remove " + names[seat], text, yes))

    def which(title: str, then: "Callable[[int], None]") -> Action:
        named = [names[seat] for seat in taken[:-1]]
        return lambda: app.open(lambda: Choice(app, title, named, lambda at: then(taken[at])))

    items: list[tuple[str, Action]] = [
        ("Play as " + (names[seat] or "guest"), play_as(names[seat]))
        for seat in taken
        if seat != game.seat
    ]
    items.append(("New guest", new_guest))
    if len(taken) < len(names):
        items.append(("Add a name", add))
    if len(taken) > 1:
        items += [("Rename", which("Rename", rename)), ("Remove", which("Remove", remove))]
    return menu_of(app, "You are " + game.player_name if game.player_name else "Players", items)


class _Naming(Page):
    """As on an arcade machine: two buttons turn a letter, and the third keeps it."""

    def __init__(self, app: Stage, seat: int, done: "Callable[[str], None]") -> None:
        super().__init__(app)
        self._seat, self._done = seat, done
        self._name = ""
        self._place = 1  # In NAME_LETTERS. Its space ends the name.

    def draw(self) -> None:
        letter = NAME_LETTERS[self._place].strip()
        slots = list(self._name) + [f"[{letter or 'end'}]"] + ["_"] * (2 - len(self._name))
        self.write("New name", ("  ".join(slots), "Hold to cancel"))
        self.screen.set_keys(("Prev", "Next", "OK"))

    def tap(self, button: int) -> None:
        if button in (LEFT, MIDDLE):
            self._place = (self._place + (1 if button == MIDDLE else -1)) % len(NAME_LETTERS)
        else:
            self._name += NAME_LETTERS[self._place].strip()
            is_whole, self._place = len(self._name) == 3 or not self._place, 1
            if is_whole:
                self._finish()
                return
        self.app.redraw()

    def _finish(self) -> None:
        names, name, self._name = self.game.names, self._name, ""
        if not name:
            self.app.back()
        elif name in names and name != names[self._seat]:
            text = f"There is a player called {name} already."
            self.app.open(lambda: Text(self.app, (("Name taken", text),)))
        else:
            self._done(name)
            self.app.leave_menu()
