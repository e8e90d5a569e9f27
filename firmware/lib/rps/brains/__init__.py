"""A brain is one of the machine's ways of choosing a move."""

import os

from micropython import const

from rps import Callable

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    CountTable = tuple[bytearray, int, int]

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
LARGEST_DUMP = 1000  # Bytes that users' brains can always save, beside all the built-in brains.
# The save's format singles out two brains. The first has a separate state for each player. The
# second receives the events of practice, and has a shared state that outlasts a player.
COUNTING_BRAIN = "classic"
PRACTISING_BRAIN = "actuary"


class Brain:
    """Every brain is a subclass of this, and needs only `choose`.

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

    # The rest is for the extra features of some built-in brains.

    def count_table(self) -> "CountTable | None":
        """For the screen to draw: 81 counts, their shift register, and how many moves that has."""
        return None

    def match_note(self) -> str:
        """A line for the screen, if the present match is a special one."""
        return ""

    def plan_match(self) -> "int | None":
        """A number from 0 to 16 that sets the brain up for a new match, if it needs one.

        This may use chance, because the machine saves the answer and hands it to `follow_plan`.
        """
        return None

    def follow_plan(self, plan: int) -> None: ...

    def control_practice(self, order: int) -> None:
        """The player has started (0), stopped (1) or refused (2) a series of practice matches."""

    def dump_shared(self) -> bytes:
        """What it has learned that holds for every player, and that `forget_player` keeps."""
        return b""

    def load_shared(self, state: bytes) -> None: ...

    def forget_player(self) -> None: ...


def create(name: str, randrange: "Callable[[int], int]") -> Brain:
    """A new brain. `randrange(n)` gives 0 <= k < n and is its only source of chance."""
    if name not in NAMES:
        raise ValueError(f"no brain is called {name!r}; choose from {', '.join(NAMES)}")
    # A brain is imported only when it is wanted, since each costs a board RAM and boot time.
    module = __import__("rps.brains." + name, None, None, ("_",))
    brain: Brain = getattr(module, name[0].upper() + name[1:])(randrange)
    return brain


def installed(folder: "str | None") -> "list[str]":
    """The built-in brains, then the files in that folder. A file's name keeps its ".py"."""
    try:
        files = os.listdir(folder) if folder else []
    except OSError:
        files = []
    own = [name for name in files if name.lower().endswith(".py") and name[0] not in "._"]
    return list(NAMES) + sorted(own)
