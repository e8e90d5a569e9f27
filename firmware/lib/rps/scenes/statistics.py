"""The statistics pages: a chart of the lead, a habit, the table of honour, and the totals."""

import bitmaptools
import displayio
from micropython import const

from rps.drawing.artwork import CELL, Strip, ink
from rps.game.figures import leads, short_number
from rps.game.player import RECENT
from rps.scenes.pages import Text, habit_page
from rps.scenes.scene import LEFT, Stage, short_name

_LEAST_RANGE = const(8)  # Keeps a lead of one from looking like a landslide.
_NARROWEST = const(116)  # The width of a line on the smallest display.
# The topics. Then each brain has two: the player's totals against it, and everyone's.
_CHART = const(0)
_HABIT = const(1)
_HONOUR = const(2)
_TOTALS = const(3)


class Statistics(Text):
    """One topic at a time is laid out, since all together would not fit a small heap."""

    def __init__(self, app: Stage) -> None:
        super().__init__(app, ())
        self._brains = sorted(set(self.game.totals.all_time) | {self.game.player.brain})
        self._topic = _CHART
        self.set_texts((self._text(),))

    def _text(self) -> "tuple[str, str]":
        player, name = self.game.player, self.game.player_name
        if self._topic >= _TOTALS:
            place, everyone = divmod(self._topic - _TOTALS, 2)
            return self._totals(self._brains[place], everyone)
        if self._topic == _HABIT:
            return habit_page(player.recent)
        if self._topic == _HONOUR:
            return "Hardest to beat", self._honour()
        if not player.recent:
            title = f"{name} is new here" if name else "You are new here"
            return title, "Play some rounds,\nand look again."
        lead, count = leads(player.recent)[-1], len(player.recent)
        ahead = f"{(name or 'you') if lead > 0 else 'me'} +{abs(lead)}" if lead else "level"
        return f"Last {count} round{'s' * (count > 1)}: {ahead}", " "

    def _honour(self) -> str:
        from rps.game import honour

        lines = [
            f"{name}: too few rounds" if score is None else f"{name}: {score} points"
            for name, score, _ in honour.table(self.game)
        ]
        return "\n".join(lines)

    def _totals(self, brain: int, everyone: int) -> "tuple[str, str]":
        game = self.game
        name, who = short_name(game.keeper.name(brain)), game.player_name
        title = f"{'Everyone' if everyone else who or 'You'} vs {name}"
        row = (game.totals.all_time if everyone else game.player.record).get(brain)
        if not row and brain in game.totals.all_time:
            return title, "So far only other players\nhave met this brain."
        if not row:
            return title, "No rounds yet."
        who = "people" if everyone else who or "you"
        draws, wins, losses, won, lost = map(short_number, row)
        text = ""
        for line in (f"Matches: {who} {won}, me {lost}", f"Rounds: {who} {wins}, me {losses}"):
            fits = self.screen.font.width(line) <= _NARROWEST
            text += (line if fits else line.replace(": ", ":\n")) + "\n"
        return title, text + "Tied rounds: " + draws

    def _on_last_topic(self) -> bool:
        return self._topic == _TOTALS + 2 * len(self._brains) - 1

    def keys(self) -> "tuple[str, str, str]":
        return "Back", "OK" if self.on_last() and self._on_last_topic() else "Next", ""

    def tap(self, button: int) -> None:
        if button == LEFT:
            self.done()
        elif self.on_last() and not self._on_last_topic():
            self._topic += 1
            if self._topic == _HONOUR and not any(self.game.names):
                self._topic += 1
            if self._topic < _TOTALS:  # Its code needs the RAM that the last page has.
                self.leave()
                self.screen.clear()
            self.set_texts((self._text(),))
            self.app.redraw()
        else:
            super().tap(button)

    def draw(self) -> None:
        super().draw()
        if self._topic == _CHART and self.game.player.recent:
            self._draw_chart(leads(self.game.player.recent))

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
        assert self.sheet is not None
        figure, x, y = self.sheet.figure, (layout.width - RECENT) // 2 + 8, layout.line_ys[0]
        figure.append(displayio.TileGrid(chart, pixel_shader=ink(screen.accent), x=x, y=y))
        for side, who in enumerate((self.game.player_name or "you", "me")):
            y = layout.line_ys[-side]
            Strip(figure, screen.font, 17, screen.hint, x - 17, y, align=0).write(who)
