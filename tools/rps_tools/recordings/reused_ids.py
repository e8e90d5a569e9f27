"""This module tells apart the games of pairs of players that were given the same match id."""

from collections.abc import Hashable, Sequence

_Turn = tuple[Hashable, int]  # A player and a round.


def number(turns: Sequence[_Turn]) -> list[int] | None:
    """Which meeting each turn belongs to, given in the order of the file.

    None unless each pair's rows stand together and take turns, as only that shows who played whom.
    """
    meetings: list[list[_Turn]] = [[]]
    players: set[Hashable] = set()
    seen: set[_Turn] = set()
    for turn in turns:
        player = turn[0]
        if turn in seen or (player not in players and len(players) == 2):
            meetings.append([])
            players, seen = set(), set()
        meetings[-1].append(turn)
        players.add(player)
        seen.add(turn)
    first = max(1, min(round_ for _, round_ in turns))
    pairs = set()
    for meeting in meetings:
        pair = frozenset(player for player, _ in meeting)
        starts_with_a_whole_round = len(meeting) > 1 and meeting[0][1] == meeting[1][1]
        if not starts_with_a_whole_round or (pair in pairs and meeting[0][1] > first):
            return None
        pairs.add(pair)
    return [place for place, meeting in enumerate(meetings) for _ in meeting]
