"""This is the scene in which rounds are played at the table."""

from micropython import const

from rps.drawing.artwork import MOVE_PICTURES
from rps.drawing.layout import with_pictures
from rps.drawing.screen import MOVE_KEYS
from rps.drawing.table import MACHINE, PLAYER, UNKNOWN, VERSUS, Table
from rps.game.records import is_match_point
from rps.rules import DRAW, LOSS, MOVE_NAMES, ROCK, WIN, outcome
from rps.scenes.round_scene import RoundScene, checked_count_table
from rps.scenes.scene import SceneHost, short_name

_BEAT_MS = const(200)  # The picture stands still for the first beat.
_JABS = const((1, 3))  # The beats on which the winner's hand darts forward.
_WAIT_BEATS = const(24)  # After this, both hands are fists again and the machine's bobs.
_TURN_BEATS = const(12)  # At 128x32, the lines take turns of this length.
_NEWCOMER_ROUNDS = const(2)  # In so many first rounds, the keys matter more than a reason.
_RUN_TO_BOAST_OF = const(3)
_FIRST_FORECAST = const("\4 My first forecast! \4")  # Between two stars.


def _reaction(player_move: int, machine_move: int, run: int) -> str:
    """What the machine says of its forecast. `run` right ones have come just before it."""
    expected, result = (machine_move - 1) % 3, outcome(player_move, machine_move)
    if result == WIN:
        return "Fooled me! I expected " + MOVE_PICTURES[expected]
    if result == DRAW:
        return f"I expected {MOVE_NAMES[expected]}. Oops!"
    if run + 1 >= _RUN_TO_BOAST_OF:
        return f"{run + 1} forecasts right in a row!"
    return MOVE_KEYS[expected] + ", as I expected!"


def _match_point(wins: int, losses: int, target: int) -> str:
    """The line that calls out a match point, or "" at any other score."""
    if not is_match_point(wins, losses, target):
        return ""
    if wins == losses:
        return "Match point to both of us!"
    return "Match point to you!" if wins > losses else "Match point to me!"


class Play(RoundScene):
    """It shows the last round, with the machine's comment, and animates the hands in between."""

    def __init__(self, app: SceneHost) -> None:
        super().__init__(app)
        self._table = Table(app.screen, self.game.player_name)
        layout = app.screen.layout
        self._compact, self._is_small = layout.compact, layout.why_y == layout.keys_y
        self._last: tuple[int, int] | None = None  # The moves on the table.
        self._beat = 0
        # Two lines on the machine's next move. The first is None if the move rests on a forecast,
        # since the machine then reacts to what the player does.
        self._explanation: tuple[str | None, str] = "", ""
        self._is_first_forecast = False
        self._run = 0  # The rounds in a row, since this scene began, that it forecast rightly.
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
        news = _match_point(match.wins, match.losses, match.target) or self.greeting()
        prompt = self._match_note or (
            "Tap to play, hold for menu" if self.controller.has_menu else "Tap a button to play"
        )
        if last:
            lines = self._lines
        elif self._is_small:
            lines = news or prompt, ""
        else:
            lines = news or "Can you beat me?", prompt
        if self._compact:
            # The lines take turns with the button names, which come first unless there is news.
            turn = self._beat // _TURN_BEATS + (not last and not news)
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
        game, match = self.game, self.game.match
        first, second = self._explanation = self._explain()
        self._table.draft_lines(first or "", second)
        self._is_first_forecast = (
            first is None
            and not match.forecasts
            # If this match has all of their rounds against this brain, it is their first.
            and match.rounds == sum(game.player.record.get(game.player.brain, ())[:3])
        )

    def _explain(self) -> "tuple[str | None, str]":
        game, reason = self.game, with_pictures(self.game.reason)
        if game.guessed is None:
            return reason, ""
        if not game.guessed:
            return None, reason
        first, second = (reason, "") if "guess" in reason else ("I just guessed.", reason)
        if not game.thinking and (table := game.ask_brain(checked_count_table)):
            counts, _, moves_seen = table
            # The bar has a mark for each of the first three moves, and then for each of the 27
            # sequences of three that has a count.
            known = min(moves_seen, 3) + 1
            known += len({address // 3 for address in range(81) if counts[address]})
            second = "Learning: [" + "|" * known + "." * (30 - known) + "]"
        return first, second

    def _comment(self, moves: "tuple[int, int]", wins: int, losses: int) -> "tuple[str, str]":
        """The two lines for a round that leads to that score. A headline displaces the reason."""
        match, (first, second) = self.game.match, self._explanation
        if first is None:
            first = _reaction(moves[0], moves[1], self._run)
        if headline := _match_point(wins, losses, match.target):
            return headline, first
        if self._is_first_forecast:
            return _FIRST_FORECAST, first
        if self._is_small and len(self.game.player.recent) < _NEWCOMER_ROUNDS:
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
        self._coming_lines = self._comment(moves, wins, losses)
        self._table.set_lines(*self._coming_lines)

    def revealed(self) -> None:
        self._last, self._lines, self._beat = self.moves, self._coming_lines, 0
        was_foreseen = self._explanation[0] is None and outcome(*self.moves) == LOSS
        self._run = self._run + 1 if was_foreseen else 0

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
