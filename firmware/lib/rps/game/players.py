"""Several players on one machine. It is loaded only once somebody has a name.

The game holds the present player. The others rest, each in a seat: 0 is the guest's.
"""

from micropython import const

from rps import Iterable
from rps.brains import _keeps_counts
from rps.game import events
from rps.game.keeper import Keeper
from rps.save.resting import Resting
from rps.save.save_format import RESTING, STATE, History

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    from rps.game.keepers import Keepers
    from rps.game.match import Match
    from rps.game.totals import Totals

    class Game(Protocol):
        """What is used here of the game."""

        history: History
        match: Match
        totals: Totals
        keepers: Keepers
        brain: int
        picked: int
        _names: list[str]
        _seat: int
        _resting: dict[int, Resting | None]
        _to_relearn: bytes
        _spelling: int

        def record(self, event: int) -> None: ...


GUEST = 0
LETTERS = " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"  # A name is up to three, but for the space.


def seat_for(game: "Game", name: str) -> int:
    """That player's seat, which a new one is given. Raises ValueError if there can be none."""
    if name not in game._names:
        _check(name)
        if all(game._names[1:]):
            raise ValueError("there are four players already: " + ", ".join(game._names[1:]))
        give_name(game, game._names.index("", 1), name)
    return game._names.index(name)


def _check(name: str) -> None:
    if not 0 < len(name) <= 3 or not all(letter in LETTERS[1:] for letter in name):
        raise ValueError("a name is one to three letters from A to Z, or digits")


def give_name(game: "Game", seat: int, name: str) -> None:
    _check(name)
    if name in game._names and name != game._names[seat]:
        raise ValueError(f"there is a player called {name} already")
    # It is spelled out in events, so that it needs no erase, and a cut leaves the old name.
    for letter in (name + "  ")[:3]:
        for digit in divmod(LETTERS.index(letter), 8):
            game.record(events.SPELL + digit)
    game.record(events.NAME_PLAYER + seat - 1)


def apply(game: "Game", kind: int, number: int) -> None:
    if kind == events.SPELL:
        game._spelling = game._spelling % 8**5 * 8 + number
    elif kind == events.NAME_PLAYER:
        letters = [LETTERS[game._spelling >> shift & 63] for shift in (12, 6, 0)]
        game._names[number + 1] = "".join(letters).strip()
    elif kind == events.REMOVE_PLAYER:
        game._names[number + 1], game._resting[number + 1] = "", None
    elif kind == events.CHANGE_PLAYER and number != game._seat:
        newcomer = in_seat(game, number)
        game._resting[game._seat], game._resting[number] = in_seat(game, game._seat), None
        game._seat = number
        _bring_in(game, newcomer)
    elif kind == events.FORGET_BRAIN:  # Its number is about to mean another.
        for seat in range(len(game._names)):
            if seat != game._seat:
                game._resting[seat] = player = in_seat(game, seat)
                player.forget_brain(number)


def in_seat(game: "Game", seat: int) -> Resting:
    """Any player, even the present one. Someone new gets the brain and match length in use."""
    match, totals = game.match, game.totals
    saved = game.history.section(RESTING + seat)
    player = game._resting.get(seat) if seat in game._resting else saved and Resting.unpack(saved)
    if player and seat != game._seat:
        return player
    player = Resting([game.brain, game.picked, match.target, 0, 0, 0, 0, 0])
    if seat == game._seat:
        player.match[3:] = [match.wins, match.losses, match.rounds, match.forecasts, match.foreseen]
        player.moves, player.steps = totals.moves, totals.steps
        player.rows, player.recent = totals.this_player, totals.recent
        keeper = game.keepers._open_one(_keeps_counts)
        game.keepers.write_down(keeper, False)
        player.counts, player.unlearned = keeper.saved(STATE), bytearray(keeper.unlearned)
    return player


def _bring_in(game: "Game", player: Resting) -> None:
    match, totals = game.match, game.totals
    game.brain, game.picked, match.target = player.match[:3]
    match.wins, match.losses, match.rounds, match.forecasts, match.foreseen = player.match[3:]
    totals.moves, totals.steps = player.moves, player.steps
    totals.this_player, totals.recent = player.rows, player.recent
    game.keepers.forget_player()
    keeper = game.keepers._open_one(_keeps_counts)
    keeper.written[STATE], keeper.unlearned = player.counts, player.unlearned
    game._to_relearn = bytes([number for number in sorted(player.rows) if number != keeper.number])


def caught_up(game: "Game", player: Resting) -> Keeper:
    """A keeper of that player's own counts, with every round counted."""
    keeper = Keeper(game.keepers, [_keeps_counts(name) for name in game.keepers.names].index(True))
    keeper.written[STATE], keeper.unlearned = player.counts, bytearray(player.unlearned)
    keeper.catch_up()
    return keeper


def pack(game: "Game", sections: "dict[int, bytes]") -> None:
    """Put in the players who have moved since the last snapshot."""
    for seat, player in game._resting.items():
        sections.pop(RESTING + seat, None)
        if player:
            if player.unlearned:
                player.counts, player.unlearned = caught_up(game, player).brain.dump(), bytearray()
            sections[RESTING + seat] = player.pack()


def seats(game: "Game") -> "Iterable[int]":
    """The named players' and then the guest's."""
    return [seat for seat, name in enumerate(game._names) if name] + [GUEST]
