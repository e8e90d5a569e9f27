"""Looks after one brain: wakes it, teaches it, puts it away, and keeps its faults to itself."""

from micropython import const

from rps import Any, Callable
from rps.brains import NAMES, Brain, _practises, create, installed
from rps.game import events
from rps.loader import give_up_gap, load, unload
from rps.rules import unpack_round
from rps.save.save_format import PRACTICE, STATE, UNLEARNED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    class _Shelf(Protocol):
        """What a keeper uses of the keepers."""

        randrange: Callable[[int], int]
        folder: str | None

        def name(self, number: int) -> str: ...
        def _open_guard(self, name: str) -> Any: ...
        def stored(self, part: int, number: int) -> bytes: ...
        def note_refusal(self, part: int, number: int) -> None: ...


class BrainFault(Exception):
    """args are the brain's name and what it raised."""


class Keeper:
    """A heavy brain needs seconds to learn a whole journal, so its events wait in `unlearned`.

    A brain is saved in two parts, STATE and PRACTICE. `number` is its place among the `keepers`.
    """

    def __init__(self, keepers: "_Shelf", number: int) -> None:
        self._keepers, self.number, self.name = keepers, number, keepers.name(number)
        self.written: dict[int, bytes] = {}  # The parts that are newer than the snapshot's.
        self.unlearned = bytearray(keepers.stored(UNLEARNED, number))
        self.brain: Any = None  # While it is awake.
        self._guard: Any = None  # Likewise, if it is a file and this is a machine.

    def is_installed(self) -> bool:
        """A file that has run for too long does not count, until it is changed."""
        if self.name in NAMES:
            return True
        guard = self._guard or self._keepers._open_guard(self.name)
        return self.name in installed(self._keepers.folder) and not (guard and guard.is_barred())

    def saved(self, part: int) -> bytes:
        written = self.written.get(part)
        return self._keepers.stored(part, self.number) if written is None else written

    def wake(self) -> "Brain":
        if self.brain is None:
            self._guarded(self._create)
        return self.brain  # type: ignore[no-any-return]

    def learn_one(self) -> None:
        """One round, with whatever else comes before the next."""
        self.wake()
        self._guarded(self._learn_one)

    def catch_up(self) -> "Brain":
        while self.unlearned:
            self.learn_one()
        return self.wake()

    def choose(self) -> "tuple[int, bool | None, str]":
        """Its move, whether that is a guess, and its reason."""
        self.wake()
        return self._guarded(self._choose)  # type: ignore[no-any-return]

    def write_down(self) -> None:
        """Write down what the brain has learned so far."""
        if self.brain is not None:
            self._guarded(self._dump)

    def drop(self) -> None:
        """Give its RAM back. Whatever is not written down is lost."""
        self.brain = self._guard = None
        unload("rps.brains." + self.name)

    def _guarded(self, work: "Callable[[], Any]") -> "Any":
        try:
            if not self._guard and self.name not in NAMES:
                self._guard = self._keepers._open_guard(self.name)
            return self._guard.run(work) if self._guard else work()
        except (Exception, SystemExit) as error:
            self.drop()  # It may be half changed, or be what has filled the heap.
            raise BrainFault(self.name, error) from None

    def _create(self) -> None:
        keepers = self._keepers
        saved = self.saved(STATE)  # Before the code, which may leave no gap so big.
        if self.name in NAMES:
            load("rps.brains." + self.name)
            brain: Any = create(self.name, keepers.randrange)
        else:
            path = f"{keepers.folder}/{self.name}"
            brain = load("rps.own_brains.files").load(path, self._guard)(keepers.randrange)
        brain.randrange = keepers.randrange  # A beginner's __init__ may not have passed it on.
        for part in (STATE, PRACTICE):
            try:
                if state := saved if part == STATE else self.saved(part):
                    (brain.load if part == STATE else brain.load_practice)(state)
            except MemoryError:
                raise
            except Exception:
                if self._guard and self._guard.is_overdue():
                    raise  # There is nothing wrong with its save.
                self.written[part] = b""
                keepers.note_refusal(part, self.number)
                self._create()
                return
        if self.name in NAMES and not saved:
            brain.dump()  # So that it can keep the room for its next save.
        self.brain, self.written = brain, {}

    def _learn_one(self) -> None:
        unlearned, rounds = self.unlearned, 0
        while unlearned and not (rounds and unlearned[0] <= events.LAST_ROUND):
            event = unlearned[0]
            if event <= events.LAST_ROUND:
                self.brain.observe(*unpack_round(event))
                rounds = 1
            else:
                self._hear(event)
            unlearned[:1] = b""

    def _hear(self, event: int) -> None:
        brain = self.brain
        if event == events.BRAIN_STARTS_MATCH:
            brain.start_match()
        elif event in (events.MACHINE_LOST, events.MACHINE_WON):
            brain.end_match(event == events.MACHINE_WON)
        elif event == events.NEW_PLAYER:
            brain.forget_player()
        elif event == events.START_PRACTICE:
            brain.practice.start()
        elif event == events.STOP_PRACTICE:
            brain.practice.stop()
        elif event == events.REFUSE_PRACTICE:
            brain.practice.refuse()
        else:
            brain.follow_plan(event - events.PLAN)

    def _choose(self) -> "tuple[int, bool | None, str]":
        move = self.brain.choose()
        if move not in (0, 1, 2):
            raise ValueError(f"choose gave {move!r}, which is not 0, 1 or 2")
        return int(move), self.brain.guessed, str(self.brain.reason() or "")[:40]

    def _dump(self) -> None:
        try:
            state = self.brain.dump()
        except MemoryError:
            if not give_up_gap():
                raise
            state = self.brain.dump()  # Much quicker than learning the whole journal again.
        if not isinstance(state, (bytes, bytearray)):
            raise TypeError("dump did not give bytes")
        self.written[STATE] = bytes(state)
        if _practises(self.name):
            self.written[PRACTICE] = self.brain.dump_practice()


def describe(fault: BrainFault) -> str:
    name, error = fault.args
    if name in NAMES:
        if isinstance(error, MemoryError):
            return f"{name} does not fit in this board's memory"
        return f"{name}: {type(error).__name__}"
    from rps.own_brains import files

    return files.describe(error, name)
