"""Playing against classic while you watch its counts."""

from rps import Any
from rps.drawing.artwork import MOVE_PICTURES
from rps.drawing.counts import CountsView, register_pictures, three_counts
from rps.drawing.screen import MOVE_KEYS
from rps.scenes.rounds import Rounds
from rps.scenes.scene import Scene, Stage


def _copy(brain: "Any") -> "Any":
    copy = type(brain)(brain.randrange)
    copy.load(brain.dump())
    return copy


class Learning(Rounds):
    """It points only at the column of the round just played, never at that of the coming one."""

    def __init__(self, app: Stage) -> None:
        super().__init__(app)
        self._view = CountsView(app.screen, self.game.player_name)

    def draw(self) -> None:
        self.screen.show(self._view)
        self.screen.set_keys(MOVE_KEYS)
        self._draw_waiting()

    def _draw_waiting(self) -> None:
        classic: Any = self.game.wake_brain()
        match, view = self.game.match, self._view
        view.set_round(match.wins, match.losses)
        moves = register_pictures(classic.register, classic.moves_seen)
        words = "Your last moves: " + moves if moves else "Tap, and watch me count"
        view.set_words(self._greeting() or words, "")
        view.set_bars(classic.counts)

    def lay_out(self, moves: "tuple[int, int]", wins: int, losses: int) -> None:
        # The press may yet be cancelled, so a copy does the learning.
        before: Any = self.game.wake_brain()
        after = _copy(before)
        after.observe(*moves)
        view, register = self._view, after.register
        view.set_round(wins, losses, moves)
        if after.moves_seen < 4:
            played = register_pictures(register, after.moves_seen)
            view.set_words("I need 4 moves: " + played, "")
            return
        column, move = divmod(register, 3)
        raised = move if after.counts[register] > before.counts[register] else None
        view.set_words(
            f"After {register_pictures(column, 3)} you played {MOVE_PICTURES[move]}",
            three_counts(after.counts, column, raised),
        )
        view.set_bars(after.counts, column, raised)

    def cancel(self) -> None:
        self._draw_waiting()
        self.screen.refresh()


class OpenCounts(Scene):
    """Open hand, with the counts on which the coming move rests. Nothing is scored or learned."""

    def __init__(self, app: Stage) -> None:
        super().__init__(app)
        self._view = CountsView(app.screen, self.game.player_name)
        # A copy follows the taps and makes its own choices, so the real move stays secret.
        self._copy = _copy(self.game.wake_brain())

    def draw(self) -> None:
        self.screen.show(self._view)
        self.screen.set_keys(MOVE_KEYS)
        self._show_next(None)

    def _show_next(self, last: "tuple[int, int] | None") -> None:
        classic, match, view = self._copy, self.game.match, self._view
        self._shown = classic.choose()
        view.set_round(match.wins, match.losses, last)
        words = f"I will {'guess' if classic.guessed else 'play'} {MOVE_PICTURES[self._shown]}"
        if classic.moves_seen < 3:
            view.set_words(words, "")
            view.set_bars(classic.counts)
            return
        column = classic.register % 27
        words = f"After {register_pictures(column, 3)} {words}"
        view.set_words(words, three_counts(classic.counts, column))
        view.set_bars(classic.counts, column)

    def tap(self, button: int) -> None:
        counts = bytes(self._copy.counts)
        self._copy.observe(button, self._shown)
        self._copy.counts[:] = counts  # Only the register moves on.
        self._show_next((button, self._shown))
        self.screen.refresh()

    def hold(self) -> None:
        self.app.leave_menu()

    back = hold
