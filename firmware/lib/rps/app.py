"""Hands gestures to the scene on screen, and keeps the stack of scenes."""

import gc

from rps import Callable, loader
from rps.attendant import Attendant
from rps.devices.buttons import CANCEL, HOLD, OWNER, PRESS, STUCK, TAP, Buttons
from rps.drawing.screen import Screen
from rps.panels import Panel
from rps.rules import MOVE_NAMES
from rps.scenes.scene import Scene
from rps.sitting import Sitting


class App:
    """Pages of text lie on a stack. Any other scene, such as the table, is alone on it."""

    def __init__(
        self, screen: Screen, buttons: Buttons, sitting: Sitting, attendant: Attendant
    ) -> None:
        self.screen, self.buttons = screen, buttons
        self.sitting, self.attendant = sitting, attendant
        self.crashes = 0  # Since the brain last chose a move.
        self.was_short_of_memory = False
        self._stack: list[Scene] = []
        self._shows_pages = False
        self._next: tuple[Callable[[], Scene], bool] | None = None  # And whether it is a page.
        self._is_going_home = True
        self._pressed: Scene | None = None  # The scene that saw the present press begin.
        self._notice: tuple[str, str] | None = None  # The one that is on screen.
        sitting.store.before_erase = self._before_erase

    @property
    def scene(self) -> Scene:
        return self._stack[-1]

    def attach(self, panel: Panel) -> None:
        """Start, or go on, with a display that has just been opened."""
        self.screen.display = panel.display
        self.attendant.attach(panel)
        self.home()

    # Moving between scenes. A new one is made at the next step, once the old one has let go.

    def go(self, make: "Callable[[], Scene]") -> None:
        """Put a scene that is not a page in place of the whole stack."""
        self._next = make, False

    def open(self, make: "Callable[[], Scene]") -> None:
        """Put a page on top of those that are open."""
        self._next = make, True

    def back(self) -> None:
        if len(self._stack) > 1:
            self._stack.pop().leave()
            self.redraw()
        else:
            self.leave_menu()

    def home(self) -> None:
        """Go to what is waiting to be read, or else to the match."""
        self._is_going_home = True

    def open_menu(self) -> None:
        if self.sitting.has_menu:
            self.open(self._make_menu)

    def leave_menu(self) -> None:
        self.sitting.pause_due = True
        self.home()

    def redraw(self) -> None:
        self._stall()
        self._pressed = None
        loader.unload()  # What a page needed only to work out its words.
        self.scene.draw()
        self.screen.refresh()
        if self._shows_pages or not self.sitting.game.thinking:  # Or it follows the thinking.
            gc.collect()  # Now, rather than between a tap and its picture.

    def _make_menu(self) -> Scene:
        from rps.scenes.menu import main_menu

        return main_menu(self)

    def _make_notice(self) -> Scene:
        from rps.scenes import notices

        return notices.Notice(self) if self.sitting.notices else notices.newer_save(self)

    def _make_table(self) -> Scene:
        game = self.sitting.game
        if self.sitting.awaits_visitor:
            from rps.scenes.invitation import Invitation

            return Invitation(self)
        if game.match.over:
            from rps.scenes.result import Result

            return Result(self)
        if game.is_watched:
            from rps.scenes.learning import Learning

            return Learning(self)
        from rps.scenes.play import Play

        return Play(self)

    def _head_home(self) -> None:
        sitting = self.sitting
        self._close_scenes()
        sitting.tell_troubles()
        if sitting.ask_about_newer and sitting.is_exhibit:  # It is not for a visitor to say.
            sitting.keep_newer_save()
        self._notice = sitting.notices[0] if sitting.notices else None
        if sitting.notices or sitting.ask_about_newer:
            self.open(self._make_notice)
        else:
            self.go(self._make_table)
        self._is_going_home = False

    def _change_scene(self) -> None:
        """There is not RAM for a brain and the pages, so they take turns."""
        assert self._next
        make, is_page = self._next
        self._stall()
        if is_page and self._shows_pages:
            self.scene.leave()
        else:
            self._close_scenes()
        self.screen.clear()
        self._next, self._shows_pages = None, is_page
        if is_page:
            self.sitting.game.keeper.put_away(even_if_it_forgets=self.was_short_of_memory)
        loader.unload(pages_too=not is_page)
        gc.collect()  # Or the new code would land amid garbage, and split the heap.
        self._stack.append(make())
        del make  # It holds on to the code of the scene that asked for this one.
        self.redraw()
        self.scene.enter()
        loader.unload()

    def _close_scenes(self) -> None:
        self._stack.clear()
        self._pressed, self._shows_pages = None, False

    def _stall(self) -> None:
        for listener in self.sitting.listeners:
            listener.stalling()

    def _tidy_up(self) -> None:
        """Whoever comes next must not find a question that was meant for someone else."""
        sitting = self.sitting
        sitting.notices.clear()
        sitting.ask_about_newer = False
        if sitting.is_exhibit:
            sitting.end_visit()
        if sitting.is_exhibit or self._shows_pages:
            self.home()
        sitting.save(pause=True)
        if sitting.notices and sitting.is_exhibit:  # A new one stays up for as long again.
            self.attendant.wake()

    def _before_erase(self) -> None:
        """No button is read while flash is erased, so in mid-match that waits for a press."""
        self._stall()
        if self._stack and not self.sitting.game.match.over:
            self.buttons.await_press()

    # The loop.

    def step(self) -> int:
        """Returns the milliseconds to rest."""
        sitting, buttons = self.sitting, self.buttons
        if sitting.store.is_tidying_due:  # Before the first picture, so that no tap waits for it.
            self.screen.say("Tidying my memory...")
            self.home()
            sitting.save(pause=True)
        if self._is_going_home or (sitting.notices and sitting.notices[0] is not self._notice):
            self._head_home()
        if self._next:
            self._change_scene()
            if sitting.pause_due:
                sitting.pause_due = False
                sitting.save(pause=True)
            return 0
        game = sitting.game
        may_think = not (self._shows_pages or game.match.over)
        if game.move is None and may_think:  # Before any press is looked at.
            self._think()
        for listener in sitting.listeners:
            if sitting.ready_due:
                listener.ready(game)
            listener.tick()
        sitting.ready_due = False
        buttons.poll()
        if buttons.gestures:
            self._handle(*buttons.gestures.pop(0))
        elif buttons.busy:  # The move stays as it is while a button is down.
            return 1
        elif may_think and game.thinking:
            self._think()
        elif may_think and game.keeper.troubles:
            sitting.tell_troubles()
        elif self.attendant.is_tidying_due():
            self._tidy_up()
        elif self.attendant.has_lull_begun():
            sitting.save(pause=True)
        else:
            return self.attendant.idle(self.scene)
        return 0

    def _think(self) -> None:
        game = self.sitting.game
        game.think()
        self.scene.prepare()
        if not game.thinking:
            self.crashes = 0
            gc.collect()  # Now, rather than between a tap and its picture.

    def _handle(self, gesture: int, button: int) -> None:
        was_awake = self.attendant.touch()
        scene, self._pressed = self._pressed, None
        if gesture == STUCK:
            self.sitting.tell("Stuck button", f"The {MOVE_NAMES[button]} button is stuck.")
        elif not was_awake:  # It wakes to the game, whatever was on screen.
            self.home()
        elif gesture == OWNER and self.sitting.is_exhibit:
            self.sitting.awaits_visitor = False
            self._close_scenes()
            self.open(self._make_menu)
        elif gesture == PRESS:
            self._pressed = self.scene
            self.scene.press(button)
            for listener in self.sitting.listeners:
                listener.pressed(self.sitting.game, button)
        elif scene:
            if gesture == TAP:
                scene.tap(button)
            elif gesture == HOLD:
                scene.hold()
            elif gesture == CANCEL:
                scene.cancel()

    def rebuild(self) -> None:
        """After a crash: give back every byte that can be spared, and replay the journal."""
        self.crashes += 1
        self._stall()
        self._close_scenes()
        self._next = None
        self.screen.clear()
        loader.unload(pages_too=True)
        self.sitting.store.recover()
        self.home()
