"""This module scores brains by replaying the recorded games of real people against them."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import sqrt
from statistics import fmean

from rps_tools.arena import holdout, player_profiles
from rps_tools.arena.entrants import Entrant, dice
from rps_tools.arena.games import Game, replay
from rps_tools.arena.scores import Estimate, FieldResult, Scores, estimate, learning_curve
from rps_tools.common.user_text import counted
from rps_tools.recordings import Recording
from rps_tools.sandbox.pool import Pool

GAMES = 3  # Replays of each recording, with other dice.
_OPENING = 30
_TRIAL = 300  # Rounds.
# With fewer people than this, their spread says too little, and the error comes from the rounds.
_ENOUGH_PEOPLE = 5

Replays = Sequence[Game]  # Of one recording.


def run(
    name: str,
    recordings: Sequence[Recording],
    entrants: Sequence[Entrant],
    games: int,
    seed: int,
    pool: Pool,
    trainers: Mapping[str, holdout.Trainer],
    first_to: Sequence[int] = (),
) -> FieldResult:
    """`first_to` adds a column for each length of match."""
    entrants, notes = _able_to_replay(recordings, entrants, pool)
    strangers, training_notes = holdout.strangers(recordings, entrants, trainers, seed, pool)
    notes += training_notes
    jobs = {
        (brain, index): partial(_replay, by_player[game.player], game, games, (seed, index))
        for brain, by_player in strangers.items()
        for index, game in enumerate(recordings)
    }
    replays: dict[str, dict[str, list[Replays]]] = {key: defaultdict(list) for key in strangers}
    results = pool.run("Recorded people", jobs)
    for (entrant, index), played in results.items():
        replays[entrant][recordings[index].player].append(played)

    people = len({recording.player for recording in recordings})
    rounds = sum(len(recording.player_moves) for recording in recordings)
    title = f"{name}: {counted(people, 'person', 'people')}, {counted(rounds, 'round')}"
    notes.append("A replay flatters every brain, because recorded people cannot react to it.")
    scores = {entrant: _score(by_player) for entrant, by_player in replays.items()}
    notes += _add_first_matches(scores, replays, first_to)
    unit = "net wins per 100 rounds"
    return FieldResult(
        "people", title, unit, games, scores, notes, *player_profiles.build(recordings, scores)
    )


def _able_to_replay(
    recordings: Sequence[Recording], entrants: Sequence[Entrant], pool: Pool
) -> tuple[Sequence[Entrant], list[str]]:
    """All of them, unless the opponent's moves are missing; and a note."""
    if all(recording.opponent_moves for recording in recordings):
        return entrants, []
    jobs = {entrant: partial(_heeds_its_own_moves, entrant) for entrant in entrants}
    heeds = pool.run("Trying the brains", jobs)
    notes = [
        "This file has no opponent's moves, so it cannot show who won, or any habit that depends "
        "on a result or on the opponent."
    ]
    if unable := [entrant.name for entrant in entrants if heeds[entrant]]:
        notes.append(f"Left out, since they need both sides' moves: {', '.join(unable)}.")
    return [entrant for entrant in entrants if not heeds[entrant]], notes


def _heeds_its_own_moves(entrant: Entrant) -> bool:
    """Whether it plays one person differently when told of other moves on its own side."""
    person, *sides = (bytes(dice("trial", n).choices(range(3), k=_TRIAL)) for n in range(3))
    first, second = (
        replay(entrant.seat(dice("trial")), Recording("", person, side)) for side in sides
    )
    return first != second


def _replay(entrant: Entrant, recording: Recording, games: int, seed: object) -> Replays:
    if not recording.opponent_moves:  # Then this brain pays them no heed, and any will do.
        recording = replace(recording, opponent_moves=recording.player_moves)
    return [replay(entrant.seat(dice(seed, game)), recording) for game in range(games)]


def _score(by_player: dict[str, list[Replays]]) -> Scores:
    def pooled(measure: Callable[[Game], Sequence[int]]) -> Estimate:
        return _per_hundred([_samples(person, measure) for person in by_player.values()])

    summary = {
        "whole games": pooled(lambda game: game),
        f"first {_OPENING}": pooled(lambda game: game[:_OPENING]),
        "rounds won %": pooled(lambda game: [gain > 0 for gain in game]),
        "games won %": pooled(lambda game: [sum(game) > 0]),
    }
    against = {name: _per_hundred([_samples(person, list)]) for name, person in by_player.items()}
    games = [game for person in by_player.values() for replays in person for game in replays]
    return Scores(summary, against, learning_curve(games))


def first_match(game: Game, target: int) -> bool | None:
    """Whether the brain was first to that many wins. None if the game ended too soon to say."""
    wins = {+1: 0, -1: 0}
    for gain in filter(None, game):
        wins[gain] += 1
        if wins[gain] == target:
            return gain > 0
    return None


def _add_first_matches(
    scores: dict[str, Scores], replays: dict[str, dict[str, list[Replays]]], targets: Sequence[int]
) -> list[str]:
    """Adds the columns, and returns their notes."""
    notes = []
    for target in targets:
        heading = f"first to {target} won %"
        by_entrant = {
            entrant: list(filter(None, (_matches(person, target) for person in by_player.values())))
            for entrant, by_player in replays.items()
        }
        if all(by_entrant.values()):
            for entrant, people in by_entrant.items():
                scores[entrant].summary[heading] = _per_hundred(people)
        else:
            notes.append(f"These games are too short to score a match to {target}.")
    if len(notes) < len(targets):
        notes.append(
            "'First to' scores each game's first match, if it was finished. Luck alone wins 50%."
        )
    return notes


def _matches(person: Sequence[Replays], target: int) -> list[float]:
    results = ([first_match(game, target) for game in replays] for replays in person)
    finished = ([won for won in replayed if won is not None] for replayed in results)
    return [fmean(replayed) for replayed in finished if replayed]


def _samples(person: Sequence[Replays], measure: Callable[[Game], Sequence[int]]) -> list[float]:
    """Replays of a round are not new evidence about the person, so they make one sample."""
    return [
        sum(values) / len(values)
        for replays in person
        for values in zip(*map(measure, replays), strict=True)
    ]


def _per_hundred(people: Sequence[Sequence[float]]) -> Estimate:
    samples = [100 * sample for person in people for sample in person]
    if len(people) < _ENOUGH_PEOPLE:
        return estimate(samples)
    # One person's rounds are alike, so the error is clustered by person.
    mean = fmean(samples)
    squares = sum((100 * sum(person) - mean * len(person)) ** 2 for person in people)
    return Estimate(mean, sqrt(squares * len(people) / (len(people) - 1)) / len(samples))
