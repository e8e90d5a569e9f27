"""What the menu says of each brain."""

# The easiest first, by their results against recorded people.
_LADDER = (
    ("random", "Even odds: plays by luck"),
    ("frequency", "Easy: spots a favourite"),
    ("actuary", "Medium: spots reactions"),
    ("classic", "Medium: counts patterns"),
    ("veteran", "Hard: recalls old games"),
    ("champion", "Hardest: has 19 experts"),
)


def describe(name: str) -> str:
    return dict(_LADDER).get(name, "A brain of your own")


def next_harder(name: str) -> "str | None":
    for place in range(len(_LADDER) - 1):
        if _LADDER[place][0] == name:
            return _LADDER[place + 1][0]
    return None
