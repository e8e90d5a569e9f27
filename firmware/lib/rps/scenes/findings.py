"""These functions put into words how well the machine forecast, and the player's habit."""

from micropython import const

from rps.brains.catalogue import tip
from rps.game.game import Game
from rps.game.habits import Habit, habit_in
from rps.game.records import Match

# A habit's own words report what was counted. These replacements, made in order, turn them into
# what a person would say, with a gap for how often. As little pictures, a cycle fits on one line.
_REWORDINGS = const(
    (
        ("you changed your move", "you {} repeat"),
        ("you left out", "you {} play"),
        ("you played ", "you {} play "),
        ("you repeated your move", "you {} repeat"),
        ("you repeated", "you {} repeat"),
        ("you changed", "you {} change"),
        ("you copied ", "you {} copy "),
        ("you chose what beats", "you {} beat"),
        ("you chose what loses", "you {} lose"),
        ("you followed", "you {} follow"),
        ("you went rock, paper, scissors", "you {} go \1 > \2 > \3"),
        ("you went rock, scissors, paper", "you {} go \1 > \3 > \2"),
        ("you went back", "you {} go back"),
    )
)
# Each tip answers the habits whose word begins so. A gap is for the move that the habit names.
_TIPS = const(
    (
        ("favourite", "Tip: play less {}."),
        ("avoids", "Tip: play more {}."),
        ("never-repeats", "Tip: repeat 1 time in 3."),
        ("repeats", "Tip: change 2 times in 3."),
        ("cycle", "Tip: go the other way too."),
        ("pairs", "Tip: try ones and threes."),
        ("back-and-forth", "Tip: try the third move."),
        ("loop", "Tip: use no pattern twice."),
        ("copies", "Tip: ignore my last move."),
        ("beats-last", "Tip: ignore my last move."),
        ("loses-to-last", "Tip: ignore my last move."),
        ("after-", "Tip: forget the last result."),
    )
)


def against_luck(match: Match) -> str:
    """Compare the match's forecasts with luck, which gets one in three right."""
    made, right = match.forecasts, match.right_forecasts
    if not made:
        return "I only guessed,\nso I won by luck." if match.machine_leads else "I only guessed."
    lead = 3 * right - made
    if lead <= 0:
        verdict = "So I won by luck." if match.machine_leads else "I did no better than luck."
    elif (2 * lead - 3) ** 2 > 24 * made:  # Over 1.7 standard deviations: under 1 match in 20.
        verdict = "Luck rarely does so well."
    else:
        verdict = "Maybe I was just lucky."
    words = f"{right} of {made} forecast{'s' * (made > 1)} right.\n"
    return f"{words}Luck would get about {(made + 1) // 3}.\n{verdict}"


def habit_page(game: Game) -> "tuple[str, str] | None":
    """A title that says how sure the machine is, and a text. None if there is not even a hint."""
    habit = habit_in(game.player.recent)
    if not habit:
        return None
    text = f"{_describe(habit)}\n{tip(game.brain_name, _tip_against(habit))}"
    return "Only a hint" if habit.is_hint else "I found a habit", text


def _describe(habit: Habit) -> str:
    """The habit as a person would say it, and on the next line the count that it rests on."""
    counted, total = habit, habit.total
    if habit.word in ("never-repeats", "avoids"):  # A person names the thing that is rare.
        counted = Habit("", total - habit.count, total, 1)
        rare = counted.count
        how_often = "tend not to" if 8 * rare > total else "hardly ever" if rare else "never"
    elif habit.count == total:
        how_often = "always"
    else:
        how_often = "usually" if 2 * habit.count > total else "often"
    words = habit.words
    for old, new in _REWORDINGS:
        words = words.replace(old, new)
    words = words.format(how_often) + ("." if habit.is_hint else "!")
    return f"{words[0].upper()}{words[1:]}\n{counted.numbers()}."


def _tip_against(habit: Habit) -> str:
    advice = next(advice for start, advice in _TIPS if habit.word.startswith(start))
    return advice.format(habit.words.split()[-1])
