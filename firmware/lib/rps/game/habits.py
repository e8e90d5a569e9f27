"""This module finds what a player tends to do, and whether chance could explain it.

Each habit is a count, such as 20 changes of move in 24, beside what chance would give. The more
intricate a habit, the more surprising its count must be. The one that clears its bar by the most
is named.
"""

from math import log

from micropython import const

from rps.rules import MOVE_NAMES, outcome, unpack_round

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    # For each game, the player's moves and the machine's.
    _Games = Sequence[tuple[Sequence[int], Sequence[int]]]

# The surprise that a habit must reach to be named. These bars share out one false alarm in 20 among
# all the habits, and the plainest gets the most.
_PLAINEST = 3.7
_PLAIN = 4.1
_LESS_PLAIN = 4.8
_INTRICATE = 5.8
_LOOP = 7.5
# Someone who never repeats is bound to cycle now and then, so not repeating is favoured by this.
_HEAD_START = 1.5
# A result is named only if the other results fall this many rounds short of the same rate.
_DIFFERENCE = const(3)

_RESULTS = const(("tie", "win", "loss"))
# A step of 0 repeats a move, 1 goes on to what beats it, and 2 to what it beats. These are the
# steps from the machine's last move.
_ANSWERS = const(
    (
        ("copies", "you copied my last move"),
        ("beats-last", "you chose what beats my last move"),
        ("loses-to-last", "you chose what loses to my last move"),
    )
)
# After each result, the plainest words for a step of 1 and for a step of 2.
_STEPS_AFTER = const(
    (
        (" you chose what beats my last move", " you chose what loses to my last move"),
        (" you chose what beats your last move", " you copied me"),
        (" you copied me", " you chose what beats my last move"),
    )
)


class Habit:
    """A habit is a count, such as "after a win you changed" 9 times of 11.

    Chance would give so many `thirds` of the total. `word` names the habit's kind for programs. It
    is only a hint while its surprise is under `bar`.
    """

    def __init__(
        self, words: str, count: int, total: int, thirds: float, word: str = "", bar: float = 4.5
    ) -> None:
        self.words, self.count, self.total, self.word = words, count, total, word
        self.luck = int(total * thirds / 3 + 0.5)  # The count that chance would give.
        self.surprise = 0.0  # The log of how much likelier the counts are as a habit than as luck.
        if 3 * count > thirds * total:
            for seen, share in ((count, thirds), (total - count, 3 - thirds)):
                if seen:
                    self.surprise += seen * log(3.0 * seen / share / total)
        # The bar is higher for a tiny total, as luck often gets four out of four. It is higher for
        # a big total too, where a real habit clears it easily.
        self.margin = self.surprise - bar - (0 if 5 <= total <= 100 else 1)
        self.is_hint = self.margin < 0

    def numbers(self) -> str:
        return f"{self.count} of {self.total} times; luck: {self.luck}"

    def sentence(self) -> str:
        return f"{'Only a hint' if self.is_hint else 'Habit'}: {self.words} {self.numbers()}."


def habit_in(rounds: bytearray) -> "Habit | None":
    """The strongest in a player's recent rounds."""
    moves = [unpack_round(packed) for packed in rounds]
    return strongest_habit([([yours for yours, _ in moves], [mine for _, mine in moves])])


def strongest_habit(games: "_Games") -> "Habit | None":
    """The simplest habit that explains one person's games, or the best hint of one.

    A game is the player's moves and the machine's. Where those are unknown, they may be empty.
    """
    best = _best(_usual_habits(games))
    loop = _best(_loops(games))
    if not loop or loop.is_hint:
        return best
    if not best or best.is_hint:
        return loop
    # Cycles and pairs are loops too, so a loop must explain clearly more of the moves.
    return loop if loop.count / loop.total > best.count / best.total + 0.19 else best


def _best(habits: "Iterable[Habit]") -> "Habit | None":
    best = None
    for habit in habits:
        if habit.count > max(2, habit.luck) and (not best or habit.margin > best.margin):
            best = habit
    return best


def _usual_habits(games: "_Games") -> "Iterator[Habit]":
    yield from _favourites(games)
    yield from _rhythms(games)
    yield from _answers(games)


def _favourites(games: "_Games") -> "Iterator[Habit]":
    counts = [0] * 3
    for moves, _ in games:
        for move in moves:
            counts[move] += 1
    total = sum(counts)
    for name, count in zip(MOVE_NAMES, counts):
        yield Habit("you played " + name, count, total, 1, "favourite", _PLAIN)
        yield Habit("you left out " + name, total - count, total, 2, "avoids", _INTRICATE)


def _rhythms(games: "_Games") -> "Iterator[Habit]":
    """How each move follows from the player's own moves before it."""
    steps = [0] * 3
    pairs = turns = returns = 0
    for moves, _ in games:
        run, last_step = 1, 0
        for place in range(1, len(moves)):
            step = (moves[place] - moves[place - 1]) % 3
            steps[step] += 1
            if last_step:
                turns += 1
                returns += step + last_step == 3
            pairs += bool(step) and run == 2
            run, last_step = 1 if step else run + 1, step
    total = sum(steps)
    changes = total - steps[0]
    changing = Habit("you changed your move", changes, total, 2, "never-repeats", _PLAINEST)
    if not changing.is_hint:
        changing.margin += _HEAD_START
    yield changing
    yield Habit("you repeated your move", steps[0], total, 1, "repeats", _PLAIN)
    yield Habit("you went rock, paper, scissors", steps[1], total, 1, "cycle", _PLAIN)
    yield Habit("you went rock, scissors, paper", steps[2], total, 1, "cycle", _PLAIN)
    # Each change ends a run of one move. Chance makes 2 runs in 9 exactly two long.
    yield Habit("you played in pairs", pairs, changes, 2 / 3, "pairs", _PLAIN)
    yield Habit("you went back and forth", returns, turns, 1, "back-and-forth", _INTRICATE)


def _answers(games: "_Games") -> "Iterator[Habit]":
    """How each move follows from the machine's last move, or from the last result."""
    after = [[0] * 3 for _ in _RESULTS]  # The steps, by the last result.
    for moves, machine_moves in games:
        for last, move, machine_move in zip(moves, moves[1:], machine_moves):
            after[outcome(last, machine_move)][(move - last) % 3] += 1
    total = sum(map(sum, after))
    for answer, (word, words) in enumerate(_ANSWERS):
        count = sum(after[result][(answer - result) % 3] for result in range(3))
        yield Habit(words, count, total, 1, word, _INTRICATE if answer == 2 else _LESS_PLAIN)
    for result, name in enumerate(_RESULTS):
        here = sum(after[result])
        onward, backward = _STEPS_AFTER[result]
        for words, step, bar in (
            (" you repeated", 0, _LESS_PLAIN),
            (onward, 1, _INTRICATE),
            (backward, 2, _INTRICATE),
            (" you changed", None, _INTRICATE),
        ):
            counts = [row[1] + row[2] if step is None else row[step] for row in after]
            count = counts[result]
            if here and count * total >= (sum(counts) + _DIFFERENCE) * here:
                words = "after a " + name + words
                habit = Habit(words, count, here, 2 if step is None else 1, "after-" + name, bar)
                if not habit.is_hint:
                    yield habit


def _loops(games: "_Games") -> "Iterator[Habit]":
    for length in range(3, 7):
        count = total = 0
        for moves, _ in games:
            later = moves[length:]
            total += len(later)
            for before, move in zip(moves, later):
                count += before == move
        yield Habit(f"you followed a {length}-move loop", count, total, 1, "loop", _LOOP)
