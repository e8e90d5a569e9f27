"""These classes keep the score: of a match, of a player, and of the machine for all time."""

from micropython import const

from rps.rules import DRAW, LOSS, WIN, outcome, unpack_round

TARGETS = (10, 20, 50, 3, 5)  # The wins that a match may need. Events give one by its index.
USUAL_TARGET = 20
NOT_PICKED = 255  # The number of the picked brain, for a player who has never picked one.
RECENT = 100  # How many of a player's last rounds are kept.
# A row holds the results against one brain: rounds at DRAW, WIN and LOSS, and then matches.
MATCHES_WON, MATCHES_LOST = 3, 4

_LARGEST_SAVED_COUNT = const(0xFFFF)
# The player's move and the outcome of each packed round. A lookup makes replaying a journal quick.
_MOVE_AND_OUTCOME = [(moves[0], outcome(*moves)) for moves in map(unpack_round, range(9))]


class Match:
    """A match goes to whoever first wins `target` rounds. Wins and losses are the player's."""

    def __init__(self, target: int = USUAL_TARGET) -> None:
        self.target = target
        self.wins = self.losses = self.rounds = 0
        self.forecasts = 0  # Rounds in which the brain expected a move, and did not just guess.
        self.right_forecasts = 0
        self.needs_plan = False  # The brain has yet to be asked for `plan_match`.

    @property
    def over(self) -> bool:
        return self.wins >= self.target or self.losses >= self.target

    @property
    def machine_leads(self) -> bool:
        return self.losses > self.wins

    def add(self, outcomes: "list[int]", forecasts: int, right_forecasts: int) -> None:
        """`outcomes` says how many more rounds have ended in a DRAW, a WIN and a LOSS."""
        self.forecasts += forecasts
        self.right_forecasts += right_forecasts
        self.wins += outcomes[WIN]
        self.losses += outcomes[LOSS]
        self.rounds = min(self.rounds + sum(outcomes), _LARGEST_SAVED_COUNT)


class Player:
    """A player is a person, with their match, their results and their last rounds.

    `brain` is the number of the brain that they play, and `picked` of their last pick in the menu.
    """

    def __init__(self, match: Match, brain: int = 0, picked: int = NOT_PICKED) -> None:
        self.match, self.brain, self.picked = match, brain, picked
        self.record: dict[int, list[int]] = {}  # A row of results for each brain's number.
        self.moves = [0] * 3  # How often they have played rock, paper and scissors.
        # How often they took each step after each outcome, at index 3 * outcome + step. A step of 0
        # repeats their move, 1 goes to the move that beats it, and 2 to the move that it beats.
        self.steps = [0] * 9
        self.recent = bytearray()  # Packed rounds, the oldest first.
        # One brain keeps a separate memory of each player. While someone else plays, that brain's
        # saved state for this player waits here, with the events that it has yet to learn.
        self.brain_state = b""
        self.pending_events = bytearray()

    def successor(self) -> "Player":
        """Someone new, who finds the brain and the length of a match as this player left them."""
        return Player(Match(self.match.target), self.brain, self.picked)

    def add_rounds(self, rounds: bytearray) -> "list[int]":
        """Count the moves of some packed rounds, and return how many had each outcome."""
        moves, steps, outcomes = self.moves, self.steps, [0] * 3
        last_move, last_result = _MOVE_AND_OUTCOME[self.recent[-1]] if self.recent else (None, 0)
        for packed in rounds:
            move, result = _MOVE_AND_OUTCOME[packed]
            moves[move] += 1
            if last_move is not None:
                steps[3 * last_result + (move - last_move) % 3] += 1
            outcomes[result] += 1
            last_move, last_result = move, result
        self.recent = (self.recent + rounds)[-RECENT:]
        return outcomes

    def forget_brain(self, number: int) -> None:
        """Drop every use of a brain's number, which is about to be given to another brain."""
        self.record.pop(number, None)
        if self.brain == number:
            self.brain, self.match = 0, Match(self.match.target)
        if self.picked == number:
            self.picked = NOT_PICKED


class Totals:
    """These are the machine's figures for everyone who has ever played it."""

    def __init__(self) -> None:
        self.rounds = 0
        self.all_time: dict[int, list[int]] = {}  # A row of results for each brain's number.
        self.earlier_guests = 0
        self.best_visit = [0] * 3  # The draws, wins and losses of the best earlier guest.

    def add_visit(self, record: "dict[int, list[int]]") -> None:
        """Count a guest who has left for good, and keep their results if they are the best yet."""
        self.earlier_guests += 1
        visit = [min(count, _LARGEST_SAVED_COUNT) for count in sum_rows(record)[:3]]
        if points(visit) > points(self.best_visit):
            self.best_visit = visit


def is_match_point(wins: int, losses: int, target: int) -> bool:
    """Could one more round end the match?"""
    return max(wins, losses) == target - 1


def add_row(rows: "dict[int, list[int]]", brain: int, more: "list[int]") -> None:
    row = rows.setdefault(brain, [0] * 5)
    for column, count in enumerate(more):
        row[column] += count


def sum_rows(rows: "dict[int, list[int]]") -> "list[int]":
    """One row for all the brains together."""
    return [sum(row[column] for row in rows.values()) for column in range(5)]


def points(row: "list[int]") -> int:
    """The points in 100 rounds, at 1 for a win and a half for a draw.

    Everyone starts with ten losses, so that a few lucky rounds cannot score well.
    """
    return (100 * row[WIN] + 50 * row[DRAW]) // (sum(row[:3]) + 10)
