"""The members that classes once had, and have no longer.

Every other file in this folder stands for an old import path. The game loads none of them.
`rps.released` lists these members, and forwards each to the class of the same name below.
An attribute is a function here, which gets it or, if it is given a value, sets it.
"""

import sys

from rps._loader import _forget, load
from rps.core import save_format

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

ACTUARY = 1


def add_to(cls: "Any") -> bool:
    """Put the old methods themselves in place of their forwarders. False if that is done."""
    if "_has_old_members" in cls.__dict__:
        return False
    for name, member in globals()[cls.__name__].__dict__.items():
        if name[0] != "_" and callable(getattr(cls, name, None)):
            setattr(cls, name, member)
    cls._has_old_members = True
    return True


def _moved(path: str) -> "Any":
    """An attribute that is now at such a path as "match.wins"."""
    steps = path.split(".")

    def access(thing: object, *value: object) -> object:
        for step in steps[:-1]:
            thing = getattr(thing, step)
        if value:
            setattr(thing, steps[-1], value[0])
        return getattr(thing, steps[-1])

    return access


class Game:
    journal = _moved("history.journal")
    tally = _moved("totals")
    target = _moved("match.target")
    wins = _moved("match.wins")
    losses = _moved("match.losses")
    match_rounds = _moved("match.rounds")
    over = _moved("match.over")

    def minds(self: "Any") -> "dict[int, Any]":
        states = range(save_format.STATE, save_format.PRACTICE)
        stored = {tag - states[0] for tag in self.history.sections if tag in states}
        numbers = stored - self.keepers.forgotten | set(self.keepers.by_number)
        return {number: self.mind(number) for number in numbers}

    def mind(self: "Any", number: int) -> "Any":
        mind = load("rps.mind").Mind(number, self.randrange)
        mind.keeper = self.keepers.open(number)
        return mind

    def training(self: "Any") -> "Any":
        return self.wake_practice()

    def sections(self: "Any") -> "dict[int, bytes]":
        load("rps.core.snapshot").bring_up_to_date(self)
        return {
            tag: bytes(content) for tag, content in load("rps.core.snapshot").pack(self).items()
        }

    def snapshot(self: "Any") -> bytes:
        return bytes(load("rps.core.snapshot").pack_snapshot(self.sections()))

    def load(self: "Any", sections: "dict[int, bytes]", journal: bytearray) -> None:
        load("rps.core.reading").fill(self, save_format.History(dict(sections), journal))


class Totals:
    def dump(self: "Any", sections: "dict[int, bytes]") -> None:
        load("rps.core.snapshot").pack_totals(self, sections)

    def load(self: "Any", sections: "dict[int, bytes]") -> None:
        load("rps.core.reading").fill_totals(self, sections)


class Loan:
    def __enter__(self: "Any") -> None:
        self._before = sys.modules.copy()

    def __exit__(self: "Any", *error: object) -> None:
        if sys.implementation.name != "cpython":
            new = [name for name in sys.modules if name not in self._before]
            self._names = getattr(self, "_names", []) + new
        self._before.clear()
        if not self._kept:
            self.give_back()

    def give_back(self: "Any") -> None:
        for name in getattr(self, "_names", ()):
            _forget(name)
        self._names = []


class Practice:
    wants_training = _moved("wants_more")


class Champion:
    panel = _moved("experts")


class App:
    panel = _moved("attendant.panel")
    scene = _moved("scene")  # An App has this for itself again, so nothing is forwarded here.

    def stage(self: "Any", *value: object) -> "Any":
        if value or not hasattr(self, "_stage"):
            self._stage = value[0] if value else load("rps.stage").Stage(self)
        return self._stage

    def is_ready(self: "Any", *value: object) -> bool:
        return self.attendant.panel is not None and not self._ready_due

    def brain_at_work(self: "Any", *value: object) -> bool:
        return False  # A BrainFault now says so.

    def wake(self: "Any") -> None:
        self.attendant.wake()

    def going(self: "Any", scene: str, *arguments: object) -> "Callable[[], None]":
        return lambda: self.go(scene, *arguments)

    def close_pages(self: "Any") -> None:
        self.notices.clear()
        self.ask_about_newer = False
        if self._shows_a_page or self._next:
            self.home()

    def mark_saving(self: "Any", saving: bool) -> None:
        self._mark_and_await_press(saving)

    def announce(self: "Any") -> None:
        self.notify("ready")

    def interrupt(self: "Any", title: str, text: str) -> None:
        self.tell(title, text)

    def has_gestures(self: "Any") -> bool:
        return bool(self.buttons.gestures)


def _table(screen: "Any") -> "Any":
    """The one that is on show, or else the last that was."""
    from rps.drawing.table import Table

    if isinstance(screen.root[0], Table):
        screen._last_table = screen.root[0]
    elif not hasattr(screen, "_last_table"):
        screen._last_table = Table(screen)
    return screen._last_table


class Screen:
    def show_table(self: "Any", target: int) -> None:
        self.show(_table(self))
        _table(self).set_heading(f"first to {target}", "")

    def show_page(self: "Any", title: str, lines: "Sequence[str]", cursor: int = -1) -> "Any":
        from rps.drawing.text_page import TextPage

        self.clear()
        page = TextPage(self)
        page.write(title, lines, cursor)
        self.show(page)
        return page

    def set_hands(self: "Any", player: int, machine: int) -> None:
        _table(self).set_hands(player, machine)

    def set_verdict(self: "Any", verdict: "int | None") -> None:
        _table(self).set_verdict(verdict)

    def set_score(self: "Any", wins: int, losses: int, round_number: int) -> None:
        _table(self).set_score(wins, losses, round_number)

    def set_reason(self: "Any", text: str) -> None:
        _table(self).set_lines(text)
