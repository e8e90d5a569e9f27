"""The figures behind the statistics."""

from micropython import const

from rps.rules import DRAW, WIN, outcome, unpack_round

# A row of totals: rounds by outcome (DRAW, WIN, LOSS), then these.
MATCHES_WON, MATCHES_LOST = 3, 4
RECENT = 100  # Rounds that are kept whole.
_MOST_ROUNDS = const(999_999_999)  # Counting stops while every count is still a small integer.
# The player's move and the outcome of each round. A whole journal is looked up here at power-on.
_ROUNDS = [(moves[0], outcome(*moves)) for moves in map(unpack_round, range(9))]


def _outcomes(rows: "dict[int, list[int]]") -> "list[int]":
    """The draws, wins and losses against all brains together."""
    return [sum(row[column] for row in rows.values()) for column in range(3)]


def _score(outcomes: "list[int]") -> int:
    """Points in 100 rounds, at 1 for a win and a half for a draw.

    Everyone starts with ten losses, so that a few lucky rounds cannot score well.
    """
    return (100 * outcomes[WIN] + 50 * outcomes[DRAW]) // (sum(outcomes) + 10)


class Totals:
    def __init__(self) -> None:
        self.rounds = 0
        self.earlier_players = 0
        self.all_time: dict[int, list[int]] = {}  # A row for each brain, by its number.
        self._logged: int | None = None  # What `rounds` was when the game log was last written.
        self._best_visit = [0] * 3  # The outcomes of the best of the earlier players.
        self.recent = bytearray()
        self.forget_player()

    def forget_player(self) -> None:
        if self.recent:
            self.earlier_players += 1
            visit = [min(count, 0xFFFF) for count in _outcomes(self.this_player)]
            if _score(visit) > _score(self._best_visit):
                self._best_visit = visit
        self.this_player: dict[int, list[int]] = {}
        self.moves = [0] * 3
        # At 3 * last outcome + step, where a step of 0 repeats a move and 1 goes to its beater.
        self.steps = [0] * 9
        self.recent = bytearray()  # Rounds as events, the oldest first.

    def add_rounds(self, brain: int, events: bytearray) -> "list[int]":
        """Count a run of rounds, and return how many had each outcome."""
        counted = self.rounds + len(events) <= _MOST_ROUNDS
        moves, steps = (self.moves, self.steps) if counted else ([0] * 3, [0] * 9)
        outcomes = [0] * 3
        last_move, result = _ROUNDS[self.recent[-1]] if self.recent else (None, 0)
        for event in events:
            move, next_result = _ROUNDS[event]
            moves[move] += 1
            if last_move is not None:
                steps[3 * result + (move - last_move) % 3] += 1
            outcomes[next_result] += 1
            last_move, result = move, next_result
        self.recent = (self.recent + events)[-RECENT:]
        if counted:
            self.rounds += len(events)
            for column, count in enumerate(outcomes):
                self.add(brain, column, count)
        return outcomes

    def add(self, brain: int, column: int, count: int = 1) -> None:
        for rows in (self.this_player, self.all_time):
            row = rows.setdefault(brain, [0] * 5)
            row[column] = min(row[column] + count, _MOST_ROUNDS)

    def all_brains(self, column: int) -> int:
        return sum(row[column] for row in self.all_time.values())
