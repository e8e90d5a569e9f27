"""In these scenes the player watches the brain's 81 counts, in place of the hands."""

from micropython import const

from rps.brains import Brain
from rps.drawing.artwork import MOVE_PICTURES
from rps.drawing.counts import CountsView, register_pictures, three_counts
from rps.drawing.screen import MOVE_KEYS
from rps.game.game import LEARNING_VIEW
from rps.scenes.round_scene import RoundScene, checked_count_table
from rps.scenes.scene import Scene, SceneHost

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.brains import CountTable


def _copy(brain: Brain) -> Brain:
    copy = type(brain)(brain.randrange)
    copy.randrange = brain.randrange
    if state := brain.dump():
        copy.load(state)
    return copy


def _table_after(brain: Brain, moves: "tuple[int, int]") -> "CountTable | None":
    """The table as it will be after that round. The brain itself learns nothing."""
    copy = _copy(brain)
    if checked_count_table(copy) != checked_count_table(brain):  # An edit may have broken `dump`.
        return None
    copy.observe(*moves)
    return checked_count_table(copy)


def _stop_watching(scene: Scene) -> None:
    """The user has edited the brain into one that plays, but that has no such table."""
    scene.game.change_setting(LEARNING_VIEW, 0)
    text = f"I cannot draw this {scene.game.brain_name}.py. I need its 81 counts."
    scene.controller.post_notice("Watch it learn", text)


class Learning(RoundScene):
    """This plays rounds. It points only at the column just played, so it gives no move away."""

    def __init__(self, app: SceneHost) -> None:
        super().__init__(app)
        self._view = CountsView(app.screen, self.game.player_name)
        self._can_draw = True

    def draw(self) -> None:
        self.screen.show(self._view)
        self.screen.set_keys(MOVE_KEYS)
        self._draw_waiting()

    def _draw_waiting(self) -> None:
        match, view = self.game.match, self._view
        view.set_round(match.wins, match.losses)
        table = self.game.ask_brain(checked_count_table)
        self._can_draw = table is not None
        if table:
            counts, register, moves_seen = table
            moves = register_pictures(register, moves_seen)
            words = "Your last moves: " + moves if moves else "Tap, and watch me count"
            view.set_words(self.greeting() or words, "")
            view.set_bars(counts)

    def lay_out(self, moves: "tuple[int, int]", wins: int, losses: int) -> None:
        view = self._view
        view.set_round(wins, losses, moves)
        # The press may yet be cancelled, so a copy of the brain does the learning.
        before, after = self.game.ask_brain(
            lambda brain: (checked_count_table(brain), _table_after(brain, moves))
        )
        self._can_draw = after is not None
        if not after:
            return
        counts, register, moves_seen = after
        if moves_seen < 4:
            view.set_words("I need 4 moves: " + register_pictures(register, moves_seen), "")
            return
        column, move = divmod(register, 3)
        raised = move if counts[register] == before[0][register] + 1 else None
        view.set_words(
            f"After {register_pictures(column, 3)} you played {MOVE_PICTURES[move]}",
            three_counts(counts, column, raised),
        )
        view.set_bars(counts, column, raised)

    def cancel(self) -> None:
        self._draw_waiting()
        self.screen.refresh()

    def tick(self) -> None:
        super().tick()
        if not self._can_draw:
            _stop_watching(self)


class OpenCounts(Scene):
    """This is the open hand, with the counts on which the coming move rests. Nothing is learned."""

    can_go_back = True

    def __init__(self, app: SceneHost) -> None:
        super().__init__(app)
        self._view = CountsView(app.screen, self.game.player_name)
        # A copy follows the taps and makes its own choices, so the real move stays secret.
        self._copy: Brain = self.game.ask_brain(_copy)
        self._table = self.game.ask_brain(checked_count_table)

    def draw(self) -> None:
        self.screen.show(self._view)
        self.screen.set_keys(MOVE_KEYS)
        self._show_next(None)

    def _show_next(self, last: "tuple[int, int] | None") -> None:
        match, view = self.game.match, self._view
        self._shown, table = self.game.ask_brain(lambda _: self._follow(last))
        if not table:
            _stop_watching(self)
            return
        counts, register, moves_seen = table
        view.set_round(match.wins, match.losses, last)
        words = f"I will {'guess' if self._copy.guessed else 'play'} {MOVE_PICTURES[self._shown]}"
        if moves_seen < 3:
            view.set_words(words, "")
            view.set_bars(counts)
            return
        column = register % 27
        words = f"After {register_pictures(column, 3)} {words}"
        view.set_words(words, three_counts(counts, column))
        view.set_bars(counts, column)

    def _follow(self, moves: "tuple[int, int] | None") -> "tuple[int, CountTable | None]":
        """Shift those moves into the copy's register, and return its next move and its table."""
        copy = self._copy
        if moves and self._table:
            copy.observe(*moves)
            if live_table := copy.count_table():
                live_table[0][:] = self._table[0]  # The counts are put back as they were.
        return copy.choose(), checked_count_table(copy)

    def tap(self, button: int) -> None:
        self._show_next((button, self._shown))
        self.screen.refresh()

    def hold(self) -> None:
        self.app.leave_menu()
