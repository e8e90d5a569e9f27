"""This module turns three bouncing switches into presses, taps and holds.

A Debouncer sees a pin only when asked, and the loop cannot ask while it draws. So `keypad`
records every edge in the background, and the record is played to the debouncers afterwards.
"""

import adafruit_debouncer
import digitalio
import keypad
import microcontroller
from adafruit_ticks import ticks_diff, ticks_ms
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from microcontroller import Pin

# Gestures. Each PRESS ends, before the next, in a TAP, a HOLD or a CANCEL (buttons held together).
PRESS, TAP, HOLD, CANCEL, STUCK = 0, 1, 2, 3, 4
OWNER = 5  # Rock and scissors, held together: it opens the menu of an exhibit.
HOLD_MS = 700
OWNER_MS = 3000
_STUCK_MS = const(8000)
_LULL_MS = const(150)  # Longer than the gap between fast taps.
# A finger that rolls across the buttons has two down for a moment, and means a tap on each.
_LEAST_LEAD_MS = const(15)  # Presses that are closer than this were made together.
_MOST_OVERLAP_MS = const(70)  # A slow roll's 60 ms, and some bounce.
_CHARGE_US = const(20_000)  # A capacitor across a switch looks like a press until it is full.


def _take(events: "keypad.EventQueue", event: "keypad.Event") -> bool:
    """Read one event with interrupts off, since one that arrives in mid-read corrupts the queue."""
    microcontroller.disable_interrupts()
    taken = events.get_into(event)  # No branch and no allocation, so nothing can be raised here.
    microcontroller.enable_interrupts()
    return taken


def _conducts(pin: "Pin", high: bool, pull: bool) -> bool:
    """Read a pin directly, since `keypad` says nothing of a switch that starts out closed."""
    wire = digitalio.DigitalInOut(pin)
    wire.switch_to_input((digitalio.Pull.DOWN if high else digitalio.Pull.UP) if pull else None)
    if wire.value == high:
        microcontroller.delay_us(_CHARGE_US)
    conducts = wire.value == high
    wire.deinit()
    return conducts


class Buttons:
    """This reads the three buttons, and `poll` adds what they have done to `gestures`.

    For each button, `high` says whether its pin is high while the switch conducts, and `closed`
    whether the switch conducts at rest.
    """

    def __init__(
        self,
        pins: "Sequence[Pin]",
        high: "Sequence[bool]",
        pull: bool,
        debounce_ms: int,
        closed: "Sequence[bool]" = (False, False, False),
    ) -> None:
        self.gestures: list[tuple[int, int]] = []  # (gesture, button), for the caller to take.
        self._closed = closed
        self._levels = [_conducts(pins[at], high[at], pull) != closed[at] for at in range(3)]
        self.held_at_start = [button for button in range(3) if self._levels[button]]
        self._never_up = list(self.held_at_start)  # These buttons make no gesture but STUCK.
        self._started = self._replay_time = ticks_ms()
        self._replay_clock = lambda: self._replay_time
        interval = (debounce_ms + 0.5) / 1000  # The library rounds down.
        self._debouncers = [
            adafruit_debouncer.Debouncer(lambda down=down: down, interval) for down in self._levels
        ]
        self._edge_times = [0] * 3
        self._bouncing: list[int] = []  # Buttons yet to settle, in the order of their edges.
        self._down: dict[int, int] = {}  # When each button went down, unless it is stuck.
        self._tappers: list[int] = []  # Presses that may yet be taps. The first has had its PRESS.
        self._both_ends_since: int | None = None  # When rock and scissors were both pressed.
        self._last_edge_at = self._started

        self._scanners = []
        try:
            for level in set(high):  # A scanner has one polarity.
                members = [button for button in range(3) if high[button] == level]
                keys = keypad.Keys(
                    [pins[button] for button in members],
                    value_when_pressed=level,
                    pull=pull,
                    interval=0.001,
                    max_events=128,
                )
                self._scanners.append((keys, members))
        except (ValueError, TypeError):
            for keys, _ in self._scanners:
                keys.deinit()
            raise

    @property
    def busy(self) -> bool:
        return bool(self._down or self._bouncing)

    def poll(self) -> None:
        now = ticks_ms()
        for time, button, level in self._edges(now):
            self._advance(time)
            self._levels[button] = level
            self._edge_times[button] = self._last_edge_at = time
            if button in self._bouncing:
                self._bouncing.remove(button)
            if self._update(button, time).value != level:
                self._bouncing.append(button)
        if self.busy:
            self._advance(now)
        elif self._never_up and ticks_diff(now, self._started) >= _STUCK_MS:
            self.gestures.append((STUCK, self._never_up.pop(0)))

    def await_press_or_lull(self) -> None:
        """Wait for a safe moment to erase flash, during which a short tap would go unseen.

        A press that has begun has been seen. And once the buttons have been still for longer than
        the gap between fast taps, none is likely just now.
        """
        self.poll()
        while not self._down and 0 <= ticks_diff(ticks_ms(), self._last_edge_at) < _LULL_MS:
            microcontroller.delay_us(1000)
            self.poll()

    def _update(self, button: int, time: int) -> adafruit_debouncer.Debouncer:
        """A debouncer must go by when an edge happened, so its clock is ours for this one call."""
        debouncer, clock = self._debouncers[button], adafruit_debouncer.ticks_ms
        self._replay_time = time
        adafruit_debouncer.ticks_ms = self._replay_clock
        try:
            debouncer.update(self._levels[button])
        finally:
            adafruit_debouncer.ticks_ms = clock
        return debouncer

    def _edges(self, now: int) -> "Sequence[tuple[int, int, bool]]":
        """Each recorded edge as its time, its button and whether that is down, the oldest first."""
        edges: list[tuple[int, int, int, int, bool]] | None = None
        for keys, members in self._scanners:
            events = keys.events
            if not events:
                continue
            edges = edges or []
            overflowed = events.overflowed
            event = keypad.Event()
            while _take(events, event):
                age, button = ticks_diff(event.timestamp, now), members[event.key_number]
                level = event.pressed != self._closed[button]
                # The edge's index in the list breaks ties, since sorting on a board is not stable.
                edges.append((age, len(edges), event.timestamp, button, level))
            if overflowed:  # Edges are missing: release these buttons and read them afresh.
                for button in members:  # A comprehension's closure would cost RAM at every poll.
                    edges.append((0, len(edges), now, button, False))
                microcontroller.disable_interrupts()
                events.clear()
                keys.reset()
                microcontroller.enable_interrupts()
        return [edge[2:] for edge in sorted(edges)] if edges else ()

    def _advance(self, time: int) -> None:
        """Make the gestures that are due by `time`: settled edges, holds, and stuck buttons."""
        while self._bouncing:  # While the first has not settled, no later one can have.
            button = self._bouncing[0]
            debouncer = self._update(button, time)
            if debouncer.rose:
                self._pressed(button)
            elif debouncer.fell:
                self._released(button)
            else:
                break
            self._bouncing.pop(0)
        if (
            self._both_ends_since is not None
            and ticks_diff(time, self._both_ends_since) >= OWNER_MS
        ):
            self._both_ends_since = None
            self.gestures.append((OWNER, 0))
        for button, since in self._down.items():
            held = ticks_diff(time, since)
            if held >= HOLD_MS and button in self._tappers and self._levels[button]:
                self._end_press(HOLD if len(self._tappers) == 1 else CANCEL)
            if held >= _STUCK_MS:
                del self._down[button]
                self.gestures.append((STUCK, button))
                break

    def _pressed(self, button: int) -> None:
        time, tappers = self._edge_times[button], self._tappers
        if not self._down:
            tappers.append(button)
            self.gestures.append((PRESS, button))
        elif tappers and ticks_diff(time, self._down[tappers[-1]]) >= _LEAST_LEAD_MS:
            tappers.append(button)  # The next release will show whether this is a roll.
        else:
            self._end_press(CANCEL)
        self._down[button] = time
        self._both_ends_since = time if sorted(self._down) == [0, 2] else None

    def _released(self, button: int) -> None:
        time, tappers = self._edge_times[button], self._tappers
        if button in self._never_up:
            self._never_up.remove(button)
            return
        if tappers == [button]:
            self._end_press(TAP if ticks_diff(time, self._down[button]) < HOLD_MS else HOLD)
        elif button in tappers:
            second = tappers[1]
            overlap = ticks_diff(time, self._down[second])
            if button == tappers[0] and self._levels[second] and overlap <= _MOST_OVERLAP_MS:
                self.gestures += (TAP, tappers.pop(0)), (PRESS, second)
            else:
                self._end_press(CANCEL)
        self._down.pop(button, None)
        self._both_ends_since = None

    def _end_press(self, gesture: int) -> None:
        if self._tappers:
            self.gestures.append((gesture, self._tappers[0]))
            self._tappers.clear()
