"""This module plays the simulated board's tones through the computer's speaker."""

import os
from array import array
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from rps_tools.simulator.sdl import pygame
from rps_tools.simulator.workbench import Workbench

_RATE = 44_100
_LEVEL = 2500  # Of 32767. A square wave is loud.
_LONGEST_REST_MS = 100  # So that sound catches up after simulated time has leapt ahead.


@cache
def wave(hertz: int) -> bytes:
    """About a tenth of a second of square wave, in whole cycles so that it can loop."""
    cycles = max(1, hertz // 10)
    length = max(2, round(cycles * _RATE / hertz))
    halves = (2 * cycles * sample // length for sample in range(length))
    return array("h", (-_LEVEL if half % 2 else _LEVEL for half in halves)).tobytes()


@contextmanager
def _no_stderr() -> Iterator[None]:
    """Linux's sound library writes a page of complaints when it finds no device."""
    stderr = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)


class Speaker:
    """Silent where there is no audio device."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[int, int]] = deque()
        self._hertz = self._began = self._lasted = 0
        self._channel: pygame.mixer.Channel | None = None
        try:
            with _no_stderr():
                pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
            self._channel = pygame.mixer.Channel(0)
        except (pygame.error, NotImplementedError, OSError):
            pass

    def play(self, bench: Workbench, ms: int) -> None:
        """Call it often, with the real time that has passed. It empties the bench's records.

        A tap is simulated in one leap, so tones wait here until each has had its time.
        """
        self._waiting.extend((when, hertz) for when, _, hertz in bench.tones)
        bench.forget()
        self._lasted += ms
        while self._waiting:
            when, hertz = self._waiting[0]
            length = when - self._began
            if self._lasted < (length if self._hertz else min(length, _LONGEST_REST_MS)):
                break
            self._waiting.popleft()
            self._hertz, self._began, self._lasted = hertz, when, 0
            if self._channel and hertz:
                self._channel.play(pygame.mixer.Sound(buffer=wave(hertz)), loops=-1)
            elif self._channel:
                self._channel.stop()

    def close(self) -> None:
        if self._channel:
            self._channel = None
            pygame.mixer.quit()
