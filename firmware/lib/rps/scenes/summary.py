"""What the machine learned in a match."""

from micropython import const

from rps.brains import NAMES
from rps.brains.catalogue import describe, next_harder
from rps.game.match import Match
from rps.scenes.pages import Question, Text, habit_page
from rps.scenes.scene import LEFT, Stage

RESULT_GUARD_MS = 1500  # Taps are ignored for this long, so that a hurried one cannot skip it.
_TURN_MS = const(3500)


def _against_luck(match: Match) -> str:
    """Guesses are left out. Luck gets one forecast in three right."""
    made, right = match.forecasts, match.foreseen
    if not made:
        return "I only guessed,\nso I won by luck." if match.machine_leads else "I only guessed."
    lead = 3 * right - made
    if lead <= 0:
        verdict = "So I won by luck." if match.machine_leads else "I did no better than luck."
    elif (2 * lead - 3) ** 2 > 24 * made:  # Over 1.7 standard deviations: under 1 match in 20.
        verdict = "Luck rarely does so well."
    else:
        verdict = "Maybe I was just lucky."
    words = f"{right} of {made} forecast{'s' * (made > 1)} right.\n"
    return f"{words}Luck would get about {(made + 1) // 3}.\n{verdict}"


class Summary(Text):
    """Its pages take turns. `since` is when the result came up."""

    def __init__(self, app: Stage, since: int) -> None:
        game = app.sitting.game
        match, name = game.match, game.player_name
        if match.machine_leads:
            title = f"I {'beat ' + name if name else 'won'}, {match.losses} to {match.wins}"
        else:
            title = f"{name or 'You'} won, {match.wins} to {match.losses}!"
        # A brain of one's own need not say whether it forecasts.
        says = match.forecasts or game.brain_name in NAMES
        text = _against_luck(match) if says else f"We played {match.rounds} rounds."
        super().__init__(app, ((title, text), habit_page(game.player.recent)))
        self.since = since
        self._open = self.age() >= RESULT_GUARD_MS

    def keys(self) -> "tuple[str, str, str]":
        if self._open and self.sitting.is_exhibit:
            return "Next player", "", "Play again"
        return "", "Play again" if self._open else "", ""

    def tick(self) -> None:
        age = self.age() - RESULT_GUARD_MS
        state = age >= 0, max(0, age) // _TURN_MS % len(self.screenfuls)
        if state != (self._open, self.place):
            self._open, self.place = state
            self.app.redraw()

    def tap(self, button: int) -> None:
        if self.age() < RESULT_GUARD_MS:
            return
        if button == LEFT and self.sitting.is_exhibit:
            self.sitting.new_guest()
            self.app.home()
        else:
            self.done()

    def hold(self) -> None:
        self.app.open_menu()

    def done(self) -> None:
        app, sitting, game = self.app, self.sitting, self.game
        beaten = game.brain_name
        harder = None if game.match.machine_leads else next_harder(beaten)
        game.new_match()
        sitting.save()
        practice = game.wake_present_practice()
        if sitting.is_exhibit or (practice and practice.active):
            app.home()
        elif practice and practice.wants_more:
            from rps.scenes.practice import request

            app.open(lambda: request(app))
        elif harder:
            text = f"Play {harder} next?\n{describe(harder)}"
            title = "You beat " + beaten
            app.open(lambda: Question(app, title, text, lambda: sitting.pick(harder), app.home))
        else:
            app.home()
