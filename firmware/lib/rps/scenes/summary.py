"""What the machine learned in a match."""

from rps import const, scenes
from rps.brains.catalogue import describe, next_harder
from rps.core.habits import Habits
from rps.drawing.artwork import with_pictures
from rps.scenes.pages import Question, Text
from rps.scenes.scene import _Host

RESULT_GUARD_MS = 1500  # Taps are ignored for this long, so that a hurried one cannot skip it.
_TURN_MS = const(3000)


class Summary(Text):
    """Where it needs more than one page, they take turns. `since` is when the result came up."""

    def __init__(self, app: _Host, since: int) -> None:
        game = app.game
        match = game.match
        if match.machine_leads:
            title = f"I won, {match.losses} to {match.wins}"
        else:
            title = f"You won, {match.wins} to {match.losses}!"
        # The machine wins a round just when it has the player's move right.
        text = f"I foresaw {match.losses} of your {match.rounds} moves."
        text += f" Luck would get {(match.rounds + 1) // 3}.\n"
        text += with_pictures(Habits(game.totals).sentence())
        super().__init__(app, ((title, text),), self._play_again)
        self.since = since
        self._open = self.age() >= RESULT_GUARD_MS

    def keys(self) -> "tuple[str, str, str]":
        return "", "Play again" if self._open else "", ""

    def tick(self) -> None:
        state = (
            self.age() >= RESULT_GUARD_MS,
            max(0, self.age() // _TURN_MS - 1) % len(self.screenfuls),
        )
        if state != (self._open, self.place):
            self._open, self.place = state
            self.app.show(self)

    def tap(self, button: int) -> None:
        if self.age() >= RESULT_GUARD_MS:
            self.done()

    def hold(self) -> None:
        self.app.open_menu()

    def _play_again(self) -> None:
        app, game = self.app, self.game
        beaten = game.brain_name
        harder = None if game.match.machine_leads else next_harder(beaten)
        game.new_match()
        app.save()
        practice = game.wake_present_practice()
        if app.is_exhibit or (practice and practice.active):
            app.home()
        elif practice and practice.wants_more:
            app.go(scenes.PRACTICE_REQUEST)
        elif harder:
            text = f"Play {harder} next?\n{describe(harder)}"
            app.show(Question(app, "You beat " + beaten, text, app.home, lambda: app.pick(harder)))
        else:
            app.home()
