"""What an exhibit shows between visitors. All of it keeps moving, so that nothing burns in."""

from adafruit_ticks import ticks_ms
from displayio import Group

from rps import const
from rps.core.totals import MATCHES_LOST, MATCHES_WON
from rps.drawing.artwork import WHITE, Strip, tiles, with_pictures
from rps.scenes.scene import Scene, _Host

_BEAT_MS = const(400)
_CARD_BEATS = const(8)


def _to_and_fro(beat: int, reach: int) -> int:
    return abs(beat % (2 * reach) - reach) if reach > 0 else 0


class Invitation(Scene):
    def __init__(self, app: _Host) -> None:
        super().__init__(app)
        screen, layout, totals = app.screen, app.screen.layout, app.game.totals
        self._lines = (
            "Can you beat me?",
            "Tap a button to start",
            with_pictures("Choose R, P or S"),
            f"First to {app.game.match.target} wins",
            "Matches won so far",
            f"Visitors {totals.all_brains(MATCHES_WON)}, me {totals.all_brains(MATCHES_LOST)}",
        )
        self._beat = 0
        self._picture = Group()
        holder = Group(scale=layout.hand_scale, x=layout.width // 2)
        self._picture.append(holder)
        self._hands = [tiles(screen.hands, layout.HAND_SIZE, c, 0, 0) for c in screen.colors[:2]]
        for hand in self._hands:
            holder.append(hand)
        self._hands[1].flip_x = True
        top = layout.HAND_SIZE[1] * layout.hand_scale
        ys = (top,) if layout.compact else (top + 2, top + 12)
        self._strips = [
            Strip(self._picture, screen.font, layout.text_width, WHITE, 0, y) for y in ys
        ]
        self._height = ys[-1] + 8

    def draw(self) -> None:
        self.screen.show(self._picture)
        self.screen.set_keys(("Start",) * 3)
        self.screen.hide_keys(True)
        self._draw_beat()

    def _draw_beat(self) -> None:
        layout, beat = self.screen.layout, self._beat
        self._picture.y = layout.top + _to_and_fro(
            beat, layout.keys_y + 8 - layout.top - self._height
        )
        room = (layout.width // 2 - layout.margin) // layout.hand_scale - layout.HAND_SIZE[0]
        apart = 1 + _to_and_fro(2 * beat, room - 1)
        for side, hand in enumerate(self._hands):
            hand.x = apart if side else -layout.HAND_SIZE[0] - apart
            hand[0] = (beat // 4 + side) % 3
        first = beat * (3 - len(self._strips)) // _CARD_BEATS * len(self._strips)
        for row, strip in enumerate(self._strips):
            strip.write(self._lines[(first + row) % len(self._lines)])
            strip.x = layout.margin + _to_and_fro(beat, 4) - 2

    def tick(self) -> None:
        if self.age() >= _BEAT_MS:
            self.since = ticks_ms()
            self._beat = (self._beat + 1) % 100_000
            self._draw_beat()
            self.screen.refresh()

    def tap(self, button: int) -> None:
        self.app.begin_visit()

    def hold(self) -> None:
        self.app.begin_visit()
