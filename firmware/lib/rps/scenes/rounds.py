"""What the two scenes in which rounds are played have in common."""

from adafruit_ticks import ticks_ms

from rps.rules import LOSS, WIN, outcome
from rps.scenes.scene import Scene

LAST_ROUND_MS = 1000  # How long the last round of a match stays up.


class Rounds(Scene):
    """The next picture is laid out while the button is down, so a release needs only a refresh."""

    def lay_out(self, moves: "tuple[int, int]", wins: int, losses: int) -> None:
        """Draw the round that is about to be played, but do not send it."""
        raise NotImplementedError

    def revealed(self) -> None:
        """What `lay_out` drew is now on screen."""

    def enter(self) -> None:
        game = self.game
        for listener in self.sitting.listeners:
            listener.table_shown(game)
        game.keeper.wake(game.player.brain)  # Now, so that the first round need not wait for it.
        if game.move is not None:
            self.prepare()

    def _greeting(self) -> str:
        """The owner's, or one for a named player who has just sat down."""
        sitting, name = self.sitting, self.game.player_name
        if not sitting.greets:
            return ""
        if sitting.greeting or not name:
            return sitting.greeting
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
            self.sitting.play(*self.moves)

    def tick(self) -> None:
        if self.game.match.over and self.age() >= LAST_ROUND_MS:
            self._go_to_result()

    def _go_to_result(self) -> None:
        """Apart from `tick`, since a function that holds another leaves garbage at every call."""
        app = self.app  # Not `self`, which would keep the table in RAM.

        def result() -> Scene:
            from rps.scenes.result import Result

            return Result(app, is_news=True)

        app.go(result)
