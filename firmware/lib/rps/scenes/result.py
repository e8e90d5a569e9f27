"""A match ends with this scene, in which the winner gets a cup."""

from micropython import const

from rps.brains.catalogue import LADDER
from rps.drawing.artwork import TextLine
from rps.drawing.table import CUP, FLAG, MACHINE, PLAYER, SPARKLING_CUP, Table
from rps.game import leaderboard
from rps.game.records import MATCHES_WON
from rps.scenes.scene import Scene, SceneHost, short_name

_BEAT_MS = const(300)
_BEATS = const(6)
_ALL_STARS_BEATS = const(14)
_DEAF_MS = const(900)  # A tap that was meant for one more round must not skip it.


class Result(Scene):
    """This announces the winner, and any new star. It is not `is_news` when it is shown again."""

    _beat = 0

    def __init__(self, app: SceneHost, is_news: bool = False) -> None:
        super().__init__(app)
        game = self.game
        self._table = Table(app.screen, game.player_name)
        self._has_star = (
            is_news
            and not game.match.machine_leads
            and game.player.record[game.player.brain][MATCHES_WON] == 1
        )
        self._has_all = (
            self._has_star
            and game.brain_name in LADDER
            and leaderboard.stars(game, game.player) == len(LADDER)
        )
        self._beats = _ALL_STARS_BEATS if self._has_all else _BEATS

    def enter(self) -> None:
        if self._has_star:
            for listener in self.controller.listeners:
                listener.star_won(self.game, self._has_all)

    def draw(self) -> None:
        screen, table, match = self.screen, self._table, self.game.match
        screen.show(table)
        screen.set_keys(("", "", ""))
        table.set_heading(f"first to {match.target}", short_name(self.game.brain_name))
        table.set_verdict(None)
        table.set_score(match.wins, match.losses, 0)
        winner = "I" if match.machine_leads else self.game.player_name or "You"
        lines = [winner + " won the match!"]
        if self._has_star:
            news = (
                f"\4\4\4 All {len(LADDER)} stars! \4\4\4" if self._has_all else "\4 A new star! \4"
            )
            lines.insert(0 if screen.layout.compact else 1, news)
            self._draw_star()
        table.set_lines(*lines)
        self._draw_prizes()

    def _draw_star(self) -> None:
        """Draw a star where the verdict of a round would be."""
        screen, layout = self.screen, self.screen.layout
        scale = 1 if layout.compact else 2
        x = layout.width // 2 - 4 * scale
        TextLine(self._table, screen.font, 8, screen.accent, x, layout.verdict_y, scale).write("\4")

    def _draw_prizes(self) -> None:
        table, odd = self._table, self._beat % 2
        winner, prizes = MACHINE if self.game.match.machine_leads else PLAYER, [FLAG, FLAG]
        prizes[winner] = SPARKLING_CUP if odd else CUP
        table.set_hands(*prizes)
        table.nudge(1 - winner, 0, 2 * odd)

    def tick(self) -> None:
        beat = self.age() // _BEAT_MS
        if beat >= self._beats:
            self.app.open("summary.Summary")
        elif beat != self._beat:
            self._beat = beat
            self._draw_prizes()
            self.screen.refresh()

    def tap(self, button: int) -> None:
        # A star's celebration cannot be skipped, since a new page would stop its tune.
        if self.age() >= (self._beats * _BEAT_MS if self._has_star else _DEAF_MS):
            self.app.open("summary.Summary")
