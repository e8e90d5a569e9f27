"""A scene is one thing on screen, and what the buttons do there."""

from adafruit_ticks import ticks_diff, ticks_ms
from micropython import const

from rps import Any, Callable

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    from rps.controller import Controller
    from rps.devices.buttons import Buttons
    from rps.drawing.screen import Screen

    class SceneHost(Protocol):
        """This is all that a scene may use of the app. app.py explains each method."""

        screen: Screen
        buttons: Buttons
        controller: Controller

        def go(self, scene: "str | Callable[..., Scene]", *arguments: Any) -> None: ...
        def open(self, scene: "str | Callable[..., Scene]", *arguments: Any) -> None: ...
        def back(self) -> None: ...
        def home(self) -> None: ...
        def open_menu(self) -> None: ...
        def leave_menu(self) -> None: ...
        def redraw(self) -> None: ...
else:
    SceneHost = object


LEFT, MIDDLE, RIGHT = 0, 1, 2


class Scene:
    """The app calls a scene's methods, of which only `draw` is required."""

    def __init__(self, app: SceneHost) -> None:
        self.app, self.screen = app, app.screen
        self.controller, self.game = app.controller, app.controller.game
        self.since = ticks_ms()

    def age(self) -> int:
        """The milliseconds since `since`, which an animation may set to start again."""
        age: int = ticks_diff(ticks_ms(), self.since)
        return age if age >= 0 else 1 << 28  # Only days of sleep make it negative.

    def draw(self) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        """The scene's first picture is on screen, so there is time for slower work."""

    def prepare(self) -> None:
        """The machine has fixed a move. Nothing that depends on that move may show yet."""

    def press(self, button: int) -> None:
        """A button has gone down. `tap`, `hold` or `cancel` comes next."""

    def tap(self, button: int) -> None: ...

    def cancel(self) -> None: ...

    def hold(self) -> None:
        self.cancel()
        self.app.open_menu()

    def leave(self) -> None:
        """Another page is about to be drawn, and needs the RAM of this one's picture."""

    def tick(self) -> None:
        """Called often while no button is down."""

    # The rest is for the simulator, whose keyboard can do more than three buttons can.

    can_go_back = False  # Does Esc call `back`?
    takes_text = False  # Do letters go to `type_key`, and not to the buttons?
    offers_new_match = False  # A lesson ends a pupil's turn at such a scene.

    def back(self) -> None:
        self.app.back()

    def move_cursor(self, down: int) -> None: ...

    def type_key(self, key: str) -> None: ...


def short_name(brain: str) -> str:
    """A brain's name without its ".py"."""
    return brain.rsplit(".", 1)[0]
