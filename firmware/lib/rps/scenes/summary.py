"""What follows a match: the score, then what the machine found, then what next."""

from adafruit_ticks import ticks_diff, ticks_ms
from micropython import const

from rps.brains import NAMES
from rps.scenes.pages import Text
from rps.scenes.scene import LEFT, MIDDLE, Scene, Stage

_HURRIED_MS = const(400)  # A tap so soon after another, or after a new page, is not a choice.
_NOTICE_MS = const(1500)  # For so long, a page stands up to such taps.
_TURN_MS = const(4000)  # An exhibit turns its own pages, as a visitor may only stand and look.


class _Steps(Text):
    """A tap moves on one step. Whoever just goes on tapping sees each, and chooses nothing."""

    def choose(self, button: int) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        self._tapped_at = self.since

    def tap(self, button: int) -> None:
        before, self._tapped_at = self._tapped_at, ticks_ms()
        if not 0 <= ticks_diff(self._tapped_at, before) < _HURRIED_MS:
            self.choose(button)
        elif self.age() >= _NOTICE_MS:
            self.choose(MIDDLE)

    def back(self) -> None:
        """There is nothing behind these pages."""

    def new_match(self) -> None:
        self.game.new_match()
        self.sitting.save()


class Summary(_Steps):
    def __init__(self, app: Stage) -> None:
        # Imported here, so that their code leaves RAM before the page is drawn.
        from rps.brains.catalogue import tip
        from rps.scenes.findings import against_luck, habit_page

        game = app.sitting.game
        match, name = game.match, game.player_name
        if match.machine_leads:
            title = f"I {'beat ' + name if name else 'won'}, {match.losses} to {match.wins}"
        else:
            title = f"{name or 'You'} won, {match.wins} to {match.losses}!"
        # A brain of one's own need not say whether it forecasts.
        says = match.forecasts or game.brain_name in NAMES
        text = against_luck(match) if says else f"We played {match.rounds} rounds."
        found = habit_page(game) or ("Your habits", "No habit shows yet.\n" + tip(game.brain_name))
        super().__init__(app, ((title, text), found))

    def keys(self) -> "tuple[str, str, str]":
        if self.sitting.is_exhibit:
            return "Next player", "", "Play again" if self.on_last() else "More"
        return "", "Next", ""

    def tick(self) -> None:
        if self.sitting.is_exhibit and self.age() >= _TURN_MS and not self.on_last():
            self.choose(MIDDLE)

    def choose(self, button: int) -> None:
        app, sitting = self.app, self.sitting
        if button == LEFT and sitting.is_exhibit:
            sitting.new_guest()
            app.home()
        elif not self.on_last():
            self.place += 1
            self.since = self._tapped_at = ticks_ms()
            app.redraw()
        elif sitting.is_exhibit:
            self.new_match()
            app.home()
        else:
            app.open(lambda: WhatNext(app))

    def hold(self) -> None:
        self.app.open_menu()


class WhatNext(_Steps):
    """Each button leads to a new match if it is tapped again, with the same brain and player.

    The left one is Back in the list that it opens, and the right one is OK on "Same player".
    """

    is_last_step = True

    def __init__(self, app: Stage) -> None:
        from rps.game import honour

        game = app.sitting.game
        stars, self._goal = honour.stars(game, game.player), honour.next_to_beat(game)
        if not stars:
            text = f"I have {len(NAMES)} brains.\nBeat one to win a star."
        elif self._goal:
            text = "\4" * stars + f" {stars} of {len(NAMES)} stars\nCan you beat {self._goal}?"
        else:
            text = "\4" * stars + f"\nYou beat all {stars} brains!"
        super().__init__(app, (("What next?", text),))

    def keys(self) -> "tuple[str, str, str]":
        return "Brain", "Again", "Player"

    def draw(self) -> None:
        if self.game.match.over:
            super().draw()
        else:  # They have come back from a list.
            self.app.home()

    def choose(self, button: int) -> None:
        app = self.app
        self.new_match()
        if button != MIDDLE:
            app.open(self._brains if button == LEFT else self._players)
            return
        practice = self.game.wake_present_practice()
        if practice and practice.wants_more and not practice.active:
            from rps.scenes.practice import request

            app.open(lambda: request(app))
        else:
            app.home()

    def hold(self) -> None:
        self.new_match()
        self.app.open_menu()

    def _brains(self) -> Scene:
        from rps.scenes.ladder import ladder

        return ladder(self.app, self._goal if self.game.brain_name in NAMES else None)

    def _players(self) -> Scene:
        from rps.scenes.players import players_menu

        return players_menu(self.app, after_match=True)
