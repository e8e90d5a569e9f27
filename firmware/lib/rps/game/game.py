"""The game: what a player can change, and what each event does.

Every change is noted in the journal and then applied. A snapshot and the events since give the
same game again, which is how it survives a power cut or a crash.
"""

from micropython import const

from rps import Any, Callable
from rps.brains import NAMES, Brain, _keeps_counts, _practises, installed
from rps.game import events
from rps.game.keepers import Keepers
from rps.game.match import TARGETS, Match
from rps.game.totals import MATCHES_LOST, MATCHES_WON, Totals
from rps.loader import load
from rps.rules import LOSS, outcome, pack_round, unpack_round
from rps.save import save_format

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.brains.actuary.practice import Practice

NOT_PICKED = 255
MUTED, LEARNING_VIEW, TARGET_PICKED = 0, 1, 2  # Places in `Game.settings`.
# This one is the game log's. It is 1 to 3 while a write is under way, and else 0. UNTRACED is
# added if the rounds that the log lacks are not the ones that this player's match holds.
LOG_STATE, UNTRACED = 3, 4
_IS_LOST = [outcome(*unpack_round(both)) == LOSS for both in range(9)]


class Game:
    """`folder` holds the brains that are files. `_guard(game, name)` gives one a time limit."""

    move: "int | None"  # The machine's next move, once `think` has fixed it.
    guessed: "bool | None"

    def __init__(
        self, randrange: "Callable[[int], int]", folder: "str | None" = None, _guard: "Any" = None
    ) -> None:
        self.randrange, self.folder, self._guard = randrange, folder, _guard
        self.history = save_format.History({}, bytearray())
        self.match = Match()
        self.totals = Totals()
        self.keepers = Keepers(self)
        self.settings = bytearray(events.SETTINGS)
        self.brain = 0  # The number of the one that is playing.
        self.picked = NOT_PICKED  # The number of the one last picked in the menu.
        # The players, whom _players.py looks after.
        self._names = [""] * 5  # By seat. The guest has none.
        self._seat = self._spelling = 0
        self._resting: dict[int, Any] = {}  # Those who have moved since the last snapshot.
        self._to_relearn = b""  # The numbers of the brains that have forgotten this player.
        self._was_forecast = False  # The round that was last played.
        # Called before a match is left, which is the game log's last chance to see it.
        self._leaving: Callable[[], None] = lambda: None
        self._withdraw_move()

    @property
    def brain_name(self) -> str:
        return self.keepers.name(self.brain)

    @property
    def player_name(self) -> str:
        """Empty for the guest."""
        return self._names[self._seat]

    @property
    def is_watched(self) -> bool:
        """Is the player looking at the brain's counts, in place of the hands?"""
        return bool(self.settings[LEARNING_VIEW]) and _keeps_counts(self.brain_name)

    def picked_name(self) -> "str | None":
        """The brain last picked in the menu, if it is still installed."""
        name = self.keepers.name(self.picked)
        return name if name in NAMES or name in installed(self.folder) else None

    # Thinking. None of it takes a move of the player's, so it cannot cheat.

    def think(self) -> None:
        """Learn one round, and choose."""
        keeper = self.keepers.open(self.brain)
        if keeper.unlearned:
            keeper.learn_one()
        if not keeper.unlearned:
            self.move, self.guessed, self.reason = keeper.choose()
            self.thinking = False
        elif self.move is None:
            self.move, self.guessed, self.reason = self.randrange(3), True, "I am still waking up"

    def wake_up(self) -> None:
        """Load the brain now, so that the next round need not wait for it."""
        self.keepers.open(self.brain).wake()

    def wake_brain(self) -> "Brain":
        """The one that is playing, with all its rounds learned."""
        return self.keepers.open(self.brain).catch_up()

    def wake_practice(self) -> "Practice":
        brain: Any = self.keepers._open_one(_practises).catch_up()
        return brain.practice  # type: ignore[no-any-return]

    def wake_present_practice(self) -> "Practice | None":
        """None unless the brain that is playing is the one that practises."""
        return self.wake_practice() if _practises(self.brain_name) else None

    def sample_move(self) -> int:
        """A choice that is only for show, and leaves `move` as it is."""
        self.wake_brain()
        return self.keepers.open(self.brain).choose()[0]

    def _withdraw_move(self) -> None:
        self.move = self.guessed = None
        self.reason = ""
        self.thinking = True

    # Changes.

    def play(self, player_move: int, machine_move: int) -> None:
        if self.match.over:
            raise ValueError("the match is over: start a new one")
        if player_move not in (0, 1, 2) or machine_move not in (0, 1, 2):
            raise ValueError("a move must be 0, 1 or 2")
        self._was_forecast = self.guessed is not None and not self.guessed
        self._was_forecast &= machine_move == self.move
        self.record(pack_round(player_move, machine_move) + events.FORECAST * self._was_forecast)

    def new_match(self, event: int = events.NEW_MATCH) -> None:
        """Record an event that starts a match, and tell the brain."""
        self._leaving()
        self.record(event)
        self.record(events.BRAIN_STARTS_MATCH)
        if _practises(self.brain_name):
            plan = self.wake_brain().plan_match()  # type: ignore[attr-defined]
            if plan is not None:
                self.record(events.PLAN + plan)

    def use_brain(self, number: int) -> None:
        if number != self.brain:
            self.keepers.put_away()
            self.new_match(events.USE_BRAIN + number)

    def pick_brain(self, number: int) -> None:
        self.use_brain(number)
        if number != self.picked:
            self.record(events.PICK_BRAIN + number)

    def set_target(self, target: int) -> None:
        if target != self.match.target:
            self.new_match(events.TARGET + TARGETS.index(target))

    def pick_target(self, target: int) -> None:
        self.set_target(target)
        self.change_setting(TARGET_PICKED, 1)

    def suggest_target(self, target: int) -> None:
        if not self.settings[TARGET_PICKED]:
            self.set_target(target)

    def change_setting(self, setting: int, value: int) -> None:
        if value != self.settings[setting]:
            self.record(events.SETTING + events.SETTING_VALUES * setting + value)

    def enrol(self, name: str) -> int:
        """That brain's number. One that is new to this save is given one."""
        keepers = self.keepers
        if name not in keepers.names:
            if len(keepers.names) < events.BRAINS:
                keepers.names.append(name)
            else:
                self._replace_least_played(name)
            self.amend(save_format.BRAIN_NAMES, save_format.pack_names(keepers.names))
        return keepers.names.index(name)

    def _replace_least_played(self, name: str) -> None:
        names, rows = self.keepers.names, self.totals.all_time
        _, number = min(
            (sum(rows.get(number, ())), number)
            for number in range(events.BRAINS)
            if names[number] not in NAMES and number not in (self.brain, self.picked)
        )
        self.keepers.troubles.append(f"I had to forget {names[number]}, to make room for {name}.")
        self.record(events.FORGET_BRAIN + number)
        names[number] = name

    def _note_logged(self, event: int = events.LOGGED) -> None:
        """The log's events change nothing that a brain knows, so the machine's move stands."""
        self.history.journal.append(event)
        self._apply(event)

    def amend(self, tag: int, content: bytes) -> None:
        """A change that no event describes goes straight into the snapshot."""
        self.history = self.history.amended(tag, content)

    # Events.

    def record(self, event: int) -> None:
        self.history.journal.append(event)
        self.replay(self.history.journal[-1:])
        self._withdraw_move()

    def replay(self, journal: bytearray) -> None:
        """Rounds are applied in runs, which is much quicker at power-on."""
        rounds, match = bytearray(), self.match
        last_round, forecast = events.LAST_ROUND, events.FORECAST
        for event in journal:
            if event <= last_round:
                rounds.append(event)
            elif 0 <= event - forecast <= last_round:
                rounds.append(event - forecast)
                match.forecasts += 1
                match.foreseen += _IS_LOST[event - forecast]
            else:
                self._apply_rounds(rounds)
                rounds = bytearray()
                self._apply(event)
        self._apply_rounds(rounds)

    def _apply_rounds(self, rounds: bytearray) -> None:
        if not rounds:
            return
        match, unlearned = self.match, self.keepers.open(self.brain).unlearned
        unlearned.extend(rounds)
        match.add(self.totals.add_rounds(self.brain, rounds))
        if match.over:  # Only a run's last round can end a match: a new one takes an event.
            self.totals.add(self.brain, MATCHES_LOST if match.machine_leads else MATCHES_WON)
            unlearned.append(events.MACHINE_WON if match.machine_leads else events.MACHINE_LOST)

    def _apply(self, event: int) -> None:
        """An event from a later release does nothing."""
        kind, number = events.decode(event)
        if kind == events.BRAIN_STARTS_MATCH:
            self.keepers.open(self.brain).unlearned.append(event)
        elif kind in events.OF_PRACTICE:
            self.keepers._open_one(_practises).unlearned.append(event)
        elif kind == events.USE_BRAIN:
            self.brain = number
        elif kind == events.PICK_BRAIN:
            self.picked = number
        elif kind == events.TARGET:
            self.match.target = TARGETS[number]
        elif kind == events.SETTING:
            self.settings[number // events.SETTING_VALUES] = number % events.SETTING_VALUES
        elif kind == events.NEW_PLAYER:
            self.keepers.forget_player()
            self.totals.forget_player()
            self._to_relearn = b""
        elif kind == events.LOGGED:
            self.totals._logged, self.settings[LOG_STATE] = self.totals.rounds, 0
        elif kind == events.FORGET_BRAIN:
            self.keepers.forget(number)
            for rows in (self.totals.all_time, self.totals.this_player):
                rows.pop(number, None)
        if kind in events.OF_PLAYERS or (kind == events.FORGET_BRAIN and any(self._names)):
            load("rps.game.players").apply(self, kind, number)
        if kind in events.STARTING_A_MATCH:
            self.match.reset()
            self.settings[LOG_STATE] = 0
        elif kind == events.CHANGE_PLAYER and self.totals._logged is not None:
            is_behind = self.totals._logged != self.totals.rounds
            self.settings[LOG_STATE] = UNTRACED if is_behind and self.match.rounds else 0
        self._relearn()

    def _relearn(self) -> None:
        """A brain that has forgotten the player hears their last rounds once it is playing."""
        if self._to_relearn and self.brain in list(self._to_relearn):
            self._to_relearn = self._to_relearn.replace(bytes((self.brain,)), b"")
            self.keepers.open(self.brain).unlearned.extend(self.totals.recent)
