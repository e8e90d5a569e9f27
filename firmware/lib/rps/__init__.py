"""A rock-paper-scissors machine that learns its player's habits.

Start reading at brains/classic.py. Apart from `const`, this file is only the door to legacy/,
which keeps programs that were written for earlier releases working.
"""

# A board has no `typing`, so the firmware takes its names for annotations from here.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable as Callable
    from collections.abc import Iterable as Iterable
    from collections.abc import Sequence as Sequence
    from typing import Any as Any
    from typing import TypeVar

    Value = TypeVar("Value")
else:
    Any = Callable = Iterable = Sequence = object


def const(value: "Value") -> "Value":
    """A board's compiler puts such a value straight into the code, which saves a name's RAM."""
    return value


# Old import paths are in legacy/. A board searches one folder only, so `rps flash` copies them up.
if isinstance(__path__, list):
    __path__.append(__path__[0] + "/legacy")


def released(cls: "type[Value]") -> "type[Value]":
    """Gives a class the members that it once had. Their code is loaded only if one is used."""
    attributes, methods = {
        "App": (
            "panel stage is_ready brain_at_work",
            "wake going close_pages mark_saving announce interrupt has_gestures",
        ),
        "Champion": ("panel", ""),
        "Game": (
            "journal tally target wins losses match_rounds over minds",
            "mind training sections snapshot load",
        ),
        "Loan": ("", "__enter__ __exit__ give_back"),
        "Practice": ("wants_training", ""),
        "Screen": ("", "show_table show_page set_hands set_verdict set_score set_reason"),
        "Totals": ("", "dump load"),
    }.get(cls.__name__, ("", ""))
    for name in attributes.split():
        access = _forwarder(cls.__name__, name)  # It gets or, if given a value, sets.
        setattr(cls, name, property(access, access))
    for name in methods.split():
        setattr(cls, name, _forwarder(cls.__name__, name))
    return cls


def _forwarder(owner: str, name: str) -> "Any":
    def forward(*arguments: object, **options: object) -> object:
        import rps.old_members as old

        return getattr(getattr(old, owner), name)(*arguments, **options)

    return forward


@released
class Loan:
    """On a board, lets go of what its `with` imports: at once or, if `kept`, at `give_back`."""

    def __init__(self, kept: bool = False) -> None:
        self._kept = kept
