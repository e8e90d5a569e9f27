"""The menu that a hold opens. What an item needs is imported only when it is chosen."""

from rps.brains import COUNTING
from rps.game.game import LEARNING_VIEW, MUTED
from rps.game.match import TARGETS
from rps.scenes.pages import Choice, Question, menu_of
from rps.scenes.scene import Scene, Stage


def main_menu(app: Stage) -> Choice:
    game = app.sitting.game
    items = [
        ("Brain", lambda: app.open(lambda: _brain(app))),
        ("Match length", lambda: app.open(lambda: _match_length(app))),
        ("Statistics", lambda: app.open(lambda: _statistics(app))),
        ("Stop watching" if game.is_watched else "Watch it learn", lambda: _watch(app)),
        ("Open hand", lambda: app.go(lambda: _open_hand(app))),
        ("More", lambda: app.open(lambda: _more(app))),
    ]
    # Once somebody has a name, Players is what the menu is most often opened for.
    items.insert(0 if any(game.names) else 3, ("Players", lambda: app.open(lambda: _players(app))))
    return menu_of(app, "Menu", items)


def _more(app: Stage) -> Choice:
    game = app.sitting.game

    def switch_sound() -> None:
        game.change_setting(MUTED, not game.settings[MUTED])
        app.leave_menu()

    items = [
        ("Actuary's practice", lambda: app.open(lambda: _practice(app))),
        ("Button test", lambda: app.open(lambda: _button_test(app))),
        ("Erase everything", lambda: app.open(lambda: _erase(app))),
    ]
    if any(listener.makes_sound for listener in app.sitting.listeners):
        items.insert(
            0, ("Turn sound on" if game.settings[MUTED] else "Turn sound off", switch_sound)
        )
    return menu_of(app, "More", items)


def _brain(app: Stage) -> Choice:
    from rps.scenes.ladder import ladder

    return ladder(app)


def _match_length(app: Stage) -> Choice:
    game, targets = app.sitting.game, sorted(TARGETS)

    def choose(place: int) -> None:
        game.pick_target(targets[place])
        app.leave_menu()

    cursor = targets.index(game.match.target) if game.match.target in targets else 0
    names = [f"First to {target} wins" for target in targets]
    return Choice(app, "Match length", names, choose, cursor)


def _watch(app: Stage) -> None:
    game = app.sitting.game

    def change_brain() -> None:
        game.change_setting(LEARNING_VIEW, 1)
        app.sitting.pick(COUNTING)

    if game.brain_name == COUNTING:
        game.change_setting(LEARNING_VIEW, not game.is_watched)
        app.leave_menu()
    else:
        text = f"Only {COUNTING} can show its counts. Play it?"
        app.open(lambda: Question(app, "Watch it learn", text, change_brain))


def _erase(app: Stage) -> Question:
    text = "Lose all players, stars and settings for good?"
    return Question(app, "Erase everything", text, app.sitting.erase)


def _statistics(app: Stage) -> Scene:
    from rps.scenes.statistics import Statistics

    return Statistics(app)


def _players(app: Stage) -> Scene:
    from rps.scenes.players import players_menu

    return players_menu(app)


def _open_hand(app: Stage) -> Scene:
    if app.sitting.game.is_watched:
        from rps.scenes.learning import OpenCounts

        return OpenCounts(app)
    from rps.scenes.open_hand import OpenHand

    return OpenHand(app)


def _practice(app: Stage) -> Scene:
    from rps.scenes.practice import start_or_stop

    return start_or_stop(app)


def _button_test(app: Stage) -> Scene:
    from rps.scenes.button_test import ButtonTest

    return ButtonTest(app)
