"""This package drives the hardware: the pins, the buttons, and the parts that follow the game."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from microcontroller import Pin

    from rps.game.game import Game

BUTTON_ROLES = ("ROCK", "PAPER", "SCISSORS")


def pins(names: "dict[str, str]") -> "dict[str, Pin]":
    """Look up each role's pin by its name."""
    import board  # This import is late so that the rest of the package works on a computer.

    return {role: getattr(board, name) for role, name in names.items()}


def rejection(key: str, value: str, default: str) -> str:
    """The sentence for a setting whose value cannot be used."""
    return f'{key} cannot be "{value}". Using {default or "none"}.'


class Listener:
    """A listener hears what has happened, and never what the machine is about to play."""

    makes_sound = False

    def ready(self, game: "Game") -> None:
        """The machine has started, or has changed its brain."""

    def table_shown(self, game: "Game") -> None:
        """A match has begun, or has come back on screen."""

    def pressed(self, game: "Game", button: int) -> None: ...

    def round_played(self, game: "Game", player_move: int, machine_move: int) -> None: ...

    def match_ended(self, game: "Game") -> None: ...

    def star_won(self, game: "Game", has_all: bool) -> None:
        """The player has beaten this brain for the first time."""

    def player_changed(self, game: "Game") -> None: ...

    def slept(self) -> None:
        """The display has gone dark, or the program is ending."""

    def woke(self) -> None: ...

    def stalling(self) -> None:
        """The loop is about to be held up, so there will be no `tick` for a while."""

    def tick(self) -> None:
        """Called at every turn of the loop."""
