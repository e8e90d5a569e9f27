"""Brains are loaded only when they are needed, and learn their rounds only then."""

from rps import Any, Callable
from rps.brain_runner import BrainFault, BrainRunner
from rps.brains import NAMES, Brain
from rps.game import events
from rps.game.records import Player
from rps.rules import unpack_round
from rps.save_format import PENDING_EVENTS, SHARED_STATE, STATE, History


class BrainCache:
    """This holds what each brain knows: as a loaded object, or as a saved state in bytes.

    Each brain also has a queue of pending events, which it has yet to learn. A brain's number is
    its index in `names`. Any method that runs a brain's code may raise BrainFault.
    """

    def __init__(self, history: History, runner: BrainRunner) -> None:
        self.history, self.runner = history, runner
        self.names: list[str] = list(NAMES)
        self.to_relearn = b""  # The numbers of the brains that have forgotten the present player.
        self.warnings: list[str] = []  # Sentences for the player, of what a brain has lost.
        self.loaded: dict[int, Brain] = {}
        # What has changed since the snapshot: states by their section's tag, and the rest by brain.
        self.states: dict[int, bytes] = {}
        self.queues: dict[int, bytearray] = {}
        self.forgotten: set[int] = set()

    def name(self, number: int) -> str:
        """A player who has picked no brain has a number that is beyond the list."""
        return self.names[number] if number < len(self.names) else f"number {number}"

    def can_play(self, number: int) -> bool:
        return self.runner.can_run(self.name(number), self.history)

    def saved(self, kind: int, number: int) -> bytes:
        """A brain's latest STATE, SHARED_STATE or PENDING_EVENTS in bytes, if it has any."""
        if kind + number in self.states:
            return self.states[kind + number]
        return b"" if number in self.forgotten else self.history.section(kind + number)

    # Loading and calling.

    def load(self, number: int, may_reset: bool = True) -> Brain:
        """A brain that refuses its saved state starts afresh, or else raises BrainFault."""
        if number not in self.loaded:
            self.loaded[number] = self._run(number, lambda: self._create(number, may_reset))
            for kind in (STATE, SHARED_STATE):  # The brain now holds these, and they can be big.
                self.states.pop(kind + number, None)
        return self.loaded[number]

    def call(self, number: int, work: "Callable[[Brain], Any]") -> "Any":
        """Load the brain, and return `work(brain)`."""
        brain = self.load(number)
        return self._run(number, lambda: work(brain))

    def _create(self, number: int, may_reset: bool) -> Brain:
        name = self.name(number)
        # The states are copied out first, while the brain's code has yet to fragment the heap.
        state, shared = self.saved(STATE, number), self.saved(SHARED_STATE, number)
        brain = self.runner.create(name)
        for kind, load, content in (
            (STATE, brain.load, state),
            (SHARED_STATE, brain.load_shared, shared),
        ):
            if not self.runner.restore(name, load, content):
                if not may_reset:
                    raise ValueError("it cannot read its save")
                self.warnings.append(f"{name} could not read its save, and starts afresh.")
                self.states.pop(kind + number, None)
                self.history.set_section(kind + number, b"")
                return self._create(number, may_reset)
        return brain

    def _run(self, number: int, work: "Callable[[], Any]") -> "Any":
        try:
            return self.runner.run(self.name(number), self.history, work)
        except BrainFault:
            self.loaded.pop(number, None)  # A brain that has failed may be half changed.
            raise

    # Learning.

    def pending(self, number: int) -> bytearray:
        """The brain's queue. A slow brain needs seconds for a whole journal, so events wait."""
        if number not in self.queues:
            self.queues[number] = bytearray(self.saved(PENDING_EVENTS, number))
        return self.queues[number]

    def is_behind(self, number: int) -> bool:
        """Is more pending than one round, and the events that end a match and start the next?"""
        return len(self.pending(number)) > 4

    def learn_one_round(self, number: int) -> None:
        self.call(number, lambda brain: teach_one_round(brain, self.pending(number)))

    def catch_up(self, number: int) -> "Any":
        """Return the brain, once it has learned all of its pending events."""
        while self.pending(number):
            self.learn_one_round(number)
        return self.load(number)

    def relearn(self, player: Player) -> None:
        """If the player's brain has forgotten them, queue their recent rounds for it."""
        if player.brain in list(self.to_relearn):
            self.to_relearn = self.to_relearn.replace(bytes((player.brain,)), b"")
            self.pending(player.brain).extend(player.recent)

    # Unloading.

    def keep_state(self, number: int, catch_up: bool = False) -> None:
        """Dump a loaded brain into `states`. A bug in it costs only its rounds since the last."""
        try:
            if catch_up:
                self.catch_up(number)
            if number in self.loaded:
                state, shared = self.call(number, _dump)
                self.states[STATE + number], self.states[SHARED_STATE + number] = state, shared
        except BrainFault as fault:
            if not fault.is_bug():
                raise  # The game is then rebuilt from its journal, so the brain loses nothing.
            self.queues[number] = bytearray()
            self.warnings.append(fault.describe() + ". It forgets its latest rounds.")

    def unload_all(self, even_if_it_forgets: bool = False) -> None:
        """Free the brains' RAM. One that dumps nothing stays, or it would forget everything."""
        for number in list(self.loaded):
            self.keep_state(number)
            if even_if_it_forgets or self.states.get(STATE + number):
                self.loaded.pop(number, None)

    def forget(self, number: int) -> None:
        """Discard all that the brain knows, and all that it had yet to learn."""
        self.forgotten.add(number)
        self.queues.pop(number, None)
        self.loaded.pop(number, None)
        for kind in (STATE, SHARED_STATE):
            self.states.pop(kind + number, None)

    def rebase(self, history: History, playing: int) -> None:
        """Switch to a snapshot that has just been taken, and drop the changes that it includes."""
        state = self.states.get(STATE + playing)
        self.queues = {playing: self.pending(playing)}
        self.history, self.forgotten, self.states = history, set(), {}
        # If the snapshot had no room for the playing brain's state, that stays here in RAM.
        if state and playing not in self.loaded and not self.saved(STATE, playing):
            self.states[STATE + playing] = state


def teach_one_round(brain: Brain, queue: bytearray) -> None:
    """Take events from the front of the queue, up to but not including its second round."""
    has_had_a_round = False
    while queue and not (has_had_a_round and queue[0] <= events.LAST_ROUND):
        event = queue[0]
        if event <= events.LAST_ROUND:
            brain.observe(*unpack_round(event))
            has_had_a_round = True
        elif event == events.BRAIN_STARTS_MATCH:
            brain.start_match()
        elif event in (events.MACHINE_LOST, events.MACHINE_WON):
            brain.end_match(event == events.MACHINE_WON)
        elif event == events.NEW_PLAYER:
            brain.forget_player()
        elif event in events.PRACTICE_ORDERS:
            brain.control_practice(event - events.START_PRACTICE)
        else:
            brain.follow_plan(event - events.PLAN)
        queue[:1] = b""


def _dump(brain: Brain) -> "tuple[bytes, bytes]":
    state = brain.dump()
    if not isinstance(state, (bytes, bytearray)):
        raise TypeError("dump did not give bytes")
    return bytes(state), bytes(brain.dump_shared())
