"""The table of honour: who has been hardest to beat."""

from rps.game import players
from rps.game.game import Game
from rps.game.totals import _outcomes, _score

FEWEST_ROUNDS = 20  # To have a score.


def table(game: Game) -> "list[tuple[str, int | None, int]]":
    """Each player's name, score and rounds, the best first. The guest is in once they have played.

    A score is out of 100, and is None for someone who has played too little. See `_score`.
    """
    rows: list[tuple[str, int | None, int]] = []
    for seat in players.seats(game):
        outcomes = _outcomes(players.in_seat(game, seat).rows)
        rounds = sum(outcomes)
        if seat or rounds:
            score = _score(outcomes) if rounds >= FEWEST_ROUNDS else None
            rows.append((game._names[seat] or "Guest", score, rounds))
    return sorted(rows, key=lambda row: (1 if row[1] is None else -row[1], -row[2], row[0]))
