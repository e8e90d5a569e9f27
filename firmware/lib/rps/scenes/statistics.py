"""The statistics pages: a chart of the lead, the most telling habit, and each brain's totals."""

import bitmaptools
import displayio

from rps import const
from rps.core.figures import leads, short_number
from rps.core.habits import Habits
from rps.core.totals import RECENT
from rps.drawing.artwork import CELL, ink, with_pictures
from rps.scenes.pages import Action, Text
from rps.scenes.scene import LEFT, _Host, short_name

_LEAST_RANGE = const(8)  # Keeps a lead of one from looking like a landslide.


def _totals(row: "list[int]", who: str) -> str:
    draws, wins, losses, matches_won, matches_lost = (short_number(count) for count in row)
    rounds = f"Rounds: {who} {wins}, me {losses}, {draws} tied."
    return f"{rounds}\nMatches: {who} {matches_won}, me {matches_lost}."


class Statistics(Text):
    """One topic at a time is laid out, since all together would not fit a small heap."""

    def __init__(self, app: _Host, back: Action) -> None:
        super().__init__(app, (), back)
        self._brains = sorted(set(app.game.totals.all_time) | {app.game.brain})
        self._topic = 0
        self.set_texts((self._text(),))

    def _text(self) -> "tuple[str, str]":
        totals = self.game.totals
        if self._topic == 1:
            return "What I have noticed", with_pictures(Habits(totals).sentence())
        if self._topic:
            number, everyone = self._brains[self._topic // 2 - 1], self._topic % 2
            rows = totals.all_time if everyone else totals.this_player
            name = short_name(self.game.keepers.name(number))
            title = ("Everyone vs " if everyone else "You vs ") + name
            return title, _totals(rows.get(number, [0] * 5), "they" if everyone else "you")
        if not totals.recent:
            return "No rounds yet", "Play, and look again."
        lead = leads(totals.recent)[-1]
        ahead = f"{'You' if lead > 0 else 'I'} lead by {abs(lead)}" if lead else "Level"
        return f"{ahead} in the last {len(totals.recent)}", ""

    def _on_last_topic(self) -> bool:
        return self._topic == 1 + 2 * len(self._brains)

    def keys(self) -> "tuple[str, str, str]":
        return "Back", "OK" if self.on_last() and self._on_last_topic() else "Next", ""

    def tap(self, button: int) -> None:
        if button == LEFT:
            self.done()
        elif self.on_last() and not self._on_last_topic():
            self._topic += 1
            self.set_texts((self._text(),))
            self.app.show(self)
        else:
            super().tap(button)

    def draw(self) -> None:
        super().draw()
        if self._topic == 0 and self.game.totals.recent:
            self._draw_chart(leads(self.game.totals.recent))

    def _draw_chart(self, lead_by_round: "list[int]") -> None:
        """A bar for each round, up from a dotted line while the player is ahead."""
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
        x = (layout.width - RECENT) // 2
        assert self.sheet is not None
        self.sheet.figure.append(
            displayio.TileGrid(chart, pixel_shader=ink(screen.accent), x=x, y=layout.line_ys[0])
        )
