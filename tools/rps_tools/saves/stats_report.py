"""This module builds the report that `rps stats` shows.

It leaves out the practice in which the actuary brain tunes itself, because players must not see the
values that it tries.
"""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from rps.brains.catalogue import SCORING
from rps.game import inactive_players, leaderboard, seats
from rps.game.game import Game
from rps.game.habits import habit_in
from rps.game.records import MATCHES_LOST, MATCHES_WON, Player, sum_rows
from rps.rules import DRAW, LETTERS, LOSS, MOVE_NAMES, WIN
from rps_tools.common.user_text import shown

HISTORIES = ["".join(moves) for moves in itertools.product(LETTERS, repeat=3)]
_HISTORIES_PER_COLUMN = 9
_HEAT = ("dim", "white on grey23", "white on dark_red", "white on red3", "black on orange1")


class _Player(NamedTuple):
    name: str
    rounds: int
    habit: str
    rows: dict[int, list[int]]
    counts: bytearray


def parts(game: Game) -> Iterator[RenderableType]:
    totals, match = game.totals, game.match
    moves = ", ".join(
        f"{name} {count}" for name, count in zip(MOVE_NAMES, game.player.moves, strict=True)
    )
    yield f"Rounds played: {totals.rounds}"
    if any(game.names):
        yield f"Player: {game.player_name or 'guest'}"
    yield f"Brain: {shown(game.brain_name)}"
    yield f"Match: player {match.wins}, machine {match.losses}, first to {match.target}"
    yield f"This player's moves: {moves}"
    habit = _habit(game.player)
    yield habit if habit.startswith("Habit:") else f"Habit: {habit}"
    for span, rows in (("This player", game.player.record), ("All time", totals.all_time)):
        if rows:
            yield f"\n{span}, from the player's side"
            yield _totals(figures(game, rows))
    yield "\nThe classic brain's 81 counts: what followed each three moves"
    yield _counts(classic_counts(game))
    if any(game.names):
        yield from _each_player(game)


def classic_counts(game: Game) -> bytearray:
    classic: Any = game.brains.catch_up(game.brain_number("classic"))
    return bytearray(classic.counts)


def everyone(game: Game) -> Iterator[_Player]:
    """The named players, and then the guest if there is anything to say of them."""
    inactive_players.keep_memory(game.brains, game.player)
    for seat in seats.taken(game):
        player = game.player_in(seat) or game.player.successor()
        rounds = sum(sum_rows(player.record)[:3])
        if seat or rounds:
            inactive_players.learn_pending_events(game.brains, player)
            counts = bytearray(player.brain_state[:81].ljust(81, b"\0"))
            yield _Player(
                game.names[seat] or "guest", rounds, _habit(player), player.record, counts
            )


def _habit(player: Player) -> str:
    habit = habit_in(player.recent)
    return habit.sentence() if habit else "No habit shows yet."


def _each_player(game: Game) -> Iterator[RenderableType]:
    yield "\nThe table of honour: who has been hardest to beat"
    places = _table("Place", "Player", "Points", "Rounds", "Stars")
    for place, (name, score, rounds, stars) in enumerate(leaderboard.table(game), 1):
        points = "-" if score is None else str(score)
        places.add_row(str(place), Text(name), points, str(rounds), str(stars))
    yield places
    yield f"Only rounds against {', '.join(SCORING)} count."
    for player in everyone(game):
        if player.name != (game.player_name or "guest"):
            yield f"\n{player.name}, from the player's side. {player.habit}"
            if player.rows:
                yield _totals(figures(game, player.rows))
                yield _counts(player.counts)


def figures(game: Game, rows: dict[int, list[int]]) -> dict[str, dict[str, int]]:
    """Each brain's totals by name, from the player's side."""
    return {
        game.brains.name(number): {
            "rounds": row[WIN] + row[LOSS] + row[DRAW],
            "won": row[WIN],
            "lost": row[LOSS],
            "drawn": row[DRAW],
            "matches_won": row[MATCHES_WON],
            "matches_lost": row[MATCHES_LOST],
        }
        for number, row in sorted(rows.items())
    }


def _table(*headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for heading in headings:
        is_label = heading in ("Brain", "After", "Player")
        # Folded, because a number that is cut short in a narrow window would be a wrong number.
        table.add_column(heading, justify="left" if is_label else "right", overflow="fold")
    return table


def _totals(brains: dict[str, dict[str, int]]) -> Table:
    table = _table("Brain", "Rounds", "Won", "Lost", "Drawn", "Matches won", "Matches lost")
    for name, row in brains.items():
        table.add_row(Text(shown(name)), *map(str, row.values()))
    return table


def _counts(counts: bytearray) -> Table:
    """Where there is colour, the table is also a heat map."""
    table = _table(*["After", *LETTERS] * (len(HISTORIES) // _HISTORIES_PER_COLUMN))
    highest = max(*counts, 1)
    for row in range(_HISTORIES_PER_COLUMN):
        cells = []
        for history in range(row, len(HISTORIES), _HISTORIES_PER_COLUMN):
            cells.append(Text(HISTORIES[history], style="bold"))
            for count in counts[3 * history : 3 * history + 3]:
                heat = -(-count * (len(_HEAT) - 1) // highest)  # Rounded up: only 0 is cold.
                cells.append(Text(f"{count:3}", style=_HEAT[heat]))
        table.add_row(*cells)
    return table
