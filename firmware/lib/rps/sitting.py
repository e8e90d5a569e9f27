"""What people do at the machine: play, change the brain or the player, and have it all saved."""

from rps.brains import LONGEST_NAME
from rps.devices import Listener
from rps.game import events
from rps.game.game import Game
from rps.save import save_format
from rps.save.store import FAILURES, Store


class Sitting:
    """It *tells* the player, with a notice, and *notifies* the listeners.

    `brain` and `target` hold until others are picked in the menu.
    """

    def __init__(self, store: Store, brain: str, target: int, is_exhibit: bool) -> None:
        self.store, self.is_exhibit = store, is_exhibit
        self._usual_brain, self._usual_target = brain, target
        self.listeners: list[Listener] = []
        self.notices: list[tuple[str, str]] = []  # Each is a title and a text.
        self.ask_about_newer = store.problem == save_format.NEWER
        self.has_menu = not is_exhibit  # For whoever holds a button. A lesson has none either.
        self.awaits_visitor = False
        self.greets = True  # Until this player's first round.
        self.greeting = ""  # The owner's, for whoever switches it on and for an exhibit's visitors.
        self.pause_due = False  # Is the next scene to be followed by a thorough save?
        self.ready_due = False  # Have the listeners yet to hear of this brain?
        self._has_told_of_log = False
        self._troubles_told: list[str] = []

    @property
    def game(self) -> Game:
        return self.store.game

    def begin(self, brain: "str | None", player: "str | None", target: "int | None") -> None:
        """Each that is given is one to start with, in place of the last one."""
        if player is not None:
            self.change_player(player)
        self._set_up(brain or self.game.picked_name(), target)
        if self.store.problem == save_format.DAMAGED:
            self.tell("Save damaged", "My memory was damaged, so I am starting afresh.")
        elif self.store.rounds_lost:
            self.tell("Save damaged", "My last few rounds were damaged. The rest is safe.")

    def play(self, player_move: int, machine_move: int) -> None:
        game = self.game
        game.play(player_move, machine_move)
        over, self.greets = game.match.over, False
        try:
            self.save(pause=over)
        finally:  # The round counts, even if a snapshot has crashed.
            for listener in self.listeners:
                listener.round_played(game, player_move, machine_move)
        if over:
            game.keeper.put_away()  # To make room for the habits.
            for listener in self.listeners:
                listener.match_ended(game)

    # Brains.

    def _set_up(self, brain: "str | None", target: "int | None" = None) -> None:
        self.use(brain or self._usual_brain)
        self.game.suggest_target(self._usual_target, target)
        self.ready_due = True

    def use(self, brain: str) -> bool:
        """Play this brain until the next start. False if the save cannot hold its name."""
        if len(brain.encode()) > LONGEST_NAME:
            self.tell("Brain trouble", f"Give {brain} a name of {LONGEST_NAME} letters or fewer.")
            return False
        self.game.use_brain(self.game.enrol(brain))
        self.ready_due = True
        return True

    def pick(self, brain: str) -> None:
        if self.use(brain):
            self.game.pick_brain(self.game.player.brain)

    # Players.

    def new_guest(self) -> None:
        """A new guest takes the last one's place."""
        self._seat("")
        self.game.new_match(events.NEW_PLAYER)
        self._welcome()

    def change_player(self, name: str) -> None:
        """To the guest if it is empty. Raises ValueError for a name that cannot be had."""
        if self._seat(name):
            self._welcome()

    def name_guest(self, name: str) -> None:
        """A new player has the guest's games, and plays on."""
        from rps.game.seats import keep_guest

        self._seat("")
        keep_guest(self.game, name)
        self._welcome()
        self.greets = False  # They have not been away, so they are not welcomed back.

    def end_visit(self) -> None:
        """An exhibit gets ready for the next visitor."""
        self.awaits_visitor = True
        if self.game.player.recent or self.game.player_name:
            self.new_guest()

    def _seat(self, name: str) -> bool:
        game, brain = self.game, self.game.player.brain
        if name == game.player_name:
            return False
        from rps.game.seats import sit_down

        sit_down(game, name)
        if not game.keeper.can_play(game.player.brain):
            self._set_up(game.picked_name())
        self.ready_due |= game.player.brain != brain
        return True

    def _welcome(self) -> None:
        self.greets = True
        if not self.is_exhibit:
            self.greeting = ""
        for listener in self.listeners:
            listener.player_changed(self.game)
        self.save(pause=True)

    # The save.

    def save(self, pause: bool = False) -> None:
        try:
            self.store.save(pause)
        except FAILURES as error:
            if self.store.failures == 1:
                self.tell("Could not save", f"Play on, and I will try again. ({error})")
        if self.game.backlog and self.game.backlog.is_nearly_full and not self._has_told_of_log:
            self._has_told_of_log = True
            self.tell("Log nearly full", "Switch me off and on, and I will write it to its file.")

    def erase(self) -> None:
        self.ask_about_newer = False
        self.store.erase()
        self._set_up(None)

    def keep_newer_save(self) -> None:
        self.ask_about_newer = False
        self.tell("Save kept", "You can play, but I will not remember it.")

    # Notices.

    def tell(self, title: str, text: str) -> None:
        """Print a notice, and have it shown after any that are waiting."""
        print(f"{title}: {text}")
        if (title, text) not in self.notices:
            self.notices.append((title, text))

    def tell_troubles(self) -> None:
        """Pass on what the keeper has to say of the brains, but not the same thing twice."""
        troubles = self.game.keeper.troubles
        while troubles:
            text = troubles.pop(0)
            if text not in self._troubles_told:
                self._troubles_told = self._troubles_told[-8:] + [text]
                self.pause_due = True
                self.tell("Brain trouble", text)
