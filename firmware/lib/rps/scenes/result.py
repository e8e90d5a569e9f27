"""The prize-giving that ends a match."""

from micropython import const

from rps.drawing.table import CUP, FLAG, MACHINE, PLAYER, SPARKLING_CUP, Table
from rps.scenes.scene import Scene, Stage, short_name

_BEAT_MS = const(300)
_BEATS = const(6)


class Result(Scene):
    _beat = 0

    def __init__(self, app: Stage) -> None:
        super().__init__(app)
        self._table = Table(app.screen, self.game.player_name)

    def draw(self) -> None:
        screen, table, match = self.screen, self._table, self.game.match
        screen.show(table)
        screen.set_keys(("", "", ""))
        table.set_heading(f"first to {match.target}", short_name(self.game.brain_name))
        table.set_verdict(None)
        table.set_score(match.wins, match.losses, 0)
        winner = "I" if match.machine_leads else self.game.player_name or "You"
        table.set_lines(winner + " won the match!")
        self._draw_prizes()

    def _draw_prizes(self) -> None:
        table, odd = self._table, self._beat % 2
        winner, prizes = MACHINE if self.game.match.machine_leads else PLAYER, [FLAG, FLAG]
        prizes[winner] = SPARKLING_CUP if odd else CUP
        table.set_hands(*prizes)
        table.nudge(1 - winner, 0, 2 * odd)

    def tick(self) -> None:
        beat = self.age() // _BEAT_MS
        if beat >= _BEATS:
            self._move_on()
        elif beat != self._beat:
            self._beat = beat
            self._draw_prizes()
            self.screen.refresh()

    def tap(self, button: int) -> None:
        self._move_on()

    def _move_on(self) -> None:
        app, since = self.app, self.since  # Not `self`, which would keep the table in RAM.

        def summary() -> Scene:
            from rps.scenes.summary import Summary

            return Summary(app, since)

        app.open(summary)
