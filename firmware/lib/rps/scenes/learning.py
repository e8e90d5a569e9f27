"""Playing against classic while you watch its counts."""

from rps import Any
from rps.drawing.artwork import MOVE_PICTURES
from rps.drawing.counts import CountsView, register_pictures, three_counts
from rps.drawing.screen import MOVE_KEYS
from rps.scenes.rounds import Rounds
from rps.scenes.scene import Scene, _Host


class Learning(Rounds):
    """It points only at the column of the round just played, never at that of the coming one."""

    def __init__(self, app: _Host) -> None:
        super().__init__(app)
        self._view = CountsView(app.screen)

    def draw(self) -> None:
        self.screen.show(self._view)
        self.screen.set_keys(MOVE_KEYS)
        self._draw_waiting()

    def _draw_waiting(self) -> None:
        classic: Any = self.game.wake_brain()
        match, view = self.game.match, self._view
        view.set_round(match.wins, match.losses)
        moves = register_pictures(classic.register, classic.moves_seen)
        view.set_words("Your last moves: " + (moves or "none"), "Tap, and watch me count")
        view.set_bars(classic.counts)

    def lay_out(self, moves: "tuple[int, int]", wins: int, losses: int) -> None:
        # The press may yet be cancelled, so a copy does the learning.
        before: Any = self.game.wake_brain()
        after: Any = type(before)(before.randrange)
        after.load(before.dump())
        after.observe(*moves)
        view, register = self._view, after.register
        view.set_round(wins, losses, moves)
        if after.moves_seen < 4:
            played = register_pictures(register, after.moves_seen)
            view.set_words("You played " + played, "I count from move 4")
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

    def __init__(self, app: _Host) -> None:
        super().__init__(app)
        self._view = CountsView(app.screen)

    def draw(self) -> None:
        self.screen.show(self._view)
        self.screen.set_keys(MOVE_KEYS)
        self._show_next(None)

    def _show_next(self, last: "tuple[int, int] | None") -> None:
        classic: Any = self.game.wake_brain()
        match, view, column = self.game.match, self._view, classic.register % 27
        # A choice of its own: the move that waits for the next real round stays secret.
        self._shown = classic.choose()
        view.set_round(match.wins, match.losses, last)
        moves = register_pictures(column, min(classic.moves_seen, 3)) or "nothing"
        words = f"After {moves} I will play {MOVE_PICTURES[self._shown]}"
        view.set_words(words, three_counts(classic.counts, column))
        view.set_bars(classic.counts, column)

    def tap(self, button: int) -> None:
        self._show_next((button, self._shown))
        self.screen.refresh()

    def hold(self) -> None:
        self.app.leave_menu()
