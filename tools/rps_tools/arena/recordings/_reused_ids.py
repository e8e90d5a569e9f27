"""Telling apart the games of different pairs of players who were given one match id."""

from collections.abc import Hashable, Sequence


def number(turns: Sequence[tuple[Hashable, int]]) -> list[int] | None:
    """Which meeting each (player, round) belongs to, given in the order of the file.

    None unless each pair's rows stand together and take turns, as only that shows who played whom.
    """
    meetings: list[list[Hashable]] = [[]]
    players: set[Hashable] = set()
    seen: set[tuple[Hashable, int]] = set()
    for turn in turns:
        player = turn[0]
        if turn in seen or (player not in players and len(players) == 2):
            meetings.append([])
            players, seen = set(), set()
        meetings[-1].append(player)
        players.add(player)
        seen.add(turn)
    pairs = {frozenset(meeting) for meeting in meetings}
    if len(pairs) < len(meetings) or not all(map(_is_two_taking_turns, meetings)):
        return None
    return [place for place, meeting in enumerate(meetings) for _ in meeting]


def _is_two_taking_turns(rows: Sequence[Hashable]) -> bool:
    return len(rows) > 1 and rows[0] != rows[1]
