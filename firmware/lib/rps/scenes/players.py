"""These pages choose, name and remove players."""

from rps import Callable
from rps.game import events, seats
from rps.game.game import GUEST
from rps.scenes.pages import Action, Choice, Question, menu_of
from rps.scenes.scene import SceneHost


def players_menu(app: SceneHost, is_after_match: bool = False) -> Choice:
    game = app.controller.game
    names, taken = game.names, seats.taken(game)
    items = [_play_as(app, names[seat]) for seat in taken if seat != game.seat]
    if len(taken) < len(names):
        items.append(("Add a name", lambda: app.open("naming.Naming", "", lambda n: _add(app, n))))
    items.append(("New guest", lambda: _ask_for_new_guest(app)))
    if is_after_match:
        items.insert(0, ("Same player", app.home))
        return menu_of(app, "Who is next?", items)
    if len(taken) > 1:
        items.append(("Rename", lambda: app.open(_which_player, "Rename", _rename)))
        items.append(("Remove", lambda: app.open(_which_player, "Remove", _ask_to_remove)))
    return menu_of(app, "You are " + game.player_name if game.player_name else "Players", items)


def _play_as(app: SceneHost, name: str) -> "tuple[str, Action]":
    def change() -> None:
        app.controller.change_player(name)
        app.home()

    return "Play as " + (name or "guest"), change


def _ask_for_new_guest(app: SceneHost) -> None:
    text = "Forget the guest's habits, stars and score?"
    app.open(Question, "New guest", text, app.controller.new_guest)


def _which_player(app: SceneHost, title: str, then: "Callable[[SceneHost, int], None]") -> Choice:
    """A list of the named players. `then` is given the seat of the one who is chosen."""
    game = app.controller.game
    named = seats.taken(game)[:-1]
    names = [game.names[seat] for seat in named]
    return Choice(app, title, names, lambda index: then(app, named[index]))


def _rename(app: SceneHost, seat: int) -> None:
    game = app.controller.game

    def done(name: str) -> None:
        seats.give_name(game, seat, name)
        app.leave_menu()

    app.open("naming.Naming", game.names[seat], done)


def _ask_to_remove(app: SceneHost, seat: int) -> None:
    game = app.controller.game

    def remove() -> None:
        if seat == game.seat:
            app.controller.change_player("")
        game.record(events.REMOVE_PLAYER + seat - 1)

    name = game.names[seat]
    text = f"Forget {name}'s habits, stars and score for good?"
    app.open(Question, "Remove " + name, text, remove)


def _add(app: SceneHost, name: str) -> None:
    """The guest is usually the very person who now gives a name, so they may keep their games."""
    controller = app.controller

    def start_afresh() -> None:
        controller.change_player(name)

    guest = controller.game.player_in(GUEST)
    if guest and guest.recent:
        text = "Keep the guest's games as your own?"
        app.open(
            Question, f"Hello, {name}!", text, lambda: controller.name_guest(name), start_afresh
        )
    else:
        start_afresh()
        app.leave_menu()
