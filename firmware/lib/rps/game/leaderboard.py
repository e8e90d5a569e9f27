"""This module works out each player's stars, and ranks who has been hardest to beat."""

from rps.brains.catalogue import LADDER, SCORING
from rps.game.game import Game
from rps.game.records import MATCHES_WON, Match, Player, points, sum_rows

FEWEST_ROUNDS = 20  # A player with fewer rounds against the SCORING brains has no score.


def beaten(game: Game, player: Player) -> "list[str]":
    """The brains that have lost a match to that player."""
    return [game.brains.name(number) for number, row in player.record.items() if row[MATCHES_WON]]


def stars(game: Game, player: Player) -> int:
    """A player has one star for each built-in brain that they have beaten."""
    return len([name for name in beaten(game, player) if name in LADDER])


def next_to_beat(game: Game) -> "str | None":
    """The first brain that the active player has yet to beat, going up the ladder from this one."""
    start = LADDER.index(game.brain_name) if game.brain_name in LADDER else 0
    done = beaten(game, game.player)
    for name in LADDER[start:] + LADDER:
        if name not in done:
            return name
    return None


def table(game: Game) -> "list[tuple[str, int | None, int, int]]":
    """Each player's name, score, rounds that count and stars, the best first.

    A score is out of 100, and is None for someone with too few such rounds. The guest is listed
    once they have played.
    """
    rows: list[tuple[str, int | None, int, int]] = []
    for seat, name in enumerate(game.names):
        player = game.player_in(seat) or Player(Match())  # A named player may not have played yet.
        if name or player.record:
            record = player.record
            row = sum_rows({n: record[n] for n in record if game.brains.name(n) in SCORING})
            rounds = sum(row[:3])
            score = points(row) if rounds >= FEWEST_ROUNDS else None
            rows.append((name or "Guest", score, rounds, stars(game, player)))
    return sorted(
        rows, key=lambda row: (1 if row[1] is None else -row[1], -row[3], -row[2], row[0])
    )
