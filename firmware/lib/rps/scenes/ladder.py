"""This page lists the brains from easiest to hardest, with a star by each that was beaten."""

from rps.scenes.pages import Choice, change_match
from rps.scenes.scene import SceneHost


def ladder(app: SceneHost, suggested: "str | None" = None) -> Choice:
    # These imports are local so that the app can unload them before the page is drawn.
    from rps.brains.catalogue import LADDER, describe
    from rps.game import leaderboard

    game = app.controller.game
    names = LADDER + [name for name in game.brains.runner.installed() if name not in LADDER]
    beaten, first = leaderboard.beaten(game, game.player), suggested or game.brain_name

    def choose(place: int) -> None:
        name, pick = names[place], app.controller.pick_brain
        change_match(app, "Brain", f"Play {name}?", lambda: pick(name), name == game.brain_name)

    lines = [name + " \4" * (name in beaten) for name in names]
    cursor = names.index(first) if first in names else 0
    return Choice(app, "Brain", lines, choose, cursor, [describe(name) for name in names])
