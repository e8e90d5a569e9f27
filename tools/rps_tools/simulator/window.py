"""This module shows the simulated machine in a desktop window."""

import os
import string
import sys
from typing import Any

from rps_tools.simulator import lights
from rps_tools.simulator.case import Button, Case
from rps_tools.simulator.controls import (
    BACKSPACE,
    DOWN,
    ENTER,
    ESCAPE,
    LEFT,
    LONGEST_FRAME_MS,
    RIGHT,
    UP,
    Controls,
)
from rps_tools.simulator.script import HOLDS
from rps_tools.simulator.sdl import pygame
from rps_tools.simulator.speaker import Speaker

_LEAST_PRESS_MS = 20  # A touchpad's tap can be shorter than the debounce time.
_US_KEYS = dict(enumerate(string.ascii_uppercase + "1234567890", pygame.KSCAN_A))  # By scancode.
_SCANCODES = 512
_KEYS = {
    "LEFT": LEFT,
    "UP": UP,
    "DOWN": DOWN,
    "RIGHT": RIGHT,
    "RETURN": ENTER,
    "ENTER": ENTER,
    "ESCAPE": ESCAPE,
    "BACKSPACE": BACKSPACE,
}


def _key_name(event: pygame.event.Event) -> str:
    """The key's own name, or else what a US keyboard has in its place if this layout lacks that.

    So R, P and S work under a Russian layout and 1, 2 and 3 under a French one, while Dvorak's
    apostrophe, which is in the place of Q, does not quit.
    """
    name = pygame.key.name(event.key).strip("[]").upper()
    in_its_place = _US_KEYS.get(event.dict.get("scancode", 0))
    if not in_its_place or (name.isascii() and name.isalnum()):
        return name
    # A ScancodeWrapper is indexed by what a key types, so this one gives that key's scancode.
    numbers: Any = range(_SCANCODES)
    scancodes = pygame.key.ScancodeWrapper(numbers)
    return name if scancodes[ord(in_its_place.lower())] else in_its_place


def desktop_available() -> bool:
    if "SDL_VIDEODRIVER" not in os.environ and not os.environ.get("DISPLAY"):
        native = sys.platform in ("win32", "darwin") and "SSH_CONNECTION" not in os.environ
        if not native and not os.environ.get("WAYLAND_DISPLAY"):
            return False
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return "SDL_VIDEODRIVER" in os.environ or pygame.display.get_driver() not in (
        "offscreen",
        "dummy",
    )


class Window:
    def __init__(self, controls: Controls, fullscreen: bool = False) -> None:
        self._controls, bench = controls, controls.device.bench
        self._takes_text: bool | None = None
        self._resizing_key: str | None = None  # It is down, and switches full screen as it rises.
        self._fingers: dict[str, int] = {}  # The button under the mouse and under each key.
        self._lifts: dict[str, int] = {}  # When the fingers that H and O put down come up.
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_caption(f"Rock, paper, scissors ({bench.build.name})")
        self._speaker = Speaker()
        self._case = Case(bench.frame.size, len(lights.look(bench).rows))
        self._small_size = self._case.size
        self._drawn: object = None
        self._open(fullscreen)

    @property
    def screen(self) -> pygame.Rect:
        return self._case.screen

    @property
    def buttons(self) -> list[pygame.Rect]:
        """Where rock, paper and scissors are."""
        return [self._case.buttons[self._controls.order.index(button)] for button in range(3)]

    def run(self) -> None:
        clock = pygame.time.Clock()
        try:
            while self.step(min(clock.tick(100), LONGEST_FRAME_MS)):
                pass
        finally:
            pygame.quit()

    def step(self, ms: int) -> bool:
        """False once the window is closed."""
        if not all(map(self._handle, pygame.event.get())):
            return False
        self._controls.run(ms)
        if self._controls.card:  # The next machine starts with no button down.
            self._fingers, self._lifts = {}, {}
        # At other times an input method, as for Chinese, would keep R, P and S to itself.
        if self._takes_text != self._controls.is_typing:
            self._takes_text = self._controls.is_typing
            (pygame.key.start_text_input if self._takes_text else pygame.key.stop_text_input)()
        for finger, when in list(self._lifts.items()):
            if when <= self._controls.device.bench.now:
                del self._lifts[finger]
                self._move(finger, None)
        self._speaker.play(self._controls.device.bench, ms)
        self._draw()
        return True

    def _handle(self, event: pygame.event.Event) -> bool:
        """False to quit."""
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            return self._handle_key(event)
        if event.type == pygame.TEXTINPUT:
            self._type_text(event.text)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._click(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._move("mouse", None)
        elif event.type == pygame.WINDOWEXPOSED:
            self._drawn = None
        return event.type != pygame.QUIT

    def _handle_key(self, event: pygame.event.Event) -> bool:
        """False to quit."""
        name = _key_name(event)
        held = event.dict.get("mod", 0)
        if name == "C" and held & pygame.KMOD_CTRL and not held & pygame.KMOD_ALT:  # Not AltGr.
            return False
        key = _KEYS.get(name, name)
        if event.type == pygame.KEYDOWN:
            # SDL numbers a key by the character that it types, in any script.
            letter = chr(event.key) if event.key <= sys.maxunicode else ""
            return self._controls.takes_letter(key, letter) or self._press_key(key)
        self._release_key(key)
        return True

    def _type_text(self, text: str) -> None:
        for letter in text:
            if self._controls.is_typing:
                self._controls.strike(letter)

    def _click(self, position: tuple[int, int]) -> None:
        controls = self._controls
        spot = pygame.Rect(position, (1, 1))
        under = spot.collidelist(self.buttons)
        if not controls.card:
            self._move("mouse", under if under >= 0 else None)
        elif under in controls.card.choices:
            controls.strike(controls.card.choices[under][1])
        elif (row := spot.collidelist(self._case.rows(len(controls.card.rows)))) >= 0:
            controls.pick(row)

    def _open(self, fullscreen: bool) -> None:
        self.fullscreen = fullscreen
        if fullscreen:
            size, kind = pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN
        else:
            size, kind = self._small_size, pygame.RESIZABLE
        self.surface = pygame.display.set_mode(size, kind)
        self._drawn = None

    def _press_key(self, key: str) -> bool:
        """False to quit."""
        controls = self._controls
        if (button := controls.button(key)) is not None:
            self._move(key, button)
        elif controls.is_typing and key not in (*_KEYS.values(), "F11"):
            pass  # What it types comes as an event of its own.
        elif key in ("F", "F11"):
            self._resizing_key = key
        elif key == ESCAPE and self.fullscreen:
            self._resizing_key = None if controls.go_back() else key
        elif key in HOLDS:
            buttons, held_ms = HOLDS[key]
            for button in buttons:
                self._lifts[f"{key}{button}"] = controls.device.bench.now + held_ms
                self._move(f"{key}{button}", button)
        elif key != "W":  # Only a script needs to be told to wait.
            return controls.strike(key)
        return True

    def _release_key(self, key: str) -> None:
        # A new window would hear a key that is still held as a new press.
        if key == self._resizing_key:
            self._resizing_key = None
            self._open(not self.fullscreen)
        elif key in self._fingers:
            self._move(key, None)

    def _move(self, finger: str, button: int | None) -> None:
        if button is None:
            self._fingers.pop(finger, None)
        else:
            self._fingers[finger] = button
        for place in range(3):
            self._controls.device.bench.switch(place, place in self._fingers.values())
        self._controls.run(_LEAST_PRESS_MS)

    def _draw(self) -> None:
        controls = self._controls
        bench, lit = controls.device.bench, lights.look(controls.device.bench)
        buttons = [
            Button(
                controls.caption(button),
                "key " * bool(controls.keys(button)) + " or ".join(controls.keys(button)),
                bench.closed[button],
                lit.keys[button] if button < len(lit.keys) else lights.DARK,
            )
            for button in controls.order
        ]
        self.surface = pygame.display.get_surface() or self.surface  # Resizing may replace it.
        size = self.surface.get_size()
        if not self.fullscreen:
            self._small_size = size
        hints = [] if controls.is_typing or controls.card else ["Arrows and Enter work too"]
        foot = "     ".join(hints + controls.hints("F: full screen"))
        glass = bench.frames_drawn, bench.brightness, bench.display_on, controls.card
        state = glass, buttons, lit, size, foot, controls.banner
        if state != self._drawn:
            self._drawn = state
            self._case = Case(bench.frame.size, len(lit.rows), size)
            picture = controls.card or bench.mounted_screen()
            self._case.draw(self.surface, picture, buttons, lit, controls.banner, foot)
            pygame.display.flip()
