"""This module draws the simulated machine's case, screen, buttons and lights, at any size."""

import textwrap
from typing import NamedTuple

from PIL import Image

from rps_tools.simulator import fonts
from rps_tools.simulator.controls import Card
from rps_tools.simulator.lights import DARK, Color, Lights
from rps_tools.simulator.sdl import pygame

# Lengths are for a window at its first size, and grow with it.
_SCREEN_BOX = (640, 480)
_LEAST_WIDTH = 480
_MARGIN = 28
_BUTTON_HEIGHT = 76
_LAMP_ROW = 34
_LIST_ROW = 41
_FOOT = 40
_CASE, _BEZEL, _UP, _DOWN = "#2b303b", "#11131a", "#e9ecf2", "#ffb830"
_INK, _FAINT = "#20232b", "#9aa3b5"


class Button(NamedTuple):
    caption: str
    keys: str
    down: bool
    glow: Color


class Case:
    """Where the parts go in a window. With no `window`, in one of their natural size."""

    def __init__(
        self, glass: tuple[int, int], lamp_rows: int, window: tuple[int, int] | None = None
    ) -> None:
        zoom: float = min(box / side for box, side in zip(_SCREEN_BOX, glass, strict=True))
        zoom = round(zoom) or zoom
        below = _MARGIN + _BUTTON_HEIGHT + (lamp_rows + 0.3 * bool(lamp_rows)) * _LAMP_ROW + _FOOT
        natural = (
            max(glass[0] * zoom, _LEAST_WIDTH) + 2 * _MARGIN,
            _MARGIN + glass[1] * zoom + below,
        )
        self.size = width, height = window or (round(natural[0]), round(natural[1]))
        self._unit = unit = min(width / natural[0], height / natural[1])
        zoom *= unit
        if zoom - int(zoom) < zoom / 8:  # Even pixels are worth a slightly smaller picture.
            zoom = int(zoom)
        self.screen = pygame.Rect(0, 0, glass[0] * zoom, glass[1] * zoom)
        self.screen.centerx = width // 2
        self.screen.top = round((height - self.screen.height - (below - _MARGIN) * unit) / 2)
        gap, across = _MARGIN * unit, max(self.screen.width, _LEAST_WIDTH * unit)
        pitch, top = (across + gap) / 3, self.screen.bottom + gap
        self.buttons = [
            pygame.Rect(
                (width - across) / 2 + place * pitch, top, pitch - gap, _BUTTON_HEIGHT * unit
            )
            for place in range(3)
        ]

    def draw(
        self,
        surface: pygame.Surface,
        picture: Image.Image | Card,
        buttons: list[Button],
        lights: Lights,
        banner: str,
        foot: str,
    ) -> None:
        """`buttons` are from left to right."""
        surface.fill(_CASE)
        self._box(surface, _BEZEL, self.screen, 10, 10)
        self._write(surface, banner, 28, _DOWN, self.screen.top - 14 * self._unit, self.screen)
        if isinstance(picture, Card):
            self._card(surface, picture)
        else:
            image = pygame.image.frombytes(picture.tobytes(), picture.size, "RGB")
            surface.blit(pygame.transform.scale(image, self.screen.size), self.screen)
        for place, button in zip(self.buttons, buttons, strict=True):
            if button.glow != DARK:
                self._box(surface, button.glow, place, 22, 7)
            self._box(
                surface, _DOWN if button.down else _UP if button.caption else _FAINT, place, 16
            )
            self._write(surface, button.caption, 36, _INK, place.centery - 9 * self._unit, place)
            self._write(surface, button.keys, 22, _INK, place.centery + 19 * self._unit, place)
        row_height = _LAMP_ROW * self._unit
        y = self.buttons[0].bottom + 0.3 * row_height * bool(lights.rows)
        for number, row in enumerate(lights.rows):
            under_keys = bool(lights.keys) and len(row) == 3 and number < 3
            self._lamps(surface, row, y + row_height / 2, under_keys)
            y += row_height
        self._write(surface, foot, 20, _FAINT, y + _FOOT * self._unit / 2, surface.get_rect())

    def rows(self, count: int) -> list[pygame.Rect]:
        """Where the rows of a card's list are."""
        box, height = self.screen, _LIST_ROW * self._unit
        top = box.centery - 70 * self._unit
        return [
            pygame.Rect(box.left + box.width / 8, top + row * height, box.width * 3 / 4, height)
            for row in range(count)
        ]

    def _card(self, surface: pygame.Surface, card: Card) -> None:
        box, middle = self.screen, self.screen.centery
        heading, text, note = (-195, -125, 205) if card.rows else (-110, -20, 70)
        self._write(surface, card.heading, 44, _UP, middle + heading * self._unit, box)
        self._write(surface, card.text, 72, _DOWN, middle + text * self._unit, box)
        for row, place in enumerate(self.rows(len(card.rows))):
            is_marked = row == card.cursor
            self._box(surface, _DOWN if is_marked else _CASE, place, 10, -2)
            self._write(
                surface, card.rows[row], 36, _INK if is_marked else _UP, place.centery, place
            )
        for row, line in enumerate(textwrap.wrap(card.note, 48)):
            self._write(surface, line, 32, _UP, middle + (note + 32 * row) * self._unit, box)

    def _lamps(self, surface: pygame.Surface, row: list[Color], y: float, wide: bool) -> None:
        across = self.buttons[2].right - self.buttons[0].left
        pitch = min(_LAMP_ROW * self._unit, across / max(len(row), 1))
        for place, color in enumerate(row):
            lamp = pygame.Rect(0, 0, max(1, 0.7 * pitch), max(1, 0.7 * pitch))
            lamp.center = self.screen.centerx + (place - (len(row) - 1) / 2) * pitch, y
            if wide:
                lamp.left, lamp.width = self.buttons[place].left, self.buttons[place].width
            self._box(surface, _BEZEL if color == DARK else color, lamp, _LAMP_ROW)

    def _box(
        self,
        surface: pygame.Surface,
        color: str | Color,
        box: pygame.Rect,
        corner: int,
        rim: int = 0,
    ) -> None:
        grown = box.inflate(2 * rim * self._unit, 2 * rim * self._unit)
        pygame.draw.rect(surface, color, grown, border_radius=round(corner * self._unit))

    def _write(
        self, surface: pygame.Surface, text: str, size: int, color: str, y: float, box: pygame.Rect
    ) -> None:
        label = fonts.render(text, size * self._unit, color, box.width)
        surface.blit(label, label.get_rect(center=(box.centerx, y)))
