"""The ladder lists the brains from easiest to hardest, with what the screens say of each."""

# The order is that of their results against recorded people. Each has its line in the menu, and
# a tip for a player with no habit. host_tests/brains/test_catalogue.py checks that those help.
_RUNGS = (
    ("random", "Pure luck: never learns", "No tip can beat pure luck."),
    ("frequency", "Easy: spots a favourite", "Tip: beat my last move."),
    ("actuary", "Medium: sees if you repeat", "Tip: switch every 2 moves."),
    ("classic", "Medium: counts patterns", "Tip: use no pattern twice."),
    ("veteran", "Hard: recalls old games", "Tip: let dice pick for you."),
    ("champion", "Hardest: has 19 experts", "Tip: let dice pick for you."),
)
_OWN = ("", "A brain of your own", "Tip: no brain can read dice.")

LADDER = [rung[0] for rung in _RUNGS]
# Only rounds against these brains earn points, as the others are easy or could be made to lose.
SCORING = LADDER[LADDER.index("classic") :]


def _rung(name: str) -> "tuple[str, str, str]":
    return _RUNGS[LADDER.index(name)] if name in LADDER else _OWN


def describe(name: str) -> str:
    return _rung(name)[1]


def tip(name: str, against_habit: str = "") -> str:
    """Breaking a habit comes first, unless this brain would never have noticed it."""
    return against_habit if against_habit and name != "random" else _rung(name)[2]
