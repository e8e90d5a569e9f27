"""These pages follow a match: the score, then what the machine found, then what to do next."""

from adafruit_ticks import ticks_diff, ticks_ms
from micropython import const

from rps.brains import NAMES
from rps.scenes.pages import Text
from rps.scenes.scene import LEFT, MIDDLE, RIGHT, SceneHost

_HURRIED_MS = const(400)  # A tap so soon after another, or after a new page, is not a choice.
_NOTICE_MS = const(1500)  # A page ignores hurried taps until it has been up for this long.
_TURN_MS = const(4000)  # An exhibit turns its own pages, as a visitor may only stand and look.


class _Steps(Text):
    """On these pages, someone who just goes on tapping sees each step and chooses nothing."""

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
        """Esc does nothing, since there is no page behind these."""

    def new_match(self) -> None:
        self.game.new_match()
        self.controller.save()


class Summary(_Steps):
    """This gives the score, how the forecasts compare with luck, and the player's habit."""

    def __init__(self, app: SceneHost) -> None:
        # These imports are local so that the app can unload them before the page is drawn.
        from rps.brains.catalogue import tip
        from rps.scenes.findings import against_luck, habit_page

        game = app.controller.game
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
        if self.controller.is_exhibit:
            return "Next player", "", "Play again" if self.on_last() else "More"
        return "", "Next", ""

    def tick(self) -> None:
        if self.controller.is_exhibit and self.age() >= _TURN_MS and not self.on_last():
            self.choose(MIDDLE)

    def choose(self, button: int) -> None:
        app, controller = self.app, self.controller
        if button == LEFT and controller.is_exhibit:
            controller.new_guest()
            app.home()
        elif not self.on_last():
            self.index += 1
            self.since = self._tapped_at = ticks_ms()
            app.redraw()
        elif controller.is_exhibit:
            self.new_match()
            app.home()
        else:
            app.open(WhatNext)

    def hold(self) -> None:
        self.app.open_menu()


class WhatNext(_Steps):
    """This offers another brain, another match, or another player.

    Each button, if it is tapped again, leads to a new match with the same brain and player. The
    left one is Back in the list that it opens, and the right one is OK on "Same player".
    """

    offers_new_match = True

    def __init__(self, app: SceneHost) -> None:
        from rps.game import leaderboard

        game = app.controller.game
        stars, self._goal = leaderboard.stars(game, game.player), leaderboard.next_to_beat(game)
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
        else:  # The player has come back from a list, and the new match has begun.
            self.app.home()

    def choose(self, button: int) -> None:
        app = self.app
        self.new_match()
        if button == LEFT:
            app.open("ladder.ladder", self._goal if self.game.brain_name in NAMES else None)
        elif button == RIGHT:
            app.open("players.players_menu", True)
        else:
            from rps.scenes.practice import offer_or_go_home

            offer_or_go_home(app)

    def hold(self) -> None:
        self.new_match()
        self.app.open_menu()
