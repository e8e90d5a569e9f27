"""The simulated machine in a desktop window."""

import os
import sys

from rps_tools.simulator import controls, lights
from rps_tools.simulator.case import Button, Case
from rps_tools.simulator.device import Device
from rps_tools.simulator.script import HOLDS
from rps_tools.simulator.sdl import pygame
from rps_tools.simulator.speaker import Speaker

_LEAST_PRESS_MS = 20  # A touchpad's tap can be shorter than the debounce time.
_LONGEST_FRAME_MS = 250  # After a laptop has slept, do not run through all the time that passed.
_KEYS = {
    "LEFT": controls.LEFT,
    "UP": controls._UP,
    "DOWN": controls.DOWN,
    "RIGHT": controls.RIGHT,
    "RETURN": controls.ENTER,
    "ENTER": controls.ENTER,
}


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
    def __init__(self, device: Device, fullscreen: bool = False) -> None:
        self._device = device
        self._controls = controls.Controls(device)
        self._fingers: dict[str, int] = {}  # The button under the mouse and under each key.
        self._lifts: dict[str, int] = {}  # When the fingers that H and O put down come up.
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_caption(f"Rock, paper, scissors ({device.bench.build.name})")
        self._speaker = Speaker(device.bench)
        self._case = Case(device.bench.frame.size, len(lights.look(device.bench).rows))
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
            while self.step(min(clock.tick(100), _LONGEST_FRAME_MS)):
                pass
        finally:
            pygame.quit()

    def step(self, ms: int) -> bool:
        """False once the window is closed."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return False
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                name = pygame.key.name(event.key).strip("[]").upper()
                if not self._key(_KEYS.get(name, name), event.type == pygame.KEYDOWN):
                    return False
            elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                under = pygame.Rect(event.pos, (1, 1)).collidelist(self.buttons)
                self._move("mouse", under if under >= 0 else None)
            elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
                self._move("mouse", None)
            elif event.type == pygame.WINDOWEXPOSED:
                self._drawn = None
        self._device.run(ms)
        for finger, when in list(self._lifts.items()):
            if when <= self._device.bench.now:
                del self._lifts[finger]
                self._move(finger, None)
        self._speaker.play(ms)
        self._draw()
        return True

    def _open(self, fullscreen: bool) -> None:
        self.fullscreen = fullscreen
        if fullscreen:
            size, kind = pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN
        else:
            size, kind = self._small_size, pygame.RESIZABLE
        self.surface = pygame.display.set_mode(size, kind)
        self._drawn = None

    def _key(self, key: str, down: bool) -> bool:
        """False to quit."""
        if key in self._controls.buttons:
            self._move(key, self._controls.buttons[key] if down else None)
        elif key == controls._UP and down and not self._fingers:
            self._controls._step_back()
        elif key in HOLDS and down:
            buttons, held_ms = HOLDS[key]
            for button in buttons:
                self._lifts[f"{key}{button}"] = self._device.bench.now + held_ms
                self._move(f"{key}{button}", button)
        elif key in ("F", "F11") or (key == "ESCAPE" and self.fullscreen):
            if not down:  # A new window would hear a key that is still held as a new press.
                self._open(not self.fullscreen)
        elif key in ("Q", "ESCAPE") and down:
            return False
        return True

    def _move(self, finger: str, button: int | None) -> None:
        if button is None:
            self._fingers.pop(finger, None)
        else:
            self._fingers[finger] = button
        for place in range(3):
            self._device.bench.switch(place, place in self._fingers.values())
        self._device.run(_LEAST_PRESS_MS)

    def _draw(self) -> None:
        bench, lit = self._device.bench, lights.look(self._device.bench)
        buttons = [
            Button(
                self._controls.caption(button),
                "key " + " or ".join(self._controls.keys(button)),
                bench.closed[button],
                lit.keys[button] if button < len(lit.keys) else lights.DARK,
            )
            for button in self._controls.order
        ]
        self.surface = pygame.display.get_surface() or self.surface  # Resizing may replace it.
        size = self.surface.get_size()
        if not self.fullscreen:
            self._small_size = size
        state = bench.frames_drawn, bench.brightness, bench.display_on, buttons, lit, size
        if state != self._drawn:
            self._drawn = state
            self._case = Case(bench.frame.size, len(lit.rows), size)
            hints = self._controls._hints("H: menu", "F: full screen", "Q: quit")
            self._case.draw(self.surface, bench.mounted_screen(), buttons, lit, hints)
            pygame.display.flip()
