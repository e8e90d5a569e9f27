"""The statistics pages show a chart of the lead, a habit, the leaderboard, and the totals."""

import bitmaptools
import displayio
from micropython import const

from rps.drawing.artwork import CELL, TextLine, ink
from rps.game.figures import leads, short_number
from rps.game.records import MATCHES_WON, RECENT
from rps.scenes.pages import Text
from rps.scenes.scene import LEFT, SceneHost, short_name

_LEAST_RANGE = const(8)  # Keeps a lead of one from looking like a landslide.
_NARROWEST = const(116)  # The width of a line on the smallest display.
# The topics. Then come the totals against each brain: the player's, and everyone's.
_CHART = const(0)
_HABIT = const(1)
_LEADERBOARD = const(2)
_TOTALS = const(3)


class Statistics(Text):
    """This lays out one topic at a time, since all together would not fit a small heap.

    A topic with nothing to say is left out. If any has something, then so have the totals.
    """

    def __init__(self, app: SceneHost) -> None:
        super().__init__(app, (("Statistics", "Play some rounds,\nand look again."),))
        own, rows = self.game.player.record, self.game.totals.all_time
        self._rows = [
            (brain, everyone)
            for brain in sorted(rows)
            for everyone in (False, True)
            if (rows[brain] != own.get(brain) if everyone else brain in own)
        ]
        self._topic = -1
        self._next_topic()

    def _on_last_topic(self) -> bool:
        return not self._rows or self._topic == _TOTALS + len(self._rows) - 1

    def _next_topic(self) -> None:
        while not self._on_last_topic():
            self._topic += 1
            if text := self._text():
                self.set_texts((text,))
                return

    def _text(self) -> "tuple[str, str] | None":
        player, name = self.game.player, self.game.player_name
        if self._topic >= _TOTALS:
            return self._totals(*self._rows[self._topic - _TOTALS])
        if self._topic == _LEADERBOARD:
            return self._leaderboard() if any(self.game.names) else None
        if self._topic == _HABIT:
            from rps.scenes.findings import habit_page

            return habit_page(self.game)
        lead, count = leads(player.recent)[-1], len(player.recent)
        ahead = f"{(name or 'you') if lead > 0 else 'me'} +{abs(lead)}" if lead else "level"
        return (f"Last {count} rounds: {ahead}", " ") if count > 1 else None

    def _leaderboard(self) -> "tuple[str, str] | None":
        from rps.brains.catalogue import SCORING
        from rps.game import leaderboard

        rows = leaderboard.table(self.game)
        lines = []
        for place, (name, score, _, stars) in enumerate(rows):
            points = "no points" if score is None else f"{score} point{'s' * (score != 1)}"
            lines.append(f"{place + 1}. {name}: {points}" + f", {stars}\4" * (stars > 0))
        if rows[-1][1] is None:
            lines.append(f"For points, play {leaderboard.FEWEST_ROUNDS} rounds")
            lines.append(f"against {SCORING[0]} or harder.")
        has_results = any(score is not None or stars for _, score, _, stars in rows)
        return ("Hardest to beat", "\n".join(lines)) if has_results else None

    def _totals(self, brain: int, everyone: bool) -> "tuple[str, str]":
        game = self.game
        name, who = short_name(game.brains.name(brain)), game.player_name
        title = f"{'Everyone' if everyone else who or 'You'} vs {name}"
        row = (game.totals.all_time if everyone else game.player.record)[brain]
        who = "people" if everyone else who or "you"
        draws, wins, losses, won, lost = map(short_number, row)
        text = ""
        lines = f"Matches: {who} {won}, me {lost}", f"Rounds: {who} {wins}, me {losses}"
        for line in lines if any(row[MATCHES_WON:]) else lines[1:]:
            fits = self.screen.font.width(line) <= _NARROWEST
            text += (line if fits else line.replace(": ", ":\n")) + "\n"
        return title, text + "Tied rounds: " + draws

    def keys(self) -> "tuple[str, str, str]":
        return "Back", "OK" if self.on_last() and self._on_last_topic() else "Next", ""

    def tap(self, button: int) -> None:
        if button == LEFT:
            self.done()
        elif self.on_last() and not self._on_last_topic():
            # Working out the next topic needs the RAM that this page's labels have.
            self.leave()
            self.screen.clear()
            self._next_topic()
            self.app.redraw()
        else:
            super().tap(button)

    def draw(self) -> None:
        super().draw()
        if self._topic == _CHART:
            self._draw_chart(leads(self.game.player.recent))

    def _draw_chart(self, lead_by_round: "list[int]") -> None:
        """Draw a bar for each round, up from a dotted line while the player is ahead."""
        screen = self.screen
        layout = screen.layout
        height = layout.line_ys[-1] + CELL - 1 - layout.line_ys[0]
        top = max(lead_by_round)
        span = max(top - min(lead_by_round), _LEAST_RANGE)
        top += (span - top + min(lead_by_round)) // 2
        zero = top * (height - 1) // span
        chart = displayio.Bitmap(RECENT, height, 2)
        for x in range(0, RECENT, 2):
            chart[x, zero] = 1
        bar = min(RECENT // max(len(lead_by_round) - 1, 1), 5)
        for place, lead in enumerate(lead_by_round[1:]):
            y = (top - lead) * (height - 1) // span
            x = place * bar
            bitmaptools.fill_region(chart, x, min(y, zero), x + bar, max(y, zero) + 1, 1)
        assert self.sheet is not None
        figure, x, y = self.sheet.figure, (layout.width - RECENT) // 2 + 8, layout.line_ys[0]
        figure.append(displayio.TileGrid(chart, pixel_shader=ink(screen.accent), x=x, y=y))
        for side, who in enumerate((self.game.player_name or "you", "me")):
            y = layout.line_ys[-side]
            TextLine(figure, screen.font, 17, screen.hint, x - 17, y, align=0).write(who)
