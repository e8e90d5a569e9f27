"""The game is everything that a player can change, and each change is made by an event.

An event is added to the journal and then applied. A snapshot and the events since therefore give
the same game again, which is how it survives a power cut or a crash.
"""

from micropython import const

from rps import Any, Callable
from rps.brain_runner import BrainRunner
from rps.brains import COUNTING_BRAIN, NAMES, PRACTISING_BRAIN, Brain
from rps.game import events
from rps.game.brain_cache import BrainCache
from rps.game.records import NOT_PICKED, TARGETS, Match, Player, Totals, add_row
from rps.rules import LOSS, outcome, pack_round, unpack_round
from rps.save_format import BRAIN_NAMES, INACTIVE_PLAYER, History, pack_names

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.game.pending_log import PendingLog

GUEST = 0  # A seat is a player's slot in the save. Named players have seats 1 to 4.
# Indexes in `Game.settings`. WAITING_TARGET is explained in `set_starting_target`.
MUTED, LEARNING_VIEW, TARGET_PICKED, LOGGING, WAITING_TARGET, FILES_OFF = 0, 1, 2, 4, 5, 6
_IS_LOST = [outcome(*unpack_round(packed)) == LOSS for packed in range(9)]


class Game:
    """A game has up to five players, of whom one is active, and the brains that play them."""

    move: "int | None"  # The machine's next move, once `think` has fixed it.
    guessed: "bool | None"  # Was that move a guess? None if the brain does not say.

    def __init__(self, history: History, runner: BrainRunner) -> None:
        self.history = history
        self.brains = BrainCache(history, runner)
        self.totals = Totals()
        self.settings = bytearray(events.SETTINGS)
        self.player, self.seat = Player(Match()), GUEST
        self.names = [""] * 5  # By seat. The guest has none.
        # The inactive player in each seat that has changed since the snapshot, or None if it is now
        # empty or active. The players in the other seats stay packed in the snapshot.
        self.changed_seats: dict[int, Player | None] = {}
        self._spelling = 0  # The octal digits of the last six SPELL events.
        self.was_forecast = False  # Did the brain expect a move in the round last played?
        self.pending_log: PendingLog | None = None  # The rounds that the log's file lacks, if any.
        self._withdraw_move()

    @property
    def match(self) -> Match:
        return self.player.match

    @property
    def brain_name(self) -> str:
        return self.brains.name(self.player.brain)

    @property
    def player_name(self) -> str:
        """Empty for the guest."""
        return self.names[self.seat]

    @property
    def is_watched(self) -> bool:
        """Is the player looking at the brain's counts, in place of the hands?"""
        return bool(self.settings[LEARNING_VIEW]) and self.brain_name == COUNTING_BRAIN

    def picked_name(self) -> "str | None":
        """The brain last picked in the menu, if it is still installed."""
        name = self.brains.name(self.player.picked)
        return name if name in self.brains.runner.installed() else None

    def player_in(self, seat: int) -> "Player | None":
        """None if nobody has played in that seat yet."""
        if seat == self.seat:
            return self.player
        if seat in self.changed_seats:
            return self.changed_seats[seat]
        from rps.game.inactive_players import unpack

        packed = self.history.section(INACTIVE_PLAYER + seat)
        return unpack(packed) if packed else None

    # Thinking. None of these methods is given the player's move, so the machine cannot cheat.

    def think(self) -> None:
        """Let the brain learn one pending round, and choose its move if none is left.

        Until then `thinking` stays True and `move` is a guess, so that a tap never has to wait.
        """
        brains, number = self.brains, self.player.brain
        pending = brains.pending(number)
        if pending:
            brains.learn_one_round(number)
        if not pending:
            self._plan_match()
            self.move, self.guessed, self.reason, self.match_note = brains.call(number, _choose)
            self.thinking = False
        elif self.move is None:
            self.move = brains.runner.randrange(3)
            self.guessed, self.reason = True, "I am still waking up"

    def current_brain(self) -> "Any":
        """The brain that is playing, once it has learned every round and planned the match."""
        self.brains.catch_up(self.player.brain)
        self._plan_match()
        return self.brains.load(self.player.brain)

    def ask_brain(self, question: "Callable[[Brain], Any]") -> "Any":
        """Return `question(brain)` for the current brain. Raises BrainFault if that fails."""
        self.current_brain()
        return self.brains.call(self.player.brain, question)

    def sample_move(self) -> int:
        """A choice that is only for show, and leaves `move` as it is."""
        move: int = self.ask_brain(_choose)[0]
        return move

    def _plan_match(self) -> None:
        """A brain's plan may use chance, so it becomes an event, which a replay can repeat."""
        if self.match.needs_plan:
            self.match.needs_plan = False
            plan = self.brains.call(self.player.brain, lambda brain: brain.plan_match())
            if plan in range(events.FORGET_BRAIN - events.PLAN):
                self.record(events.PLAN + plan)
                self.brains.catch_up(self.player.brain)

    def _withdraw_move(self) -> None:
        """After a change, the brain must think again."""
        self.move = self.guessed = None
        self.reason = self.match_note = ""
        self.thinking = True

    # Changes.

    def play(self, player_move: int, machine_move: int) -> None:
        if self.match.over:
            raise ValueError("the match is over: start a new one")
        if player_move not in (0, 1, 2) or machine_move not in (0, 1, 2):
            raise ValueError("a move must be 0, 1 or 2")
        expected_a_move = self.guessed is not None and not self.guessed
        self.was_forecast = expected_a_move and machine_move == self.move
        self.record(pack_round(player_move, machine_move) + events.FORECAST * self.was_forecast)

    def new_match(self, event: int = events.NEW_MATCH) -> None:
        """Record one of the events that start a match, and have the brain told of the start."""
        self.record(event)
        self.record(events.BRAIN_STARTS_MATCH)

    def use_brain(self, number: int) -> None:
        """Start a match against another brain, until the next power-on."""
        if number != self.player.brain:
            self.brains.unload_all(even_if_it_forgets=True)
            self.new_match(events.USE_BRAIN + number)

    def pick_brain(self, number: int) -> None:
        """Use a brain, and also start with it from now on."""
        self.use_brain(number)
        if number != self.player.picked:
            self.record(events.PICK_BRAIN + number)

    def set_target(self, target: int) -> None:
        if target != self.match.target:
            self.new_match(events.TARGET + TARGETS.index(target))

    def pick_target(self, target: int) -> None:
        """Set the length of a match, and also start with it from now on."""
        self.set_target(target)
        self.change_setting(TARGET_PICKED, 1)
        self.change_setting(WAITING_TARGET, 0)

    def set_starting_target(self, usual: int, temporary: "int | None" = None) -> None:
        """Set the length of a match at power-on: `temporary`, the one picked, or else `usual`.

        While a temporary length is in use, WAITING_TARGET holds 1 + the index of the picked one.
        """
        if self.settings[TARGET_PICKED]:
            waiting = self.settings[WAITING_TARGET]
            usual = TARGETS[waiting - 1] if waiting else self.match.target
            if temporary:
                self.change_setting(WAITING_TARGET, 1 + TARGETS.index(usual))
        self.set_target(temporary or usual)
        if not temporary:
            self.change_setting(WAITING_TARGET, 0)

    def change_setting(self, index: int, value: int) -> None:
        if value != self.settings[index]:
            self.record(events.SETTING + events.SETTING_VALUES * index + value)

    def brain_number(self, name: str) -> int:
        """The number by which this save knows a brain. A new brain is given one."""
        names = self.brains.names
        if name not in names:
            if len(names) < events.BRAINS:
                names.append(name)
            else:
                self._replace_least_played(name)
            self.history.set_section(BRAIN_NAMES, pack_names(names))
        return names.index(name)

    def _replace_least_played(self, name: str) -> None:
        """Every number is taken, so a user's brain that is not in use gives its number up."""
        names, rows, player = self.brains.names, self.totals.all_time, self.player
        _, number = min(
            (sum(rows.get(number, ())), number)
            for number in range(events.BRAINS)
            if names[number] not in NAMES and number not in (player.brain, player.picked)
        )
        self.brains.warnings.append(f"I had to forget {names[number]}, to make room for {name}.")
        self.record(events.FORGET_BRAIN + number)
        names[number] = name

    def record_logged(self) -> None:
        """Record LOGGED. It changes nothing that a brain knows, so the machine's move stands."""
        self.history.journal.append(events.LOGGED)
        self._apply(events.LOGGED)

    def rebase(self, history: History) -> None:
        """Go on from a snapshot that has just been taken of this game."""
        self.history, self.changed_seats = history, {}
        self.brains.rebase(history, self.player.brain)

    # Events.

    def record(self, event: int) -> None:
        self.history.journal.append(event)
        self.replay(self.history.journal[-1:])
        self._withdraw_move()

    def replay(self, journal: bytearray) -> None:
        """Apply events. Rounds in a row are applied together, which is much quicker at power-on."""
        rounds, forecasts, right_forecasts = bytearray(), 0, 0
        last_round, forecast = events.LAST_ROUND, events.FORECAST
        for event in journal:
            if event <= last_round:
                rounds.append(event)
            elif 0 <= event - forecast <= last_round:
                rounds.append(event - forecast)
                forecasts += 1
                right_forecasts += _IS_LOST[event - forecast]
            else:
                self._apply_rounds(rounds, forecasts, right_forecasts)
                rounds, forecasts, right_forecasts = bytearray(), 0, 0
                self._apply(event)
        self._apply_rounds(rounds, forecasts, right_forecasts)

    def _apply_rounds(self, rounds: bytearray, forecasts: int, right_forecasts: int) -> None:
        """Only the last of them can end the match, since a new match takes another event."""
        if not rounds:
            return
        player, totals = self.player, self.totals
        match, pending = player.match, self.brains.pending(player.brain)
        pending.extend(rounds)
        row = player.add_rounds(rounds)
        match.add(row, forecasts, right_forecasts)
        if match.over:
            row += [not match.machine_leads, match.machine_leads]  # Matches won, and lost.
            pending.append(events.MACHINE_WON if match.machine_leads else events.MACHINE_LOST)
        add_row(player.record, player.brain, row)
        add_row(totals.all_time, player.brain, row)
        totals.rounds += len(rounds)
        if self.settings[LOGGING]:
            self.add_to_pending_log(rounds)

    def add_to_pending_log(self, rounds: bytearray) -> None:
        if not self.pending_log:
            from rps.game.pending_log import PendingLog

            self.pending_log = PendingLog()
        guests = self.totals.earlier_guests
        self.pending_log.add(rounds, self.player, self.player_name, guests, self.brain_name)

    def apply_setting(self, index: int, value: int) -> None:
        if index == TARGET_PICKED:  # Release 57a40c5 saved the sum of these two settings here.
            self.settings[WAITING_TARGET], value = max(value - 1, 0), min(value, 1)
        self.settings[index] = value

    def _apply(self, event: int) -> None:
        """Apply any event but a round. One that only a later release knows does nothing."""
        kind, number = events.decode(event)
        if kind in events.STARTING_A_MATCH:
            target = TARGETS[number] if kind == events.TARGET else self.match.target
            self.player.match = Match(target)
        if kind == events.SETTING:
            self.apply_setting(*divmod(number, events.SETTING_VALUES))
        elif kind == events.LOGGED:
            self.pending_log, self.settings[LOGGING] = None, 1
        self._apply_to_brains(kind, number)
        self._apply_to_players(kind, number)
        # The event may have paired the player with a brain that has forgotten them.
        self.brains.relearn(self.player)

    def _apply_to_brains(self, kind: int, number: int) -> None:
        player, brains = self.player, self.brains
        if kind in (events.BRAIN_STARTS_MATCH, events.PLAN):
            brains.pending(player.brain).append(kind + number)
            player.match.needs_plan = kind != events.PLAN
        elif kind in events.PRACTICE_ORDERS:
            # These start, stop or refuse the matches in which one brain tunes itself. The menu can
            # stop them while another brain is playing.
            brains.pending(brains.names.index(PRACTISING_BRAIN)).append(kind)
        elif kind == events.USE_BRAIN:
            player.brain = number
        elif kind == events.PICK_BRAIN:
            player.picked = number
        elif kind == events.FORGET_PICK:
            player.picked = NOT_PICKED
        elif kind == events.FORGET_BRAIN:
            self._forget_brain(number)

    def _apply_to_players(self, kind: int, number: int) -> None:
        if kind == events.NEW_PLAYER:
            if self.player.recent:
                self.totals.add_visit(self.player.record)
            self._activate(self.player.successor(), self.seat)
        elif kind == events.CHANGE_PLAYER and number != self.seat:
            self._activate(self.player_in(number) or self.player.successor(), number)
        elif kind == events.SPELL:
            self._spelling = self._spelling % 8**5 * 8 + number
        elif kind == events.NAME_PLAYER:
            letters = [events.NAME_LETTERS[self._spelling >> shift & 63] for shift in (12, 6, 0)]
            self.names[number + 1] = "".join(letters).strip()
        elif kind == events.REMOVE_PLAYER:
            self.names[number + 1], self.changed_seats[number + 1] = "", None
        elif kind == events.KEEP_GUEST:
            self.totals.add_visit(self.player.record)
            self.seat = number + 1
            self.changed_seats[GUEST] = self.changed_seats[self.seat] = None

    def _activate(self, newcomer: Player, seat: int) -> None:
        """The player so far becomes inactive, or is gone for good if the seat was theirs."""
        from rps.game import inactive_players

        if seat != self.seat:
            inactive_players.keep_memory(self.brains, self.player)
            self.changed_seats[self.seat], self.changed_seats[seat] = self.player, None
        self.player, self.seat = newcomer, seat
        inactive_players.introduce(self.brains, newcomer)

    def _forget_brain(self, number: int) -> None:
        self.brains.forget(number)
        self.totals.all_time.pop(number, None)
        for seat in range(len(self.names)):
            if player := self.player_in(seat):
                player.forget_brain(number)
                self.changed_seats[seat] = None if seat == self.seat else player


def _choose(brain: Brain) -> "tuple[int, bool | None, str, str]":
    """The brain's move, whether that is a guess, its reason, and its note on the match."""
    move = brain.choose()
    if move not in (0, 1, 2):
        raise ValueError(f"choose gave {move!r}, which is not 0, 1 or 2")
    return int(move), brain.guessed, str(brain.reason() or "")[:40], str(brain.match_note())
