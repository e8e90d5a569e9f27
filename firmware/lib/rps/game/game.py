"""The game: what a player can change, and what each event does.

Every change is noted in the journal and then applied. A snapshot and the events since give the
same game again, which is how it survives a power cut or a crash.
"""

from micropython import const

from rps import Any, Callable
from rps.brains import COUNTING, NAMES, PRACTISING
from rps.game import events
from rps.game.keeper import Keeper
from rps.game.match import TARGETS, Match
from rps.game.player import Player
from rps.game.totals import Totals, add_row
from rps.rules import LOSS, outcome, pack_round, unpack_round

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rps.brains.actuary.practice import Practice
    from rps.game.backlog import Backlog
    from rps.game.history import History

GUEST = 0  # A seat. Named players have 1 to 4.
MUTED, LEARNING_VIEW, TARGET_PICKED = 0, 1, 2  # Places in `Game.settings`.
_IS_LOST = [outcome(*unpack_round(both)) == LOSS for both in range(9)]


class Game:
    """One player is in the seat, and the others rest. `folder` and `guard` are the keeper's."""

    move: "int | None"  # The machine's next move, once `think` has fixed it.
    guessed: "bool | None"

    def __init__(
        self,
        history: "History",
        randrange: "Callable[[int], int]",
        folder: "str | None" = None,
        guard: "Callable[[str], Any] | None" = None,
    ) -> None:
        self.history, self._randrange = history, randrange
        self.keeper = Keeper(history, randrange, folder, guard)
        self.totals = Totals()
        self.settings = bytearray(events.SETTINGS)
        self.player, self.seat = Player(Match()), GUEST
        self.names = [""] * 5  # By seat. The guest has none.
        # Who rests in each seat that has changed since the snapshot. The rest stay packed in it.
        self.moved: dict[int, Player | None] = {}
        self._spelling = 0  # The last six SPELL events.
        self.was_forecast = False  # The round that was last played.
        self.backlog: Backlog | None = None  # The rounds that the game log lacks, if any.
        self._withdraw_move()

    @property
    def match(self) -> Match:
        return self.player.match

    @property
    def brain_name(self) -> str:
        return self.keeper.name(self.player.brain)

    @property
    def player_name(self) -> str:
        """Empty for the guest."""
        return self.names[self.seat]

    @property
    def is_watched(self) -> bool:
        """Is the player looking at the brain's counts, in place of the hands?"""
        return bool(self.settings[LEARNING_VIEW]) and self.brain_name == COUNTING

    def picked_name(self) -> "str | None":
        """The brain last picked in the menu, if it is still installed."""
        name = self.keeper.name(self.player.picked)
        return name if name in NAMES or name in self.keeper.on_offer() else None

    def player_in(self, seat: int) -> "Player | None":
        """None if nobody has sat there yet."""
        if seat == self.seat:
            return self.player
        return self.moved[seat] if seat in self.moved else self.history.resting_player(seat)

    # Thinking. None of it takes a move of the player's, so it cannot cheat.

    def think(self) -> None:
        """Learn one round, and choose."""
        keeper, brain = self.keeper, self.player.brain
        unlearned = keeper.unlearned(brain)
        if unlearned:
            keeper.learn_one(brain)
        if not unlearned:
            self.move, self.guessed, self.reason = keeper.choose(brain)
            self.thinking = False
        elif self.move is None:
            self.move, self.guessed, self.reason = self._randrange(3), True, "I am still waking up"

    def is_behind(self) -> bool:
        return self.keeper.is_behind(self.player.brain)

    def wake_brain(self) -> "Any":
        """The one that is playing, with all its rounds learned."""
        return self.keeper.catch_up(self.player.brain)

    def wake_practice(self) -> "Practice":
        practice: Practice = self.keeper.catch_up(self.enrol(PRACTISING)).practice
        return practice

    def wake_present_practice(self) -> "Practice | None":
        """None unless the brain that is playing is the one that practises."""
        return self.wake_practice() if self.brain_name == PRACTISING else None

    def sample_move(self) -> int:
        """A choice that is only for show, and leaves `move` as it is."""
        self.wake_brain()
        return self.keeper.choose(self.player.brain)[0]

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
        expected = self.guessed is not None and not self.guessed
        self.was_forecast = expected and machine_move == self.move
        self.record(pack_round(player_move, machine_move) + events.FORECAST * self.was_forecast)

    def new_match(self, event: int = events.NEW_MATCH) -> None:
        """Record an event that starts a match, and tell the brain."""
        self.record(event)
        self.record(events.BRAIN_STARTS_MATCH)
        if self.brain_name == PRACTISING:
            plan = self.wake_brain().plan_match()
            if plan is not None:
                self.record(events.PLAN + plan)

    def use_brain(self, number: int) -> None:
        if number != self.player.brain:
            self.keeper.put_away(even_if_it_forgets=True)
            self.new_match(events.USE_BRAIN + number)

    def pick_brain(self, number: int) -> None:
        self.use_brain(number)
        if number != self.player.picked:
            self.record(events.PICK_BRAIN + number)

    def set_target(self, target: int) -> None:
        if target != self.match.target:
            self.new_match(events.TARGET + TARGETS.index(target))

    def pick_target(self, target: int) -> None:
        self.set_target(target)
        self.change_setting(TARGET_PICKED, 1)

    def suggest_target(self, usual: int, for_now: "int | None" = None) -> None:
        """A length that was picked in the menu wins over `usual`, and waits out `for_now`."""
        picked = self.settings[TARGET_PICKED]  # From 2 up, it is the place of one that waits.
        if picked:
            usual = TARGETS[picked - 2] if picked > 1 else self.match.target
        if picked and for_now:
            self.change_setting(TARGET_PICKED, 2 + TARGETS.index(usual))
        self.set_target(for_now or usual)
        if picked and not for_now:
            self.change_setting(TARGET_PICKED, 1)

    def change_setting(self, setting: int, value: int) -> None:
        if value != self.settings[setting]:
            self.record(events.SETTING + events.SETTING_VALUES * setting + value)

    def enrol(self, name: str) -> int:
        """That brain's number. One that is new to this save is given one."""
        names = self.keeper.names
        if name not in names:
            if len(names) < events.BRAINS:
                names.append(name)
            else:
                self._replace_least_played(name)
            self.history.name_brains(names)
        return names.index(name)

    def _replace_least_played(self, name: str) -> None:
        names, rows, player = self.keeper.names, self.totals.all_time, self.player
        _, number = min(
            (sum(rows.get(number, ())), number)
            for number in range(events.BRAINS)
            if names[number] not in NAMES and number not in (player.brain, player.picked)
        )
        self.keeper.troubles.append(f"I had to forget {names[number]}, to make room for {name}.")
        self.record(events.FORGET_BRAIN + number)
        names[number] = name

    def note_logged(self) -> None:
        """This changes nothing that a brain knows, so the machine's move stands."""
        self.history.journal.append(events.LOGGED)
        self._apply(events.LOGGED)

    def start_from(self, history: "History") -> None:
        """Go on from a snapshot that has just been taken of this game."""
        self.history, self.moved = history, {}
        self.keeper.unpack_from(history, self.player.brain)

    # Events.

    def record(self, event: int) -> None:
        self.history.journal.append(event)
        self.replay(self.history.journal[-1:])
        self._withdraw_move()

    def replay(self, journal: bytearray) -> None:
        """Rounds are applied in runs, which is much quicker at power-on."""
        rounds, forecasts, foreseen = bytearray(), 0, 0
        last_round, forecast = events.LAST_ROUND, events.FORECAST
        for event in journal:
            if event <= last_round:
                rounds.append(event)
            elif 0 <= event - forecast <= last_round:
                rounds.append(event - forecast)
                forecasts += 1
                foreseen += _IS_LOST[event - forecast]
            else:
                self._apply_rounds(rounds, forecasts, foreseen)
                rounds, forecasts, foreseen = bytearray(), 0, 0
                self._apply(event)
        self._apply_rounds(rounds, forecasts, foreseen)

    def _apply_rounds(self, rounds: bytearray, forecasts: int, foreseen: int) -> None:
        if not rounds:
            return
        player, totals = self.player, self.totals
        match, unlearned = player.match, self.keeper.unlearned(player.brain)
        unlearned.extend(rounds)
        row = player.add_rounds(rounds)
        match.add(row, forecasts, foreseen)
        if match.over:  # Only a run's last round can end a match: a new one takes an event.
            row += [not match.machine_leads, match.machine_leads]
            unlearned.append(events.MACHINE_WON if match.machine_leads else events.MACHINE_LOST)
        add_row(player.record, player.brain, row)
        add_row(totals.all_time, player.brain, row)
        totals.rounds += len(rounds)
        if self.settings[events.LOGGING]:
            self.add_to_backlog(rounds)

    def add_to_backlog(self, rounds: bytearray) -> None:
        if not self.backlog:
            from rps.game.backlog import Backlog

            self.backlog = Backlog()
        guests = self.totals.earlier_players
        self.backlog.add(rounds, self.player, self.player_name, guests, self.brain_name)

    def _apply(self, event: int) -> None:
        """An event from a later release does nothing."""
        kind, number = events.decode(event)
        player, keeper = self.player, self.keeper
        if kind in events.STARTING_A_MATCH:
            player.match = Match(TARGETS[number] if kind == events.TARGET else player.match.target)
        if kind == events.BRAIN_STARTS_MATCH:
            keeper.unlearned(player.brain).append(event)
        elif kind in events.OF_PRACTICE:
            keeper.unlearned(keeper.names.index(PRACTISING)).append(event)
        elif kind == events.USE_BRAIN:
            player.brain = number
        elif kind == events.PICK_BRAIN:
            player.picked = number
        elif kind == events.SETTING:
            self.settings[number // events.SETTING_VALUES] = number % events.SETTING_VALUES
        elif kind == events.LOGGED:
            self.backlog, self.settings[events.LOGGING] = None, 1
        elif kind == events.FORGET_BRAIN:
            self._forget_brain(number)
        elif kind == events.NEW_PLAYER:
            if player.recent:
                self.totals.add_visit(player.record)
            self.player = player.successor()
            keeper.meet(self.player)
        elif kind == events.CHANGE_PLAYER and number != self.seat:
            self._change_seat(number)
        elif kind == events.SPELL:
            self._spelling = self._spelling % 8**5 * 8 + number
        elif kind == events.NAME_PLAYER:
            letters = [events.NAME_LETTERS[self._spelling >> shift & 63] for shift in (12, 6, 0)]
            self.names[number + 1] = "".join(letters).strip()
        elif kind == events.REMOVE_PLAYER:
            self.names[number + 1], self.moved[number + 1] = "", None
        elif kind == events.KEEP_GUEST:
            self.totals.add_visit(player.record)
            self.seat = number + 1
            self.moved[GUEST] = self.moved[self.seat] = None
        keeper.relearn(self.player)

    def _change_seat(self, seat: int) -> None:
        newcomer = self.player_in(seat) or self.player.successor()
        self.keeper.hand_counts_to(self.player)
        self.moved[self.seat], self.moved[seat] = self.player, None
        self.player, self.seat = newcomer, seat
        self.keeper.meet(newcomer)

    def _forget_brain(self, number: int) -> None:
        self.keeper.forget(number)
        self.totals.all_time.pop(number, None)
        for seat in range(len(self.names)):
            if player := self.player_in(seat):
                player.forget_brain(number)
                self.moved[seat] = None if seat == self.seat else player
