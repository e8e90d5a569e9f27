"""These functions put into words how well the machine forecast, and the player's habit."""

from rps.brains.catalogue import tip
from rps.game.game import Game
from rps.game.habits import habit_in
from rps.game.records import Match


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
    # As little hands, a cycle fits on one line.
    words = habit.words.replace("rock, paper, scissors", "\1 > \2 > \3")
    words = words.replace("rock, scissors, paper", "\1 > \3 > \2")
    text = f"{words[0].upper()}{words[1:]}\n{habit.numbers()}.\n{tip(game.brain_name)}"
    return "Only a hint" if habit.is_hint else "I found a habit", text
