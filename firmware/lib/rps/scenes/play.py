"""The scene in which rounds are played at the table."""

from rps import const
from rps.drawing.screen import MOVE_KEYS
from rps.drawing.table import MACHINE, PLAYER, UNKNOWN, VERSUS, Table
from rps.rules import DRAW, MOVE_NAMES, ROCK, WIN, outcome
from rps.scenes.rounds import Rounds
from rps.scenes.scene import _Host, short_name

_BEAT_MS = const(200)  # The picture stands still for the first beat.
_JABS = const((1, 3))  # The beats on which the winner's hand darts forward.
_WAIT_BEATS = const(25)  # Then both hands are fists again, and the machine's bobs.
_TURN_BEATS = const(10)  # At 128x32, each line has so long.


def explanation(move: int, guessed: "bool | None", reason: str) -> "tuple[str, str]":
    """What the machine expected, and why."""
    if guessed is None:
        return reason, ""
    if guessed:
        return "I just guessed.", reason
    return f"I expected {MOVE_NAMES[move - 1]}.", reason


class Play(Rounds):
    def __init__(self, app: _Host) -> None:
        super().__init__(app)
        self._table, self._compact = Table(app.screen), app.screen.layout.compact
        self._last: tuple[int, int] | None = None  # The moves on the table.
        self._beat = 0
        self._knows_practice = False
        self._coming_lines = "", ""

    def draw(self) -> None:
        name, target = short_name(self.game.brain_name), self.game.match.target
        self._heading = f"of {target}", name, "ME"
        self._lines = (
            f"I am {name}. First to {target}" if self._compact else f"First to {target} wins.",
            "Choose R, P or S below" if self.app.is_exhibit else "Tap to play, hold for menu",
        )
        if not self.game.keepers.is_behind(self.game.brain):  # Or else it looks when it is idle.
            self._look_at_practice()
        self.screen.show(self._table)
        self.screen.set_keys(MOVE_KEYS)
        self._draw_still()

    def _look_at_practice(self) -> None:
        self._knows_practice = True
        practice = self.game.wake_present_practice()
        if practice and practice.active:
            target, name, _ = self._heading
            self._heading = "trial" if self._compact else target, name, "PRACTICE"
            if not self._last:
                words = f"Practice match {practice.played + 1} of {practice.length}"
                self._lines = words, self._lines[1]

    def _draw_still(self) -> None:
        table, match, last = self._table, self.game.match, self._last
        if self._beat >= _WAIT_BEATS:
            last = None
        table.set_hands(*(last or (ROCK, ROCK)))
        table.set_verdict(outcome(*last) if last else VERSUS)
        table.set_score(match.wins, match.losses, match.rounds)
        table.set_heading(*self._heading)
        if not self._compact:
            self._table.set_lines(*self._lines)
            return
        if not self._last and not self.app.is_exhibit:
            table.set_heading("hold:", "")
            table.set_note("menu")
        # The button names come first, unless there is a round to explain.
        turn = (self._beat // _TURN_BEATS + bool(self._last)) % 3
        self._table.set_lines(self._lines[turn - 1] if turn else "")

    def prepare(self) -> None:
        game = self.game
        lines = explanation(game.move or 0, game.guessed, game.reason)
        if lines != self._coming_lines:
            self._coming_lines = lines
            self._table.draft_lines(*lines)

    def press(self, button: int) -> None:
        table, match = self._table, self.game.match
        if match.over:
            return
        table.set_hands(button, UNKNOWN)
        table.set_verdict(None)
        table.set_heading(*self._heading)
        table.set_score(match.wins, match.losses, match.rounds + 1)
        if not self.app.buttons.gestures:  # Unless the release is already waiting.
            self.screen.refresh()
        super().press(button)

    def lay_out(self, moves: "tuple[int, int]", wins: int, losses: int) -> None:
        table, game = self._table, self.game
        table.set_hands(*moves)
        table.set_verdict(outcome(*moves))
        table.set_score(wins, losses, game.match.rounds + 1)
        self.prepare()
        table.use_draft()

    def revealed(self) -> None:
        self._last, self._lines, self._beat = self.moves, self._coming_lines, 0

    def cancel(self) -> None:
        self._draw_still()
        self.screen.refresh()

    def tick(self) -> None:
        super().tick()
        beat = self.age() // _BEAT_MS
        if beat == self._beat:
            return
        was_waiting = self._beat >= _WAIT_BEATS
        self._beat, heading = beat, self._heading
        if not self._knows_practice:
            self._look_at_practice()
        if (beat >= _WAIT_BEATS) != was_waiting or self._compact or self._heading != heading:
            self._draw_still()
        if not self._last or beat >= _WAIT_BEATS:
            self._table.nudge(MACHINE, 0, 2 * (beat // 3 % 2))
        elif outcome(*self._last) != DRAW:
            winner = PLAYER if outcome(*self._last) == WIN else MACHINE
            self._table.nudge(winner, 2 if beat in _JABS else 0, 0)
        self.screen.refresh()
