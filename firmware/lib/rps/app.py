"""Hands gestures to the scene on screen, moves between scenes, and notifies the listeners."""

import gc

from adafruit_ticks import ticks_diff, ticks_ms
from micropython import const

from rps import scenes
from rps.attendant import DIM_MS as DIM_MS
from rps.attendant import SLEEP_MS as SLEEP_MS
from rps.attendant import Attendant
from rps.brains import LONGEST_NAME, NAMES
from rps.devices import Listener
from rps.devices.buttons import CANCEL, HOLD, OWNER, PRESS, STUCK, TAP, Buttons
from rps.devices.console import Console
from rps.drawing.screen import Screen
from rps.game import events
from rps.game.game import Game
from rps.game.match import USUAL_TARGET
from rps.loader import PAGE_CODE, give_up_gap, load, unload
from rps.panels import Panel
from rps.rules import MOVE_NAMES
from rps.save import save_format
from rps.save.store import FAILURES, Store
from rps.scenes.scene import Scene

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.devices import _News

_HURRIED_MS = const(250)  # Between rounds. A rewrite of the save would not fit.


class App:
    """A brain is given by its name, or by its place in NAMES. A `sleep_ms` of 0 means never."""

    def __init__(
        self,
        screen: Screen,
        buttons: Buttons,
        store: Store,
        default_brain: "int | str",
        default_target: int = USUAL_TARGET,
        sleep_ms: int = SLEEP_MS,
        is_exhibit: bool = False,
    ) -> None:
        self.screen, self.buttons, self.store = screen, buttons, store
        self.default_brain, self._default_target = default_brain, default_target
        self.is_exhibit = is_exhibit
        self.listeners: list[Listener] = [Console()]
        self.notices: list[tuple[str, str]] = []
        self.ask_about_newer = store.problem == save_format.NEWER
        self.crashes = 0  # Since the brain last chose a move.
        self.attendant = Attendant(sleep_ms, is_exhibit, self._tidy_up, self.notify)
        self.scene = Scene(self)
        self._next: tuple[str, tuple[object, ...]] | None = None  # A scene, and its arguments.
        self._shows_a_page = False
        self._pressed: Scene | None = None  # The scene that saw the present press begin.
        self._pause_due = False  # Is the next scene to be followed by a thorough save?
        self._ready_due = False  # Have the listeners yet to hear of this brain?
        self._played_at = 0
        self._greets = True  # Until this player's first round.
        self._was_short_of_memory = False
        self._troubles_told: list[str] = []

    @property
    def game(self) -> Game:
        return self.store.game

    def start(
        self, complaints: "list[str]", brain: "int | str | None", player: "str | None" = None
    ) -> None:
        """A `brain` or a `player` is one to start with, in place of the last one."""
        if player is not None:
            self._change_player(player)
        self._set_up(self.game.picked_name() if brain is None else brain)
        if self.store.problem == save_format.DAMAGED:
            self.tell("Save damaged", "My memory was damaged, so I am starting afresh.")
        elif self.store.rounds_lost:
            self.tell("Save damaged", "My last few rounds were damaged. The rest is safe.")
        for complaint in complaints:
            self.tell("Check settings.toml", complaint)

    def _set_up(self, brain: "int | str | None") -> None:
        brain = self.default_brain if brain is None else brain
        self.use(NAMES[brain] if isinstance(brain, int) else brain)
        self.game.suggest_target(self._default_target)
        self._ready_due = True

    def attach(self, panel: Panel) -> None:
        """Start, or go on, with a display that has just been opened."""
        self.screen.display = panel.display
        is_first = self.attendant.panel is None
        self.attendant.attach(panel)
        if is_first and self.is_exhibit:
            self._end_visit()
        self.home()

    # Moving between scenes.

    def go(self, scene: str, *arguments: object) -> None:
        """Change at the next step, by when the present scene's code is no longer in use."""
        self._next = scene, arguments

    def show(self, scene: Scene) -> None:
        """Change at once, to a scene whose code is already loaded."""
        self.notify("stalling")
        if scene is not self.scene:
            self.scene.leave()
        self.scene, self._next, self._pressed = scene, None, None
        scene.draw()
        self.screen.refresh()
        if self._shows_a_page or not self.game.thinking:  # Or else it follows the thinking.
            gc.collect()  # Now, rather than between a tap and its picture.

    def home(self) -> None:
        """Go to what is waiting to be read, or else to the match."""
        self._collect_troubles()
        if self.notices:
            self.go(scenes.NOTICE)
        elif self.ask_about_newer and self.is_exhibit:  # It is not for a visitor to say.
            self.keep_newer_save()
        elif self.ask_about_newer:
            self.go(scenes.NEWER_SAVE)
        elif self.attendant.awaits_visitor:
            self.go(scenes.INVITATION)
        elif self.game.match.over:
            self.go(scenes.RESULT)
        else:
            self.go(scenes.LEARNING if self.game.is_watched else scenes.PLAY)

    def open_menu(self) -> None:
        if not self.is_exhibit:
            self.go(scenes.MENU)

    def leave_menu(self) -> None:
        self._pause_due = True
        self.home()

    def begin_visit(self) -> None:
        self.attendant.awaits_visitor = False
        self.home()

    def _change_scene(self, name: str, arguments: "tuple[object, ...]") -> None:
        module, maker = ("rps.scenes." + name).rsplit(".", 1)
        self._close_scene()
        self._shows_a_page = name in scenes.PAGES
        if self._shows_a_page:
            # A brain and a page take turns in RAM. Once that has run out, even one that cannot
            # save makes way.
            self.game.keepers.put_away(unless_it_would_forget=not self._was_short_of_memory)
        unload(keep=PAGE_CODE + (module,) if self._shows_a_page else ())
        gc.collect()  # Or the new code would land amid garbage, and split the heap.
        scene = getattr(load(module), maker)(self, *arguments)
        if scene:  # A menu item may just do its work, and go elsewhere.
            self.show(scene)
        if name in (scenes.PLAY, scenes.LEARNING):
            self.notify("table_shown")
            self.game.wake_up()
            if self.game.move is not None:
                scene.prepare()

    def _close_scene(self) -> None:
        self.notify("stalling")
        self.scene, self._next, self._pressed = Scene(self), None, None
        self._shows_a_page = False
        self.screen.clear()

    def _tidy_up(self) -> None:
        """Whoever comes next must not find a question that was meant for someone else."""
        self.notices.clear()
        self.ask_about_newer = False
        if self.is_exhibit:
            self._end_visit()
        elif self._shows_a_page:
            self.home()
        self.save(pause=True)
        if self.notices and self.is_exhibit:  # A new one stays up for as long again.
            self.attendant.wake()

    def _end_visit(self) -> None:
        self.attendant.awaits_visitor = True
        if self.game.totals.recent or self.game.player_name:
            self.new_player()
        self.home()

    # Changes to the game that the listeners must hear of.

    def play(self, player_move: int, machine_move: int) -> None:
        self.game.play(player_move, machine_move)
        before, self._played_at = self._played_at, ticks_ms()
        self.store._is_hurried = 0 < ticks_diff(self._played_at, before) < _HURRIED_MS
        over, self._greets = self.game.match.over, False
        self.save(pause=over and not self.is_exhibit)  # There, the end of the visit is the pause.
        self.notify("round_played", player_move, machine_move)
        if over:
            self.game.keepers.put_away(unless_it_would_forget=True)  # To make room for the habits.
            self.notify("match_ended")

    def use(self, brain: str) -> bool:
        """Play this brain until the next start. False if the save cannot hold its name."""
        if len(brain.encode()) > LONGEST_NAME:
            self.tell("Brain trouble", f"Give {brain} a name of {LONGEST_NAME} letters or fewer.")
            return False
        self.game.use_brain(self.game.enrol(brain))
        self._ready_due = True
        return True

    def pick(self, brain: str) -> None:
        if self.use(brain):
            self.game.pick_brain(self.game.brain)
        self.leave_menu()

    def new_player(self) -> None:
        """A new guest takes the last one's place."""
        self._seat("")
        self.game.new_match(events.NEW_PLAYER)
        self._welcome()

    def _change_player(self, name: str) -> None:
        """To the guest if it is empty. Raises ValueError for a name that cannot be had."""
        if self._seat(name):
            self._welcome()

    def _seat(self, name: str) -> bool:
        game, brain = self.game, self.game.brain
        if name == game.player_name:
            return False
        game._leaving()
        game.record(events.CHANGE_PLAYER + load("rps.game.players").seat_for(game, name))
        if not game.keepers.open(game.brain).is_installed():
            self._set_up(game.picked_name())
        self._ready_due |= game.brain != brain
        return True

    def _welcome(self) -> None:
        self._greets = True
        self.notify("player_changed")
        self.save(pause=True)
        self.home()

    def erase(self) -> None:
        self.ask_about_newer = False
        self.store.erase()
        self._set_up(None)
        self.leave_menu()

    def save(self, pause: bool = False) -> None:
        try:
            self.store.save(pause, self._mark_and_await_press)
        except FAILURES as error:
            if self.scene.game is not self.game:  # The store has had to rebuild it.
                self._close_scene()
                self.home()
            if isinstance(error, MemoryError) and give_up_gap():
                self.save(pause)
            elif self.store.failures == 1:
                self.tell("Could not save", f"Play on, and I will try again. ({error})")

    def _mark(self, saving: bool) -> None:
        self.notify("stalling")
        if self.attendant.panel:
            self.screen.mark_saving(saving)

    def _mark_and_await_press(self, saving: bool) -> None:
        """No button is read while flash is erased, so in mid-match that waits for a press."""
        self._mark(saving)
        if saving and not self.game.match.over:
            self.buttons.await_press()

    # The machine tells the player, and notifies the listeners.

    def notify(self, news: "_News", *details: int) -> None:
        for listener in self.listeners:
            getattr(listener, news)(self.game, *details)

    def has_sound(self) -> bool:
        return any(listener.makes_sound for listener in self.listeners)

    def tell(self, title: str, text: str) -> None:
        """Print a notice, and show it after any that are waiting."""
        print(f"{title}: {text}")
        if (title, text) not in self.notices:
            self.notices.append((title, text))
        self.go(scenes.NOTICE)

    def dismiss_notice(self) -> None:
        self.notices.pop(0)
        self.home()

    def keep_newer_save(self) -> None:
        self.ask_about_newer = False
        self.tell("Save kept", "You can play, but I will not remember it.")

    def _collect_troubles(self) -> None:
        for text in self.game.keepers.take_troubles():
            if text not in self._troubles_told:
                self._troubles_told = self._troubles_told[-8:] + [text]
                self._pause_due = True
                self.tell("Brain trouble", text)

    # The loop.

    def step(self) -> int:
        """Returns the milliseconds to rest."""
        game, buttons = self.game, self.buttons
        if self._next:
            self._change_scene(*self._next)
            if self._pause_due and not self._next:
                self._pause_due = False
                self.save(pause=True)
            return 0
        may_think = not (self._shows_a_page or game.match.over)
        if game.move is None and may_think:  # Before any press is looked at.
            self._think()
        if self._ready_due:
            self._ready_due = False
            self.notify("ready")
        for listener in self.listeners:
            listener.tick()
        buttons.poll()
        if buttons.gestures:
            self._handle(*buttons.gestures.pop(0))
        elif buttons.busy:  # The move stays as it is while a button is down.
            return 1
        elif may_think and game.thinking:
            self._think()
        elif may_think and game.keepers.troubles:
            self._collect_troubles()
        else:
            return self.attendant.idle(self.scene)
        return 0

    def _think(self) -> None:
        self.game.think()
        self.scene.prepare()
        if not self.game.thinking:
            self.crashes = 0
            gc.collect()  # Now, rather than between a tap and its picture.

    def _handle(self, gesture: int, button: int) -> None:
        was_awake = self.attendant.touch()
        scene, self._pressed = self._pressed, None
        if not was_awake:  # It wakes to the game, whatever was on screen.
            self.home()
        if gesture == STUCK:
            self.tell("Stuck button", f"The {MOVE_NAMES[button]} button is stuck.")
        elif gesture == OWNER and self.is_exhibit:
            self.attendant.awaits_visitor = False
            self.go(scenes.MENU)
        elif gesture == PRESS and was_awake:
            self._pressed = self.scene
            self.scene.press(button)
            self.notify("pressed", button)
        elif scene:
            if gesture == TAP:
                scene.tap(button)
            elif gesture == HOLD:
                scene.hold()
            elif gesture == CANCEL:
                scene.cancel()

    def rebuild(self, short_of_memory: bool = False) -> None:
        """After a crash: give back every byte that can be spared, and replay the journal."""
        self.crashes += 1
        self._was_short_of_memory |= short_of_memory
        self._close_scene()
        unload()
        self.store.recover()
