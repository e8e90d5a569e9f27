"""The table of honour: who has been hardest to beat."""

from rps.game import seats
from rps.game.game import Game
from rps.game.totals import points, sum_rows

FEWEST_ROUNDS = 20  # To have a score.


def table(game: Game) -> "list[tuple[str, int | None, int]]":
    """Each player's name, score and rounds, the best first. The guest is in once they have played.

    A score is out of 100, and is None for someone who has played too little.
    """
    rows: list[tuple[str, int | None, int]] = []
    for seat in seats.taken(game):
        player = game.player_in(seat)
        row = sum_rows(player.record if player else {})
        rounds = sum(row[:3])
        if seat or rounds:
            score = points(row) if rounds >= FEWEST_ROUNDS else None
            rows.append((game.names[seat] or "Guest", score, rounds))
    return sorted(rows, key=lambda row: (1 if row[1] is None else -row[1], -row[2], row[0]))
