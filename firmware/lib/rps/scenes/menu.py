"""Holding a button opens this menu."""

from rps.brains import COUNTING_BRAIN
from rps.game.game import LEARNING_VIEW, MUTED
from rps.game.records import TARGETS
from rps.scenes.pages import Choice, Question, change_match, match_warning, menu_of
from rps.scenes.scene import SceneHost


def main_menu(app: SceneHost) -> Choice:
    game = app.controller.game
    open_hand = "learning.OpenCounts" if game.is_watched else "open_hand.OpenHand"
    items = [
        ("Brain", lambda: app.open("ladder.ladder")),
        ("Match length", lambda: app.open(_match_length)),
        ("Statistics", lambda: app.open("statistics.Statistics")),
        ("Stop watching" if game.is_watched else "Watch it learn", lambda: _switch_view(app)),
        ("Open hand", lambda: app.go(open_hand)),
        ("More", lambda: app.open(_more)),
    ]
    # Once somebody has a name, Players is what the menu is most often opened for.
    place = 0 if any(game.names) else 3
    items.insert(place, ("Players", lambda: app.open("players.players_menu")))
    return menu_of(app, "Menu", items)


def _more(app: SceneHost) -> Choice:
    controller, game = app.controller, app.controller.game

    def switch_sound() -> None:
        game.change_setting(MUTED, not game.settings[MUTED])
        app.leave_menu()

    def ask_to_erase() -> None:
        text = "Lose all players, stars and settings for good?"
        app.open(Question, "Erase everything", text, controller.erase)

    items = [
        ("Actuary's practice", lambda: app.open("practice.start_or_stop")),
        ("Button test", lambda: app.open("button_test.ButtonTest")),
        ("Erase everything", ask_to_erase),
    ]
    if any(listener.makes_sound for listener in controller.listeners):
        name = "Turn sound on" if game.settings[MUTED] else "Turn sound off"
        items.insert(0, (name, switch_sound))
    return menu_of(app, "More", items)


def _match_length(app: SceneHost) -> Choice:
    game, targets = app.controller.game, sorted(TARGETS)

    def choose(index: int) -> None:
        target = targets[index]
        question, is_same = f"Play first to {target}?", target == game.match.target
        change_match(app, "Match length", question, lambda: game.pick_target(target), is_same)

    cursor = targets.index(game.match.target) if game.match.target in targets else 0
    names = [f"First to {target} wins" for target in targets]
    return Choice(app, "Match length", names, choose, cursor)


def _switch_view(app: SceneHost) -> None:
    """Start or stop watching the counts. If another brain is playing, offer to change first."""
    game = app.controller.game

    def change_brain() -> None:
        game.change_setting(LEARNING_VIEW, 1)
        app.controller.pick_brain(COUNTING_BRAIN)

    if game.brain_name == COUNTING_BRAIN:
        game.change_setting(LEARNING_VIEW, not game.is_watched)
        app.leave_menu()
    else:
        text = f"Only {COUNTING_BRAIN} can show its counts. Play it?"
        app.open(Question, "Watch it learn", match_warning(app) + text, change_brain)
