"""The open hand lets a player check that the machine plays fair."""

from adafruit_ticks import ticks_ms
from micropython import const

from rps.drawing.screen import MOVE_KEYS
from rps.drawing.table import UNKNOWN, Table
from rps.rules import outcome
from rps.scenes.scene import Scene, SceneHost, short_name

_SHOW_ROUND_MS = const(1200)


class OpenHand(Scene):
    """The machine shows its move first. Nothing is scored or learned."""

    can_go_back = True
    _shown: "int | None" = None  # The machine's move, until the player answers it.

    def __init__(self, app: SceneHost) -> None:
        super().__init__(app)
        self._table = Table(app.screen, self.game.player_name)

    def draw(self) -> None:
        screen, table, game = self.screen, self._table, self.game
        # This is a fresh choice, so the move for the next real round stays secret.
        self._shown = game.sample_move()
        screen.show(table)
        screen.set_keys(MOVE_KEYS)
        table.set_heading("open hand", short_name(game.brain_name))
        table.set_score(game.match.wins, game.match.losses, 0)
        table.set_hands(UNKNOWN, self._shown)
        table.set_verdict(None)
        table.set_lines("" if screen.layout.compact else "I show my move first")

    def tap(self, button: int) -> None:
        if self._shown is None:
            self.app.redraw()
            return
        screen, table = self.screen, self._table
        table.set_hands(button, self._shown)
        table.set_verdict(outcome(button, self._shown))
        table.set_lines("No score. Hold to leave")
        screen.refresh()
        self._shown = None
        self.since = ticks_ms()

    def hold(self) -> None:
        self.app.leave_menu()

    def tick(self) -> None:
        if self._shown is None and self.age() >= _SHOW_ROUND_MS:
            self.app.redraw()
