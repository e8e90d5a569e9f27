"""What every scene is."""

from adafruit_ticks import ticks_diff, ticks_ms
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    from rps.devices.buttons import Buttons
    from rps.drawing.screen import Screen
    from rps.game.game import Game

    class _Host(Protocol):
        """All that a scene may use of the app, where each of these is explained."""

        screen: Screen
        buttons: Buttons
        is_exhibit: bool
        _greets: bool
        notices: list[tuple[str, str]]

        @property
        def game(self) -> Game: ...
        def go(self, scene: str, *arguments: object) -> None: ...
        def show(self, scene: "Scene") -> None: ...
        def home(self) -> None: ...
        def open_menu(self) -> None: ...
        def leave_menu(self) -> None: ...
        def begin_visit(self) -> None: ...
        def play(self, player_move: int, machine_move: int) -> None: ...
        def pick(self, brain: str) -> None: ...
        def new_player(self) -> None: ...
        def _change_player(self, name: str) -> None: ...
        def erase(self) -> None: ...
        def save(self, pause: bool = False) -> None: ...
        def has_sound(self) -> bool: ...
        def dismiss_notice(self) -> None: ...
        def keep_newer_save(self) -> None: ...
else:
    _Host = object


LEFT, MIDDLE, RIGHT = 0, 1, 2


class Scene:
    """What is on screen, and what the buttons do there."""

    def __init__(self, app: _Host) -> None:
        self.app, self.screen, self.game = app, app.screen, app.game
        self.since = ticks_ms()

    def age(self) -> int:
        age: int = ticks_diff(ticks_ms(), self.since)
        return age if age >= 0 else 1 << 28  # Only days of sleep make it negative.

    def draw(self) -> None:
        raise NotImplementedError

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
