"""Every change to the game is an event of one byte. docs/memory.md lists them."""

LAST_ROUND = 8  # 0 to 8 are rounds, as rules.pack_round gives them.
RESUME = 9  # Follows an event that a power cut tore, to tell that from damage.
NEW_MATCH = 10
NEW_PLAYER = 11
START_PRACTICE = 12
STOP_PRACTICE = 13
REFUSE_PRACTICE = 14
BRAIN_STARTS_MATCH = 15  # Apart from NEW_MATCH, so that no brain hears it in a version 1 journal.
TARGET = 16  # Plus a place in match.TARGETS.
NAME_PLAYER = 21  # Plus a seat, less 1: it takes the name that the last six SPELL events gave.
REMOVE_PLAYER = 26  # Plus a seat, less 1.
USE_BRAIN = 32  # Plus a brain's number.
PICK_BRAIN = 64  # Likewise.
LOGGED = 96  # Every round so far is in the game log.
KEEP_GUEST = 97  # Plus a seat, less 1: the guest, who is playing, moves there with all they have.
FORECAST = 101  # Plus a round, in which the brain expected a move and did not just guess.
SPELL = 110  # Plus a digit from 0 to 7.
CHANGE_PLAYER = 118  # Plus a seat.
PLAN = 127  # Plus what the brain's `plan_match` gave.
FORGET_BRAIN = 144  # Plus a brain's number.
SETTING = 176  # Plus SETTING_VALUES * a setting + its value.
# Only ever sent to a brain. The journal has no need of them, as they follow from its rounds.
MACHINE_LOST, MACHINE_WON = 125, 126

STARTING_A_MATCH = (NEW_MATCH, NEW_PLAYER, START_PRACTICE, STOP_PRACTICE, TARGET, USE_BRAIN)
OF_PRACTICE = (START_PRACTICE, STOP_PRACTICE, REFUSE_PRACTICE, PLAN)

NAME_LETTERS = " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"  # Two SPELL events give a place here.
BRAINS = 32
SETTINGS, SETTING_VALUES = 10, 8
LOGGING = 4  # The setting that says whether rounds go to the game log.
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
    """Its kind, which is one of the names above unless a later release made it, and its number."""
    for kind, count in _KINDS_WITH_NUMBERS:
        if kind <= event < kind + count:
            return kind, event - kind
    return event, 0
