"""The menu that a hold opens. Its items are listed in __init__.py."""

from rps import Sequence, scenes
from rps.brains import DEFAULT, installed
from rps.brains.catalogue import describe
from rps.game.game import LEARNING_VIEW, MUTED
from rps.game.match import TARGETS
from rps.scenes.pages import Action, Choice, Question
from rps.scenes.scene import _Host


def main_menu(app: _Host, cursor: int = 0) -> Choice:
    items = list(scenes.MAIN_ITEMS)
    if any(app.game._names):  # Then it is what the menu is most often opened for.
        items.insert(0, items.pop([scene for _, scene in items].index(scenes._PLAYERS)))
    return _menu(app, "Menu", items, app.leave_menu, cursor, scenes.MENU)


def _more(app: _Host, back: Action, cursor: int = 0) -> Choice:
    items = scenes.MORE_ITEMS[not app.has_sound() :]
    return _menu(app, "More", items, back, cursor, "menu._more", back)


def _menu(
    app: _Host,
    title: str,
    items: "Sequence[tuple[str, str]]",
    back: Action,
    cursor: int,
    scene: str,
    *arguments: object,
) -> Choice:
    """`scene` and its `arguments` make this menu again, for the way back from an item."""

    def choose(place: int) -> None:
        app.go(items[place][1], lambda: app.go(scene, *(arguments + (place,))))

    opposites = {
        "Watch it learn": app.game.is_watched and "Stop watching",
        "Turn sound off": bool(app.game.settings[MUTED]) and "Turn sound on",
    }
    names = [opposites.get(name) or name for name, _ in items]
    return Choice(app, title, names, choose, back, cursor)


def _brain(app: _Host, back: Action) -> Choice:
    names, playing = installed(app.game.folder), app.game.brain_name
    cursor = names.index(playing) if playing in names else 0
    notes = [describe(name) for name in names]
    return Choice(app, "Brain", names, lambda place: app.pick(names[place]), back, cursor, notes)


def _match_length(app: _Host, back: Action) -> Choice:
    game, targets = app.game, sorted(TARGETS)

    def choose(place: int) -> None:
        game.pick_target(targets[place])
        app.leave_menu()

    cursor = targets.index(game.match.target) if game.match.target in targets else 0
    names = [f"First to {target} wins" for target in targets]
    return Choice(app, "Match length", names, choose, back, cursor)


def _watch(app: _Host, back: Action) -> "Question | None":
    game = app.game

    def change_brain() -> None:
        game.change_setting(LEARNING_VIEW, 1)
        app.pick(DEFAULT)

    if game.brain_name != DEFAULT:
        text = f"Only {DEFAULT} can show its counts. Play it?"
        return Question(app, "Watch it learn", text, back, change_brain)
    game.change_setting(LEARNING_VIEW, not game.is_watched)
    app.leave_menu()
    return None


def _open_hand(app: _Host, back: Action) -> None:
    app.go(scenes.OPEN_COUNTS if app.game.is_watched else scenes.OPEN_HAND)


def _sound(app: _Host, back: Action) -> None:
    app.game.change_setting(MUTED, not app.game.settings[MUTED])
    app.leave_menu()


def _button_test(app: _Host, back: Action) -> None:
    app.go(scenes.BUTTON_TEST)


def _erase(app: _Host, back: Action) -> Question:
    text = "Lose all players, totals and settings for good?"
    return Question(app, "Erase everything", text, back, app.erase)
