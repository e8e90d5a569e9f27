"""The champion's experts each form a hunch, and vote with the weight of their records."""

# Opinions are arrows, so that they can be added up. Draw rock, paper and scissors on a clock face,
# a third of a turn apart. An arrow (x, y) points to the move that is expected, and the longer it
# is, the surer. One of each move adds up to nothing.
#
# An expert is a place in each of several rows. On a board, that is quicker and smaller than an
# object for each.

from array import array

from micropython import const

from rps.rules import unpack_round

UNIT = 64  # The length of an arrow that stands for one move.
ARROWS = ((64, 0), (-32, 55), (-32, -55))  # Rock, paper, scissors.
FULL_TRUST = 1024  # An expert with this much trust makes a forecast of one sure move.
_LOUDEST = const(100_000)  # Keeps every number below 2**30, which a board handles quickly.

# What an expert tallies. The machine's moves count too, since the player may be reading them.
# A step is a move taken relative to the one before: the same again, its counter, or the third.
YOUR_MOVE, MY_MOVE, YOUR_STEP, MY_STEP = range(4)

# Its clue, how many situations it tallies, what it tallies, and its memory: about 2**n sightings.
# The first three tally nothing, because their arrows are given to them.
# Saves and FIRST_TRUST know an expert by its place here.
EXPERTS = (
    ("how others play", 0, YOUR_STEP, 0),
    ("your old rounds", 0, YOUR_MOVE, 0),
    ("my old rounds", 0, MY_MOVE, 0),
    ("your favourites", 1, YOUR_MOVE, 6),
    ("our last round", 9, YOUR_MOVE, 2),
    ("our last round", 9, YOUR_MOVE, 6),
    ("your last 2 moves", 9, YOUR_MOVE, 6),
    ("your last 3 moves", 27, YOUR_MOVE, 2),
    ("the last result", 3, YOUR_STEP, 2),
    ("how you switch", 9, YOUR_STEP, 6),
    ("how you react", 27, YOUR_STEP, 6),
    ("my own habits", 1, MY_MOVE, 8),
    ("my own habits", 1, MY_STEP, 2),
    ("our last round", 9, MY_MOVE, 2),
    ("our last round", 9, MY_MOVE, 6),
    ("our last 2 rounds", 81, MY_MOVE, 6),
    ("your last 2 moves", 9, MY_MOVE, 6),
    ("my last 2 moves", 9, MY_MOVE, 2),
    ("my last 3 moves", 27, MY_MOVE, 6),
)
_TALLIES = const(240)  # The sum of the second column.
_COUNT = len(EXPERTS)


def _read_arrows(text: str) -> "list[tuple[int, int]]":
    numbers = map(int, text.split())
    return list(zip(numbers, numbers))  # Two at a time.


def _turn(x: int, y: int, arrow: "tuple[int, int]") -> "tuple[int, int]":
    # Adds two arrows' angles from rock and multiplies their lengths, as with complex numbers.
    along, across = arrow
    return (x * along - y * across) // UNIT, (x * across + y * along) // UNIT


def _shorten(x: int, y: int, doubt: int) -> "tuple[int, int]":
    # The same direction, but under UNIT long: half of it if the arrow is as long as `doubt`.
    # This length is within 15% of the truth, the same for all three moves, and needs no root.
    across, up = abs(x), abs(y) * 4 // 7
    scale = (across if across > up else up) + up + doubt
    return x * UNIT // scale, y * UNIT // scale


class Experts:
    """This holds all the experts, and their joint forecast as the arrow (`x`, `y`)."""

    # For saving: each row, its type, and a size beyond which no game can take its numbers.
    learned: "list[tuple[array[int], str, int]]"

    def __init__(self, crowd: str, first_trust: str) -> None:
        same_again = ARROWS + ((0, 0),)  # Expects the move that followed last time, if any.
        self.given = _read_arrows(crowd), same_again, same_again
        self.first_trust = _read_arrows(first_trust)
        self.learned = []
        self.tallies = self._rows("h", _TALLIES, 65 << 8)
        # A long and a short record of how the hunches have fared. A record points to rock if the
        # player has been making the hunch's move, to paper for its counter, and to scissors for
        # the third. After the rows come its memory (2**n rounds) and how often its say is halved.
        self.records = [
            self._rows("i", _COUNT, 9000 << 9) + (9, 12),
            self._rows("i", _COUNT, 9000 << 4) + (4, 7),
        ]
        # These are rows too, since small tuples that outlive a round would fragment the heap.
        self.hunches = [0] * _COUNT, [0] * _COUNT
        self.advice = [0] * _COUNT, [0] * _COUNT
        self.places = [0] * _COUNT  # Each expert's present situation, as an index in the tallies.

    def _rows(self, code: str, count: int, limit: int) -> "tuple[array[int], array[int]]":
        row_x = array(code, [0] * count)
        row_y = row_x[:]
        self.learned += (row_x, code, limit), (row_y, code, limit)
        return row_x, row_y

    def form_hunches(self, situations: "dict[str, int]", last_round: int) -> None:
        self.turns = turns = (0, 0) + unpack_round(last_round)  # For each kind of tally.
        tally_x, tally_y = self.tallies
        hunch_x, hunch_y = self.hunches
        start = 0
        for number in range(_COUNT):
            clue, count, kind, _ = EXPERTS[number]
            if count:
                self.places[number] = place = start + situations[clue]
                x, y = tally_x[place], tally_y[place]
                start += count
            else:
                x, y = self.given[number][situations[clue]]
            if turns[kind]:  # A step becomes a move when it is turned by the last move.
                x, y = _turn(x, y, ARROWS[turns[kind]])
            hunch_x[number], hunch_y[number] = _shorten(x, y, UNIT // 2)

    def vote(self) -> None:
        hunch_x, hunch_y = self.hunches
        advice_x, advice_y = self.advice
        for number in range(_COUNT):
            along, across = self.first_trust[number]
            # Trust grows with the cube of a record, so one proven expert outvotes many lucky ones.
            for record_x, record_y, _, halvings in self.records:
                x, y = record_x[number] >> 10, record_y[number] >> 10
                square = x * x + y * y
                if square > _LOUDEST:  # min() would add half a millisecond to a round.
                    square = _LOUDEST
                along += x * square >> halvings
                across += y * square >> halvings
            # Trust stretches the hunch and also turns it, which sees through a bluff.
            hunch = hunch_x[number], hunch_y[number]
            advice_x[number], advice_y[number] = _turn(along, across, hunch)
        self.x, self.y = sum(advice_x), sum(advice_y)  # The forecast.

    def learn(self, moves: "tuple[int, int]") -> None:
        # What the forecast missed: the move that was made, less the one that was expected.
        x, y = _shorten(self.x, self.y, 2 * FULL_TRUST)
        miss_x, miss_y = ARROWS[moves[YOUR_MOVE]]
        miss_x -= x
        miss_y -= y
        tally_x, tally_y = self.tallies
        hunch_x, hunch_y = self.hunches
        for number in range(_COUNT):
            # Credit is for pointing to the miss, so an expert who echoes the others earns little.
            x, y = hunch_x[number], hunch_y[number]
            along, across = miss_x * x + miss_y * y, miss_y * x - miss_x * y
            for record_x, record_y, memory, _ in self.records:
                record_x[number] += along - (record_x[number] >> memory)
                record_y[number] += across - (record_y[number] >> memory)

            _, count, kind, memory = EXPERTS[number]
            if count:
                x, y = ARROWS[moves[kind % 2] - self.turns[kind]]
                # The old tally fades by one part in 2**memory. That must be rounded to the
                # nearest, or the errors would add up to a pattern that is not there.
                place, half = self.places[number], 1 << memory - 1
                tally_x[place] += x - (tally_x[place] + half >> memory)
                tally_y[place] += y - (tally_y[place] + half >> memory)
