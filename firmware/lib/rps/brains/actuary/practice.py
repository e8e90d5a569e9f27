"""In practice, which the paper calls global learning, the actuary tunes two of its values."""

from rps import Callable

# (Starting confidence in tenths of a percent, forget limit). Saves give a pair by its index.
PAIRS = tuple((confidence, limit) for confidence in (222, 150, 80) for limit in (1, 2, 3, 5, 10))
MATCHES = 20
LOSING_RUN = 4  # So many lost matches in a row make it ask to practise again.

SHIPPED = 255  # Stands for no pair, in a save.


class Practice:
    """This tries a pair of values in each of 20 matches, and then adopts the best pair."""

    length = MATCHES

    def __init__(self) -> None:
        self.active = False
        self.adopted: int | None = None  # An index in PAIRS, or None for the shipped values.
        self._clear()

    def _clear(self) -> None:
        self._losing_run = 0
        self._tries = bytearray(len(PAIRS))
        self._wins = bytearray(len(PAIRS))

    @property
    def played(self) -> int:
        """Matches so far in this practice."""
        return sum(self._tries)

    @property
    def wants_more(self) -> bool:
        return self._losing_run == LOSING_RUN

    def start(self) -> None:
        self._clear()
        self.active = True

    def stop(self) -> None:
        """Abandon the period, and keep what was adopted before it."""
        self._clear()
        self.active = False

    def refuse(self) -> None:
        """The player will not practise. The actuary asks again only after another losing run."""
        self._losing_run = 0

    def draw(self, randrange: "Callable[[int], int]") -> int:
        """A random pair for the next match, from those tried least, since matches are few."""
        fewest = min(self._tries)
        pairs = [pair for pair, tries in enumerate(self._tries) if tries == fewest]
        return pairs[randrange(len(pairs))]

    def record(self, pair: "int | None", machine_won: bool) -> None:
        """Note how a match ended. `pair` is None if none was drawn for it."""
        if not self.active:
            if not self.wants_more:  # A request stands until it is answered.
                self._losing_run = 0 if machine_won else self._losing_run + 1
        elif pair is not None:
            self._tries[pair] += 1
            self._wins[pair] += machine_won
            if self.played == MATCHES:
                tried = [place for place, tries in enumerate(self._tries) if tries]
                self.adopted = max(tried, key=self._merit)
                self.stop()

    def _merit(self, pair: int) -> int:
        """A pair gets a match or two, so pairs that share a value with it vouch for it too."""
        merit = 0
        for part in range(2):
            wins, tries = 1, 2  # Start from even, so that one lucky match cannot decide.
            for other, values in enumerate(PAIRS):
                if values[part] == PAIRS[pair][part]:
                    wins += self._wins[other]
                    tries += self._tries[other]
            merit += 1000 * wins // tries
        return merit

    def dump(self) -> bytes:
        """A byte each: active, adopted (255 for none), losing run, each pair's tries, its wins."""
        adopted = SHIPPED if self.adopted is None else self.adopted
        return bytes((self.active, adopted, self._losing_run)) + self._tries + self._wins

    def load(self, state: bytes) -> None:
        """Take back what `dump` gave. Anything else raises ValueError and changes nothing."""
        count = len(PAIRS)
        tries, wins = bytearray(state[3 : 3 + count]), bytearray(state[3 + count :])
        if (
            len(state) != 3 + 2 * count
            or state[0] > 1
            or count <= state[1] < SHIPPED
            or state[2] > (0 if state[0] else LOSING_RUN)
            or sum(tries) > (MATCHES - 1 if state[0] else 0)
            or any(won > tried for won, tried in zip(wins, tries))
        ):
            raise ValueError("not a saved practice")
        self.active = bool(state[0])
        self.adopted = None if state[1] == SHIPPED else state[1]
        self._losing_run, self._tries, self._wins = state[2], tries, wins
