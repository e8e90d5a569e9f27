"""Choosing, naming and removing players."""

from rps import Callable, scenes
from rps.game import events, players
from rps.game.players import GUEST, LETTERS
from rps.scenes.pages import Action, Choice, Page, Question, Text
from rps.scenes.scene import LEFT, MIDDLE, _Host


def menu(app: _Host, back: Action) -> Choice:
    game = app.game
    names, seats = game._names, list(players.seats(game))

    def again() -> None:
        app.go(scenes._PLAYERS, back)

    def add() -> None:
        app.show(_Naming(app, GUEST, app._change_player, again))

    def rename(seat: int) -> None:
        def done(name: str) -> None:
            players.give_name(game, seat, name)
            app.leave_menu()

        app.show(_Naming(app, seat, done, again))

    def remove(seat: int) -> None:
        def yes() -> None:
            if seat == game._seat:
                app._change_player("")
            game.record(events.REMOVE_PLAYER + seat - 1)
            app.leave_menu()

        text = f"Forget {names[seat]}'s record and habits for good?"
        app.show(Question(app, "Remove " + names[seat], text, again, yes))

    def which(title: str, then: "Callable[[int], None]") -> Action:
        named = [names[seat] for seat in seats[:-1]]
        return lambda: app.show(Choice(app, title, named, lambda place: then(seats[place]), again))

    def new_guest() -> None:
        text = "Forget the guest's habits and record?"
        app.show(Question(app, "New guest", text, again, app.new_player))

    def change_to(name: str) -> Action:
        return lambda: app._change_player(name)

    items: list[tuple[str, Action]] = [
        ("Play as " + (names[seat] or "guest"), change_to(names[seat]))
        for seat in seats
        if seat != game._seat
    ]
    items.append(("New guest", new_guest))
    if len(seats) < len(names):
        items.append(("Add a name", add))
    if len(seats) > 1:
        items += [("Rename", which("Rename", rename)), ("Remove", which("Remove", remove))]
    title = "You are " + game.player_name if game.player_name else "Players"
    return Choice(app, title, [name for name, _ in items], lambda place: items[place][1](), back)


class _Naming(Page):
    """As on an arcade machine: two buttons turn a letter, and the third keeps it."""

    def __init__(self, app: _Host, seat: int, done: "Callable[[str], None]", back: Action) -> None:
        super().__init__(app)
        self._seat, self._done, self._back = seat, done, back
        self._name = ""
        self._place = 1  # In LETTERS. Its space ends the name.

    def draw(self) -> None:
        letter = LETTERS[self._place].strip()
        slots = list(self._name) + [f"[{letter or 'end'}]"] + ["_"] * (2 - len(self._name))
        self.write("New name", ("  ".join(slots), "Hold to cancel"))
        self.screen.set_keys(("Prev", "Next", "OK"))

    def tap(self, button: int) -> None:
        if button in (LEFT, MIDDLE):
            self._place = (self._place + (1 if button == MIDDLE else -1)) % len(LETTERS)
        else:
            self._name += LETTERS[self._place].strip()
            if len(self._name) == 3 or not self._place:
                self._finish(self._name)
                return
            self._place = 1
        self.app.show(self)

    def _finish(self, name: str) -> None:
        names = self.game._names
        if not name:
            self._back()
        elif name in names and name != names[self._seat]:
            text = f"There is a player called {name} already."
            self.app.show(Text(self.app, (("Name taken", text),), self._back))
        else:
            self._done(name)
