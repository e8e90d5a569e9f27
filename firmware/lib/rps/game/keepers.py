"""All the brains that a game knows of. Each has a number, which holds only within one save."""

from micropython import const

from rps import Any, Callable
from rps.brains import NAMES, _practises
from rps.game import events
from rps.game.keeper import BrainFault, Keeper, describe
from rps.save.save_format import STATE, History

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    class _Owner(Protocol):
        """What the keepers use of the game."""

        randrange: Callable[[int], int]
        folder: str | None
        history: History
        brain: int
        _guard: Any

        def amend(self, tag: int, content: bytes) -> None: ...


class Keepers:
    """A brain has a keeper only once something has happened to it since the last snapshot."""

    def __init__(self, game: "_Owner") -> None:
        self._game, self.randrange, self.folder = game, game.randrange, game.folder
        self.names: list[str] = list(NAMES)
        self.by_number: dict[int, Keeper] = {}
        self.forgotten: set[int] = set()  # Those whose sections of the snapshot are out of date.
        self.troubles: list[str] = []  # For the player to be told.

    def name(self, number: int) -> str:
        return self.names[number] if number < len(self.names) else f"number {number}"

    def open(self, number: int) -> Keeper:
        """That brain's keeper, which is made if there is none."""
        if number not in self.by_number:
            self.by_number[number] = Keeper(self, number)
        return self.by_number[number]

    def _open_one(self, has_trait: "Callable[[str], bool]") -> Keeper:
        return self.open([has_trait(name) for name in self.names].index(True))

    def _open_guard(self, name: str) -> "Any":
        game = self._game
        return game._guard(game, name) if game._guard else None

    def stored(self, part: int, number: int) -> bytes:
        """What the last snapshot has of that brain."""
        return b"" if number in self.forgotten else self._game.history.section(part + number)

    def note_refusal(self, part: int, number: int) -> None:
        self.troubles.append(f"{self.name(number)} could not read its save, and starts afresh.")
        self._game.amend(part + number, b"")

    def take_troubles(self) -> "list[str]":
        troubles, self.troubles = self.troubles, []
        return troubles

    def is_behind(self, number: int) -> bool:
        """Has it more to learn than one round, and the end and start of a match?"""
        return number in self.by_number and len(self.by_number[number].unlearned) > 4

    def forget(self, number: int) -> None:
        self.forgotten.add(number)
        if number in self.by_number:
            self.by_number.pop(number).drop()

    def forget_player(self) -> None:
        for number in set(range(len(self.names))) | set(self.by_number):
            if not _practises(self.name(number)):
                self.forget(number)
            elif number in self.by_number or STATE + number in self._game.history.sections:
                self.open(number).unlearned.append(events.NEW_PLAYER)  # Its practice stays.

    def drop(self) -> None:
        for keeper in self.by_number.values():
            keeper.drop()

    def put_away(self, unless_it_would_forget: bool = False) -> None:
        for keeper in self.by_number.values():
            self.write_down(keeper, False)
            if keeper.written.get(STATE) or not unless_it_would_forget:
                keeper.drop()

    def write_down(self, keeper: Keeper, catch_up: bool) -> None:
        try:
            if catch_up:
                keeper.catch_up()
            keeper.write_down()
        except BrainFault as fault:
            if keeper.name in NAMES and isinstance(fault.args[1], MemoryError):
                raise fault.args[1] from None  # No fault of the brain's, so it must lose nothing.
            if not keeper.is_installed():
                raise  # It ran for too long. The journal keeps its rounds for when it is mended.
            keeper.unlearned = bytearray()
            self.troubles.append(describe(fault) + ". It forgets its latest rounds.")

    def note_snapshot(self, sections: "dict[int, bytes]") -> None:
        """The game's history now starts from these."""
        self.forgotten = set()
        for number, keeper in list(self.by_number.items()):
            if keeper.brain is not None:
                keeper.written = {}
            elif STATE + number in sections or number != self._game.brain:
                del self.by_number[number]
