"""Stars, and the table of honour: who has been hardest to beat."""

from rps.brains.catalogue import LADDER, SCORING
from rps.game.game import Game
from rps.game.player import Player
from rps.game.totals import MATCHES_WON, points, sum_rows

FEWEST_ROUNDS = 20  # To have a score.


def beaten(game: Game, player: Player) -> "list[str]":
    """The brains that have lost a match to that player."""
    return [game.keeper.name(number) for number, row in player.record.items() if row[MATCHES_WON]]


def stars(game: Game, player: Player) -> int:
    """One for each brain of the ladder that they have beaten."""
    return len([name for name in beaten(game, player) if name in LADDER])


def next_to_beat(game: Game) -> "str | None":
    """The present player's next star: this brain's, or a harder one's, or else an easier one's."""
    start = LADDER.index(game.brain_name) if game.brain_name in LADDER else 0
    done = beaten(game, game.player)
    for name in LADDER[start:] + LADDER:
        if name not in done:
            return name
    return None


def table(game: Game) -> "list[tuple[str, int | None, int, int]]":
    """Each player's name, score, rounds that count and stars, the best first.

    A score is out of 100, and is None for someone with too few such rounds. The guest is in once
    they have played.
    """
    rows: list[tuple[str, int | None, int, int]] = []
    for seat, name in enumerate(game.names):
        player = game.player_in(seat) or game.player.successor()
        if name or player.record:
            record = player.record
            row = sum_rows({n: record[n] for n in record if game.keeper.name(n) in SCORING})
            rounds = sum(row[:3])
            score = points(row) if rounds >= FEWEST_ROUNDS else None
            rows.append((name or "Guest", score, rounds, stars(game, player)))
    return sorted(
        rows, key=lambda row: (1 if row[1] is None else -row[1], -row[3], -row[2], row[0])
    )
