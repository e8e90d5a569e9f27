"""An exhibit shows its invitation between visitors."""

from adafruit_ticks import ticks_ms
from displayio import Group
from micropython import const

from rps.drawing.artwork import WHITE, TextLine, tiles
from rps.game.game import Game
from rps.game.records import MATCHES_WON, sum_rows
from rps.scenes.scene import Scene, SceneHost

_BEAT_MS = const(400)
_CARD_BEATS = const(9)


def _to_and_fro(beat: int, reach: int) -> int:
    """A position that swings between `reach` and 0 as the beats go by."""
    return abs(beat % (2 * reach) - reach) if reach > 0 else 0


def _cards(game: Game, greeting: str) -> "list[tuple[str, str]]":
    """Each card is a headline and a line. A card of figures waits until there are some."""
    totals = game.totals
    cards = [("Play me!", greeting or "Can you beat me?")]
    _, wins, losses = totals.best_visit
    if any(totals.best_visit):
        cards.append(("Best visit", f"Won {wins} round{'s' * (wins != 1)}, lost {losses}"))
    cards.append((f"First to {game.match.target}", "Rock, paper, scissors"))
    won, lost = sum_rows(totals.all_time)[MATCHES_WON:]
    if won or lost:
        cards.append(("Matches won", f"People {won}, me {lost}"))
    return cards


class Invitation(Scene):
    """This shows cards in turn. All of it keeps moving, so that nothing burns into an OLED."""

    def __init__(self, app: SceneHost) -> None:
        super().__init__(app)
        screen, layout = app.screen, app.screen.layout
        self._cards = _cards(app.controller.game, app.controller.greeting)
        self._beat = 0
        self._picture = picture = Group()
        y = (layout.hand_y + layout.machine_hand_y) // 2
        holder = Group(scale=layout.hand_scale, x=layout.width // 2, y=y + (not layout.compact))
        picture.append(holder)
        self._hands = [tiles(screen.hands, layout.HAND_SIZE, c, 0, 0) for c in screen.colors[:2]]
        for hand in self._hands:
            holder.append(hand)
        self._hands[1].flip_x = True
        self._words = words = Group(x=layout.margin)
        picture.append(words)
        font, width = screen.font, layout.text_width
        self._lines = [TextLine(words, font, width, WHITE, 0, layout.reason_y)]
        if not layout.compact:
            self._lines.insert(
                0, TextLine(words, font, width // 2, screen.accent, 0, layout.top, 2)
            )
            self._lines.append(TextLine(words, font, width, screen.hint, 0, layout.keys_y))

    def draw(self) -> None:
        self.screen.show(self._picture)
        self.screen.set_keys(("Start",) * 3)
        self.screen.hide_keys(True)
        self._draw_beat()

    def _draw_beat(self) -> None:
        layout, beat = self.screen.layout, self._beat
        room = (layout.width // 2 - layout.margin) // layout.hand_scale - layout.HAND_SIZE[0]
        apart = 1 + _to_and_fro(2 * beat, room - 1)
        for side, hand in enumerate(self._hands):
            hand.x = apart if side else -layout.HAND_SIZE[0] - apart
            hand[0] = (beat // 4 + side) % 3
        # At 128x32 a card's three lines take turns, and so it needs longer.
        turn, step = divmod(beat // (1 + layout.compact), _CARD_BEATS)
        lines = self._cards[turn % len(self._cards)] + ("Tap a button to start",)
        first = 3 * step // _CARD_BEATS if layout.compact else 0
        for text_line, line in zip(self._lines, lines[first:]):
            text_line.write(line)
        self._words.x = layout.margin + _to_and_fro(beat, 6) - 3

    def tick(self) -> None:
        if self.age() >= _BEAT_MS:
            self.since = ticks_ms()
            self._beat = (self._beat + 1) % 100_000
            self._draw_beat()
            self.screen.refresh()

    def tap(self, button: int) -> None:
        self.controller.awaits_visitor = False
        self.app.home()

    def hold(self) -> None:
        self.tap(0)
