"""These functions name players and find their seats, which are their slots in the save.

Each of them raises ValueError for a name that cannot be had.
"""

from rps.game import events
from rps.game.events import NAME_LETTERS
from rps.game.game import GUEST, Game


def taken(game: Game) -> "list[int]":
    """The named players' seats, and then the guest's."""
    return [seat for seat, name in enumerate(game.names) if name] + [GUEST]


def sit_down(game: Game, name: str) -> None:
    """Make that player the active one, with a new seat if need be. The guest's name is empty."""
    if name not in game.names:
        check_name(name)
        if all(game.names[1:]):
            raise ValueError("there are four players already: " + ", ".join(game.names[1:]))
        give_name(game, game.names.index("", 1), name)
    game.record(events.CHANGE_PLAYER + game.names.index(name))


def keep_guest(game: Game, name: str) -> None:
    """The guest, who is playing, takes a free seat under that name."""
    seat = game.names.index("", 1)
    give_name(game, seat, name)
    game.record(events.KEEP_GUEST + seat - 1)


def check_name(name: str) -> None:
    if not 0 < len(name) <= 3 or not all(letter in NAME_LETTERS[1:] for letter in name):
        raise ValueError("a name is one to three letters from A to Z, or digits")


def give_name(game: Game, seat: int, name: str) -> None:
    check_name(name)
    if name in game.names and name != game.names[seat]:
        raise ValueError(f"there is a player called {name} already")
    # The name is spelled out in events, so saving it needs no erase, and a cut leaves the old one.
    for letter in (name + "  ")[:3]:
        for digit in divmod(NAME_LETTERS.index(letter), 8):
            game.record(events.SPELL + digit)
    game.record(events.NAME_PLAYER + seat - 1)
