"""This module ranks recorded people by how hard they were to predict.

It also names the habit that gave each of them away.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import hypot

from rps.game.habits import strongest_habit
from rps_tools.arena.scores import Estimate, PlayerProfile, Scores
from rps_tools.common.user_text import counted
from rps_tools.recordings import Recording

_FEWEST_ROUNDS = 20  # To be ranked.
_CLEAR = 2  # Standard errors.
_VERY_CLEAR = 4  # For a claim that is picked from among many people.
# The machine speaks to its player, and a profile speaks about them.
_ABOUT = {"you ": "", "your ": "their ", "my ": "the opponent's ", "me": "the opponent"}


def build(
    recordings: Sequence[Recording], scores: Mapping[str, Scores]
) -> tuple[list[PlayerProfile], list[str]]:
    """The people, the hardest to predict first, and what can be said of that order."""
    if not scores:
        return [], []
    overall = {name: result.summary["whole games"] for name, result in scores.items()}
    judge = max(overall, key=lambda name: overall[name].mean)
    games = defaultdict(list)
    for game in recordings:
        games[game.player].append((game.player_moves, game.opponent_moves))
    profiles = [
        _profile(player, played, judge, scores[judge].opponents[player])
        for player, played in games.items()
    ]
    # A short game's score is mostly luck, so a habit that is known to be there counts for more.
    profiles.sort(key=lambda one: (one.rounds < _FEWEST_ROUNDS, _found_out(one), one.score.mean))
    ranked = [person for person in profiles if person.rounds >= _FEWEST_ROUNDS]
    notes = [_hardest(ranked, overall[judge])]
    if len(set(map(_found_out, ranked))) > 1:
        notes.append(f"Those who gave nothing away come first, whatever {judge} netted.")
    if unranked := len(profiles) - len(ranked):
        people = counted(unranked, "person", "people")
        notes.append(f"Listed last and not ranked: {people} with under {_FEWEST_ROUNDS} rounds.")
    notes.append("Luck alone gives up to 1 person in 20 a habit, and gives nearly everyone a hint.")
    return profiles, notes


def _profile(
    player: str, games: Sequence[tuple[bytes, bytes]], judge: str, score: Estimate
) -> PlayerProfile:
    rounds = sum(len(moves) for moves, _ in games)
    habit = strongest_habit(games)
    if habit is None:
        return PlayerProfile(player, rounds, judge, score, "nothing shows")
    sentence = habit.sentence().lower().removesuffix(".")
    words = re.sub(r"\b(you |your |my |me\b)", lambda found: _ABOUT[found[0]], sentence)
    return PlayerProfile(
        player, rounds, judge, score, words, "none" if habit.is_hint else habit.word
    )


def _error(score: Estimate) -> float:
    return score.standard_error or 0


def _is_predicted(person: PlayerProfile) -> bool:
    return person.score.mean > _VERY_CLEAR * _error(person.score)


def _found_out(person: PlayerProfile) -> bool:
    return person.word != "none" or _is_predicted(person)


def _hardest(ranked: Sequence[PlayerProfile], overall: Estimate) -> str:
    if len(ranked) < 2:
        return f"To rank people takes two with {_FEWEST_ROUNDS} rounds or more."
    first, *others = ranked
    # Had it predicted nobody, the order would be that of the dice.
    if overall.mean <= _CLEAR * _error(overall) and not any(map(_is_predicted, ranked)):
        return "No brain here predicted these people better than luck could, so none was hardest."
    close = [
        person
        for person in others
        if person.score.mean - first.score.mean
        <= _CLEAR * hypot(_error(person.score), _error(first.score))
    ]
    if not close:
        return (
            f"{first.player} was the hardest for {first.judge} to predict, "
            "by more than luck explains."
        )
    rivals = close[0].player if len(close) == 1 else f"{len(close):,} others"
    return (
        f"The rounds cannot show who was hardest: {first.player} is listed first, "
        f"but luck could explain the gap to {rivals}."
    )
