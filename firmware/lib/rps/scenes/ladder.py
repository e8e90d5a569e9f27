"""The list of brains, from easiest to hardest, with a star by each that the player has beaten."""

from rps.scenes.pages import Choice
from rps.scenes.scene import Stage


def ladder(app: Stage, suggested: "str | None" = None) -> Choice:
    # Imported here, so that their code leaves RAM before the page is drawn.
    from rps.brains.catalogue import LADDER, describe
    from rps.game import honour

    game = app.sitting.game
    names = LADDER + [name for name in game.keeper.on_offer() if name not in LADDER]
    beaten, first = honour.beaten(game, game.player), suggested or game.brain_name

    def choose(place: int) -> None:
        app.sitting.pick(names[place])
        app.leave_menu()

    lines = [name + " \4" * (name in beaten) for name in names]
    cursor = names.index(first) if first in names else 0
    return Choice(app, "Brain", lines, choose, cursor, [describe(name) for name in names])
