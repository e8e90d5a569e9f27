"""This module plays short tunes on a speaker or a passive buzzer."""

import digitalio
import pwmio
from adafruit_ticks import ticks_diff, ticks_ms
from microcontroller import Pin
from micropython import const

from rps import Sequence
from rps.devices import Listener
from rps.game.game import MUTED, Game
from rps.game.records import is_match_point
from rps.rules import outcome

# Hertz and milliseconds for each note. Every button sounds the same.
_PRESS = (1568, 12)
# A draw, a win and a loss, for the player.
_ROUND = ((659, 60, 0, 40, 659, 60), (784, 70, 1175, 110), (466, 70, 349, 110))
_MATCH_POINT = (0, 120, 880, 50, 0, 50, 880, 50, 0, 50, 1319, 140)  # It follows the round's tune.
_MATCH_WON = (587, 90, 784, 90, 988, 90, 1175, 160, 988, 90, 1568, 300)
_MATCH_LOST = (587, 160, 523, 160, 466, 160, 311, 340)
_STAR = (1319, 70, 1568, 70, 2093, 70, 2637, 200, 0, 60)
_SQUARE_WAVE = const(0x8000)


class Sound(Listener):
    """This plays a tune for each event. PWM holds each note, so the loop never waits for one.

    A buzzer that is `active_low` draws current while its pin is low, so that pin rests high.
    """

    makes_sound = True

    def __init__(self, pin: Pin, enable: "Pin | None" = None, active_low: bool = False) -> None:
        self._rest = 0xFFFF if active_low else 0
        self._pwm = pwmio.PWMOut(pin, duty_cycle=self._rest, frequency=440, variable_frequency=True)
        self._amplifier = digitalio.DigitalInOut(enable) if enable else None
        self._tune: Sequence[int] = ()
        self._note = 0
        self._note_began = 0
        self._power(True)

    def _power(self, on: bool) -> None:
        if self._amplifier:
            self._amplifier.switch_to_output(on)

    def _play(self, game: Game, tune: "Sequence[int]") -> None:
        self._tune = () if game.settings[MUTED] else tune
        self._start_note(0)

    def _start_note(self, note: int) -> None:
        self._note, self._note_began = note, ticks_ms()
        hertz = self._tune[note] if note < len(self._tune) else 0
        if hertz:
            self._pwm.frequency = hertz
        self._pwm.duty_cycle = _SQUARE_WAVE if hertz else self._rest

    def tick(self) -> None:
        note, tune = self._note, self._tune
        if note < len(tune) and not 0 <= ticks_diff(ticks_ms(), self._note_began) < tune[note + 1]:
            self._start_note(note + 2)

    def pressed(self, game: Game, button: int) -> None:
        if not game.match.over or self._note >= len(self._tune):  # A match's last tune is not cut.
            self._play(game, _PRESS)

    def round_played(self, game: Game, player_move: int, machine_move: int) -> None:
        match, tune = game.match, _ROUND[outcome(player_move, machine_move)]
        if is_match_point(match.wins, match.losses, match.target):
            self._play(game, tune + _MATCH_POINT)
        elif not match.over:
            self._play(game, tune)

    def match_ended(self, game: Game) -> None:
        self._play(game, _MATCH_LOST if game.match.machine_leads else _MATCH_WON)

    def star_won(self, game: Game, has_all: bool) -> None:
        self._play(game, _STAR * 6 + _MATCH_WON if has_all else _STAR * 2)

    def stalling(self) -> None:
        self._tune = ()
        self._start_note(0)

    def slept(self) -> None:
        self.stalling()
        self._power(False)

    def woke(self) -> None:
        self._power(True)
