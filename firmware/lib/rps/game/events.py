"""Every change to the game is an event of one byte, which is how the journal stores it."""

LAST_ROUND = 8  # Events 0 to 8 are rounds, as rules.pack_round gives them.
RESUME = 9  # Follows a record that a power cut tore, so that the tear is not taken for damage.
NEW_MATCH = 10
NEW_PLAYER = 11  # A new guest takes the last one's place.
# Practice is a series of matches in which one of the brains tries out values for its parameters.
START_PRACTICE = 12
STOP_PRACTICE = 13
REFUSE_PRACTICE = 14
# A version 1 journal has NEW_MATCH without this event, since its brains were not told of a match.
BRAIN_STARTS_MATCH = 15
TARGET = 16  # Plus an index in records.TARGETS.
NAME_PLAYER = 21  # Plus a seat, less 1. That seat takes the name of the last six SPELL events.
REMOVE_PLAYER = 26  # Plus a seat, less 1.
FORGET_PICK = 31  # The player has picked no brain, whatever the one before them picked.
USE_BRAIN = 32  # Plus a brain's number.
PICK_BRAIN = 64  # Plus a brain's number. It was picked in the menu, so it plays at every start.
LOGGED = 96  # Every round so far is in the game log's file.
KEEP_GUEST = 97  # Plus a seat, less 1. The guest, who is playing, moves there with all they have.
FORECAST = 101  # Plus a round, in which the brain expected a move and did not just guess.
SPELL = 110  # Plus an octal digit. Two of them give an index in NAME_LETTERS.
CHANGE_PLAYER = 118  # Plus a seat.
PLAN = 127  # Plus what the playing brain's `plan_match` gave.
FORGET_BRAIN = 144  # Plus a brain's number.
SETTING = 176  # Plus SETTING_VALUES * a setting's index + its value.
# These two are only ever queued for a brain. In the journal they follow from the rounds.
MACHINE_LOST, MACHINE_WON = 125, 126

STARTING_A_MATCH = (NEW_MATCH, NEW_PLAYER, START_PRACTICE, STOP_PRACTICE, TARGET, USE_BRAIN)
PRACTICE_ORDERS = (START_PRACTICE, STOP_PRACTICE, REFUSE_PRACTICE)

NAME_LETTERS = " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
BRAINS = 32  # How many brains the events can tell apart.
SETTINGS, SETTING_VALUES = 10, 8
_KINDS_WITH_NUMBERS = (
    (TARGET, 5),
    (USE_BRAIN, BRAINS),
    (PICK_BRAIN, BRAINS),
    (NAME_PLAYER, 4),
    (REMOVE_PLAYER, 4),
    (KEEP_GUEST, 4),
    (FORECAST, 9),
    (SPELL, 8),
    (CHANGE_PLAYER, 5),
    (PLAN, FORGET_BRAIN - PLAN),
    (FORGET_BRAIN, BRAINS),
    (SETTING, SETTINGS * SETTING_VALUES),
)


def decode(event: int) -> "tuple[int, int]":
    """Split an event into its kind and the number that was added to it, which may be 0."""
    for kind, count in _KINDS_WITH_NUMBERS:
        if kind <= event < kind + count:
            return kind, event - kind
    return event, 0
