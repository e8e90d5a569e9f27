"""The machine's ways of choosing a move."""

import os

from rps import Callable

# Version 1 saves know a brain by its place here, so a new name goes at the end.
NAMES = (
    "classic",
    "actuary",
    "frequency",
    "veteran",
    "random",
    "champion",
)
DEFAULT = "classic"
LONGEST_NAME = 24  # Bytes in the name of a brain's file, which the save must hold.
STAND_IN = "random"  # Plays when another brain keeps failing.
COUNTING = "classic"  # The brain that has the 81 counts, which each player keeps as their own.
PRACTISING = "actuary"  # The brain that hears the events of practice, and can plan a match.


class Brain:
    """What every brain offers.

    Only `observe`, `start_match` and `end_match` may change what a brain knows, and they may not
    use chance. That is what lets the machine rebuild a brain from its rounds after a power cut.
    """

    # Set by `choose`: was it a guess, or the counter to a move that it expects? None does not say.
    guessed: "bool | None" = None

    def __init__(self, randrange: "Callable[[int], int]") -> None:
        self.randrange = randrange

    def choose(self) -> int:
        """The machine's next move."""
        raise NotImplementedError("it needs a choose method")

    def observe(self, player_move: int, machine_move: int) -> None:
        """Learn from a round as it was really played."""

    def start_match(self) -> None:
        """A match is about to begin."""

    def end_match(self, machine_won: bool) -> None:
        """The round just observed has decided the match."""

    def reason(self) -> str:
        """Why it made its latest choice, in about 24 letters. Ask before `observe`.

        The screen draws a word such as R or RPS as little pictures of those moves.
        """
        return ""

    def dump(self) -> bytes:
        """All that it has learned."""
        return b""

    def load(self, state: bytes) -> None:
        """Take back what `dump` gave. Anything else raises ValueError and changes nothing."""


def create(name: str, randrange: "Callable[[int], int]") -> Brain:
    """A new brain. `randrange(n)` gives 0 <= k < n and is its only source of chance."""
    if name not in NAMES:
        raise ValueError(f"no brain is called {name!r}; choose from {', '.join(NAMES)}")
    # Imported on demand: on a board, each brain costs RAM and boot time.
    module = __import__("rps.brains." + name, None, None, ("_",))
    brain: Brain = getattr(module, name[0].upper() + name[1:])(randrange)
    return brain


def installed(folder: "str | None") -> "list[str]":
    """The built-in brains, then the files in that folder. Their ".py" keeps the two apart."""
    try:
        files = os.listdir(folder) if folder else []
    except OSError:
        files = []
    own = [name for name in files if name.lower().endswith(".py") and name[0] not in "._"]
    return list(NAMES) + sorted(own)
