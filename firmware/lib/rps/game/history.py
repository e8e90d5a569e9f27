"""What the game asks of its save. Only the type checker reads this; save/ has the bytes."""

from typing import Protocol

from rps.game.player import Player


class History(Protocol):
    """A snapshot of the game, and the events since. What is not needed stays packed in it."""

    journal: bytearray

    def resting_player(self, seat: int) -> Player | None: ...

    def brain_part(self, part: int, number: int) -> bytes:
        """Empty if there is none. `part` is one of the three in keeper.py."""

    # These are the changes that no event describes.

    def clear_brain_part(self, part: int, number: int) -> None: ...

    def name_brains(self, names: list[str]) -> None: ...
