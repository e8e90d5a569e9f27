"""The controller carries out what people ask for: to play, or to change the brain or the player."""

from rps import save_format
from rps.brains import LONGEST_NAME
from rps.devices import Listener
from rps.game import events
from rps.game.game import LEARNING_VIEW, Game
from rps.game.records import NOT_PICKED
from rps.save.store import WRITE_ERRORS, Store


class Controller:
    """Each action changes the game, has it saved, and lets the listeners know.

    The listeners are the console, the sound and the lights. What the player must read is posted
    as a notice, which the app then shows. `brain` and `target` hold until the menu picks others.
    An exhibit is a machine that is left out for one visitor after another.
    """

    def __init__(self, store: Store, brain: str, target: int, is_exhibit: bool) -> None:
        self.store, self.is_exhibit = store, is_exhibit
        self._usual_brain, self._usual_target = brain, target
        self._newcomers_brain = brain  # The usual one, unless `begin` is given another.
        self.listeners: list[Listener] = []
        self.notices: list[tuple[str, str]] = []  # Each is a title and a text.
        self.must_ask_about_newer_save = store.problem == save_format.NEWER
        self.has_menu = not is_exhibit  # Does holding a button open the menu?
        self.awaits_visitor = False  # Should an exhibit show its invitation?
        self.is_greeting_due = True  # A player is greeted until their first round.
        self.greeting = ""  # The owner's own words, for the first player and for visitors.
        self.is_save_due = False  # Should the app save, once it has drawn the next scene?
        self._is_ready_due = False  # Have the listeners yet to hear which brain is playing?
        self._has_warned_of_log = False
        self._warnings_posted: list[str] = []

    @property
    def game(self) -> Game:
        return self.store.game

    def begin(self, brain: "str | None", player: "str | None", target: "int | None") -> None:
        """Set the game up at power-on. Each argument that is given overrides the saved one."""
        self._newcomers_brain = brain or self._usual_brain
        if player is not None:
            self.change_player(player)
        self._set_up(brain or self.game.picked_name(), target)
        if self.store.problem == save_format.DAMAGED:
            self.post_notice("Save damaged", "My memory was damaged, so I am starting afresh.")
        elif self.store.rounds_lost:
            self.post_notice("Save damaged", "My last few rounds were damaged. The rest is safe.")

    def play(self, player_move: int, machine_move: int) -> None:
        game = self.game
        game.play(player_move, machine_move)
        is_over, self.is_greeting_due = game.match.over, False
        try:
            self.save(is_pause=is_over)
        finally:  # The round counts, even if saving it has crashed.
            for listener in self.listeners:
                listener.round_played(game, player_move, machine_move)
        if is_over:
            for listener in self.listeners:
                listener.match_ended(game)

    def tick_listeners(self) -> None:
        """The app calls this at every step, once a scene is on screen and a move is fixed."""
        for listener in self.listeners:
            if self._is_ready_due:
                listener.ready(self.game)
            listener.tick()
        self._is_ready_due = False

    # Brains.

    def _set_up(self, brain: "str | None", target: "int | None" = None) -> None:
        """Start with that brain and length of match, or else with the usual ones."""
        self.use_brain(brain or self._usual_brain)
        self.game.set_starting_target(self._usual_target, target)
        self._is_ready_due = True

    def use_brain(self, brain: str) -> bool:
        """Play this brain until the next start. False if the save cannot hold its name."""
        if len(brain.encode()) > LONGEST_NAME:
            advice = f"Give {brain} a name of {LONGEST_NAME} letters or fewer."
            self.post_notice("Brain trouble", advice)
            return False
        self.game.use_brain(self.game.brain_number(brain))
        self._is_ready_due = True
        return True

    def pick_brain(self, brain: str) -> None:
        """Play this brain, at later starts too."""
        if self.use_brain(brain):
            self.game.pick_brain(self.game.player.brain)

    # Players. Up to four have names, and anyone else plays as the guest.

    def new_guest(self) -> None:
        """A new guest takes the last one's place."""
        self._activate("")
        self.game.new_match(events.NEW_PLAYER)
        self._start_newcomer()
        self._welcome()

    def change_player(self, name: str) -> None:
        """An empty name is the guest's. Raises ValueError for a name that cannot be had."""
        if self._activate(name):
            self._welcome()

    def name_guest(self, name: str) -> None:
        """The guest becomes a named player, with all their games, and plays on."""
        from rps.game.seats import keep_guest

        self._activate("")
        keep_guest(self.game, name)
        self._welcome()
        self.is_greeting_due = False  # They have not been away, so they are not welcomed back.

    def end_visit(self) -> None:
        """An exhibit gets ready for the next visitor."""
        self.awaits_visitor = True
        if self.game.player.recent or self.game.player_name:
            self.new_guest()

    def _activate(self, name: str) -> bool:
        """Make that player the active one. False if they are already."""
        game, last_brain = self.game, self.game.player.brain
        if name == game.player_name:
            return False
        from rps.game.seats import sit_down

        is_new = name not in game.names or not game.player_in(game.names.index(name))
        sit_down(game, name)
        if is_new:
            self._start_newcomer()
        if not game.brains.can_play(game.player.brain):  # Its file may have gone since they played.
            self._set_up(game.picked_name())
        self._is_ready_due |= game.player.brain != last_brain
        return True

    def _start_newcomer(self) -> None:
        """A newcomer inherits the last player's brain and pick, but keeps them only at exhibits."""
        game = self.game
        if not self.is_exhibit:
            if game.player.picked != NOT_PICKED:
                game.record(events.FORGET_PICK)
            if game.brain_name != self._newcomers_brain:
                # A learning view that was hidden behind another brain must not come back for them.
                game.change_setting(LEARNING_VIEW, game.is_watched)
                self.use_brain(self._newcomers_brain)

    def _welcome(self) -> None:
        self.is_greeting_due = True
        if not self.is_exhibit:
            self.greeting = ""
        for listener in self.listeners:
            listener.player_changed(self.game)
        self.save(is_pause=True)

    # The save.

    def save(self, is_pause: bool = False, compact: bool = False) -> None:
        """`is_pause` says that no round is about to be played, so the save may take its time."""
        try:
            if compact:
                self.store.compact()
            else:
                self.store.save(is_pause)
        except WRITE_ERRORS as error:
            if self.store.failures == 1:
                self.post_notice("Could not save", f"Play on, and I will try again. ({error})")
        log = self.game.pending_log
        if log and log.is_nearly_full and not self._has_warned_of_log:
            self._has_warned_of_log = True
            advice = "Switch me off and on, and I will write it to its file."
            self.post_notice("Log nearly full", advice)

    def erase(self) -> None:
        self.must_ask_about_newer_save = False
        self.store.erase()
        self._set_up(None)

    def keep_newer_save(self) -> None:
        """The save is a later release's, and the player has chosen not to erase it."""
        self.must_ask_about_newer_save = False
        self.post_notice("Save kept", "You can play, but I will not remember it.")

    # Notices.

    def post_notice(self, title: str, text: str) -> None:
        """Print a notice, and have it shown after any that are waiting."""
        print(f"{title}: {text}")
        if (title, text) not in self.notices:
            self.notices.append((title, text))

    def post_warnings(self) -> None:
        """Post the warnings of what a brain has lost, but not the same one twice in a row."""
        warnings = self.game.brains.warnings
        while warnings:
            text = warnings.pop(0)
            if text not in self._warnings_posted:
                self._warnings_posted = self._warnings_posted[-8:] + [text]
                self.is_save_due = True  # Once the loss is saved, the next start has no warning.
                self.post_notice("Brain trouble", text)
