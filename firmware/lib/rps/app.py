"""The app is the main loop's body: it hands button gestures to the scene that is on screen.

It also decides what is in RAM, since all of the firmware together would not fit a Pico's heap. What
machine.py imports stays resident. All else belongs to one of two overlays, which take turns: the
table with its brain, or the pages of text with their library.
"""

import gc
import sys

from rps import Any, Callable
from rps.controller import Controller
from rps.devices.buttons import CANCEL, HOLD, OWNER, PRESS, STUCK, TAP, Buttons
from rps.drawing.screen import Screen
from rps.idle_timer import IdleTimer
from rps.panels import Panel
from rps.rules import MOVE_NAMES
from rps.scenes.scene import Scene

_LIBRARY = "adafruit_display_text"
# Every page of text needs these modules, and they are slow to load, so they stay between pages.
_PAGE_MODULES = ("rps.scenes.pages", "rps.drawing.text_page", _LIBRARY, _LIBRARY + ".label")


class App:
    """The app keeps a stack of scenes. Pages of text pile up on it, and any other scene is alone.

    `resident` names the modules that are never unloaded.
    """

    def __init__(
        self,
        screen: Screen,
        buttons: Buttons,
        controller: Controller,
        idle_timer: IdleTimer,
        resident: "set[str]",
    ) -> None:
        self.screen, self.buttons = screen, buttons
        self.controller, self.idle_timer = controller, idle_timer
        self.crashes = 0  # Since the brain last chose a move.
        self._resident = resident
        self._stack: list[Scene] = []
        self._shows_pages = False
        self._next_scene: tuple[Any, tuple[Any, ...], bool] | None = None  # Arguments; is a page?
        self._is_going_home = True
        self._pressed_scene: Scene | None = None  # The scene that saw the present press begin.
        self._shown_notice: tuple[str, str] | None = None
        controller.store.before_erase = self._before_erase
        # A compaction loads each brain in turn, and their code must not pile up.
        controller.game.brains.runner.before_import = self._unload_modules

    @property
    def scene(self) -> Scene:
        return self._stack[-1]

    def attach(self, panel: Panel) -> None:
        """Start, or go on, with a display that has just been opened."""
        self.screen.panel = panel
        self.idle_timer.attach(panel)
        self.home()
        if self.controller.store.opened_crowded:  # Compact now, so that no tap has to wait for it.
            self.screen.show_message("Tidying my memory...")
            self.controller.save(compact=True)

    # Moving between scenes. A new scene is made at the next step, once the old one has returned.

    def go(self, scene: "str | Callable[..., Scene]", *arguments: "Any") -> None:
        """Replace the whole stack with `scene(app, *arguments)`, which is not a page.

        A scene that is given by its name in rps.scenes, such as "play.Play", is imported only then.
        """
        self._next_scene = scene, arguments, False

    def open(self, scene: "str | Callable[..., Scene]", *arguments: "Any") -> None:
        """Put a page on top of those that are open. The arguments are as for `go`."""
        self._next_scene = scene, arguments, True

    def back(self) -> None:
        if len(self._stack) > 1:
            self._stack.pop().leave()
            self.redraw()
        else:
            self.leave_menu()

    def home(self) -> None:
        """Go to any notice that is waiting to be read, or else to the match."""
        self._is_going_home = True

    def open_menu(self) -> None:
        if self.controller.has_menu:
            self.open("menu.main_menu")

    def leave_menu(self) -> None:
        """Go home, and then save whatever was changed in the menu."""
        self.controller.is_save_due = True
        self.home()

    def redraw(self) -> None:
        self._warn_of_stall()
        self._pressed_scene = None
        self._unload_modules()  # A scene may have imported some only to work out its words.
        self.scene.draw()
        self.screen.refresh()
        # Garbage is collected now, so that no collection comes between a tap and its picture. If
        # the brain is about to think, `_think` collects instead when it is done.
        if self._shows_pages or not self.controller.game.thinking:
            gc.collect()

    def _choose_home_scene(self) -> None:
        controller, game = self.controller, self.controller.game
        self._close_scenes()
        controller.post_warnings()
        if controller.must_ask_about_newer_save and controller.is_exhibit:
            controller.keep_newer_save()  # A visitor must not be the one to erase it.
        self._shown_notice = controller.notices[0] if controller.notices else None
        if controller.notices:
            self.open("notices.Notice")
        elif controller.must_ask_about_newer_save:
            self.open("notices.newer_save")
        elif controller.awaits_visitor:
            self.go("invitation.Invitation")
        elif game.match.over:
            self.go("result.Result")
        else:
            self.go("learning.Learning" if game.is_watched else "play.Play")
        self._is_going_home = False

    def _change_scene(self) -> None:
        self._stack.append(self._make_next_scene())
        self.redraw()
        # The save comes before `enter` loads a brain, so that if that brain hangs the board, the
        # next start knows which one was playing.
        if self.controller.is_save_due:
            self.controller.is_save_due = False
            self.controller.save(is_pause=True)
        self.scene.enter()

    def _make_next_scene(self) -> Scene:
        assert self._next_scene
        make, arguments, is_page = self._next_scene
        self._warn_of_stall()
        self._switch_overlay(is_page)
        self._next_scene = None
        if isinstance(make, str):
            module, name = make.split(".")
            make = getattr(__import__("rps.scenes." + module, None, None, (name,)), name)
        scene: Scene = make(self, *arguments)
        return scene

    def _close_scenes(self) -> None:
        self._stack.clear()
        self._pressed_scene, self._shows_pages = None, False

    # The overlays.

    def _switch_overlay(self, to_pages: bool) -> None:
        """Free the RAM of all that the next scene does not need, before its code is loaded."""
        if to_pages and self._shows_pages:
            self.scene.leave()
        else:
            self._close_scenes()
        self.screen.clear()
        self._shows_pages = to_pages
        if to_pages:
            self.controller.game.brains.unload_all()
        self._unload_modules()
        gc.collect()  # The heap is never compacted, so new code must not land amid garbage.

    def _unload_modules(self) -> None:
        """Forget the overlays' modules. Code that is still in use lives on until its user goes."""
        passing = [name for name in list(sys.modules) if name not in self._resident]
        for name in sorted(passing, reverse=True):  # A package goes after its modules.
            is_ours = name.startswith("rps.") or name.startswith(_LIBRARY)
            if is_ours and not (self._shows_pages and name in _PAGE_MODULES):
                del sys.modules[name]
                package, _, module = name.rpartition(".")
                if hasattr(sys.modules.get(package), module):
                    delattr(sys.modules[package], module)

    def rebuild(self) -> None:
        """After a crash, drop every scene and brain, and rebuild the game from its journal."""
        self.crashes += 1
        self._warn_of_stall()
        self._next_scene = None
        self._switch_overlay(False)
        self.controller.store.rebuild_game()
        self.home()

    # The loop.

    def step(self) -> int:
        """Do one piece of work, and return the milliseconds to sleep before the next."""
        notices = self.controller.notices
        if self._is_going_home or (notices and notices[0] is not self._shown_notice):
            self._choose_home_scene()
        if self._next_scene:
            self._change_scene()
            return 0
        game = self.controller.game
        is_in_play = not (self._shows_pages or game.match.over)
        if is_in_play and game.move is None:  # The move is fixed before any button is looked at.
            self._think()
        self.controller.tick_listeners()
        self.buttons.poll()
        if self.buttons.gestures:
            self._handle(*self.buttons.gestures.pop(0))
            return 0
        # While a button is down the brain does not think, so its move cannot change.
        return 1 if self.buttons.busy else self._use_spare_time(is_in_play)

    def _use_spare_time(self, is_in_play: bool) -> int:
        """Do the most urgent thing that can wait for the buttons to rest. Returns as `step`."""
        controller, game = self.controller, self.controller.game
        if is_in_play and game.thinking:
            self._think()
        elif is_in_play and game.brains.warnings:
            controller.post_warnings()
        elif self.idle_timer.has_player_left():
            self._get_ready_for_next_player()
        elif self.idle_timer.has_pause_begun():
            controller.save(is_pause=True)
        else:
            return self.idle_timer.idle(self.scene)
        return 0

    def _think(self) -> None:
        game = self.controller.game
        game.think()
        self.scene.prepare()
        if not game.thinking:
            self.crashes = 0
            gc.collect()  # Now, so that no collection comes between a tap and its picture.

    def _handle(self, gesture: int, button: int) -> None:
        """The end of a press goes only to the scene that saw it begin."""
        controller, was_awake = self.controller, self.idle_timer.touch()
        scene, self._pressed_scene = self._pressed_scene, None
        if gesture == STUCK:
            controller.post_notice("Stuck button", f"The {MOVE_NAMES[button]} button is stuck.")
        elif not was_awake:  # The machine wakes to the game, whatever was on screen.
            self.home()
        elif gesture == OWNER and controller.is_exhibit:
            controller.awaits_visitor = False
            self._close_scenes()
            self.open("menu.main_menu")
        elif gesture == PRESS:
            self._pressed_scene = self.scene
            self.scene.press(button)
            for listener in controller.listeners:
                listener.pressed(controller.game, button)
        elif scene and gesture == TAP:
            scene.tap(button)
        elif scene and gesture == HOLD:
            scene.hold()
        elif scene and gesture == CANCEL:
            scene.cancel()

    def _get_ready_for_next_player(self) -> None:
        """Whoever comes next must not find a question that was meant for someone else."""
        controller = self.controller
        controller.notices.clear()
        controller.must_ask_about_newer_save = False
        if controller.is_exhibit:
            controller.end_visit()
        if controller.is_exhibit or self._shows_pages:
            self.home()
        controller.save(is_pause=True)
        # If the save has posted a notice, an exhibit restarts its timer so as to clear that too.
        if controller.notices and controller.is_exhibit:
            self.idle_timer.wake()

    def _warn_of_stall(self) -> None:
        """Tell the listeners that the loop will be held up, so that no note of a tune drags on."""
        for listener in self.controller.listeners:
            listener.stalling()

    def _before_erase(self) -> None:
        """No button is read while flash is erased, so in mid-match wait for a safe moment."""
        self._warn_of_stall()
        self._unload_modules()  # The code that made the snapshot is done with.
        if self._stack and not self.controller.game.match.over:
            self.buttons.await_press_or_lull()
