"""What every scene is."""

from adafruit_ticks import ticks_diff, ticks_ms
from micropython import const

from rps import Callable

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    from rps.devices.buttons import Buttons
    from rps.drawing.screen import Screen
    from rps.sitting import Sitting

    class Stage(Protocol):
        """All that a scene may use of the app, where each of these is explained."""

        screen: Screen
        buttons: Buttons
        sitting: Sitting

        def go(self, make: Callable[[], "Scene"]) -> None: ...
        def open(self, make: Callable[[], "Scene"]) -> None: ...
        def back(self) -> None: ...
        def home(self) -> None: ...
        def open_menu(self) -> None: ...
        def leave_menu(self) -> None: ...
        def redraw(self) -> None: ...
else:
    Stage = object


LEFT, MIDDLE, RIGHT = 0, 1, 2


class Scene:
    """What is on screen, and what the buttons do there."""

    def __init__(self, app: Stage) -> None:
        self.app, self.screen = app, app.screen
        self.sitting, self.game = app.sitting, app.sitting.game
        self.since = ticks_ms()

    def age(self) -> int:
        age: int = ticks_diff(ticks_ms(), self.since)
        return age if age >= 0 else 1 << 28  # Only days of sleep make it negative.

    def draw(self) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        """Its first picture is on screen, so there is time for slower work."""

    def prepare(self) -> None:
        """The machine has fixed a move. Nothing that depends on it may show yet."""

    def press(self, button: int) -> None:
        """A button has gone down. `tap`, `hold` or `cancel` comes next."""

    def tap(self, button: int) -> None: ...

    def cancel(self) -> None: ...

    def hold(self) -> None:
        self.cancel()
        self.app.open_menu()

    def leave(self) -> None:
        """Another scene is about to be drawn, and needs the RAM."""

    def tick(self) -> None:
        """Called often while no button is down."""


def short_name(brain: str) -> str:
    return brain.rsplit(".", 1)[0]
