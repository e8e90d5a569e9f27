"""Choosing, naming and removing players."""

from rps import Callable
from rps.game import events, seats
from rps.game.game import GUEST
from rps.scenes.pages import Action, Choice, Question, menu_of
from rps.scenes.scene import Scene, Stage


def players_menu(app: Stage, after_match: bool = False) -> Choice:
    sitting, game = app.sitting, app.sitting.game
    names, taken = game.names, seats.taken(game)

    def play_as(name: str) -> Action:
        def change() -> None:
            sitting.change_player(name)
            app.home()

        return change

    def new_guest() -> None:
        text = "Forget the guest's habits, stars and score?"
        app.open(lambda: Question(app, "New guest", text, sitting.new_guest))

    def rename(seat: int) -> None:
        def done(name: str) -> None:
            seats.give_name(game, seat, name)
            app.leave_menu()

        app.open(lambda: _naming(app, names[seat], done))

    def remove(seat: int) -> None:
        def yes() -> None:
            if seat == game.seat:
                sitting.change_player("")
            game.record(events.REMOVE_PLAYER + seat - 1)

        text = f"Forget {names[seat]}'s habits, stars and score for good?"
        app.open(lambda: Question(app, "Remove " + names[seat], text, yes))

    def which(title: str, then: "Callable[[int], None]") -> Action:
        named = [names[seat] for seat in taken[:-1]]
        return lambda: app.open(lambda: Choice(app, title, named, lambda at: then(taken[at])))

    items: list[tuple[str, Action]] = [
        ("Play as " + (names[seat] or "guest"), play_as(names[seat]))
        for seat in taken
        if seat != game.seat
    ]
    if len(taken) < len(names):
        items.append(
            ("Add a name", lambda: app.open(lambda: _naming(app, "", lambda new: _add(app, new))))
        )
    items.append(("New guest", new_guest))
    if after_match:
        items.insert(0, ("Same player", app.home))
        return menu_of(app, "Who is next?", items)
    if len(taken) > 1:
        items += [("Rename", which("Rename", rename)), ("Remove", which("Remove", remove))]
    return menu_of(app, "You are " + game.player_name if game.player_name else "Players", items)


def _naming(app: Stage, old: str, done: "Callable[[str], None]") -> Scene:
    from rps.scenes.naming import Naming

    return Naming(app, old, done)


def _add(app: Stage, name: str) -> None:
    """The guest is usually the very person who now gives a name."""
    sitting = app.sitting

    def start_afresh() -> None:
        sitting.change_player(name)

    def keep() -> None:
        sitting.name_guest(name)

    guest = sitting.game.player_in(GUEST)
    if guest and guest.recent:
        text = "Keep the guest's games as your own?"
        app.open(lambda: Question(app, f"Hello, {name}!", text, keep, start_afresh))
    else:
        start_afresh()
        app.leave_menu()
