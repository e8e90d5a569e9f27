"""This module finds games that are in two copies of one log, as Monday's are in Tuesday's.

Length alone does not tell a copy from chance: two pupils who play nothing but rock get nearly the
same answers from the classic brain. So games count as evidence by how varied they are.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rps_tools.common.errors import CommandError
from rps_tools.common.user_text import counted
from rps_tools.recordings.layout import plain
from rps_tools.recordings.machine_log import LOG_CODE, VISITOR
from rps_tools.recordings.model import RUN, Row, quoted

_BEYOND_CHANCE = 12  # Rounds.
_OPENING = 6  # Rounds. Only logs that share a player's opening, or a varied game, are compared.
_DIFFERENCES_TOLD = 5


@dataclass(eq=False)
class Log:
    """The games of one machine, or of one table, in which a name means one person."""

    label: str
    rows: list[Row]
    # By player, the rounds of each of their rows.
    played: dict[str, list[bytes]] = field(default_factory=lambda: defaultdict(list))
    varied: dict[bytes, str] = field(default_factory=dict)  # Who played each such row.


def merge(logs: Sequence[Log]) -> tuple[list[Log], list[str]]:
    """The logs with each game once, and a note for each that repeated any."""
    kept: set[Log] = set()
    by_opening: dict[tuple[str, bytes], dict[Log, None]] = defaultdict(dict)
    notes = []
    for log in sorted(logs, key=lambda log: -_length(log.rows)):
        rows, log.rows = log.rows, []
        _add(log, _without_repeats(rows))
        if repeated := _length(rows) - _length(log.rows):
            rounds = counted(repeated, "round")
            notes.append(f"Left out {rounds} of games that stand twice in {log.label}.")
        openings = list(_openings(log))
        alike = dict.fromkeys(other for opening in openings for other in by_opening[opening])
        home = next((other for other in alike if _is_a_copy(log, other)), log)
        if home is log:
            kept.add(log)
        else:
            on_edits = _reconcile(home, log)
            new = _not_in(home, log)
            shared, before = _length(log.rows) - _length(new), _length(home.rows)
            _add(home, new)
            notes += [
                f"Left out {counted(shared, 'round')} of {log.label} that {home.label} has too, "
                "as they are copies of one log.",
                *on_edits,
                *(
                    f"Counted {counted(rounds, 'round')} that only {one.label} has."
                    for one, rounds in ((home, before - shared), (log, _length(new)))
                    if rounds > 0
                ),
            ]
        for opening in openings:
            by_opening[opening][home] = None
    return [log for log in logs if log in kept], notes


def _length(rows: Iterable[Row]) -> int:
    return sum(len(row.game.player_moves) for row in rows)


def _add(log: Log, rows: Iterable[Row]) -> None:
    for row in rows:
        log.rows.append(row)
        player, game = plain(row.game.player), row.game.packed()
        log.played[player].append(game)
        if _are_varied([game]):
            log.varied[game] = player


def _are_varied(games: Iterable[bytes]) -> bool:
    runs = {game[at : at + RUN] for game in games for at in range(len(game) - RUN + 1)}
    return len(runs) > _BEYOND_CHANCE - RUN


def _without_repeats(rows: Iterable[Row]) -> Iterator[Row]:
    """One copy may have been pasted under another, with no header between them."""
    seen = set()
    for row in rows:
        game = plain(row.game.player), row.game.player_moves, row.game.opponent_moves
        if game not in seen or not _are_varied([row.game.packed()]):
            yield row
        seen.add(game)


def _openings(log: Log) -> Iterator[tuple[str, bytes]]:
    if _length(log.rows) >= _BEYOND_CHANCE:
        for player, games in log.played.items():
            for game in b"".join(games), *(game for game in games if len(game) >= RUN):
                yield player, game[:_OPENING]
        yield from (("", game) for game in log.varied)


def _carried_on(log: Log, longer: Log) -> set[str]:
    """The players with whose every round the longer log begins, however its rows divide them."""
    return {
        player
        for player, games in log.played.items()
        if b"".join(longer.played.get(player, ())).startswith(b"".join(games))
    }


def _is_a_copy(log: Log, longer: Log) -> bool:
    carried_on = _carried_on(log, longer)
    shared: list[bytes] = []
    for player, games in log.played.items():
        if player in carried_on:
            shared.append(b"".join(games))
        else:  # Rows may have been sorted or deleted.
            shared += set(games).intersection(longer.played.get(player, ()))
    for game in log.varied.keys() & longer.varied.keys():
        # A teacher may have typed the pupils' names over the visitors' numbers.
        if sum(bool(VISITOR.fullmatch(one.varied[game])) for one in (log, longer)) == 1:
            shared.append(game)
    has_its_code = set(LOG_CODE.findall(log.label)) & set(LOG_CODE.findall(longer.label))
    return len(carried_on) == len(log.played) or _are_varied(shared) or bool(has_its_code)


def _reconcile(log: Log, copy: Log) -> list[str]:
    """Let a typed name replace a visitor's number. Any other disagreement raises CommandError.

    A file's date cannot tell which is the edit, since copying changes it.
    """
    differences = [*_deleted(log, copy), *_deleted(copy, log)]
    names = {row.game.packed(): row.game.player for row in _not_in(copy, log)}
    pairs = {
        (names[row.game.packed()], row.game.player): None
        for row in _not_in(log, copy)
        if row.game.packed() in names and len(row.game.player_moves) >= _OPENING
    }
    for name, other in pairs:
        if bool(VISITOR.fullmatch(name)) == bool(VISITOR.fullmatch(other)):
            differences.append(f"{quoted(name)} in the first is {quoted(other)} in the second")
    if differences:
        raise CommandError(
            f"{log.label} and {copy.label} are copies of one log, but they differ: "
            f"{'; '.join(differences[:_DIFFERENCES_TOLD])}. Keep only the right one"
        )
    typed = dict(pair if VISITOR.fullmatch(pair[0]) else pair[::-1] for pair in pairs)
    for one in (log, copy) if typed else ():
        rows, one.rows, one.played, one.varied = one.rows, [], defaultdict(list), {}
        _add(one, (row.renamed(typed.get(row.game.player, row.game.player)) for row in rows))
    return (
        [f"Took the names that were typed for {counted(len(typed), 'visitor')}."] if typed else []
    )


def _deleted(log: Log, copy: Log) -> Iterator[str]:
    """Rows that the copy lacks between two that it has. If either was sorted, none can be told."""
    games = [row.game.packed() for row in log.rows]
    places = {row.game.packed(): at for at, row in enumerate(copy.rows)}
    shared = [at for at, game in enumerate(games) if game in places]
    if not shared or any(places[games[a]] > places[games[b]] for a, b in pairwise(shared)):
        return
    for at in range(shared[0], shared[-1]):
        game, player = games[at], log.rows[at].game.player
        if game not in places and not any(
            game.startswith(other) or other.startswith(game)  # It was copied in mid-match.
            for other in copy.played.get(plain(player), ())
        ):
            yield f"only {log.label} has {counted(len(game), 'round')} of {quoted(player)}"


def _not_in(longer: Log, log: Log) -> list[Row]:
    carried_on = _carried_on(log, longer)
    unmatched = Counter(
        (player, game) for player in log.played for game in longer.played.get(player, ())
    )
    new = []
    for row in log.rows:
        player, game = plain(row.game.player), row.game.packed()
        unmatched[player, game] -= 1
        if not (player in carried_on or unmatched[player, game] >= 0):
            new.append(row)
    return new
