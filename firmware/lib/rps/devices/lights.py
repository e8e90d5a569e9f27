"""One light shows the result of a round, and a row of them shows the race to the finish."""

import digitalio
from adafruit_ticks import ticks_diff, ticks_ms
from microcontroller import Pin
from micropython import const

from rps import Sequence
from rps.devices import Listener
from rps.game.game import Game
from rps.game.records import is_match_point
from rps.rules import LOSS, WIN, outcome

# No colour takes over a seventh of a pixel's 60 mA, so that a whole strip can run from USB.
_RESULTS = const((0x0C0C0C, 0x002000, 0x200000))  # A draw, a win and a loss, for the player.
_KEYS = const((0x200800, 0x002010, 0x100020))  # Rock, paper and scissors, as in the learning view.
_PLAYER_STEP, _MACHINE_STEP = 0x030200, 0x000203  # Amber and blue, at an eighth.
_FINISH = const(0x040404)
_GOLD = const(0x201400)
_STEADY_MS = const(340)  # Between changes, so that nothing flashes more than three times a second.
_CHEERS = const(6)  # Beats of flashing at match point, and at the end of a match.


class Pixels:
    """This drives a row of NeoPixels. `keys` says that the first three lie under the buttons.

    `order` is that of a pixel's bytes. A W at its end is a white LED, which stays dark.
    """

    def __init__(
        self,
        pin: Pin,
        count: int,
        power: "Pin | None" = None,
        keys: bool = False,
        order: str = "GRB",
    ) -> None:
        from neopixel_write import neopixel_write

        self.count, self.keys, self._write = count, keys, neopixel_write
        self._wire = digitalio.DigitalInOut(pin)
        self._wire.switch_to_output(False)
        self._strip_order = order
        self._bytes = bytearray(len(order) * count)
        if power:
            self._power = digitalio.DigitalInOut(power)
            self._power.switch_to_output(True)

    def show(self, colors: "Sequence[int]") -> None:
        data, order, at = self._bytes, self._strip_order, 0
        red, green = order.index("R"), order.index("G")
        for color in colors:
            data[at + red], data[at + green] = color >> 16, color >> 8 & 255
            data[at + 2] = color & 255
            at += len(order)
        self._write(self._wire, data)


class RgbLed:
    """This drives one colour LED, whose red, green and blue are each lit while their pin is low."""

    count, keys = 1, False

    def __init__(self, *pins: Pin) -> None:
        from pwmio import PWMOut

        self._channels = [PWMOut(pin, duty_cycle=0xFFFF, frequency=1000) for pin in pins]

    def show(self, colors: "Sequence[int]") -> None:
        for channel, shift in zip(self._channels, (16, 8, 0)):
            channel.duty_cycle = 0xFFFF - 257 * (colors[0] >> shift & 255)


class Lights(Listener):
    """This works out the colours, as 0xRRGGBB, and shows them on each of its `lamps`."""

    def __init__(self, lamps: "Sequence[Pixels | RgbLed]") -> None:
        self._lamps = lamps
        self._score = 0, 0, 1  # Wins, losses and the target.
        self._result = 0
        self._cheers = 0  # Beats of flashing that are still to come.
        self._asleep = False
        self._stale = False  # Do the lamps have yet to show a change?
        self._changed_at = ticks_ms() - _STEADY_MS

    def _note(self, game: Game, result: int) -> None:
        match = game.match
        self._score = match.wins, match.losses, match.target
        self._result, self._stale = result, True
        self._cheers = _CHEERS * is_match_point(*self._score)

    def table_shown(self, game: Game) -> None:
        self._note(game, 0)

    def round_played(self, game: Game, player_move: int, machine_move: int) -> None:
        self._note(game, _RESULTS[outcome(player_move, machine_move)])

    def match_ended(self, game: Game) -> None:
        self._note(game, _RESULTS[LOSS if game.match.machine_leads else WIN])
        self._cheers = _CHEERS

    def star_won(self, game: Game, has_all: bool) -> None:
        self._note(game, 0 if has_all else _GOLD)  # With no colour, all three take turns.
        self._cheers = _CHEERS * (1 + has_all)

    def player_changed(self, game: Game) -> None:
        self._note(game, 0)

    def slept(self) -> None:
        self._asleep = True
        for lamp in self._lamps:
            lamp.show([0] * lamp.count)

    def woke(self) -> None:
        self._asleep, self._stale = False, True

    def tick(self) -> None:
        if not self._stale or self._asleep:
            return
        if 0 <= ticks_diff(ticks_ms(), self._changed_at) < _STEADY_MS:
            return
        self._changed_at = ticks_ms()
        for lamp in self._lamps:
            keys = list(_KEYS) if lamp.keys else []
            lamp.show(keys + self._row(lamp.count - len(keys)))
        self._stale = self._cheers > 0
        self._cheers -= self._stale

    def _row(self, count: int) -> "list[int]":
        middle, cheers = self._result, self._cheers
        if is_match_point(*self._score):  # The race stays in view, and only its finish flashes.
            middle = _GOLD if cheers % 2 else middle
        elif cheers and not self._result:
            return [_KEYS[(place + cheers) % 3] for place in range(count)]
        elif cheers:
            return [0 if (place + cheers) % 2 else self._result for place in range(count)]
        if count < 3:
            return [middle] * count
        # The two sides fill the row from its ends, an eighth of a light at a time.
        wins, losses, target = self._score
        lane = (count - 1) // 2
        row = [middle or _FINISH] * count
        ours, theirs = -(-8 * lane * wins // target), -(-8 * lane * losses // target)
        for place in range(lane):
            row[place] = _PLAYER_STEP * max(0, min(8, ours - 8 * place))
            row[-1 - place] = _MACHINE_STEP * max(0, min(8, theirs - 8 * place))
        return row
