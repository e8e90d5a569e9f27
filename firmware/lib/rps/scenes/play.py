"""This is the scene in which rounds are played at the table."""

from micropython import const

from rps.drawing.layout import with_pictures
from rps.drawing.screen import MOVE_KEYS
from rps.drawing.table import MACHINE, PLAYER, UNKNOWN, VERSUS, Table
from rps.rules import DRAW, MOVE_NAMES, ROCK, WIN, outcome
from rps.scenes.round_scene import RoundScene, checked_count_table
from rps.scenes.scene import SceneHost, short_name

_BEAT_MS = const(200)  # The picture stands still for the first beat.
_JABS = const((1, 3))  # The beats on which the winner's hand darts forward.
_WAIT_BEATS = const(24)  # After this, both hands are fists again and the machine's bobs.
_TURN_BEATS = const(12)  # At 128x32, the lines take turns of this length.
_NEWCOMER_ROUNDS = const(2)  # In so many first rounds, the keys matter more than a reason.
_FIRST_FORECAST = const("\4 My first forecast! \4")  # Between two stars.


def _explanation(move: int, guessed: "bool | None", reason: str) -> "tuple[str, str]":
    """Two lines that say what the machine expected, and why."""
    reason = with_pictures(reason)
    if guessed is None or (guessed and "guess" in reason):
        return reason, ""
    if guessed:
        return "I just guessed.", reason
    return f"I expected {MOVE_NAMES[move - 1]}.", reason


class Play(RoundScene):
    """It shows the last round, with the machine's reason, and animates the hands in between."""

    def __init__(self, app: SceneHost) -> None:
        super().__init__(app)
        self._table = Table(app.screen, self.game.player_name)
        layout = app.screen.layout
        self._compact, self._is_small = layout.compact, layout.why_y == layout.keys_y
        self._last: tuple[int, int] | None = None  # The moves on the table.
        self._beat = 0
        self._coming_lines = "", ""  # What to say once the coming round has been played.
        self._match_note = ""  # The brain's words on this match, which replace the prompt.

    def draw(self) -> None:
        self.screen.show(self._table)
        self.screen.set_keys(MOVE_KEYS)
        self._table.set_heading(
            f"first to {self.game.match.target}", short_name(self.game.brain_name)
        )
        self._draw_still()

    def _draw_still(self) -> None:
        match, last = self.game.match, self._last
        self._draw_round(last, match.wins, match.losses, match.rounds)
        greeting = self.greeting()
        prompt = self._match_note or (
            "Tap to play, hold for menu" if self.controller.has_menu else "Tap a button to play"
        )
        if last:
            lines = self._lines
        elif self._is_small:
            lines = greeting or prompt, ""
        else:
            lines = greeting or "Can you beat me?", prompt
        if self._compact:
            # The lines take turns with the button names, which come first unless there is news.
            turn = self._beat // _TURN_BEATS + (not last and not greeting)
            lines = lines[turn % 2], ""
        self._table.set_lines(*lines)

    def _draw_round(
        self, moves: "tuple[int, int] | None", wins: int, losses: int, rounds: int
    ) -> None:
        table, verdict = self._table, outcome(*moves) if moves else VERSUS
        table.set_hands(*(moves or (ROCK, ROCK)))
        table.set_verdict(verdict)
        # Ties are numbered, or two in a row could look like one.
        table.set_score(wins, losses, rounds - wins - losses if verdict == DRAW else 0)

    def prepare(self) -> None:
        lines = self._explain()
        if lines != self._coming_lines:
            self._coming_lines = lines
            self._table.draft_lines(*lines)

    def _explain(self) -> "tuple[str, str]":
        game, match = self.game, self.game.match
        first, second = _explanation(game.move or 0, game.guessed, game.reason)
        if game.guessed is not None and not (game.guessed or match.forecasts):
            rounds = sum(game.player.record.get(game.player.brain, ())[:3])
            if rounds == match.rounds:  # So this is their first match.
                return _FIRST_FORECAST, first
        if game.guessed and not game.thinking and (table := game.ask_brain(checked_count_table)):
            counts, _, moves_seen = table
            # The bar has a mark for each of the first three moves, and then for each of the 27
            # sequences of three that has a count.
            known = min(moves_seen, 3) + 1
            known += len({address // 3 for address in range(81) if counts[address]})
            second = "Learning: [" + "|" * known + "." * (30 - known) + "]"
        if len(game.player.recent) < _NEWCOMER_ROUNDS and self._is_small:
            return first, ""
        return first, second

    def press(self, button: int) -> None:
        table = self._table
        if self.game.match.over:
            return
        table.set_hands(button, UNKNOWN)
        table.set_verdict(None)
        table.set_note("")
        if self._is_small and not self._last:  # This leaves the release less to send.
            table.set_lines("")
            self.screen.hide_keys(len(self.game.player.recent) >= _NEWCOMER_ROUNDS)
        if not self.app.buttons.gestures:  # If the release is waiting, its picture comes first.
            self.screen.refresh()
        super().press(button)

    def lay_out(self, moves: "tuple[int, int]", wins: int, losses: int) -> None:
        self._draw_round(moves, wins, losses, self.game.match.rounds + 1)
        self._table.use_draft()

    def revealed(self) -> None:
        self._last, self._lines, self._beat = self.moves, self._coming_lines, 0

    def cancel(self) -> None:
        self._draw_still()
        self.screen.refresh()

    def tick(self) -> None:
        super().tick()
        beat = self.age() // _BEAT_MS
        has_new_note = not self.game.thinking and self.game.match_note != self._match_note
        if beat == self._beat and not has_new_note:
            return
        self._beat, last = beat, self._last
        if beat >= _WAIT_BEATS:
            self._last = None
        if has_new_note:
            self._match_note = self.game.match_note
        if self._compact or has_new_note or last != self._last:
            self._draw_still()
        if not self._last:
            self._table.nudge(MACHINE, 0, 2 * (beat // 3 % 2))
        elif outcome(*self._last) != DRAW:
            winner = PLAYER if outcome(*self._last) == WIN else MACHINE
            self._table.nudge(winner, 2 if beat in _JABS else 0, 0)
        self.screen.refresh()
