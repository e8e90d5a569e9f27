"""The one owner of the brains' states: it wakes a brain, teaches it, and puts it away again."""

from micropython import const

from rps import Any, Callable, loader
from rps.brains import COUNTING, NAMES, PRACTISING, Brain, create, installed
from rps.game import events
from rps.rules import unpack_round

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.game.history import History
    from rps.game.player import Player

# What is kept of a brain: its `dump`, its practice, and the events that it has yet to learn.
STATE, PRACTICE, UNLEARNED = 0, 1, 2


class BrainFault(Exception):
    """args are the brain's name and what it raised."""


class Keeper:
    """A brain goes by its place in `names`, which holds only within one save.

    `folder` has the brains that are files, and `guard(path)` gives such a file a time limit.
    """

    def __init__(
        self,
        history: "History",
        randrange: "Callable[[int], int]",
        folder: "str | None" = None,
        guard: "Callable[[str], Any] | None" = None,
    ) -> None:
        self._history, self._randrange = history, randrange
        self._folder, self._make_guard = folder, guard
        self.names: list[str] = list(NAMES)
        self.to_relearn = b""  # The numbers of those that have forgotten the present player.
        self.troubles: list[str] = []  # For the player to be told.
        self._awake: dict[int, Any] = {}
        self._guards: dict[int, Any] = {}
        # These three are what has changed since the snapshot.
        self._forgotten: set[int] = set()
        self._written: dict[tuple[int, int], bytes] = {}  # By part and number.
        self._unlearned: dict[int, bytearray] = {}

    def name(self, number: int) -> str:
        return self.names[number] if number < len(self.names) else f"number {number}"

    def on_offer(self) -> "list[str]":
        return installed(self._folder)

    def can_play(self, number: int) -> bool:
        """A file that has run for too long cannot, until it is changed."""
        if self.name(number) in NAMES:
            return True
        guard = self._guard(number)
        return self.name(number) in self.on_offer() and not (
            guard and guard.is_barred(self._history)
        )

    # Learning and choosing.

    def unlearned(self, number: int) -> bytearray:
        """A heavy brain needs seconds to learn a whole journal, so its events wait here."""
        if number not in self._unlearned:
            self._unlearned[number] = bytearray(self.saved(UNLEARNED, number))
        return self._unlearned[number]

    def is_behind(self, number: int) -> bool:
        """Has it more to learn than one round, and the end and start of a match?"""
        return len(self.unlearned(number)) > 4

    def wake(self, number: int) -> "Any":
        if number not in self._awake:
            self._awake[number] = self._guarded(number, lambda: self._create(number))
            for part in (STATE, PRACTICE):  # It has them now, and they are big.
                self._written.pop((part, number), None)
        return self._awake[number]

    def learn_one(self, number: int) -> None:
        """One round, with whatever else comes before the next."""
        brain = self.wake(number)
        self._guarded(number, lambda: _teach(brain, self.unlearned(number)))

    def catch_up(self, number: int) -> "Any":
        """That brain, with all its rounds learned."""
        while self.unlearned(number):
            self.learn_one(number)
        return self.wake(number)

    def choose(self, number: int) -> "tuple[int, bool | None, str]":
        """Its move, whether that is a guess, and its reason."""
        brain = self.wake(number)
        return self._guarded(number, lambda: _ask(brain))  # type: ignore[no-any-return]

    def _create(self, number: int) -> Brain:
        name = self.name(number)
        parts = [self.saved(part, number) for part in (STATE, PRACTICE)]  # Big, so before the code.
        guard = self._guard(number)
        if name in NAMES:
            brain: Any = create(name, self._randrange)
        else:
            from rps.own_brains.files import load

            brain = load(f"{self._folder}/{name}", guard and guard.in_time)(self._randrange)
        brain.randrange = self._randrange  # A beginner's __init__ may not have passed it on.
        for part, content in enumerate(parts):
            try:
                if content:
                    (brain.load if part == STATE else brain.load_practice)(content)
            except Exception as error:
                if isinstance(error, MemoryError) or (guard and guard.is_overdue()):
                    raise  # There is nothing wrong with its save.
                self.troubles.append(f"{name} could not read its save, and starts afresh.")
                self._written.pop((part, number), None)
                self._history.clear_brain_part(part, number)
                return self._create(number)
        if name in NAMES and not parts[STATE]:
            brain.dump()  # So that it can keep the room for its next save.
        return brain  # type: ignore[no-any-return]

    def _guard(self, number: int) -> "Any":
        if number not in self._guards and self._make_guard and self.name(number) not in NAMES:
            self._guards[number] = self._make_guard(f"{self._folder}/{self.name(number)}")
        return self._guards.get(number)

    def _guarded(self, number: int, work: "Callable[[], Any]") -> "Any":
        try:
            guard = self._guard(number)
            return guard.run(work, self._history) if guard else work()
        except (Exception, SystemExit) as error:
            self._drop(number)  # It may be half changed, or be what has filled the heap.
            raise BrainFault(self.name(number), error) from None

    # Putting away.

    def put_away(self, even_if_it_forgets: bool = False) -> None:
        """Give the brains' RAM back. One that has no `dump` would lose what it has learned."""
        for number in list(self._awake):
            self._write_down(number)
            if even_if_it_forgets or self._written.get((STATE, number)):
                self._drop(number)

    def drop_all(self) -> None:
        """Whatever is not written down is lost, so the game must then be rebuilt."""
        self._awake.clear()
        self._guards.clear()

    def _drop(self, number: int) -> None:
        self._guards.pop(number, None)
        if self._awake.pop(number, None):
            loader.unload()

    def _write_down(self, number: int, catch_up: bool = False) -> None:
        try:
            if catch_up:
                self.catch_up(number)
            if number in self._awake:
                self._guarded(number, lambda: self._dump(number))
        except BrainFault as fault:
            name, error = fault.args
            if name in NAMES and isinstance(error, MemoryError):
                raise error from None  # No fault of the brain's, so it must lose nothing.
            if not self.can_play(number):
                raise  # It ran for too long. The journal keeps its rounds for when it is mended.
            self._unlearned[number] = bytearray()
            self.troubles.append(describe(fault) + ". It forgets its latest rounds.")

    def _dump(self, number: int) -> None:
        brain = self._awake[number]
        state = brain.dump()
        if not isinstance(state, (bytes, bytearray)):
            raise TypeError("dump did not give bytes")
        self._written[STATE, number] = bytes(state)
        if self.name(number) == PRACTISING:
            self._written[PRACTICE, number] = brain.dump_practice()

    # Players come and go.

    def forget(self, number: int) -> None:
        self._forgotten.add(number)
        self._unlearned.pop(number, None)
        for part in (STATE, PRACTICE):
            self._written.pop((part, number), None)
        self._drop(number)

    def hand_counts_to(self, player: "Player") -> None:
        """Give the present player a copy of what classic knows of them."""
        number = self.names.index(COUNTING)
        self._write_down(number)
        player.counts, player.uncounted = self.saved(STATE, number), self.unlearned(number)[:]

    def meet(self, player: "Player") -> None:
        """Only classic's counts are kept for everyone. Other brains relearn their last rounds."""
        for number, name in enumerate(self.names):
            if name != PRACTISING:
                self.forget(number)
            elif number in self._unlearned or self.saved(STATE, number):
                self.unlearned(number).append(events.NEW_PLAYER)  # Its practice stays.
        counting = self.names.index(COUNTING)
        self._written[STATE, counting], self._unlearned[counting] = player.counts, player.uncounted
        self.to_relearn = bytes([number for number in sorted(player.record) if number != counting])
        player.counts, player.uncounted = b"", bytearray()

    def count_for(self, player: "Player") -> None:
        """Have a classic of its own count what a resting player has left uncounted."""
        if player.uncounted:
            brain = create(COUNTING, self._randrange)
            if player.counts:
                brain.load(player.counts)
            while player.uncounted:
                _teach(brain, player.uncounted)
            player.counts = brain.dump()

    def relearn(self, player: "Player") -> None:
        """If their brain has forgotten them, it hears their last rounds."""
        if player.brain in list(self.to_relearn):
            self.to_relearn = self.to_relearn.replace(bytes((player.brain,)), b"")
            self.unlearned(player.brain).extend(player.recent)

    # Packing and unpacking.

    def saved(self, part: int, number: int) -> bytes:
        """As it was last written down."""
        if (part, number) in self._written:
            return self._written[part, number]
        return b"" if number in self._forgotten else self._history.brain_part(part, number)

    def pack(self, playing: int) -> "dict[tuple[int, int], bytes]":
        """Have every brain learn all that waits, and give the parts that the snapshot lacks."""
        for number in list(self._unlearned):
            if number != playing and self._unlearned[number] and self.can_play(number):
                self.put_away()  # There may not be RAM for two.
                self._write_down(number, True)
                self._drop(number)
        for number in set(self._awake) | {playing}:
            self._write_down(number, bool(self.unlearned(number)) and self.can_play(number))
        parts = {(part, number): b"" for number in self._forgotten for part in range(3)}
        for number, waiting in self._unlearned.items():
            parts[UNLEARNED, number] = bytes(waiting)
        parts.update(self._written)
        return parts

    def unpack_from(self, history: "History", playing: int) -> None:
        """Go by a new snapshot. If it had no room for the playing brain, that keeps its state."""
        state = self._written.get((STATE, playing))
        self._unlearned = {playing: self.unlearned(playing)}
        self._history, self._forgotten, self._written = history, set(), {}
        if state and playing not in self._awake and not self.saved(STATE, playing):
            self._written[STATE, playing] = state


def _teach(brain: "Any", waiting: bytearray) -> None:
    """Take one round from the start of `waiting`, with whatever else comes before the next."""
    has_had_a_round = False
    while waiting and not (has_had_a_round and waiting[0] <= events.LAST_ROUND):
        event = waiting[0]
        if event <= events.LAST_ROUND:
            brain.observe(*unpack_round(event))
            has_had_a_round = True
        elif event == events.BRAIN_STARTS_MATCH:
            brain.start_match()
        elif event in (events.MACHINE_LOST, events.MACHINE_WON):
            brain.end_match(event == events.MACHINE_WON)
        elif event == events.NEW_PLAYER:  # Only the brain that practises hears the rest.
            brain.forget_player()
        elif event == events.START_PRACTICE:
            brain.practice.start()
        elif event == events.STOP_PRACTICE:
            brain.practice.stop()
        elif event == events.REFUSE_PRACTICE:
            brain.practice.refuse()
        else:
            brain.follow_plan(event - events.PLAN)
        waiting[:1] = b""


def _ask(brain: Brain) -> "tuple[int, bool | None, str]":
    move = brain.choose()
    if move not in (0, 1, 2):
        raise ValueError(f"choose gave {move!r}, which is not 0, 1 or 2")
    return int(move), brain.guessed, str(brain.reason() or "")[:40]


def describe(fault: BrainFault) -> str:
    name, error = fault.args
    if name in NAMES and isinstance(error, MemoryError):
        return f"{name} does not fit in this board's memory"
    from rps.own_brains import files

    if name not in NAMES:
        return files.describe(error, name)
    words = files.describe(error, name + ".py")  # It has a line if it is source, as classic is.
    return words if ".py, line " in words else f"{name} went wrong ({type(error).__name__})"
