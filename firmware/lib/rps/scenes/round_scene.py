"""This module has what the two scenes in which rounds are played have in common."""

from adafruit_ticks import ticks_ms
from micropython import const

from rps.brains import Brain
from rps.rules import LOSS, WIN, outcome
from rps.scenes.scene import Scene

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.brains import CountTable

_LAST_ROUND_MS = const(1000)  # How long the last round of a match stays on screen.


def checked_count_table(brain: Brain) -> "CountTable | None":
    """A copy of the brain's `count_table`, or None if an edit has left none that can be drawn."""
    try:
        table = brain.count_table()
        if table and len(table[0]) == 81 and 0 <= table[1] < 81 and 0 <= table[2] <= 4:
            return bytearray(table[0]), table[1], table[2]
    except (AttributeError, LookupError, NameError, OverflowError, TypeError, ValueError):
        pass
    return None


class RoundScene(Scene):
    """This is the base of the scenes in which rounds are played.

    The round's picture is laid out while the button is down, so a release needs only a refresh.
    """

    def lay_out(self, moves: "tuple[int, int]", wins: int, losses: int) -> None:
        """Draw the round that is about to be played, but do not send it to the display."""
        raise NotImplementedError

    def revealed(self) -> None:
        """What `lay_out` drew is now on screen."""

    def enter(self) -> None:
        game = self.game
        for listener in self.controller.listeners:
            listener.table_shown(game)
        game.brains.load(game.player.brain)  # Now, so that the first round need not wait for it.
        if game.move is not None:
            self.prepare()

    def greeting(self) -> str:
        """The owner's greeting, or one for a named player who has just sat down, if any is due."""
        controller, name = self.controller, self.game.player_name
        if not controller.is_greeting_due:
            return ""
        if controller.greeting or not name:
            return controller.greeting
        return f"Welcome back, {name}!" if self.game.player.recent else f"Hello, {name}!"

    def press(self, button: int) -> None:
        game, match = self.game, self.game.match
        if not match.over:
            assert game.move is not None  # The app thinks before it looks at the buttons.
            self.moves = button, game.move
            result = outcome(*self.moves)
            self.lay_out(self.moves, match.wins + (result == WIN), match.losses + (result == LOSS))

    def tap(self, button: int) -> None:
        if not self.game.match.over:
            self.screen.refresh()
            self.since = ticks_ms()
            self.revealed()
            self.controller.play(*self.moves)

    def tick(self) -> None:
        if self.game.match.over and self.age() >= _LAST_ROUND_MS:
            self.app.go("result.Result", True)
