"""The machine's figures for all time, and the rows that they and a player's record are made of."""

from rps.rules import DRAW, WIN

# A row is for one brain. It has the rounds by outcome (DRAW, WIN, LOSS), and then these.
MATCHES_WON, MATCHES_LOST = 3, 4


def add_row(rows: "dict[int, list[int]]", brain: int, more: "list[int]") -> None:
    row = rows.setdefault(brain, [0] * 5)
    for column, count in enumerate(more):
        row[column] += count


def sum_rows(rows: "dict[int, list[int]]") -> "list[int]":
    """One row for all the brains together."""
    return [sum(row[column] for row in rows.values()) for column in range(5)]


def points(row: "list[int]") -> int:
    """In 100 rounds, at 1 for a win and a half for a draw.

    Everyone starts with ten losses, so that a few lucky rounds cannot score well.
    """
    return (100 * row[WIN] + 50 * row[DRAW]) // (sum(row[:3]) + 10)


class Totals:
    def __init__(self) -> None:
        self.rounds = 0
        self.all_time: dict[int, list[int]] = {}
        self.earlier_players = 0
        self.best_visit = [0] * 3  # The outcomes of the best of the earlier players.

    def add_visit(self, record: "dict[int, list[int]]") -> None:
        """A guest has left for good."""
        self.earlier_players += 1
        visit = [min(count, 0xFFFF) for count in sum_rows(record)[:3]]
        if points(visit) > points(self.best_visit):
            self.best_visit = visit
