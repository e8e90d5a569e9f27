"""The table is the picture on which rounds are played: two hands, the score, and a few words."""

from displayio import Group

from rps.drawing.artwork import VERDICT_WORDS, WHITE, TextLine, ink, tiles
from rps.drawing.screen import Screen
from rps.rules import DRAW

# Pictures in art/hands.txt after the three moves, and in verdicts.txt after the three outcomes.
UNKNOWN, CUP, FLAG, SPARKLING_CUP = 3, 4, 5, 6
VERSUS = 3
PLAYER, MACHINE = 0, 1


class Table(Group):
    """This draws the table, with the player on the left and the machine as a mirror image."""

    def __init__(self, screen: Screen, player: str = "") -> None:
        super().__init__()
        layout, font, colors = screen.layout, screen.font, screen.colors
        self._screen, self._layout = screen, layout
        width, top, hint = layout.width, layout.score_y, colors[2]
        self._hands = []
        self._scores = []
        hand_width = layout.HAND_SIZE[0] * layout.hand_scale
        for side in (PLAYER, MACHINE):
            x = width - layout.hand_x - hand_width if side else layout.hand_x
            y = layout.machine_hand_y if side else layout.hand_y
            holder = Group(scale=layout.hand_scale, x=x, y=y)
            self._hands.append(tiles(screen.hands, layout.HAND_SIZE, colors[side], 0, 0))
            holder.append(self._hands[side])
            self.append(holder)
            x = width - layout.score_x - 18 if side else layout.score_x
            self._scores.append(TextLine(self, font, 9, colors[side], x, top, scale=2))

        ys = (layout.reason_y,) if layout.compact else (layout.reason_y, layout.why_y)
        unseen = Group()
        self._lines, self._drafts = [
            [TextLine(group, font, layout.text_width, WHITE, layout.margin, y) for y in ys]
            for group in (self, unseen)
        ]
        if layout.compact:
            self._name = TextLine(self, font, 26, hint, width // 2 - 13, top)
            self._target = TextLine(self, font, 26, hint, width // 2 - 13, top + 8)
            self._verdicts: tuple[str, ...] = VERDICT_WORDS + ("YOU  vs  ME",)
            if player:
                self._verdicts = "TIE", player + " WINS", "I BEAT " + player, player + "  vs  ME"
            self._words = TextLine(self, font, 62, WHITE, width // 2 - 31, layout.verdict_y)
            self._round = TextLine(self, font, 26, hint, width // 2 + 1, layout.round_y, align=0)
            return
        left, right = layout.score_x + 21, width - layout.score_x - 21 - 48
        y = top + 10
        if layout.why_y == layout.keys_y:  # On a low screen, the target goes under "vs".
            top, y = top + 4, layout.round_y
        TextLine(self, font, 18, colors[PLAYER], left, top, align=0).write(player or "YOU")
        self._name = TextLine(self, font, 48, colors[MACHINE], right, top, align=2)
        self._target = TextLine(self, font, 44, hint, width // 2 - 22, y)
        self._round = TextLine(self, font, 26, hint, width // 2 - 13, layout.round_y)
        x = (width - layout.VERDICT_SIZE[0]) // 2
        self._verdict = tiles(screen.verdicts, layout.VERDICT_SIZE, WHITE, x, layout.verdict_y)
        self._verdict_ink = self._verdict.pixel_shader = ink(WHITE)
        self.append(self._verdict)

    def set_heading(self, target: str, name: str, role: str = "ME") -> None:
        """Show what kind of match it is, and the machine's name or else its role."""
        if self._layout.compact:  # Only the target fits, on two rows.
            name, _, target = target.partition(" ")
        self._name.write(name or role)
        self._target.write(target)

    def set_hands(self, player: int, machine: int) -> None:
        for hand, picture in zip(self._hands, (player, machine)):
            if hand[0] != picture:  # Even setting the same tile resends it.
                hand[0] = picture
            hand.x = hand.y = 0
        self._hands[MACHINE].flip_x = machine < UNKNOWN

    def nudge(self, side: int, forward: int, down: int) -> None:
        """Put a hand that far from its place."""
        self._hands[side].x = -forward if side else forward
        self._hands[side].y = down

    def set_verdict(self, verdict: "int | None") -> None:
        if self._layout.compact:
            self._words.write("" if verdict is None else self._verdicts[verdict])
            # TIE moves left, to make room for the tie's number.
            self._words.x = self._layout.width // 2 - 31 - 9 * (verdict == DRAW)
            return
        self._verdict.hidden = verdict is None
        is_in_the_way = verdict != VERSUS and self._layout.why_y == self._layout.keys_y
        if is_in_the_way != self._target.hidden:
            self._target.hidden = is_in_the_way
        if verdict is not None:
            self._verdict[0] = verdict
            self._verdict_ink[1] = self._screen.colors[3 + verdict]

    def set_score(self, wins: int, losses: int, round_number: int) -> None:
        """A `round_number` other than 0 goes with the verdict, as in "TIE #3"."""
        self._scores[PLAYER].write(str(wins))
        self._scores[MACHINE].write(str(losses))
        self.set_note(f"#{round_number % 1000}" if round_number else "")

    def set_note(self, word: str) -> None:
        """Write a word where the number of a tie goes."""
        self._round.write(word)

    def set_lines(self, *lines: str) -> None:
        """Show up to two lines, or one at 128x32. On a low screen the last hides the keys."""
        for text_line, draft, line in zip(self._lines, self._drafts, lines + ("",)):
            if line == draft.text:
                text_line.copy(draft)
            else:
                text_line.write(line)
        if self._layout.why_y == self._layout.keys_y:
            self._screen.hide_keys(bool(self._lines[-1].text))

    def draft_lines(self, *lines: str) -> None:
        """Write likely lines out of sight, while there is time, so that `set_lines` is quick."""
        for draft, line in zip(self._drafts, lines):
            draft.write(line)
